//! The text as real type along one smooth line that fills its shape. Lengths are in pitches.

mod breaker;
mod galley;
mod room;
mod solve;
#[cfg(test)]
mod tests;
mod track;

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::{Brief, Layout};
use crate::art::figures::Curve;
use crate::art::{Growth, Look, Placing, ease, frame_of, usual_side};
use crate::base::{Cell, Error, Fields, Progress, Result, curves, grouped, refuse};
use crate::modes::spec::{Kept, Solved, own};
use crate::modes::text::fit::Fit;
use crate::modes::text::typeset::{Attempt, End, Letter, Link, Places, Sort, Spine, Typeset, Word};
use crate::saved::values::{load_thread, save_thread};
use crate::saved::{damaged, from_json};
use crate::scene::Role;
use crate::settings::PageSettings;
use crate::text::{Case, Cells, Lettering, Piece, Punctuation};
use crate::walk::flow::Thread;
use crate::walk::{Method, Place};
use breaker::Breaker;
use galley::Galley;
use room::Room;
use track::Track;

const MAX_CHARACTERS: usize = 600_000;
const PIXELS_A_STRAND: f64 = 42.0;
/// A saved line is kept for a text that needs within this share of what it was grown for.
const ALIKE: f64 = 0.03;
/// In capital heights: the width of links, the radius of the marks at the ends, and the size of arrows.
const LINK: f64 = 0.085;
const BEAD: f64 = 0.24;
const ARROW: f64 = 1.9;
const ARROWS_APART: f64 = 3.0;
/// Where words keep upright, a link of more than this is the way back, and has this share of the usual width.
const WAY_BACK: f64 = 4.0;
const FINE: f64 = 0.55;
/// The share of a film's writing in which the bare line fades.
const FADING: f64 = 0.25;

pub const LAYOUT: Layout = Layout {
    name: "flow",
    has_walk: false,
    flows: true,
    case: Case::Keep,
    punctuation: Punctuation::Attach,
    cut: |cells, _| cells,
    methods: Method::FLOWING,
    solve,
    set,
};

struct Flowed {
    cells: Arc<Cells>,
    thread: Thread,
    /// The length that the text needed when the line was grown, in whole hundredths.
    written: u64,
}

impl Solved for Flowed {
    fn keep(&self) -> Json {
        json!({ "thread": save_thread(&self.thread), "written": self.written })
    }

