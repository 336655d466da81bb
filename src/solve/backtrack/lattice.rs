//! A path held as links between cells, so that it can be reshaped anywhere in constant time.
//!
//! Every reshaping is one move: take a *square* of four cells, link its unlinked sides and unlink
//! its linked ones. With one side linked that is a detour, with three a short cut, with two
//! adjacent sides a corner flipping over, and with two opposite sides a reconnection.

use crate::base::{Cell, Direction, Grid, Mask};

pub const EAST: u8 = 1;
pub const SOUTH: u8 = 2;
pub const WEST: u8 = 4;
pub const NORTH: u8 = 8;
/// The four link bits of a site.
pub const LINKS: u8 = 15;
/// The flag of a site that is outside the mask.
pub const WALL: u8 = 16;
/// The flag of a site on a shape's outline. Once the path uses such a site, random toggles cannot remove it.
pub const OUTLINE: u8 = 32;

/// The links that lie along a square, for its top-left, top-right, bottom-left and bottom-right cells.
pub const SIDES: [u8; 4] = [EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH];

/// A cell is identified by its *site*: an index into a grid that is padded with a wall on every side. A square is
/// identified by its top-left site.
#[derive(Clone)]
pub struct Lattice {
    pub grid: Grid,
    /// The number of sites in a row, including the two walls.
    pub stride: usize,
    /// The link bits and flags of each site, row by row.
    pub sites: Vec<u8>,
    pub start: usize,
    /// The number of cells that have links.
    pub len: usize,
}

impl Lattice {
    pub fn new(mask: &Mask, start: Cell) -> Self {
        let (grid, stride) = (mask.grid, mask.grid.cols as usize + 2);
        let mut sites = vec![WALL; stride * (grid.rows as usize + 2)];
        for (row, inside) in sites
            .chunks_mut(stride)
            .skip(1)
            .zip(mask.inside.chunks(stride - 2))
        {
            row[1..]
                .iter_mut()
                .zip(inside)
                .for_each(|(site, &open)| *site = if open { 0 } else { WALL });
        }
        let mut lattice = Self {
            grid,
            stride,
            sites,
            start: 0,
            len: 0,
        };
        lattice.start = lattice.site(start);
        lattice
    }

    pub fn mark_outline(&mut self) {
        for site in self.stride..self.sites.len() - self.stride {
            if self.sites[site] & WALL == 0
                && (0..4).any(|direction| self.sites[self.neighbour(site, direction)] & WALL != 0)
            {
                self.sites[site] |= OUTLINE;
            }
        }
    }

    #[inline]
    pub fn site(&self, [x, y]: Cell) -> usize {
        (y as usize + 1) * self.stride + x as usize + 1
    }

    /// The neighbouring site in `direction`, which is an index into [`Direction::ALL`], modulo 4.
    #[inline]
    pub fn neighbour(&self, site: usize, direction: usize) -> usize {
        site.wrapping_add([1, self.stride, usize::MAX, self.stride.wrapping_neg()][direction & 3])
    }

    #[inline]
    pub fn links(&self, site: usize) -> u8 {
        self.sites[site] & LINKS
    }

    #[inline]
    pub fn is_free(&self, site: usize) -> bool {
        self.sites[site] & (LINKS | WALL) == 0
    }

    /// Links or unlinks a site and its neighbour, and returns the neighbour.
    #[inline]
    pub fn toggle_link(&mut self, site: usize, direction: usize) -> usize {
        let next = self.neighbour(site, direction);
        self.flip_bits(site, 1 << (direction & 3));
        self.flip_bits(next, 1 << ((direction + 2) & 3));
        next
    }

    #[inline]
    fn flip_bits(&mut self, site: usize, bits: u8) {
        self.len -= usize::from(self.links(site) != 0);
        self.sites[site] ^= bits;
        self.len += usize::from(self.links(site) != 0);
    }

    /// Links a run of neighbouring cells.
    pub fn link_cells(&mut self, cells: &[Cell]) {
        for pair in cells.windows(2) {
            if let Some(direction) = Direction::between(pair[0], pair[1]) {
                self.toggle_link(self.site(pair[0]), direction as usize);
            }
        }
    }

    /// A range that includes every square that could have an open cell at each corner.
    pub fn squares(&self) -> std::ops::Range<usize> {
        self.stride + 1..self.sites.len() - 2 * self.stride - 2
    }

    #[inline]
    pub fn corners(&self, square: usize) -> [usize; 4] {
        [
            square,
            square + 1,
            square + self.stride,
            square + self.stride + 1,
        ]
    }

    #[inline]
    pub fn toggle(&mut self, square: usize) {
        for (site, sides) in self.corners(square).into_iter().zip(SIDES) {
            self.flip_bits(site, sides);
        }
    }

    /// Calls `visit` with each site after `from` along a path or loop, and the direction of the step to that site.
    #[inline]
    pub fn follow(&self, from: usize, mut visit: impl FnMut(usize, usize)) {
        let (mut site, mut next_links) = (from, self.links(from));
        while next_links != 0 {
            let direction = next_links.trailing_zeros() as usize;
            site = self.neighbour(site, direction);
            if site == from {
                break;
            }
            visit(site, direction);
            next_links = self.links(site) & !(1 << ((direction + 2) & 3));
        }
    }

    /// The site at the far end of the path.
    pub fn head(&self) -> usize {
        let mut head = self.start;
        self.follow(self.start, |site, _| head = site);
        head
    }

    pub fn path(&self) -> Vec<Cell> {
        let mut cell = [
            (self.start % self.stride - 1) as u32,
            (self.start / self.stride - 1) as u32,
        ];
        let mut path = Vec::with_capacity(self.len);
        path.push(cell);
        self.follow(self.start, |_, direction| {
            cell = Direction::ALL[direction].step(cell);
            path.push(cell);
        });
        path
    }
}
