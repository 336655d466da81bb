//! A text along its walk.

mod bridges;
mod coloring;
mod figures;
mod speller;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use kurbo::BezPath;

use super::layout::{Layout, walk_data};
use super::search::Replay;
use super::{Art, Look};
use crate::base::{Fields, Result};
use crate::recipe::{Recipe, Style};
use crate::scene::{Color, Scene};
use crate::text::{Case, Cells, Font, Lettering};
use crate::walk::Walk;
use figures::{Fit, Link};
use speller::Speller;

/// A style's proportions, in cell widths.
#[derive(Clone, Copy)]
struct Proportions {
    letters: Fit,
    /// The width of arrows and links, if the style has them.
    stroke: Option<f64>,
    /// The radius of the band under each word, if the style has one.
    band: Option<f64>,
    /// The radius of the disc and the ring that mark the ends.
    marker: f64,
}

impl Proportions {
    fn of(style: Style, case: Case) -> Self {
        // Small letters have their weight lower down, and need more size to carry the same weight.
        let (waist, size) = match case {
            Case::Upper => (0.5, 1.0),
            Case::Keep => (0.43, 1.04),
            Case::Lower => (0.39, 1.08),
        };
        let fit = |cap_height: f64, reach, radius| Fit { cap_height: cap_height * size, reach, radius, waist };
        match style {
            Style::Ribbon => {
                Self { letters: fit(0.36, 0.29, 0.335), stroke: Some(0.05), band: Some(0.39), marker: 0.33 }
            }
            Style::Colors | Style::Letters => {
                Self { letters: fit(0.54, 0.42, 0.6), stroke: None, band: None, marker: 0.47 }
            }
            _ => Self { letters: fit(0.42, 0.335, 0.5), stroke: Some(0.044), band: None, marker: 0.36 },
        }
    }
}

pub struct TextArt {
    cells: Arc<Cells>,
    walk: Arc<Walk>,
    look: Look,
    layout: Layout,
    proportions: Proportions,
    /// For each cluster, in cell widths.
    letters: Vec<BezPath>,
    /// The first and the last letter, which have to fit inside their markers.
    end_letters: [BezPath; 2],
    /// By the cell that each leaves from.
    bridges: BTreeMap<usize, Link>,
    word_starts: Vec<usize>,
    /// For each word, an index into `colors`.
    word_colors: Vec<u16>,
    colors: Vec<Color>,
    replay: Option<Replay>,
}

impl TextArt {
    pub fn new(
        recipe: &Recipe,
        cells: Arc<Cells>,
        walk: Arc<Walk>,
        look: Look,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let proportions = Proportions::of(recipe.style(), recipe.case.unwrap_or(Case::Upper));
        let lettering =
            Lettering { face: recipe.font.as_ref().map(Font::face).transpose()?, single_stroke: look.plotted };
        let clusters: Vec<&str> = cells.clusters.iter().map(String::as_str).collect();
        let glyphs = lettering.glyphs(&clusters, notes)?;
        let letters =
            clusters.iter().zip(&glyphs).map(|(cluster, glyph)| proportions.letters.place(cluster, glyph)).collect();
        let in_marker = Fit { radius: 0.78 * proportions.marker, ..proportions.letters };
        let end_letters = [0, cells.len() - 1]
            .map(|cell| cells.order[cell] as usize)
            .map(|cluster| in_marker.place(clusters[cluster], &glyphs[cluster]));

        let mut colors = Vec::new();
        for &color in &look.colors {
            if !colors.contains(&color) && (recipe.style() != Style::Letters || color == look.strongest()) {
                colors.push(color);
            }
        }
        let word_starts = cells.word_starts();
        let word_colors = coloring::color_words(&walk.path, &cells, &word_starts, colors.len(), look.seed);
        let (layout, replay) = (Layout::new(recipe, &walk, look.area), Replay::new(recipe, &walk));
        let page = layout.at([0, 0]).inverse().transform_rect_bbox(look.page.rect());
        let bridges = bridges::build(&walk, page.inset(-0.2));
        Ok(Self {
            cells,
            walk,
            look,
            layout,
            proportions,
            letters,
            end_letters,
            bridges,
            word_starts,
            word_colors,
            colors,
            replay,
        })
    }

    /// Each word's cells, with the link that follows it, and its colour's index.
    fn words(&self) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> {
        let ends = self.word_starts[1..].iter().copied().chain([self.cells.len()]);
        self.word_starts
            .iter()
            .zip(ends)
            .zip(&self.word_colors)
            .map(|((&start, end), &color)| (start..end, color.into()))
    }
}

impl Art for TextArt {
    fn draw(&self, t: f64) -> Scene {
        let mut scene = self.look.blank_scene();
        let (search, t) = Replay::at(self.replay.as_ref(), t);
        if let Some(moment) = search {
            moment.draw_dead_ends(&mut scene, &self.look, &self.layout);
            Speller::new(self, &mut scene, &moment.stack, moment.opacity).spell(moment.shown);
        }
        Speller::new(self, &mut scene, &self.walk.path, 1.0).spell(t * self.cells.len() as f64);
        scene
    }

    fn data(&self, fields: &mut Fields) -> io::Result<()> {
        walk_data(&self.walk, fields)?;
        fields.list("cells", self.cells.iter())?;
        let names: Vec<String> = self.colors.iter().map(Color::to_string).collect();
        fields.list("colors", self.words().flat_map(|(cells, color)| std::iter::repeat_n(&names[color], cells.len())))
    }

    fn cell_colors(&self) -> Vec<Color> {
        self.words().flat_map(|(cells, color)| std::iter::repeat_n(self.colors[color], cells.len())).collect()
    }

    fn letter_height(&self) -> Option<f64> {
        Some(self.proportions.letters.cap_height * self.layout.pitch)
    }
}
