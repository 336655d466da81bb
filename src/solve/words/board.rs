//! The lattice that words and links share. It is twice as fine as the cells, so links can pass between words.

use crate::base::{Cell, Direction, Grid, Mask};

/// The number of nodes before the first cell's centre: a wall, a lane around the grid, and the first gap between cells.
pub const BORDER: u32 = 3;

/// The flag of a node that a wall, a word or a link occupies.
const TAKEN: u8 = 1;
/// The flag of a node that a word occupies.
const LETTER: u8 = 2;
/// The flag of a node that is neither in the shape nor on its edge.
const OUTSIDE: u8 = 4;
/// The flag of a node at the centre of a usable cell.
const CENTRE: u8 = 8;
/// The unit of a counter in a node's upper bits. It counts the words that need this cell to stay empty, because the
/// cell is just beyond one of their ends.
const KEEP_CLEAR_UNIT: u8 = 16;

/// An index into the lattice, in row-major order.
pub type Node = u32;

/// The position and shape of a word, which is straight or has one bend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordPosition {
    /// The node of the first letter.
    pub first: Node,
    /// The word's directions before and after the bend. They are equal for a straight word.
    pub directions: [Direction; 2],
    /// The number of steps before the bend, in cells.
    pub first_leg: u8,
    /// The number of steps from the first letter to the last, in cells.
    pub steps: u8,
}

impl WordPosition {
    pub fn direction(self, step: u8) -> Direction {
        self.directions[usize::from(step >= self.first_leg)]
    }

    pub fn is_bent(self) -> bool {
        self.directions[0] != self.directions[1]
    }

    pub fn is_horizontal(self) -> bool {
        !self.directions.contains(&Direction::South)
    }
}

pub fn lattice_of(grid: Grid) -> Grid {
    let [cols, rows] = [grid.cols, grid.rows].map(|cells| 2 * (cells + BORDER) - 1);
    Grid { cols, rows }
}

/// The position of a cell's centre on the lattice.
pub fn node_position(cell: Cell) -> Cell {
    cell.map(|at| 2 * at + BORDER)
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
        self.lattice.index(node_position(cell)) as Node
    }

    #[inline]
    pub fn position(&self, node: Node) -> Cell {
        [node % self.lattice.cols, node / self.lattice.cols]
    }

    #[inline]
    pub fn step(&self, node: Node, direction: Direction, nodes: i32) -> Node {
        node.wrapping_add_signed(nodes * self.offsets[direction as usize])
    }

    /// The node of a word's last letter.
    pub fn last(&self, placement: WordPosition) -> Node {
        let corner = self.step(
            placement.first,
            placement.directions[0],
            2 * i32::from(placement.first_leg),
        );
        self.step(
            corner,
            placement.directions[1],
            2 * i32::from(placement.steps - placement.first_leg),
        )
    }

    #[inline]
    pub fn is_taken(&self, node: Node) -> bool {
        self.nodes[node as usize] & TAKEN != 0
    }

    #[inline]
    pub fn is_outside(&self, node: Node) -> bool {
        self.nodes[node as usize] & OUTSIDE != 0
    }

    /// Whether a letter could be placed on this node.
    #[inline]
    pub fn is_open(&self, node: Node) -> bool {
        self.nodes[node as usize] == CENTRE
    }

    #[inline]
    pub fn has_letter(&self, node: Node) -> bool {
        self.nodes[node as usize] & LETTER != 0
    }

    /// Whether a word at `placement` would occupy `node`.
    pub fn covers(&self, placement: WordPosition, node: Node) -> bool {
        let corner = self.step(
            placement.first,
            placement.directions[0],
            2 * i32::from(placement.first_leg),
        );
        let is_on = |from: Node, to: Node, direction| {
            (from.min(to)..=from.max(to)).contains(&node)
                && (direction != Direction::South
                    || (node - from).is_multiple_of(self.lattice.cols))
        };
        is_on(placement.first, corner, placement.directions[0])
            || is_on(corner, self.last(placement), placement.directions[1])
    }

    /// The cells just before and just after a word, which stay empty to separate it from other words in its row or
    /// column.
    pub fn cells_beyond_ends(&self, placement: WordPosition) -> [Node; 2] {
        [
            self.step(placement.first, placement.directions[0], -2),
            self.step(self.last(placement), placement.directions[1], 2),
        ]
    }

    /// The nodes of a link without its two ends, and the nodes of the word that the link leads to.
    pub fn nodes(
        &self,
        link: &[Direction],
        placement: WordPosition,
        mirrored: bool,
    ) -> [Vec<Cell>; 2] {
        let position = |node| {
            let [x, y] = self.position(node);
            [
                if mirrored {
                    self.lattice.cols - 1 - x
                } else {
                    x
                },
                y,
            ]
        };
        let walk = |node: &mut u32, (direction, by)| {
            *node = self.step(*node, direction, by);
            Some(position(*node))
        };
        let mut before: Vec<Cell> = link
            .iter()
            .skip(1)
            .rev()
            .map(|&direction| (direction, -1))
            .scan(placement.first, walk)
            .collect();
        before.reverse();
        let letters = (0..2 * placement.steps)
            .map(|step| (placement.direction(step / 2), 1))
            .scan(placement.first, walk);
        [
            before,
            std::iter::once(position(placement.first))
                .chain(letters)
                .collect(),
        ]
    }

    /// Places a word and the link that leads to it from `from`, or removes both if they are on the board already.
    pub fn toggle(&mut self, from: Node, link: &[Direction], placement: WordPosition) {
        let is_placed = self.has_letter(placement.first);
        let mut node = from;
        for &direction in &link[..link.len().saturating_sub(1)] {
            node = self.step(node, direction, 1);
            self.nodes[node as usize] ^= TAKEN;
        }
        node = placement.first;
        self.nodes[node as usize] ^= TAKEN | LETTER;
        for step in 0..2 * placement.steps {
            node = self.step(node, placement.direction(step / 2), 1);
            self.nodes[node as usize] ^= TAKEN | LETTER;
        }
        for clear in self.cells_beyond_ends(placement) {
            let node = &mut self.nodes[clear as usize];
            *node = if is_placed {
                *node - KEEP_CLEAR_UNIT
            } else {
                *node + KEEP_CLEAR_UNIT
            };
        }
    }
}
