//! The lattice that words and links share. It is twice as fine as the cells, so links can pass between words.

use crate::base::{Cell, Direction, Grid, Mask};

/// The nodes before the first cell's centre: a wall, a lane round the grid, and the first gutter.
pub const BORDER: u32 = 3;

const TAKEN: u8 = 1;
const LETTER: u8 = 2;
/// Not in the shape, nor on its edge.
const OUTSIDE: u8 = 4;
const CENTRE: u8 = 8;
/// Counts the words that need this cell clear, since it is in line with one of their ends.
const CLEAR: u8 = 16;

/// An index into the lattice, row by row.
pub type Node = u32;

/// Where a word lies: it sets out one way, and after `leg` steps goes on another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub first: Node,
    pub ways: [Direction; 2],
    pub leg: u8,
    pub steps: u8,
}

impl Spot {
    pub fn way(self, step: u8) -> Direction {
        self.ways[usize::from(step >= self.leg)]
    }

    pub fn is_bent(self) -> bool {
        self.ways[0] != self.ways[1]
    }

    pub fn is_across(self) -> bool {
        !self.ways.contains(&Direction::South)
    }
}

pub fn lattice_of(grid: Grid) -> Grid {
    let [cols, rows] = [grid.cols, grid.rows].map(|cells| 2 * (cells + BORDER) - 1);
    Grid { cols, rows }
}

pub struct Board {
    pub lattice: Grid,
    nodes: Vec<u8>,
    offsets: [i32; 4],
}

impl Board {
    pub fn new(mask: &Mask) -> Self {
        let lattice = lattice_of(mask.grid);
        let is_wall = |[x, y]: Cell| x % (lattice.cols - 1) == 0 || y % (lattice.rows - 1) == 0;
        let nodes = lattice
            .cells()
            .map(|at| if is_wall(at) { TAKEN } else { OUTSIDE })
            .collect();
        let stride = lattice.cols.cast_signed();
        let mut board = Self {
            lattice,
            nodes,
            offsets: [1, stride, -1, -stride],
        };
        for cell in mask.cells() {
            let centre = board.centre(cell) as usize;
            for row in [centre - stride as usize, centre, centre + stride as usize] {
                board.nodes[row - 1..=row + 1].fill(0);
            }
            board.nodes[centre] = CENTRE;
        }
        board
    }

    pub fn centre(&self, cell: Cell) -> Node {
        self.lattice.index(cell.map(|at| 2 * at + BORDER)) as Node
    }

    #[inline]
    pub fn place(&self, node: Node) -> Cell {
        [node % self.lattice.cols, node / self.lattice.cols]
    }

    #[inline]
    pub fn step(&self, node: Node, way: Direction, nodes: i32) -> Node {
        node.wrapping_add_signed(nodes * self.offsets[way as usize])
    }

    pub fn last(&self, spot: Spot) -> Node {
        let corner = self.step(spot.first, spot.ways[0], 2 * i32::from(spot.leg));
        self.step(corner, spot.ways[1], 2 * i32::from(spot.steps - spot.leg))
    }

    #[inline]
    pub fn is_taken(&self, node: Node) -> bool {
        self.nodes[node as usize] & TAKEN != 0
    }

    #[inline]
    pub fn is_outside(&self, node: Node) -> bool {
        self.nodes[node as usize] & OUTSIDE != 0
    }

    /// Whether a letter could stand here.
    #[inline]
    pub fn is_open(&self, node: Node) -> bool {
        self.nodes[node as usize] == CENTRE
    }

    #[inline]
    pub fn has_letter(&self, node: Node) -> bool {
        self.nodes[node as usize] & LETTER != 0
    }

    /// Whether a word would take this node.
    pub fn covers(&self, spot: Spot, node: Node) -> bool {
        let corner = self.step(spot.first, spot.ways[0], 2 * i32::from(spot.leg));
        let is_on = |from: Node, to: Node, way| {
            (from.min(to)..=from.max(to)).contains(&node)
                && (way != Direction::South || (node - from).is_multiple_of(self.lattice.cols))
        };
        is_on(spot.first, corner, spot.ways[0]) || is_on(corner, self.last(spot), spot.ways[1])
    }

    /// The cells just before a word and just after it, which keep it apart from others in its line.
    pub fn beyond(&self, spot: Spot) -> [Node; 2] {
        [
            self.step(spot.first, spot.ways[0], -2),
            self.step(self.last(spot), spot.ways[1], 2),
        ]
    }

    /// The nodes of a link between its ends, and of the word that it leads to.
    pub fn nodes(&self, link: &[Direction], spot: Spot, mirrored: bool) -> [Vec<Cell>; 2] {
        let place = |node| {
            let [x, y] = self.place(node);
            [
                if mirrored {
                    self.lattice.cols - 1 - x
                } else {
                    x
                },
                y,
            ]
        };
        let walk = |node: &mut u32, (way, by)| {
            *node = self.step(*node, way, by);
            Some(place(*node))
        };
        let mut before: Vec<Cell> = link
            .iter()
            .skip(1)
            .rev()
            .map(|&way| (way, -1))
            .scan(spot.first, walk)
            .collect();
        before.reverse();
        let letters = (0..2 * spot.steps)
            .map(|step| (spot.way(step / 2), 1))
            .scan(spot.first, walk);
        [
            before,
            std::iter::once(place(spot.first)).chain(letters).collect(),
        ]
    }

    /// Puts down a word and the link that leads to it from `from`, or takes them up again.
    pub fn toggle(&mut self, from: Node, link: &[Direction], spot: Spot) {
        let is_laid = self.has_letter(spot.first);
        let mut node = from;
        for &way in &link[..link.len().saturating_sub(1)] {
            node = self.step(node, way, 1);
            self.nodes[node as usize] ^= TAKEN;
        }
        node = spot.first;
        self.nodes[node as usize] ^= TAKEN | LETTER;
        for step in 0..2 * spot.steps {
            node = self.step(node, spot.way(step / 2), 1);
            self.nodes[node as usize] ^= TAKEN | LETTER;
        }
        for clear in self.beyond(spot) {
            let node = &mut self.nodes[clear as usize];
            *node = if is_laid {
                *node - CLEAR
            } else {
                *node + CLEAR
            };
        }
    }
}
