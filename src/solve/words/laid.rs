//! Words as they were laid, and how well they read.

use super::board::{BORDER, lattice_of};
use crate::base::{Cell, Grid, Mask, bounds};

/// The most cells that links may take on average, along the lattice. Drawn, they cut its corners.
const LONGEST_MEAN_LINK: f64 = 6.1;
const LEAST_STRAIGHT: f64 = 0.85;
const LEAST_ACROSS: f64 = 0.6;
/// From this many letters, each ninth of the page has to hold this much of its share.
const EVEN_LETTERS: usize = 200;
const LEAST_NINTH: f64 = 0.58;

/// How much a bare outline counts against holes, in a shape and in a rectangle.
const OUTLINE: f64 = 0.6;
const FRAME: f64 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct WordLattice {
    pub grid: Grid,
    pub shape: Option<Mask>,
    /// Through every letter and along every link, on the lattice.
    pub path: Vec<Cell>,
    /// The places in `path` of each word's first letter and its last.
    pub words: Vec<[u32; 2]>,
    /// Which search found it.
    pub attempt: u32,
}

/// One move of a search: it keeps so many of its words, and lays these after them.
pub struct SearchMove {
    pub kept: usize,
    /// Each with the link that leads to it.
    pub words: Vec<[Vec<Cell>; 2]>,
}

impl WordLattice {
    /// With no words yet.
    pub fn new(grid: Grid, shape: Option<Mask>, attempt: u32) -> Self {
        Self {
            grid,
            shape,
            path: Vec::new(),
            words: Vec::new(),
            attempt,
        }
    }

    pub fn push(&mut self, [link, word]: &[Vec<Cell>; 2]) {
        self.path.extend(link);
        self.words
            .push([0, word.len() - 1].map(|along| (self.path.len() + along) as u32));
        self.path.extend(word);
    }

    pub fn truncate(&mut self, words: usize) {
        self.words.truncate(words);
        self.path
            .truncate(self.words.last().map_or(0, |word| word[1] as usize + 1));
    }

    pub fn lattice(&self) -> Grid {
        lattice_of(self.grid)
    }

    /// How many cells letters may use.
    pub fn room(&self) -> usize {
        self.shape.as_ref().map_or(self.grid.area(), Mask::count)
    }

    pub fn nodes_of(&self, word: usize) -> &[Cell] {
        &self.path[self.words[word][0] as usize..=self.words[word][1] as usize]
    }

    /// From the word's last letter to the next one's first, both included.
    pub fn link_after(&self, word: usize) -> Option<&[Cell]> {
        Some(&self.path[self.words[word][1] as usize..=self.words.get(word + 1)?[0] as usize])
    }

    pub fn cells_of(&self, word: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.nodes_of(word)
            .iter()
            .step_by(2)
            .map(|node| node.map(|at| at.wrapping_sub(BORDER) / 2))
    }

    pub fn letters(&self) -> impl Iterator<Item = Cell> {
        (0..self.words.len()).flat_map(|word| self.cells_of(word))
    }

    /// How much emptiness shows: the share of cells that are in a hole, and of a shape's outline that is bare.
    pub fn bareness(&self) -> f64 {
        let (used, full) = (
            Mask::of_cells(self.grid, self.letters()),
            Mask::full(self.grid),
        );
        let shape = self.shape.as_ref().unwrap_or(&full);
        let is_bare = |cell: Cell| shape.has(cell) && !used.has(cell);
        let holes = shape.cells().filter(|&[x, y]| {
            [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
                .into_iter()
                .all(is_bare)
        });
        let rim: Vec<Cell> = shape
            .cells()
            .filter(|&cell| shape.neighbours(cell).count() < 4)
            .collect();
        let bare_rim = rim.iter().filter(|&&cell| is_bare(cell)).count() as f64 / rim.len() as f64;
        holes.count() as f64 / self.room() as f64
            + bare_rim * if self.shape.is_some() { OUTLINE } else { FRAME }
    }

    /// How many of the qualities of a good page it lacks.
    pub fn flaws(&self) -> usize {
        let (words, letters) = (self.words.len() as f64, self.letters().collect::<Vec<_>>());
        let sizes = || (0..self.words.len()).map(|word| bounds(self.cells_of(word)).1);
        let straight = sizes()
            .filter(|size| size.rows == 1 || size.cols == 1)
            .count() as f64;
        let across = sizes().filter(|size| size.rows == 1).count() as f64;
        let linked = self
            .words
            .windows(2)
            .map(|pair| f64::from(pair[1][0] - pair[0][1]) / 2.0)
            .sum::<f64>();
        let (corner, used) = bounds(letters.iter().copied());
        let mut ninths = [0.0; 9];
        for cell in &letters {
            let [x, y] = [(0, used.cols), (1, used.rows)]
                .map(|(axis, side)| (6 * (cell[axis] - corner[axis]) + 3) / (2 * side));
            ninths[(3 * y + x) as usize] += 9.0 / letters.len() as f64;
        }
        let is_uneven = self.shape.is_none()
            && letters.len() >= EVEN_LETTERS
            && ninths.iter().any(|&ninth| ninth < LEAST_NINTH);
        let flaws = [
            straight < LEAST_STRAIGHT * words,
            across < LEAST_ACROSS * words,
            linked > LONGEST_MEAN_LINK * (words - 1.0),
            is_uneven,
        ];
        flaws.into_iter().filter(|&flaw| flaw).count()
    }
}
