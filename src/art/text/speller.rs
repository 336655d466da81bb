//! Putting a text into a Scene, word by word.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use kurbo::{Affine, Arc, BezPath, Circle, Line, Point, Shape, Vec2};

use super::TextArt;
use super::figures::{self, Link};
use crate::art::ease;
use crate::art::layout::vector;
use crate::base::{Cell, Direction};
use crate::palette::READABLE;
use crate::scene::{Color, Ink, InkId, Mark, Scene, StampId};

/// The bands of longer words seldom come in the same shape twice, so they are not made stamps.
const LONGEST_SHARED_BAND: usize = 12;

/// A word's colour, and the colours of what is written in it or on it.
#[derive(Clone, Copy)]
struct Inks {
    word: Color,
    letter: Color,
    arrow: Color,
    ids: [InkId; 3],
}

pub struct Speller<'a> {
    art: &'a TextArt,
    scene: &'a mut Scene,
    path: &'a [Cell],
    inks: Vec<Inks>,
    /// Stamps are made when they are first needed.
    letters: Vec<Option<StampId>>,
    chevrons: [Option<StampId>; 4],
    links: [Option<StampId>; 16],
    bands: HashMap<Vec<Direction>, StampId>,
}

impl<'a> Speller<'a> {
    /// `path` is the walk, or during the search whatever part of a walk it has so far.
    pub fn new(art: &'a TextArt, scene: &'a mut Scene, path: &'a [Cell], opacity: f64) -> Self {
        let inks = |&word: &Color| {
            let on_band = art.proportions.band.is_some() && !art.look.plotted;
            let letter = if on_band { reversed_out(word, art.look.ground) } else { word };
            let arrow = if on_band { word.mix(letter, 0.62) } else { word };
            let [word, letter, arrow] = [word, letter, arrow].map(|color| color.faded(opacity));
            Inks { word, letter, arrow, ids: [word, letter, arrow].map(|color| scene.ink(color)) }
        };
        let (inks, letters) = (art.colors.iter().map(inks).collect(), vec![None; art.letters.len()]);
        Self { art, scene, path, inks, letters, chevrons: [None; 4], links: [None; 16], bands: HashMap::new() }
    }

    /// Draws the first `shown` cells. The last of them may be partly there.
    pub fn spell(mut self, shown: f64) {
        let art = self.art;
        let end = (shown.ceil() as usize).min(self.path.len());
        let words = || {
            art.words()
                .take_while(|(cells, _)| cells.start < end)
                .map(|(cells, color)| (cells.start..cells.end.min(end), color))
        };
        if let Some(radius) = art.proportions.band {
            words().for_each(|(cells, color)| self.band(cells, radius, self.inks[color], shown));
        }
        for (word, (cells, color)) in words().enumerate() {
            let inks = self.inks[color];
            for cell in cells {
                let grown = (shown - cell as f64).min(1.0);
                if art.cells.is_link(cell) {
                    self.link(
                        cell,
                        Ink::blend(inks.word, self.inks[usize::from(art.word_colors[word + 1])].word),
                        grown,
                    );
                } else {
                    self.arrow_to(cell, inks, grown);
                    self.letter(cell, inks, grown);
                }
            }
        }
    }

    fn way_from(&self, cell: usize) -> Option<Direction> {
        Direction::between(self.path[cell], *self.path.get(cell + 1)?)
    }

    /// A stroke in cell widths, which a pen draws at its own width.
    fn stroke(&self, shape: impl Shape, width: f64) -> Mark {
        Mark::stroke(shape.into_path(1e-4), self.art.look.line(width * self.art.layout.pitch) / self.art.layout.pitch)
    }

    /// A shape that is filled, or that a pen goes round.
    fn solid(&self, shape: impl Shape) -> Mark {
        if self.art.look.plotted { self.stroke(shape, 0.0) } else { Mark::fill(shape.into_path(1e-4)) }
    }

    fn stamp(&mut self, mark: Mark) -> StampId {
        self.scene.stamp(mark.transformed(self.art.layout.scale()))
    }

    fn place(&mut self, stamp: StampId, ink: InkId, cell: usize) {
        self.scene.place(stamp, ink, self.art.layout.centre(self.path[cell]));
    }

    fn draw(&mut self, mark: Mark, ink: impl Into<Ink>, cell: usize) {
        self.scene.draw(mark.transformed(self.art.layout.at(self.path[cell])), ink);
    }

    /// Draws something that swells and darkens as it arrives.
    fn draw_arriving(&mut self, mark: Mark, color: Color, cell: usize, grown: f64) {
        self.draw(mark.transformed(Affine::scale(0.6 + 0.4 * ease(grown))), color.faded(ease(grown)), cell);
    }

    fn letter(&mut self, cell: usize, inks: Inks, grown: f64) {
        let art = self.art;
        let cluster = art.cells.order[cell] as usize;
        if cell == 0 || cell + 1 == art.cells.len() {
            self.end_letter(cell, inks, grown);
        } else if grown < 1.0 {
            self.draw_arriving(self.solid(&art.letters[cluster]), inks.letter, cell, grown);
        } else {
            let stamp = self.letters[cluster].unwrap_or_else(|| self.stamp(self.solid(&art.letters[cluster])));
            self.letters[cluster] = Some(stamp);
            self.place(stamp, inks.ids[1], cell);
        }
    }

