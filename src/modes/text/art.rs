//! A typeset with its colours and its style.

use std::io;

use serde_json::{Value as Json, json};

use super::inking::{ColorBy, Inking, PensBy};
use super::layouts::Brief;
use super::speller::Speller;
use super::styles::Draw;
use super::typeset::{Letter, Typeset, Word, Words};
use super::verse::{Pause, pauses};
use crate::art::{Art, Look, draw_dead_ends};
use crate::base::{Fields, hundredths};
use crate::scene::{Color, Role, Scene};

/// How far a link's points in JSON may stray from its curve, in pitches.
const LINK_TOLERANCE: f64 = 0.01;

/// The width of a bare line that is being searched for.
const TRACE: f64 = 0.16;

pub struct TextArt {
    pub set: Typeset,
    brief: Brief,
    style: Draw,
    look: Look,
    inking: Inking,
}

impl TextArt {
    pub fn new(set: Typeset, brief: Brief, style: Draw, look: Look, inking: Inking) -> Self {
        Self {
            set,
            brief,
            style,
            look,
            inking,
        }
    }

    pub fn word_color(&self, word: usize) -> Color {
        self.inking.colors[usize::from(self.inking.word_colors[word])]
    }

    /// Whether a line of the text ends with each word.
    pub fn line_ends(&self) -> impl Iterator<Item = bool> {
        pauses(&self.brief, &self.set)
            .into_iter()
            .map(|pause| pause >= Pause::Line)
    }

    /// For each cell, an index into `colors`.
    fn cell_inks(&self) -> impl Iterator<Item = usize> {
        let words = self.inking.word_colors.iter().enumerate();
        words
            .flat_map(|(word, &color)| std::iter::repeat_n(color.into(), self.set.span(word).len()))
    }

    /// The link after a word. Where there is only an arrow, it runs from letter to letter.
    fn link_points(&self, index: usize) -> Vec<[f64; 2]> {
        let Word { letters, link, .. } = self.set.word(index);
        let points = match link {
            Some(link) => link
                .curve
                .points(LINK_TOLERANCE)
                .into_iter()
                .map(|point| link.at + point.to_vec2() * self.set.pitch)
                .collect(),
            None => vec![
                letters[letters.len() - 1].at,
                self.set.word(index + 1).letters[0].at,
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
        let (mut scene, set, look) = (self.look.blank_scene(), &self.set, &self.look);
        let (attempt, t) = set.places.search(set, t);
        let spell = |scene: &mut Scene, word: &Words, beats, opacity| {
            let word = |index| word(index);
            let colors = self
                .inking
                .colors
                .iter()
                .map(|color| color.faded(opacity))
                .collect();
            (self.style.spell)(&mut Speller::new(
                scene,
                look,
                set,
                &word,
                beats,
                colors,
                &self.inking,
            ));
        };
        if let Some(attempt) = attempt {
            draw_dead_ends(
                &mut scene,
                look,
                set.pitch,
                attempt.opacity,
                attempt.dead_ends.into_iter(),
            );
            attempt
                .trace
                .inspect(|trace| trace.draw(&mut scene, look, TRACE, attempt.opacity));
            attempt
                .pencil
                .inspect(|pencil| pencil.draw(&mut scene, look));
            spell(&mut scene, &attempt.word, attempt.beats, attempt.opacity);
        }
        spell(
            &mut scene,
            &(Box::new(|index| set.word(index)) as Words),
            t * set.cells.len() as f64,
            1.0,
        );
        if self.inking.scheme.pens_by == PensBy::Role {
            scene.ink_by_role(|role| self.inking.colors[usize::from(role != Role::Letter)]);
        }
        scene
    }

    fn data(&self, fields: &mut Fields) -> io::Result<()> {
        let (set, names) = (
            &self.set,
            self.inking
                .colors
                .iter()
                .map(Color::to_string)
                .collect::<Vec<_>>(),
        );
        set.places.data(
            set,
            &mut self.cell_inks().map(|color| names[color].as_str()),
            fields,
        )?;
        fields.put("page", &[self.look.page.width, self.look.page.height])?;
        fields.put("pitch", &set.pitch)?;
        let letter = |letter: &Letter| {
            let sort = &set.sorts[letter.sort as usize];
            let [x, y, size, angle] =
                [letter.at.x, letter.at.y, sort.em * set.pitch, letter.angle].map(hundredths);
            let mut json = json!({ "text": sort.text, "x": x, "y": y, "size": size, "angle": angle, "weight": sort.weight.round() as u32 });
            if let Some([color, _]) = letter.tints {
                json["color"] = color.to_string().into();
            }
            json
        };
        let word = |(index, &color): (usize, &u16)| {
            let letters = set.word(index).letters;
            let color = letters[0]
                .tints
                .filter(|_| self.inking.scheme.by == ColorBy::Picture)
                .map_or_else(
                    || names[usize::from(color)].clone(),
                    |[own, _]| own.to_string(),
                );
            let letters: Vec<Json> = letters.iter().map(letter).collect();
            json!({ "text": set.cells.text(set.span(index)), "color": color, "letters": letters })
        };
        fields.list(
            "words",
            self.inking.word_colors.iter().enumerate().map(word),
        )?;
        fields.list(
            "links",
            (0..set.starts.len() - 1).map(|index| self.link_points(index)),
        )
    }

    fn cell_colors(&self) -> Vec<Color> {
        self.cell_inks()
            .map(|color| self.inking.colors[color])
            .collect()
    }

    fn letter_height(&self) -> Option<f64> {
        Some(self.set.cap_height)
    }
}
