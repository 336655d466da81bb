//! Choosing the part of a photo that a portrait draws. Positions are in the photo's pixels.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::cutout::{Subject, is_on_face, specks};
use super::faces::Faces;
use super::frame::{Frame, outline_bounds, part_of, point_at, shares_in};
use super::masked::{shares_of, trimmed};
use super::whole_photo::sampled;
use super::{TONES_SIDE, WholePhoto};
use crate::base::{Grid, Mask, bounds, choices, counted};

/// The height of the frame round a person's face and round an animal's, relative to the face's.
const FRAME_HEIGHTS: [f64; 2] = [2.3, 3.0];
/// The frame's width over its height, and the share of its height that is above the middle of the face.
const FRAME_ASPECT: f64 = 0.8;
const ABOVE_FACE: f64 = 0.46;
/// The most that a frame grows for hair or a hat, and the room that it leaves round them, relative to the face's height.
const MAX_HEADROOM: f64 = 0.45;
const HAIR_MARGIN: f64 = 0.04;
/// The margin that a crop must keep round every face, relative to its size.
const FACE_MARGIN: f64 = 0.22;
/// The room that is left round a narrow subject, relative to the frame's height.
const SUBJECT_MARGIN: f64 = 0.02;
/// A shape leaves out the frame's corners, so its frame is this much larger.
const SHAPE_ROOM: f64 = 1.15;
/// The subject is looked for in a region that is this much larger than the frame on each side.
const SEGMENTED_MARGIN: f64 = 0.18;
/// Without a face, the middle of the crop is as near as it can be to this point.
const DEFAULT_FOCUS: Point = Point::new(0.5, 0.45);
/// A cut-out that would keep less than the first share of the frame has missed the subject, and one that would keep
/// more than the second would only nick the corners.
const CUTOUT_SHARES: std::ops::Range<f64> = 0.08..0.94;
/// A sitter who fills more than this share of the frame gets a backdrop, because the outline would be a ragged copy of the frame.
const CLOSE_UP_SHARE: f64 = 0.75;
/// A photo is cropped if one side is more than this many times the other.
pub const MAX_ASPECT: f64 = 6.0;
/// The longer side of the mask of what is drawn, in pixels.
const MASK_SIDE: f64 = 720.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crop {
    /// Round the main faces.
    Auto,
    None,
    /// In shares of the photo's width and height.
    Exactly(Rect),
}

choices! {
    pub enum Cutout {
        Auto = "auto",
        On = "on",
        Backdrop = "backdrop",
        None = "none",
    }
}

/// What the user and the page ask of a frame.
pub struct FrameRequest<'a> {
    pub crop: Crop,
    pub cutout: Cutout,
    /// The point to keep in the middle, in shares of the photo.
    pub focus: Option<Point>,
    /// The width over the height of the room on the page, unless the page follows the photo.
    pub aspect: Option<f64>,
    pub shape: Option<&'a Mask>,
}

/// A frame, and what was decided for it that a user should be told.
#[derive(Clone)]
pub struct Framing {
    pub frame: Frame,
    pub summary: Option<String>,
    pub is_cut_out: bool,
}

