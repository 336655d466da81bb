//! A finished layout of words and links, and measures of how well it reads.

use super::board::{BORDER, lattice_of};
use crate::base::{Cell, Grid, Mask, bounds};

/// The greatest mean length of a good layout's links, in cells along the lattice. Drawn links are shorter, because they
/// cut corners.
const MAX_MEAN_LINK_LENGTH: f64 = 6.1;
/// The smallest share of a good layout's words that have no bend.
const MIN_STRAIGHT_SHARE: f64 = 0.85;
/// The smallest share of a good layout's words that are horizontal.
const MIN_HORIZONTAL_SHARE: f64 = 0.6;
/// The number of letters from which a layout is checked for an even spread.
const MIN_LETTERS_FOR_EVENNESS: usize = 200;
/// The smallest number of letters in any ninth of a good page, relative to the mean of the nine.
const MIN_NINTH_DENSITY: f64 = 0.58;

/// The weight of empty cells on a shape's outline, relative to the weight of holes.
const SHAPE_OUTLINE_WEIGHT: f64 = 0.6;
/// The weight of empty cells on a rectangle's outline, relative to the weight of holes.
const RECTANGLE_OUTLINE_WEIGHT: f64 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct WordLattice {
    pub grid: Grid,
    pub shape: Option<Mask>,
    /// The lattice nodes of every word and link, in reading order.
    pub path: Vec<Cell>,
    /// The indices in `path` of each word's first and last letters.
    pub words: Vec<[u32; 2]>,
    /// The number of the attempt that found the layout, which is needed to replay its search.
    pub attempt: u32,
}

/// One move of a search, which removes words from the end of the layout and then adds others.
pub struct SearchMove {
    /// The number of words that stay in place.
    pub kept: usize,
    /// The added words, each as the nodes of its incoming link and the nodes of the word.
    pub words: Vec<[Vec<Cell>; 2]>,
}

impl WordLattice {
    /// Makes a layout with no words.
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

    /// The number of cells that letters may use.
    pub fn usable_cells(&self) -> usize {
        self.shape.as_ref().map_or(self.grid.area(), Mask::count)
    }

    pub fn nodes_of(&self, word: usize) -> &[Cell] {
        &self.path[self.words[word][0] as usize..=self.words[word][1] as usize]
    }

    /// The nodes from the word's last letter to the next word's first letter, both included.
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

    /// A score for visible empty space: the share of cells that begin an empty 2×2 block, plus the weighted share of
    /// the outline's cells that are empty.
    pub fn emptiness(&self) -> f64 {
        let (used, full) = (
            Mask::of_cells(self.grid, self.letters()),
            Mask::full(self.grid),
        );
        let shape = self.shape.as_ref().unwrap_or(&full);
        let is_empty_cell = |cell: Cell| shape.has(cell) && !used.has(cell);
        let holes = shape.cells().filter(|&[x, y]| {
            [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
                .into_iter()
                .all(is_empty_cell)
        });
        let rim: Vec<Cell> = shape
            .cells()
            .filter(|&cell| shape.neighbours(cell).count() < 4)
            .collect();
        let empty_rim_share =
            rim.iter().filter(|&&cell| is_empty_cell(cell)).count() as f64 / rim.len() as f64;
        holes.count() as f64 / self.usable_cells() as f64
            + empty_rim_share
                * if self.shape.is_some() {
                    SHAPE_OUTLINE_WEIGHT
                } else {
                    RECTANGLE_OUTLINE_WEIGHT
                }
    }

    /// The number of quality checks that the layout fails, from 0 to 4.
    pub fn flaws(&self) -> usize {
        let (words, letters) = (self.words.len() as f64, self.letters().collect::<Vec<_>>());
        let sizes = || (0..self.words.len()).map(|word| bounds(self.cells_of(word)).1);
        let straight = sizes()
            .filter(|size| size.rows == 1 || size.cols == 1)
            .count() as f64;
        let horizontal = sizes().filter(|size| size.rows == 1).count() as f64;
        let total_link_length = self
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
            && letters.len() >= MIN_LETTERS_FOR_EVENNESS
            && ninths.iter().any(|&ninth| ninth < MIN_NINTH_DENSITY);
        let flaws = [
            straight < MIN_STRAIGHT_SHARE * words,
            horizontal < MIN_HORIZONTAL_SHARE * words,
            total_link_length > MAX_MEAN_LINK_LENGTH * (words - 1.0),
            is_uneven,
        ];
        flaws.into_iter().filter(|&flaw| flaw).count()
    }
}