    fn usual_side(&self, page: &PageSettings) -> u32 {
        usual_side(page, frame_of(self.thread.bounds()), PIXELS_A_STRAND)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn solve(
    brief: &Brief,
    kept: Option<Kept>,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<Arc<dyn Solved>> {
    let cells = Arc::new(brief.cells()?);
    if cells.len() > MAX_CHARACTERS {
        refuse!(
            "the text has {} characters, over the limit of {} for a flowing line; use a part of it, or another layout",
            grouped(cells.len()),
            grouped(MAX_CHARACTERS)
        );
    }
    // A plot has the line that the screen has.
    let mut galley = Galley::new(
        &cells,
        &Lettering {
            single_stroke: false,
            ..brief.lettering()?
        },
        &mut Vec::new(),
    )?;
    galley.follow(brief, &cells)?;
    let written = (100.0 * solve::written(brief, &galley)) as u64;
    if let Some(kept) = kept {
        let (thread, then): (_, u64) = (
            load_thread(&kept.solved["thread"]).map_err(damaged)?,
            from_json(&kept.solved["written"]).map_err(damaged)?,
        );
        let suits = written.abs_diff(then) as f64 <= ALIKE * then as f64
            && (thread.sowing.opening < 0.0) == cells.right_to_left;
        if kept.must_fit || suits {
            return Ok(Arc::new(Flowed {
                cells,
                thread,
                written: then,
            }));
        }
    }
    let thread = solve::thread(brief, &galley, progress)?.ok_or_else(too_thin)?;
    notes.extend(brief.course.outline().and(thread.roughness(format_args!(
        "a longer text or {} auto",
        crate::base::term::REPEAT
    ))));
    Ok(Arc::new(Flowed {
        cells,
        thread,
        written,
    }))
}

fn too_thin() -> Error {
    Error::input(
        "the shape is too thin or too broken up to hold these words on one line; use a bolder silhouette",
    )
}

fn set(
    brief: &Brief,
    solved: Arc<dyn Solved>,
    fit: Fit,
    look: &Look,
    notes: &mut Vec<String>,
) -> Result<Typeset> {
    let Flowed { cells, thread, .. } = &*own::<Flowed>(solved)?;
    let mut galley = Galley::new(cells, &brief.lettering()?, notes)?;
    galley.follow(brief, cells)?;
    notes.extend(Fit::held_back(brief.letter_size, Room::LARGEST));
    let (track, room) = (
        Track::new(thread, cells.right_to_left),
        if fit.band > 0.0 {
            Room::BANDED
        } else {
            Room::bare(brief)
        },
    );
    let breaker = room
        .breaker(&track, &galley, brief.upright, room.scale(&galley))
        .ok_or_else(too_thin)?;
    let (spans, scale) = (breaker.spans().ok_or_else(too_thin)?, breaker.scale);
    let bead = breaker.places(room.margin - BEAD);
    let ends = [spans[0][0] - bead, spans[spans.len() - 1][1] + bead];

    let used = curves::bounds(&track.between(ends[0], ends[1]).collect::<Vec<_>>()).inset(0.5);
    let used = if brief.course.portrait.is_some() {
        thread.frame(brief.course.stencil().as_ref())
    } else {
        used
    };
    let placing = Placing::around(used, used, look);
    let growth = brief
        .course
        .growth(thread, Place::reading(cells.right_to_left))?;
    let fit = Fit {
        marker: BEAD * scale,
        band: room.band * scale * galley.height,
        line: if fit.line > 0.0 { LINK * scale } else { 0.0 },
        ..fit
    };
    let (starts, sorts) = (galley.starts.clone(), galley.sorts(scale));
    let places = Box::new(OnLine {
        track,
        galley,
        room,
        scale,
        upright: brief.upright,
        spans,
        ends,
        placing,
        growth,
    });
    Ok(Typeset {
        pitch: placing.pitch,
        fit,
        cap_height: scale * placing.pitch,
        cells: cells.clone(),
        starts,
        sorts,
        places,
    })
}

struct OnLine {
    track: Track,
    galley: Galley,
    room: Room,
    scale: f64,
    upright: bool,
    /// The places where each word begins and ends, and those of the marks at the text's ends.
    spans: Vec<[f64; 2]>,
    ends: [f64; 2],
    placing: Placing,
    growth: Option<Growth>,
}

impl OnLine {
    fn breaker(&self) -> Breaker<'_> {
        self.room
            .unfitted(&self.track, &self.galley, self.upright, self.scale)
    }

    /// Each letter stands on the chord between its two ends, so that joined ones still meet on a bend.
    fn letters(&self, index: usize) -> Vec<Letter> {
        let (word, breaker, facing) = (self.galley.word(index), self.breaker(), self.track.facing);
        let joint = breaker.joint(index);
        let letter = |piece: &Piece| {
            let advance = self.galley.shaper.glyphs[piece.glyph as usize]
                .1
                .advance
                .max(1e-3);
            let [left, right] = [piece.x, piece.x + advance].map(|x| {
                let along = if facing > 0.0 { x } else { word.width - x }.max(0.0) * self.scale;
                let place = self.track.go(self.spans[index][0], along, |point| {
                    Some(breaker.rate(joint, point))
                });
                let (at, way) = self.track.at(place.unwrap_or(self.track.end()));
                at + way.turn_90() * joint.unwrap_or(0.0)
            });
            let way = (right - left).normalize();
            Letter {
                sort: piece.glyph,
                at: self
                    .placing
                    .point(left.midpoint(right) - way.turn_90() * facing * joint.unwrap_or(0.0)),
                angle: libm::atan2(way.y, way.x).to_degrees(),
                tints: None,
                beat: self.galley.starts[index] + piece.cell as usize,
                arrow: None,
                end: None,
            }
        };
        let mut letters: Vec<Letter> = word.pieces.iter().map(letter).collect();
        letters.sort_by_key(|letter| letter.beat);
        letters
    }

    /// The line between two places, about a point of the page.
    fn stretch(&self, from: f64, to: f64, about: Point) -> Vec<Point> {
        self.track
            .between(from, to)
            .map(|point| ((self.placing.point(point) - about) / self.placing.pitch).to_point())
            .collect()
    }
}

impl Places for OnLine {
    fn word(&self, set: &Typeset, index: usize) -> Word<'_> {
        let (letters, breaker, [start, end]) =
            (self.letters(index), self.breaker(), self.spans[index]);
        let at = letters[0].at;
        let link = self.spans.get(index + 1).map(|&[next, _]| {
            let [from, to] = [
                end + breaker.places(self.room.berths[0]),
                next - breaker.places(self.room.berths[1]),
            ];
            let weight = if self.upright && (to - from) * self.track.step > WAY_BACK {
                FINE
            } else {
                1.0
            };
            let curve = Curve::towards(&self.stretch(from, to, at))
                .with_arrows(ARROW * self.scale, ARROWS_APART / weight);
            Link {
                curve: Cow::Owned(curve),
                at,
                beat: set.span(index).end - 1,
                kind: None,
                role: Role::Link,
                swell: None,
                tints: None,
                weight,
            }
        });
        // A band's round ends reach past its spine.
        let inset = (set.fit.band / self.track.step - breaker.places(self.room.overhang))
            .min((end - start) / 2.0 - 1e-3);
        let ends = [
            (End::First, 0, self.ends[0]),
            (End::Last, self.spans.len() - 1, self.ends[1]),
        ];
        let beads = ends
            .into_iter()
            .filter(|&(_, word, _)| word == index)
            .map(|(end, _, place)| (end, self.placing.point(self.track.at(place).0)));
        Word {
            letters,
            spine: Spine::Curve(self.stretch(start + inset, end - inset, at)),
            beads: beads.collect(),
            link,
        }
    }

    fn recast(&self, set: &Typeset, brief: &Brief) -> Result<Vec<Sort>> {
        let mut galley = Galley::new(&set.cells, &brief.lettering()?, &mut Vec::new())?;
        galley.middle = self.galley.middle;
        Ok(galley.sorts(self.scale))
    }

    fn sites(&self, _: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        let [start, end] = self.spans[index];
        sites.extend(
            self.track
                .between(start, end)
                .map(|point| [point.x, point.y].map(|at| at as u32)),
        );
    }

    fn search<'a>(&'a self, set: &'a Typeset, t: f64) -> (Option<Attempt<'a>>, f64) {
        let Some((trace, t)) = self
            .growth
            .as_ref()
            .map(|growth| growth.at(t, self.placing))
        else {
            return (None, t);
        };
        let word = Box::new(|index| set.word(index));
        let attempt = Attempt {
            word,
            beats: 0.0,
            opacity: 1.0 - ease(t / FADING),
            dead_ends: Vec::new(),
            trace: Some(trace),
            pencil: None,
        };
        ((t < FADING).then_some(attempt), t)
    }

    fn data(
        &self,
        _: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        fields.points(
            "line",
            self.track
                .between(self.ends[0], self.ends[1])
                .map(|point| self.placing.point(point)),
        )
    }
}
