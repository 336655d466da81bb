//! A photo as it sits for a portrait: cropped, framed, and with its tones brought out.

use std::sync::{Arc, OnceLock};

use kurbo::{Point, Rect, Size};

use super::Photo;
use crate::base::{Field, Grid, Mask, bounds};

/// The share of the picture that may burn out at either end of its levels, and the least range that is stretched.
const CLIPPED: f64 = 0.006;
const LEAST_RANGE: f64 = 0.04;
/// The median within a radius of the centre is brought a share of the way to this lightness.
const EXPOSURE_PULL: f64 = 0.65;
const CENTRE: f64 = 0.33;
const EXPOSURE: f64 = 0.56;
/// The lightest quarter of what is within a radius of the centre is lifted to begin at this, which rescues a backlit face.
const FACE: f64 = 0.24;
const FACE_LIGHTS: f64 = 0.7;
/// Local contrast, broad and then fine: its reach as a share of the picture, and its strength.
const UNSHARPS: [(f64, f64); 2] = [(0.05, 0.3), (0.009, 0.55)];
/// The longer side of the mask of what is not transparent.
const MASK_SIDE: f64 = 720.0;
const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

pub struct Sitting {
    pub photo: Photo,
    /// The frame's width over its height.
    pub aspect: f64,
    /// What is to be filled, unless that is all of the frame.
    pub outline: Option<Arc<Mask>>,
    /// The box of that, in shares of the frame and in shares of the photo.
    pub filled: Rect,
    pub crop: Rect,
    levelled: OnceLock<Field>,
}

/// The place in a box that some shares of its sides give.
pub fn within(area: Rect, shares: Point) -> Point {
    Point::new(
        area.x0 + shares.x * area.width(),
        area.y0 + shares.y * area.height(),
    )
}

pub fn part_of(area: Rect, shares: Rect) -> Rect {
    Rect::from_points(
        within(area, shares.origin()),
        within(area, Point::new(shares.x1, shares.y1)),
    )
}

/// The pixel at some shares of a picture's sides.
pub fn pixel_at((width, height): (u32, u32), shares: Point) -> (u32, u32) {
    let along = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
    (along(shares.x, width), along(shares.y, height))
}

impl Sitting {
    /// The frame is the box of `shape`, or else has the proportions `aspect`. It is filled with as much of the photo as it holds, about `focus`.
    pub fn new(photo: Photo, aspect: f64, shape: Option<&Mask>, focus: Point) -> Self {
        let shape = shape.filter(|shape| shape.count() > 0).map(|shape| {
            let (corner, grid) = bounds(shape.cells());
            shape.window(corner, grid)
        });
        let aspect = shape.as_ref().map_or(aspect, |shape| {
            f64::from(shape.grid.cols) / f64::from(shape.grid.rows)
        });
        let size = Size::new(
            (aspect / photo.aspect()).min(1.0),
            (photo.aspect() / aspect).min(1.0),
        );
        let corner = |focus: f64, side: f64| (focus - side / 2.0).clamp(0.0, 1.0 - side);
        let frame = Rect::from_origin_size(
            (corner(focus.x, size.width), corner(focus.y, size.height)),
            size,
        );

        let is_cut_out = photo.tones.pixels().any(|pixel| pixel[1] < 128);
        let [cols, rows] =
            [aspect, aspect.recip()].map(|side| (MASK_SIDE * side.min(1.0)).ceil() as u32);
        let grid = shape
            .as_ref()
            .map_or(Grid { cols, rows }, |shape| shape.grid);
        let shares =
            |x: f64, y: f64| Point::new(x / f64::from(grid.cols), y / f64::from(grid.rows));
        let outline = (is_cut_out || shape.is_some()).then(|| {
            Mask::from_fn(grid, |[x, y]| {
                let at = within(frame, shares(f64::from(x) + 0.5, f64::from(y) + 0.5));
                photo.tones[pixel_at(photo.tones.dimensions(), at)][1] >= 128
                    && shape.as_ref().is_none_or(|shape| shape.has([x, y]))
            })
        });
        let filled = outline
            .as_ref()
            .filter(|outline| outline.count() > 0)
            .map_or(UNIT, |outline| {
                let ([x, y], size) = bounds(outline.cells());
                Rect::from_points(
                    shares(x.into(), y.into()),
                    shares((x + size.cols).into(), (y + size.rows).into()),
                )
            });
        Self {
            photo,
            aspect,
            outline: outline.map(Arc::new),
            filled,
            crop: part_of(frame, filled),
            levelled: OnceLock::new(),
        }
    }

