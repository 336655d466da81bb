//! A ship's voyage: as a nautical chart, as an abstract ribbon, or in characters.

mod characters;
mod chart;
mod furniture;
mod graticule;
mod ribbon;
mod route;
mod survey;
mod terrain;

use std::io;
use std::sync::Arc;

use super::{Art, Look};
use crate::base::{Fields, Result};
use crate::recipe::{Recipe, Style};
use crate::scene::Scene;
use crate::voyage::Track;
use chart::Chart;
use ribbon::Ribbon;

const USUAL_COLUMNS: u64 = 200;

enum Picture {
    Chart(Box<Chart>),
    Ribbon(Ribbon),
}

pub struct VoyageArt {
    track: Arc<Track>,
    picture: Picture,
    columns: usize,
}

impl VoyageArt {
    pub fn new(recipe: &Recipe, track: Arc<Track>, look: Look) -> Result<Self> {
        let picture = match recipe.style() {
            Style::Ribbon => Picture::Ribbon(Ribbon::new(&track, look)),
            _ => Picture::Chart(Box::new(Chart::new(track.clone(), &look, recipe.voyage_aspect())?)),
        };
        Ok(Self { track, picture, columns: recipe.columns.unwrap_or(USUAL_COLUMNS) as usize })
    }
}

impl Art for VoyageArt {
    fn draw(&self, t: f64) -> Scene {
        match &self.picture {
            Picture::Chart(chart) => chart.draw(t),
            Picture::Ribbon(ribbon) => ribbon.draw(t),
        }
    }

    fn data(&self, fields: &mut Fields) -> io::Result<()> {
        fields.put("rules", &self.track.rules.to_string())?;
        fields.put("path", &self.track.path)?;
        fields.put("distance", &self.track.distance())
    }

    fn characters(&self) -> Option<String> {
        Some(characters::chart(&self.track, self.columns))
    }
}