    /// The first letter stands in a disc, and the last in a ring. A pen draws the disc as three rings.
    fn end_letter(&mut self, cell: usize, inks: Inks, grown: f64) {
        let (art, radius) = (self.art, self.art.proportions.marker);
        let ring = |radius: f64| self.stroke(Circle::new(Point::ZERO, radius - 0.02), 0.04);
        let letter = self.solid(&art.end_letters[usize::from(cell > 0)]);
        let marks = if cell > 0 {
            vec![(ring(radius), inks.letter), (letter, inks.letter)]
        } else if art.look.plotted {
            vec![
                (ring(radius + 0.02), inks.letter),
                (ring(radius - 0.01), inks.letter),
                (ring(radius - 0.04), inks.letter),
                (letter, inks.letter),
            ]
        } else if let Some(band) = art.proportions.band {
            // A disc in the word's own colour would be lost in its band, so this one is black or white.
            let ground = art.look.ground;
            let disc = ground.mix(if ground.is_dark() { Color::WHITE } else { Color::hex(0x14_1414) }, 0.96);
            let like_word = |color: Color| Color { alpha: inks.word.alpha, ..color };
            let toward_band =
                self.way_from(0).filter(|_| !art.cells.is_link(1)).map(|way| way as usize as f64 * FRAC_PI_2);
            let gap = toward_band.map(|angle| Arc::new(Point::ZERO, Vec2::splat(band + 0.008), angle - 1.5, 3.0, 0.0));
            let gap = gap.map(|arc| (self.stroke(arc, 0.04), like_word(ground)));
            gap.into_iter()
                .chain([
                    (self.solid(Circle::new(Point::ZERO, band + 0.003)), like_word(disc)),
                    (letter, like_word(ground)),
                ])
                .collect()
        } else {
            vec![
                (self.solid(Circle::new(Point::ZERO, radius)), inks.letter),
                (letter, reversed_out(inks.word, art.look.ground)),
            ]
        };
        marks.into_iter().for_each(|(mark, color)| self.draw_arriving(mark, color, cell, grown));
    }

    /// The arrow that leads to a letter from the one before.
    fn arrow_to(&mut self, cell: usize, inks: Inks, grown: f64) {
        let art = self.art;
        let Some(before) = cell.checked_sub(1).filter(|&before| !art.cells.is_link(before)) else { return };
        let (Some(width), Some(way)) = (art.proportions.stroke, self.way_from(before)) else { return };
        // On a band an arrow is quieter, since the band already leads the eye.
        let width = if art.proportions.band.is_some() { 0.72 * width } else { width };
        if grown < 1.0 {
            self.draw(self.stroke(figures::chevron(way), width), inks.arrow.faded(ease(2.0 * grown)), before);
        } else {
            let stamp =
                self.chevrons[way as usize].unwrap_or_else(|| self.stamp(self.stroke(figures::chevron(way), width)));
            self.chevrons[way as usize] = Some(stamp);
            self.place(stamp, inks.ids[2], before);
        }
    }

    fn link(&mut self, cell: usize, ink: Ink, grown: f64) {
        let (Some(width), Some(enter)) = (self.art.proportions.stroke, self.way_from(cell - 1)) else { return };
        let mark = |speller: &Self, link: Link| {
            let (from, to) = link.ends();
            speller.stroke(link.path(grown), width).along(from, to)
        };
        match self.way_from(cell) {
            Some(leave) if grown == 1.0 => {
                let slot = 4 * enter as usize + leave as usize;
                let stamp = self.links[slot].unwrap_or_else(|| self.stamp(mark(self, Link::through(enter, leave))));
                self.links[slot] = Some(stamp);
                let ink = self.scene.ink(ink);
                self.place(stamp, ink, cell);
            }
            leave => {
                let bridge = self.art.bridges.get(&cell).filter(|_| leave.is_none() && cell + 1 < self.path.len());
                let link = bridge.cloned().unwrap_or_else(|| Link::through(enter, leave.unwrap_or(enter)));
                self.draw(mark(self, link), ink.faded(ease(4.0 * grown)), cell);
            }
        }
    }

    fn band(&mut self, cells: Range<usize>, radius: f64, inks: Inks, shown: f64) {
        let letters = cells.start..cells.end - usize::from(self.art.cells.is_link(cells.end - 1));
        let grown = (shown - (letters.end - 1) as f64).min(1.0);
        let mut steps: Vec<Direction> =
            (letters.start..letters.end - 1).filter_map(|cell| self.way_from(cell)).collect();
        if grown < 1.0 {
            let Some(way) = steps.pop() else {
                return self.draw(self.solid(figures::band(&[], radius * ease(grown))), inks.word, letters.start);
            };
            let reaching: BezPath = Line::new(Point::ZERO, (vector(way) * grown).to_point()).into_path(1.0);
            self.draw(self.stroke(reaching, 2.0 * radius), inks.word, letters.end - 2);
        }
        if steps.len() >= LONGEST_SHARED_BAND {
            return self.draw(self.solid(figures::band(&steps, radius)), inks.word, letters.start);
        }
        let stamp = self.bands.get(&steps).copied().unwrap_or_else(|| {
            let stamp = self.stamp(self.solid(figures::band(&steps, radius)));
            *self.bands.entry(steps).or_insert(stamp)
        });
        self.place(stamp, inks.ids[0], letters.start);
    }
}

/// The colour for a letter on a patch of `patch`: the page's own, unless that would not read.
fn reversed_out(patch: Color, ground: Color) -> Color {
    match patch.contrast(ground) >= READABLE - 0.5 {
        true => ground,
        false if patch.is_dark() => Color::WHITE,
        false => Color::BLACK,
    }
}