impl FrameRequest<'_> {
    pub fn frame(&self, photo: &WholePhoto, faces: &Faces) -> Framing {
        let (whole, has_transparency) = (photo.size().to_rect(), photo.has_transparency());
        let shape = self.shape.filter(|shape| shape.count() > 0).map(trimmed);
        let shape_aspect = shape
            .as_ref()
            .map(|shape| f64::from(shape.grid.cols) / f64::from(shape.grid.rows));
        let round_faces = head_and_shoulders(faces).filter(|_| self.crop == Crop::Auto);
        let mut wanted = match self.crop {
            Crop::Exactly(shares) => part_of(whole, shares),
            _ => round_faces.unwrap_or(whole),
        };
        let place = |wanted: Rect| {
            let focus = self.focus.or((wanted == whole).then_some(DEFAULT_FOCUS));
            let centre = focus.map_or(wanted.center(), |focus| point_at(whole, focus));
            match (self.crop, round_faces) {
                (Crop::Exactly(_), _) => window_in(wanted, wanted.size(), shape_aspect, centre),
                (_, None) => window_in(whole, whole.size(), shape_aspect.or(self.aspect), centre),
                (_, Some(_)) => window_round_faces(
                    whole,
                    Rect::from_center_size(centre, wanted.size()),
                    faces,
                    shape_aspect,
                    self.aspect,
                ),
            }
        };
        let mut window = place(wanted);

        let faces_in = |window: Rect| {
            faces
                .boxes
                .iter()
                .copied()
                .filter(|face| window.contains(face.center()))
                .collect::<Vec<Rect>>()
        };
        let may_cut_out = (self.cutout == Cutout::Backdrop
            || self.cutout == Cutout::Auto && shape.is_none())
            && !has_transparency
            && !faces_in(window).is_empty();
        let subject = (self.cutout == Cutout::On || may_cut_out).then(|| {
            let region = window
                .inflate(
                    SEGMENTED_MARGIN * window.width(),
                    SEGMENTED_MARGIN * window.height(),
                )
                .intersect(whole);
            Subject::find(photo, region, &faces_in(window))
        });
        let subject = subject.filter(|subject| subject.is_sure || self.cutout == Cutout::On);
        if let Some(subject) = subject
            .as_ref()
            .filter(|_| round_faces.is_some() && self.focus.is_none())
        {
            wanted = with_headroom(wanted, faces, subject);
            window = place(wanted);
            window = round_narrow_subject(window, subject).map_or(window, place);
        }

        let aspect = shape_aspect.unwrap_or(window.aspect_ratio_width());
        let [cols, rows] =
            [aspect, aspect.recip()].map(|side| (MASK_SIDE * side.min(1.0)).ceil() as u32);
        let grid = shape
            .as_ref()
            .map_or(Grid { cols, rows }, |shape| shape.grid);
        let on_subject = subject.map(|subject| {
            let point_of = |cell| point_at(window, shares_of((grid.cols, grid.rows), cell));
            let mut mask = Mask::from_fn(grid, |cell| subject.has(point_of(cell)));
            // The crop can cut a piece off the subject.
            let has_face = |cell| {
                faces
                    .boxes
                    .iter()
                    .any(|&face| is_on_face(face, point_of(cell)))
            };
            let specks: Vec<_> = specks(&mask, has_face).collect();
            specks
                .into_iter()
                .for_each(|cell| mask.inside[grid.index(cell)] = false);
            mask
        });
        let on_subject = on_subject.filter(|mask| {
            let share = mask.count() as f64 / grid.area() as f64;
            CUTOUT_SHARES.contains(&share)
                || (self.cutout == Cutout::On && share >= CUTOUT_SHARES.end)
        });
        let is_cut_out = on_subject.is_some();
        let (sitter, on_subject) = match (self.cutout, on_subject) {
            (Cutout::Backdrop, mask) => (mask, None),
            (Cutout::Auto, Some(mask))
                if mask.count() as f64 > CLOSE_UP_SHARE * grid.area() as f64 =>
            {
                (Some(mask), None)
            }
            (_, mask) => (None, mask),
        };
        let opaque = has_transparency.then(|| {
            let picture = sampled(&photo.pixels, window, photo.size(), (grid.cols, grid.rows));
            Mask {
                grid,
                inside: picture.pixels().map(|pixel| pixel[3] >= 128).collect(),
            }
        });
        let masks = [shape, on_subject, opaque].into_iter().flatten();
        let outline =
            masks.reduce(|one, other| Mask::from_fn(grid, |cell| one.has(cell) && other.has(cell)));

        let drawn = part_of(window, outline_bounds(outline.as_ref()));
        let scale = (f64::from(TONES_SIDE) / window.size().max_side()).min(1.0);
        let [width, height] =
            [drawn.width(), drawn.height()].map(|side| ((side * scale).round() as u32).max(1));
        let frame = Frame {
            aspect,
            sitter: sitter.map(|sitter| {
                let (corner, grid) = outline
                    .as_ref()
                    .map_or(([0, 0], grid), |outline| bounds(outline.cells()));
                Arc::new(sitter.window(corner, grid))
            }),
            outline: outline.map(Arc::new),
            crop: shares_in(whole, drawn),
            finest: (width, height),
            faces: faces_in(drawn)
                .into_iter()
                .map(|face| shares_in(drawn, face))
                .collect(),
        };
        let summary = round_faces.map(|_| {
            let shares = shares_in(whole, window);
            let [x, y, width, height] = [shares.x0, shares.y0, shares.width(), shares.height()];
            let background = if frame.sitter.is_some() {
                "on a plain backdrop"
            } else if is_cut_out {
                "and cut out the background"
            } else {
                "with the background"
            };
            format!(
                "cropped to {x:.2},{y:.2},{width:.2},{height:.2} round {}, {background}",
                counted(faces.boxes.len(), "face")
            )
        });
        Framing {
            frame,
            summary,
            is_cut_out,
        }
    }
}

