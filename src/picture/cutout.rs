//! Telling a portrait's subject from its background. Positions are in the photo's pixels.

use kurbo::{Point, Rect};

use super::WholePhoto;
use super::network::SEGMENTER;
use crate::base::{Cell, Field, Grid, Mask};

const SIDE: usize = 256;
/// A pixel belongs to the subject above this probability. It is over a half, so that no rim of background stays.
const THRESHOLD: f64 = 0.56;
/// The radius by which the mask is blurred to make its outline smooth, in its own pixels.
const SMOOTHING: usize = 2;
/// A piece with no face in it is a speck if it is under this share of the largest.
const MIN_PIECE_SHARE: f64 = 0.35;
/// A hole is filled if it is under this share of the subject.
const MAX_HOLE_SHARE: f64 = 0.03;
/// The mask is unsure if the pixels between these probabilities are more than a share of the subject's.
const DOUBTFUL: std::ops::Range<f64> = 0.2..0.8;
const MAX_DOUBTFUL_SHARE: f64 = 0.2;
/// The mask is unsure too if the mean probability over a face is under this.
const MIN_FACE_PROBABILITY: f64 = 0.85;
/// The half axes of the ellipse that is surely on a face, even a turned one, relative to the face's box.
const FACE_ELLIPSE: [f64; 2] = [0.33, 0.46];

/// Where the subject is, within a region of the photo.
pub struct Subject {
    /// Above [`THRESHOLD`] on the subject.
    presence: Field,
    pub is_sure: bool,
}

/// Whether a point is in the middle of a face's box.
pub fn is_on_face(face: Rect, at: Point) -> bool {
    let offset = at - face.center();
    (offset.x / (FACE_ELLIPSE[0] * face.width())).powi(2)
        + (offset.y / (FACE_ELLIPSE[1] * face.height())).powi(2)
        < 1.0
}

/// The cells of a mask's small pieces, except for those pieces that are on a face.
pub fn specks(mask: &Mask, is_on_face: impl Fn(Cell) -> bool) -> impl Iterator<Item = Cell> {
    let pieces = mask.pieces();
    let largest = pieces.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let is_speck = move |piece: &Vec<Cell>| {
        (piece.len() as f64) < MIN_PIECE_SHARE * largest
            && !piece.iter().any(|&cell| is_on_face(cell))
    };
    pieces.into_iter().filter(is_speck).flatten()
}

impl Subject {
    pub fn find(photo: &WholePhoto, region: Rect, faces: &[Rect]) -> Self {
        let values = SEGMENTER
            .run(photo.network_input(region, SIDE as u32))
            .remove(0)
            .values
            .into_iter()
            .map(f64::from)
            .collect();
        let half_pixel = region.size() / (2 * SIDE) as f64;
        let probabilities = Field {
            area: region.inflate(-half_pixel.width, -half_pixel.height),
            cols: SIDE,
            rows: SIDE,
            values,
        };

        let count = |passes: &dyn Fn(f64) -> bool| {
            probabilities
                .values
                .iter()
                .filter(|&&probability| passes(probability))
                .count() as f64
        };
        let (subject, doubtful) = (
            count(&|probability| probability > THRESHOLD),
            count(&|probability| DOUBTFUL.contains(&probability)),
        );
        let covers = |&face: &Rect| {
            let on_face: Vec<f64> = probabilities
                .points()
                .filter(|&(at, _)| is_on_face(face, at))
                .map(|(_, probability)| probability)
                .collect();
            on_face.iter().sum::<f64>() >= MIN_FACE_PROBABILITY * on_face.len() as f64
        };
        let is_sure = doubtful < MAX_DOUBTFUL_SHARE * subject && faces.iter().all(covers);

        let has_face = |at: Point| faces.iter().any(|&face| is_on_face(face, at));
        let grid = Grid {
            cols: SIDE as u32,
            rows: SIDE as u32,
        };
        let on_faces = Mask {
            grid,
            inside: probabilities.points().map(|(at, _)| has_face(at)).collect(),
        };
        let mut presence = probabilities
            .map(|at, probability| if has_face(at) { 1.0 } else { probability })
            .blurred(SMOOTHING);
        let mask = Mask {
            grid,
            inside: presence
                .values
                .iter()
                .map(|&presence| presence > THRESHOLD)
                .collect(),
        };
        specks(&mask, |cell| on_faces.has(cell))
            .for_each(|cell| presence.values[grid.index(cell)] = 0.0);
        let is_on_border = |cell: &Cell| cell[1] == 0 || cell[0] == 0 || cell[0] + 1 == grid.cols;
        let holes = Mask::from_fn(grid, |cell| !mask.has(cell))
            .pieces()
            .into_iter();
        let holes = holes.filter(|hole| {
            (hole.len() as f64) < MAX_HOLE_SHARE * subject && !hole.iter().any(is_on_border)
        });
        holes
            .flatten()
            .for_each(|cell| presence.values[grid.index(cell)] = 1.0);
        Self { presence, is_sure }
    }

    pub fn has(&self, at: Point) -> bool {
        self.presence.at(at) > THRESHOLD
    }

    /// The box round the part of the subject that is in a region.
    pub fn bounds_in(&self, region: Rect) -> Option<Rect> {
        let inside = self
            .presence
            .points()
            .filter(|&(at, presence)| presence > THRESHOLD && region.contains(at));
        inside
            .map(|(at, _)| Rect::from_points(at, at))
            .reduce(|all, next| all.union(next))
    }
}
