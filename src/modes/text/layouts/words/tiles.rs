//! Tiles and runs. A tile is the content of one grid cell: a letter with its attached punctuation. A run is a word, or
//! a part of a word that is too long for the page.

use std::ops::Range;

use crate::base::{Cell, Direction, Grid};
use crate::solve::words::{WordLattice, WordRun};
use crate::text::{Cells, MAX_ATTACHED_MARKS, is_leftwards, is_punctuation};

/// The range of the longest word that is kept whole, in letters. The page's size decides the value within the range.
const LONGEST_WORD: [usize; 2] = [20, 32];
/// The longest run in a script without spaces, in characters.
const LONGEST_UNSPACED: usize = 7;
/// The longest such run inside a shape. Short runs can follow the outline, as the short words of a spaced text do.
const LONGEST_UNSPACED_IN_SHAPE: usize = 4;
/// The expected share of cells that hold letters, from which the grid's size is estimated.
const DENSITY: f64 = 0.55;

pub struct Tiles {
    /// For each tile, the index of its first cell in the text and the index of its letter's cell.
    tiles: Vec<[u32; 2]>,
    /// The first tile of each run, followed by the number of tiles.
    run_starts: Vec<usize>,
    pub runs: Vec<WordRun>,
    cells: usize,
}

impl Tiles {
    /// Makes the tiles, and cuts the words into runs that suit a page with the given grid or aspect ratio.
    pub fn new(
        cells: &Cells,
        attaches_marks: bool,
        grid: Option<Grid>,
        aspect: f64,
        in_shape: bool,
    ) -> Self {
        let (mut tiles, words) = Self::without_runs(cells, attaches_marks);
        let page = grid
            .unwrap_or_else(|| Grid::holding((tiles.len() as f64 / DENSITY) as usize, aspect, 1.0));
        let longest_bent = (page.cols + page.rows - 1) as usize;
        let longest = (longest_bent * 2 / 3)
            .clamp(LONGEST_WORD[0], LONGEST_WORD[1])
            .min(grid.map_or(usize::MAX, |_| longest_bent));
        let longest_unspaced = if in_shape {
            LONGEST_UNSPACED_IN_SHAPE
        } else {
            LONGEST_UNSPACED
        };
        let longest_unspaced = longest_unspaced.min(page.cols.max(page.rows) as usize);
        for word in words.windows(2) {
            let length = word[1] - word[0];
            let is_unspaced = (word[0]..word[1]).any(|tile| cells.is_unspaced(tiles.letter(tile)));
            let max_run = if is_unspaced {
                longest_unspaced
            } else if length > longest {
                (longest / 2).min(page.cols as usize).max(longest_unspaced)
            } else {
                length
            };
            let parts = length.div_ceil(max_run);
            // The product can overflow a 32-bit `usize` for a very long word.
            let offset = |part: usize| (length as u64 * part as u64 / parts as u64) as usize;
            (1..=parts).for_each(|part| tiles.end_run(cells, word[0] + offset(part)));
        }
        tiles
    }

    /// Makes the tiles with the runs of a saved layout. Returns `None` unless the layout has a cell for each letter and
    /// each word runs in its reading direction.
    pub fn from_saved(cells: &Cells, attaches_marks: bool, layout: &WordLattice) -> Option<Self> {
        let (mut tiles, words) = Self::without_runs(cells, attaches_marks);
        for word in 0..layout.words.len() {
            let (nodes, end) = (
                layout.nodes_of(word),
                tiles.run_starts[word] + layout.cells_of(word).len(),
            );
            (end <= tiles.len()).then(|| tiles.end_run(cells, end))?;
            let forwards = if tiles.runs[word].backwards == cells.right_to_left {
                Direction::East
            } else {
                Direction::West
            };
            let is_forwards = |pair: &[Cell]| {
                Direction::between(pair[0], pair[1])
                    .is_some_and(|direction| direction == forwards || direction == Direction::South)
            };
            nodes.windows(2).all(is_forwards).then_some(())?;
        }
        words
            .iter()
            .all(|first| tiles.run_starts.binary_search(first).is_ok())
            .then_some(tiles)
    }

    /// Makes the tiles without any runs. Also returns the first tile of each word, followed by the number of tiles.
    fn without_runs(cells: &Cells, attaches_marks: bool) -> (Self, Vec<usize>) {
        let hanging: Vec<bool> = cells
            .clusters
            .iter()
            .map(|cluster| attaches_marks && is_punctuation(cluster))
            .collect();
        let is_letter =
            |&cell: &usize| !cells.is_link(cell) && !hanging[cells.order[cell] as usize];
        let has_letters = (0..cells.len()).any(|cell| is_letter(&cell));
        let (mut tiles, mut words, mut marks) = (Vec::<[u32; 2]>::new(), Vec::new(), 0);
        let starts = cells.word_starts();
        for (&start, end) in starts
            .iter()
            .zip(starts[1..].iter().copied().chain([cells.len()]))
        {
            // Marks before a word's first letter attach to that letter. A word made only of marks attaches to the previous word.
            let first_letter = (start..end)
                .find(is_letter)
                .filter(|first| first - start <= MAX_ATTACHED_MARKS);
            let before = tiles.len();
            for cell in (first_letter.unwrap_or(start)..end).filter(|&cell| !cells.is_link(cell)) {
                marks += 1;
                if is_letter(&cell)
                    || !has_letters
                    || marks > MAX_ATTACHED_MARKS
                    || tiles.is_empty()
                {
                    tiles.push([
                        if Some(cell) == first_letter {
                            start
                        } else {
                            cell
                        } as u32,
                        cell as u32,
                    ]);
                    marks = if is_letter(&cell) {
                        0
                    } else {
                        MAX_ATTACHED_MARKS * usize::from(tiles.len() > 1)
                    };
                }
            }
            words.extend((tiles.len() > before).then_some(before));
        }
        words.push(tiles.len());
        (
            Self {
                tiles,
                run_starts: vec![0],
                runs: Vec::new(),
                cells: cells.len(),
            },
            words,
        )
    }

    fn end_run(&mut self, cells: &Cells, end: usize) {
        let tiles = self.run_starts[self.runs.len()]..end;
        let is_leftwards = is_leftwards(
            tiles
                .clone()
                .flat_map(|tile| cells.cluster(self.letter(tile)).chars()),
        );
        self.runs.push(WordRun {
            letters: tiles.len() as u8,
            is_level: false,
            backwards: is_leftwards.is_some_and(|leftwards| leftwards != cells.right_to_left),
        });
        self.run_starts.push(end);
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    pub fn of_run(&self, run: usize) -> Range<usize> {
        self.run_starts[run]..self.run_starts[run + 1]
    }

    /// The cell of the text that is a tile's letter.
    pub fn letter(&self, tile: usize) -> usize {
        self.tiles[tile][1] as usize
    }

    /// The cells of the text that a tile covers, with any white space after it.
    pub fn span(&self, tile: usize) -> Range<usize> {
        self.tiles[tile][0] as usize
            ..self
                .tiles
                .get(tile + 1)
                .map_or(self.cells, |next| next[0] as usize)
    }

    /// The first cell of each run.
    pub fn starts(&self) -> Vec<usize> {
        self.run_starts[..self.runs.len()]
            .iter()
            .map(|&tile| self.span(tile).start)
            .collect()
    }
}
