//! The drawable form of a text: a typeset with its colours and its style.

use std::io;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::options::{ColorBy, PensBy};
use super::painter::TextPainter;
use super::settings::TextSettings;
use super::styles::TextStyle;
use super::typeset::{Letter, Typeset, Word, WordAt};
use super::verse::{Pause, pauses};
use super::word_colors::WordColors;
use crate::base::{JsonObjectWriter, hundredths};
use crate::draw::{Art, DrawContext, draw_dead_ends};
use crate::scene::{Color, Role, Scene};

/// The maximum distance between a link's curve and its polyline in JSON, in pitches.
const LINK_TOLERANCE: f64 = 0.01;

/// The width of the line that a search animation shows before it has letters, in pitches.
const TRACE_WIDTH: f64 = 0.16;

pub struct TextArt {
    pub typeset: Typeset,
    settings: TextSettings,
    style: &'static dyn TextStyle,
    context: DrawContext,
    coloring: WordColors,
    /// Whether the letters stand in the cells of a grid.
    is_on_cells: bool,
}

impl TextArt {
    pub fn new(
        typeset: Typeset,
        settings: TextSettings,
        style: &'static dyn TextStyle,
        context: DrawContext,
        coloring: WordColors,
        is_on_cells: bool,
    ) -> Self {
        Self {
            typeset,
            settings,
            style,
            context,
            coloring,
            is_on_cells,
        }
    }

    pub fn word_color(&self, word: usize) -> Color {
        self.coloring.colors[usize::from(self.coloring.word_colors[word])]
    }

    fn letters(&self) -> impl Iterator<Item = Letter> {
        (0..self.typeset.starts.len()).flat_map(|index| self.typeset.word(index).letters)
    }

    pub fn has_links(&self) -> bool {
        self.coloring.options.has_links
    }

    /// For each word, whether it ends a line of the text.
    pub fn line_ends(&self) -> impl Iterator<Item = bool> {
        pauses(
            &self.settings,
            &self.typeset.starts,
            self.typeset.cells.len(),
        )
        .into_iter()
        .map(|pause| pause >= Pause::Line)
    }

    /// For each cell, an index into [`WordColors::colors`].
    fn cell_color_indices(&self) -> impl Iterator<Item = usize> {
        let words = self.coloring.word_colors.iter().enumerate();
        words.flat_map(|(word, &color)| {
            std::iter::repeat_n(color.into(), self.typeset.span(word).len())
        })
    }

    /// The link after a word as a polyline, in pixels. Words joined only by an arrow get a segment from letter to letter.
    fn link_points(&self, index: usize) -> Vec<[f64; 2]> {
        let Word { letters, link, .. } = self.typeset.word(index);
        let points = match link {
            Some(link) => link
                .curve
                .points(LINK_TOLERANCE)
                .into_iter()
                .map(|point| link.at + point.to_vec2() * self.typeset.pitch)
                .collect(),
            None => vec![
                letters[letters.len() - 1].at,
                self.typeset.word(index + 1).letters[0].at,
            ],
        };
        points
            .into_iter()
            .map(|point| [point.x, point.y].map(hundredths))
            .collect()
    }
}

impl Art for TextArt {
    fn draw(&self, t: f64) -> Scene {
        let (mut scene, typeset, context) =
            (self.context.blank_scene(), &self.typeset, &self.context);
        let (frame, t) = typeset.placement.search(typeset, t);
        let paint = |scene: &mut Scene, word: &WordAt, cells_shown, opacity| {
            let word = |index| word(index);
            let colors = self
                .coloring
                .colors
                .iter()
                .map(|color| color.faded(opacity))
                .collect();
            self.style.paint(&mut TextPainter::new(
                scene,
                context,
                typeset,
                &word,
                cells_shown,
                colors,
                &self.coloring,
            ));
        };
        if let Some(frame) = frame {
            draw_dead_ends(
                &mut scene,
                context,
                typeset.pitch,
                frame.opacity,
                frame.dead_ends.into_iter(),
            );
            frame
                .trace
                .inspect(|trace| trace.draw(&mut scene, context, TRACE_WIDTH, frame.opacity));
            frame
                .search_line
                .inspect(|search_line| search_line.draw(&mut scene, context));
            paint(&mut scene, &frame.word, frame.cells_shown, frame.opacity);
        }
        paint(
            &mut scene,
            &(Box::new(|index| typeset.word(index)) as WordAt),
            t * typeset.cells.len() as f64,
            1.0,
        );
        if self.coloring.options.pens_by == PensBy::Role {
            scene.recolor_by_role(|role| self.coloring.colors[usize::from(role != Role::Letter)]);
        }
        scene
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        let (typeset, names) = (
            &self.typeset,
            self.coloring
                .colors
                .iter()
                .map(Color::to_string)
                .collect::<Vec<_>>(),
        );
        typeset.placement.data(
            typeset,
            &mut self.cell_color_indices().map(|color| names[color].as_str()),
            fields,
        )?;
        fields.put("page", &[self.context.page.width, self.context.page.height])?;
        fields.put("pitch", &typeset.pitch)?;
        let letter = |letter: &Letter| {
            let glyph = &typeset.sized_glyphs[letter.glyph_index as usize];
            let [x, y, size, angle] = [
                letter.at.x,
                letter.at.y,
                glyph.em * typeset.pitch * letter.warp.map_or(1.0, |warp| warp.scale_y()),
                letter.angle,
            ]
            .map(hundredths);
            let weight = glyph.weight.round() as u32;
            let mut json = json!({ "text": glyph.text, "x": x, "y": y, "size": size, "angle": angle, "weight": weight });
            if let Some([color, _]) = letter.tints {
                json["color"] = color.to_string().into();
            }
            json
        };
        let word = |(index, &color): (usize, &u16)| {
            let letters = typeset.word(index).letters;
            let color = letters[0]
                .tints
                .filter(|_| self.coloring.options.by == ColorBy::Picture)
                .map_or_else(
                    || names[usize::from(color)].clone(),
                    |[tint, _]| tint.to_string(),
                );
            let letters: Vec<Json> = letters.iter().map(letter).collect();
            json!({ "text": typeset.cells.text(typeset.span(index)), "color": color, "letters": letters })
        };
        fields.list(
            "words",
            self.coloring.word_colors.iter().enumerate().map(word),
        )?;
        fields.list(
            "links",
            (0..typeset.starts.len() - 1).map(|index| self.link_points(index)),
        )
    }

    fn cell_colors(&self) -> Vec<Color> {
        self.cell_color_indices()
            .map(|color| self.coloring.colors[color])
            .collect()
    }

    fn letter_height(&self) -> Option<f64> {
        Some(self.typeset.cap_height)
    }

    fn small_letter_height(&self) -> Option<f64> {
        /// The share of the letters that may be smaller, such as those that taper into a shape's tips.
        const SMALLER_SHARE: f64 = 0.05;
        let mut scales: Vec<f64> = self
            .letters()
            .map(|letter| letter.warp.map_or(1.0, |warp| warp.scale_y()))
            .collect();
        let rank = (SMALLER_SHARE * scales.len() as f64) as usize;
        Some(self.typeset.cap_height * *scales.select_nth_unstable_by(rank, f64::total_cmp).1)
    }

    fn cell_centres(&self) -> Vec<Point> {
        if self.is_on_cells {
            self.letters().map(|letter| letter.at).collect()
        } else {
            Vec::new()
        }
    }
}