/// The box round the head and shoulders of every main face, which may reach outside the photo.
fn head_and_shoulders(faces: &Faces) -> Option<Rect> {
    let frame = |face: &Rect| {
        let height = FRAME_HEIGHTS[usize::from(!faces.are_people)] * face.height();
        Rect::from_origin_size(
            face.center()
                - (
                    FRAME_ASPECT * height / 2.0,
                    ABOVE_FACE * FRAME_HEIGHTS[0] * face.height(),
                ),
            (FRAME_ASPECT * height, height),
        )
    };
    faces
        .boxes
        .iter()
        .map(frame)
        .reduce(|all, next| all.union(next))
}

/// A frame that is enlarged to hold tall hair, a hat, or the back of a turned head.
fn with_headroom(frame: Rect, faces: &Faces, subject: &Subject) -> Rect {
    let head_of = |face: &Rect| {
        let [above, aside] = [ABOVE_FACE, FRAME_ASPECT / 2.0]
            .map(|share| (share * FRAME_HEIGHTS[0] + MAX_HEADROOM) * face.height());
        let reach = Rect::from_points(face.center() - (aside, above), face.center() + (aside, 0.0));
        let margin = HAIR_MARGIN * face.height();
        Some(subject.bounds_in(reach)?.inflate(margin, margin))
    };
    faces
        .boxes
        .iter()
        .filter_map(head_of)
        .fold(frame, |frame, head| frame.union(head))
}

/// The box round a subject that reaches neither side of the window, and so would stand small and off the middle of the page.
fn round_narrow_subject(window: Rect, subject: &Subject) -> Option<Rect> {
    let margin = SUBJECT_MARGIN * window.height();
    let bounds = subject.bounds_in(window)?.inflate(margin, margin);
    (window.x0 < bounds.x0 && bounds.x1 < window.x1).then(|| bounds.intersect(window))
}

/// The largest box of an aspect ratio that is no larger than `size`, as near to `centre` as it can be inside `bounds`.
fn window_in(bounds: Rect, size: Size, aspect: Option<f64>, centre: Point) -> Rect {
    let aspect = aspect
        .unwrap_or(size.aspect_ratio_width())
        .clamp(MAX_ASPECT.recip(), MAX_ASPECT);
    let (width, height) = (
        size.width.min(size.height * aspect),
        size.height.min(size.width / aspect),
    );
    let start = |centre: f64, length: f64, from: f64, to: f64| {
        (centre - length / 2.0).min(to - length).max(from)
    };
    Rect::from_origin_size(
        (
            start(centre.x, width, bounds.x0, bounds.x1),
            start(centre.y, height, bounds.y0, bounds.y1),
        ),
        (width, height),
    )
}

/// The box in the photo that holds as much of `wanted` as it can. It has a shape's aspect ratio, or the page's unless
/// that would cut a face.
fn window_round_faces(
    whole: Rect,
    wanted: Rect,
    faces: &Faces,
    shape_aspect: Option<f64>,
    page_aspect: Option<f64>,
) -> Rect {
    let within_photo = |size: Size| {
        Size::new(
            size.width.min(whole.width()),
            size.height.min(whole.height()),
        )
    };
    let Some(aspect) = shape_aspect.or(page_aspect) else {
        return window_in(whole, within_photo(wanted.size()), None, wanted.center());
    };
    let height = wanted.height().max(wanted.width() / aspect)
        * if shape_aspect.is_some() {
            SHAPE_ROOM
        } else {
            1.0
        };
    let room = within_photo(Size::new(height * aspect, height));
    let window = window_in(whole, room, Some(aspect), wanted.center());
    let holds = |face: &Rect| {
        let needed = face
            .inflate(
                FACE_MARGIN * face.width(),
                2.0 * FACE_MARGIN * face.height(),
            )
            .intersect(whole);
        window.inflate(1.0, 1.0).contains_rect(needed)
    };
    if shape_aspect.is_some() || faces.boxes.iter().all(holds) {
        window
    } else {
        window_in(whole, room, None, wanted.center())
    }
}
