//! Finding the main faces in a photo. Positions are in the photo's pixels.
//!
//! The detector first proposes places in the whole photo, and then looks at each again from close up, where it is far
//! surer and more exact.

use kurbo::{Point, Rect};

use super::WholePhoto;
use super::network::FACE_DETECTOR;

/// The side of the detector's input, and of its grid of places.
const INPUT_SIDE: u32 = 192;
const GRID_SIDE: usize = 48;
/// The least scores, as logits: for a place to be looked at again, for something like a face, and for a person's face.
const MIN_PROPOSAL: f32 = -2.2;
const MIN_FACE: f32 = -0.3;
const MIN_PERSON: f32 = 0.8;
/// The most places that are looked at again. More are looked at only while each turns out to be a face.
const MAX_MISSES: usize = 2;
const MAX_FACES: usize = 12;
/// A close-up is this many times as wide as the face in it.
const CLOSE_UP: f64 = 3.6;
/// A main face is at least this share as large as the largest.
const MIN_RELATIVE_SIZE: f64 = 0.45;
/// A face of fewer pixels than this is too blurred for a portrait, and is part of the scenery.
const MIN_PIXELS: f64 = 36.0;
/// The side of the tiles in which a small face is looked for, as a share of the photo's longer side.
const TILE_SHARE: f64 = 0.4;

#[derive(Clone, Default)]
pub struct Faces {
    /// A square round each main face, from the brows to the chin, the largest first.
    pub boxes: Vec<Rect>,
    /// Whether they are surely people's. The detector also finds some animals' faces, with less confidence.
    pub are_people: bool,
}

#[derive(Clone, Copy)]
struct Detection {
    area: Rect,
    score: f32,
}

pub fn find_faces(photo: &WholePhoto) -> Faces {
    let (whole, side) = (photo.size().to_rect(), photo.size().max_side());
    let mut faces = confirmed(
        photo,
        detections(photo, Rect::from_center_size(whole.center(), (side, side))),
    );
    // A face that is a few hundredths of a large photo shows only in a part of it.
    if faces.is_empty() && side * TILE_SHARE >= 2.0 * f64::from(INPUT_SIDE) {
        let starts = |length: f64| {
            let count = ((length / side - TILE_SHARE) / (0.8 * TILE_SHARE))
                .ceil()
                .max(0.0) as u32;
            (0..=count).map(move |tile| {
                (length - side * TILE_SHARE)
                    * if count == 0 {
                        0.5
                    } else {
                        f64::from(tile) / f64::from(count)
                    }
            })
        };
        let corners =
            starts(whole.y1).flat_map(|y| starts(whole.x1).map(move |x| Point::new(x, y)));
        let found = corners.flat_map(|corner| {
            detections(
                photo,
                Rect::from_origin_size(corner, (side * TILE_SHARE, side * TILE_SHARE)),
            )
        });
        faces = confirmed(photo, strongest(found.collect()));
        faces.retain(|face| face.score >= MIN_PERSON);
    }
    let are_people = faces.iter().any(|face| face.score >= MIN_PERSON);
    faces.sort_by(|a, b| b.area.height().total_cmp(&a.area.height()));
    let largest = faces
        .iter()
        .find(|face| !are_people || face.score >= MIN_PERSON)
        .map_or(0.0, |face| face.area.height());
    let boxes = faces
        .into_iter()
        .map(|face| face.area.round())
        .filter(|area| area.height() >= MIN_RELATIVE_SIZE * largest);
    Faces {
        boxes: boxes.collect(),
        are_people,
    }
}

/// The proposals that are faces from close up too, as the close-up places them.
fn confirmed(photo: &WholePhoto, proposals: Vec<Detection>) -> Vec<Detection> {
    let (mut faces, mut misses) = (Vec::new(), 0);
    for Detection { area, .. } in proposals.into_iter().take(MAX_FACES) {
        let close_up = detections(
            photo,
            Rect::from_center_size(area.center(), area.size() * CLOSE_UP),
        );
        match close_up
            .into_iter()
            .find(|face| area.contains(face.area.center()))
        {
            Some(face) if face.score >= MIN_FACE && face.area.height() >= MIN_PIXELS => {
                faces.push(face)
            }
            _ => misses += 1,
        }
        if misses == MAX_MISSES {
            break;
        }
    }
    strongest(faces)
}

/// What the detector finds in a square region, the strongest first.
fn detections(photo: &WholePhoto, region: Rect) -> Vec<Detection> {
    let mut input = photo.network_input(region, INPUT_SIDE);
    input
        .values
        .iter_mut()
        .for_each(|value| *value = 2.0 * *value - 1.0);
    let outputs = FACE_DETECTOR.run(input);
    let (scale, stride) = (
        region.width() / f64::from(INPUT_SIDE),
        f64::from(INPUT_SIDE) / GRID_SIDE as f64,
    );
    let detection = |(place, (numbers, &score)): (usize, (&[f32], &f32))| {
        let [x, y] = [
            (place % GRID_SIDE, numbers[0]),
            (place / GRID_SIDE, numbers[1]),
        ]
        .map(|(at, by)| (at as f64 + 0.5) * stride + f64::from(by));
        let side = f64::from(numbers[3]) * scale;
        (score >= MIN_PROPOSAL && side > 0.0).then(|| Detection {
            area: Rect::from_center_size(region.origin() + (x * scale, y * scale), (side, side)),
            score,
        })
    };
    strongest(
        outputs[0]
            .values
            .chunks(outputs[0].channels)
            .zip(&outputs[1].values)
            .enumerate()
            .filter_map(detection)
            .collect(),
    )
}

/// The detections from the strongest down, without those that overlap a stronger one.
fn strongest(mut detections: Vec<Detection>) -> Vec<Detection> {
    const MAX_OVERLAP: f64 = 0.35;
    detections.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Detection> = Vec::new();
    for found in detections {
        let overlaps = |other: &Detection| {
            other.area.intersect(found.area).area()
                > MAX_OVERLAP * other.area.area().min(found.area.area())
        };
        kept.extend((!kept.iter().any(overlaps)).then_some(found));
    }
    kept
}
