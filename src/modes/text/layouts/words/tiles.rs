//! What goes in each cell: one letter, with the punctuation that hangs on it.

use std::ops::Range;

use crate::base::{Cell, Direction, Grid};
use crate::solve::words::{WordLattice, WordRun};
use crate::text::{Cells, MOST_HANGING, is_leftwards, is_punctuation};

/// A word is kept whole up to the first of these lengths on any page, and never past the second.
const LONGEST_WORD: [usize; 2] = [20, 32];
/// A script without spaces is cut into runs of at most this many characters.
const LONGEST_UNSPACED: usize = 7;
/// Short runs follow an outline, as a spaced text's short words do.
const LONGEST_UNSPACED_IN_SHAPE: usize = 4;
/// The share of cells that letters are expected to take, from which the page's size is foreseen.
const DENSITY: f64 = 0.55;

pub struct Tiles {
    /// For each tile, its first cell of the text and its letter's.
    tiles: Vec<[u32; 2]>,
    /// Each run's first tile, and then the number of tiles.
    firsts: Vec<usize>,
    pub runs: Vec<WordRun>,
    cells: usize,
}

impl Tiles {
    /// With words cut into runs that suit a page of the given grid or proportions.
    pub fn new(
        cells: &Cells,
        hangs: bool,
        grid: Option<Grid>,
        aspect: f64,
        in_shape: bool,
    ) -> Self {
        let (mut tiles, words) = Self::uncut(cells, hangs);
        let page = grid
            .unwrap_or_else(|| Grid::holding((tiles.len() as f64 / DENSITY) as usize, aspect, 1.0));
        let with_a_bend = (page.cols + page.rows - 1) as usize;
        let longest = (with_a_bend * 2 / 3)
            .clamp(LONGEST_WORD[0], LONGEST_WORD[1])
            .min(grid.map_or(usize::MAX, |_| with_a_bend));
        let straight = if in_shape {
            LONGEST_UNSPACED_IN_SHAPE
        } else {
            LONGEST_UNSPACED
        };
        let straight = straight.min(page.cols.max(page.rows) as usize);
        for word in words.windows(2) {
            let length = word[1] - word[0];
            let is_unspaced = (word[0]..word[1]).any(|tile| cells.is_unspaced(tiles.letter(tile)));
            let most = if is_unspaced {
                straight
            } else if length > longest {
                (longest / 2).min(page.cols as usize).max(straight)
            } else {
                length
            };
            let parts = length.div_ceil(most);
            (1..=parts).for_each(|part| tiles.end_run(cells, word[0] + length * part / parts));
        }
        tiles
    }

    /// With the runs of a saved layout, if that has a cell for each letter and each word runs its own way.
    pub fn as_laid(cells: &Cells, hangs: bool, laid: &WordLattice) -> Option<Self> {
        let (mut tiles, words) = Self::uncut(cells, hangs);
        for word in 0..laid.words.len() {
            let (nodes, end) = (
                laid.nodes_of(word),
                tiles.firsts[word] + laid.cells_of(word).len(),
            );
            (end <= tiles.len()).then(|| tiles.end_run(cells, end))?;
            let forwards = if tiles.runs[word].backwards == cells.right_to_left {
                Direction::East
            } else {
                Direction::West
            };
            let is_forwards = |pair: &[Cell]| {
                Direction::between(pair[0], pair[1])
                    .is_some_and(|way| way == forwards || way == Direction::South)
            };
            nodes.windows(2).all(is_forwards).then_some(())?;
        }
        words
            .iter()
            .all(|first| tiles.firsts.binary_search(first).is_ok())
            .then_some(tiles)
    }

    /// The tiles with no runs yet; and each word's first tile, and then the number of tiles.
    fn uncut(cells: &Cells, hangs: bool) -> (Self, Vec<usize>) {
        let hanging: Vec<bool> = cells
            .clusters
            .iter()
            .map(|cluster| hangs && is_punctuation(cluster))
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
            // Marks before a word's first letter hang on that. A word of marks alone hangs on the word before.
            let first_letter = (start..end)
                .find(is_letter)
                .filter(|first| first - start <= MOST_HANGING);
            let before = tiles.len();
            for cell in (first_letter.unwrap_or(start)..end).filter(|&cell| !cells.is_link(cell)) {
                marks += 1;
                if is_letter(&cell) || !has_letters || marks > MOST_HANGING || tiles.is_empty() {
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
                        MOST_HANGING * usize::from(tiles.len() > 1)
                    };
                }
            }
            words.extend((tiles.len() > before).then_some(before));
        }
        words.push(tiles.len());
        (
            Self {
                tiles,
                firsts: vec![0],
                runs: Vec::new(),
                cells: cells.len(),
            },
            words,
        )
    }

    fn end_run(&mut self, cells: &Cells, end: usize) {
        let tiles = self.firsts[self.runs.len()]..end;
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
        self.firsts.push(end);
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    pub fn of_run(&self, run: usize) -> Range<usize> {
        self.firsts[run]..self.firsts[run + 1]
    }

    /// The cell of the text that is a tile's letter.
    pub fn letter(&self, tile: usize) -> usize {
        self.tiles[tile][1] as usize
    }

    /// The cells of the text that a tile stands for, with any white space after it.
    pub fn span(&self, tile: usize) -> Range<usize> {
        self.tiles[tile][0] as usize
            ..self
                .tiles
                .get(tile + 1)
                .map_or(self.cells, |next| next[0] as usize)
    }

    /// The first cell of each run.
    pub fn starts(&self) -> Vec<usize> {
        self.firsts[..self.runs.len()]
            .iter()
            .map(|&tile| self.span(tile).start)
            .collect()
    }
}