    /// Its lightness over a unit square, from 0 to 1, with its levels, exposure and local contrast set.
    pub fn levelled(&self) -> &Field {
        self.levelled.get_or_init(|| {
            let [light, seen] = [0, 1].map(|channel| self.sampled(channel));
            let mut values: Vec<f64> = light
                .values
                .iter()
                .zip(&seen.values)
                .filter(|&(_, &seen)| seen > 0.99)
                .map(|(&light, _)| light)
                .collect();
            values.sort_unstable_by(f64::total_cmp);
            let [low, middle, high] = [CLIPPED, 0.5, 1.0 - CLIPPED].map(|share| {
                values
                    .get((share * values.len() as f64) as usize)
                    .copied()
                    .unwrap_or(share)
            });
            let (low, high) = if high - low < LEAST_RANGE {
                (0.0, 1.0)
            } else {
                (low, high)
            };
            // What is clear takes a middling tone, so that it draws no false edge.
            let light = light.map(|at, light| {
                ((if seen.at(at) > 0.99 { light } else { middle } - low) / (high - low))
                    .clamp(0.0, 1.0)
            });
            sharpened(exposed(&light))
        })
    }

    fn sampled(&self, channel: usize) -> Field {
        const FEWEST_SAMPLES: f64 = 240.0;
        let tones = &self.photo.tones;
        let [width, height] = [tones.width(), tones.height()].map(|side| side.max(2));
        let value = |at: u32| {
            f64::from(
                tones[(
                    (at % width).min(tones.width() - 1),
                    (at / width).min(tones.height() - 1),
                )][channel],
            ) / 255.0
        };
        let whole = Field {
            area: UNIT,
            cols: width as usize,
            rows: height as usize,
            values: (0..width * height).map(value).collect(),
        };
        let size = Size::new(
            self.crop.width() * f64::from(width),
            self.crop.height() * f64::from(height),
        );
        let size = size * (FEWEST_SAMPLES / size.max_side()).max(1.0);
        let [cols, rows] = [size.width, size.height].map(|side| (side.round() as usize).max(4));
        Field {
            area: UNIT,
            cols,
            rows,
            values: vec![0.0; cols * rows],
        }
        .map(|at, _| whole.at(within(self.crop, at)))
    }
}

/// The lightness under which a share of what is within `radius` of the centre lies.
fn central(light: &Field, radius: f64, share: f64) -> f64 {
    let mut near: Vec<f64> = light
        .points()
        .filter(|(at, _)| at.distance(UNIT.center()) < radius)
        .map(|(_, light)| light)
        .collect();
    let rank = (share * near.len() as f64) as usize;
    near.select_nth_unstable_by(rank, f64::total_cmp)
        .1
        .clamp(0.08, 0.8)
}

fn exposed(light: &Field) -> Field {
    let knee = central(light, FACE, 0.75).min(FACE_LIGHTS);
    let light = light.map(|_, light| {
        let above = (light - knee).max(0.0) / (1.0 - knee);
        FACE_LIGHTS * (light / knee).min(1.0) + (1.0 - FACE_LIGHTS) * above
    });
    let middle = central(&light, CENTRE, 0.5);
    let gamma = libm::log(middle + EXPOSURE_PULL * (EXPOSURE - middle)) / libm::log(middle);
    light.map(|_, light| libm::pow(light, gamma))
}

fn sharpened(light: Field) -> Field {
    let side = ((light.cols * light.rows) as f64).sqrt();
    let blurs = UNSHARPS.map(|(reach, strength)| {
        (
            light.clone().blurred((reach * side).ceil() as usize),
            strength,
        )
    });
    light.map(|at, light| {
        (light
            + blurs
                .iter()
                .map(|(blur, strength)| strength * (light - blur.at(at)))
                .sum::<f64>())
        .clamp(0.0, 1.0)
    })
}
