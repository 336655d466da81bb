//! Drawing: a solved thing and a style become a Scene. One module a mode.

mod cloud;

mod duel;

mod label;
mod layout;
mod line;
mod look;
mod search;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod voyage;

pub use look::Look;
pub use sheet::Sheet;

use std::io;
use std::sync::Arc;

use crate::base::{Fields, Result};
use crate::recipe::Recipe;
use crate::scene::{Color, Scene};
use crate::solved::Solved;

const USUAL_SIDE: u32 = 1200;
const LONGEST_USUAL_SIDE: u32 = 12_000;

/// A mode's drawing of one solved thing. Whatever all frames share is worked out when it is made.
pub trait Art: Send + Sync {
    /// The picture when the share `t` of it is drawn. A still is `t = 1`.
    fn draw(&self, t: f64) -> Scene;

    /// The data behind the picture, for JSON.
    fn data(&self, fields: &mut Fields) -> io::Result<()>;

    /// The colour of each cell of a text.
    fn cell_colors(&self) -> Vec<Color> {
        Vec::new()
    }

    /// The height in pixels of the capitals that carry a text.
    fn letter_height(&self) -> Option<f64> {
        None
    }

    /// The picture in characters, for a `.txt` file.
    fn characters(&self) -> Option<String> {
        None
    }
}

pub fn prepare(recipe: &Recipe, solved: &Solved, look: &Look, notes: &mut Vec<String>) -> Result<Arc<dyn Art>> {
    let look = look.clone();
    Ok(match solved {
        Solved::Text(cells, walk) => Arc::new(text::TextArt::new(recipe, cells.clone(), walk.clone(), look, notes)?),
        Solved::Line(walk) => Arc::new(line::LineArt::new(recipe, walk.clone(), look)),
        Solved::Cloud(walkers) => Arc::new(cloud::CloudArt::new(recipe.style(), walkers.clone(), look, notes)?),
        Solved::Voyage(track, _) => Arc::new(voyage::VoyageArt::new(recipe, track.clone(), look)?),
        Solved::Duel(battle) => Arc::new(duel::DuelArt::new(recipe.style(), battle.clone(), look)?),
    })
}

/// The page's shorter side when no size is given: enough for each cell to be made out.
pub fn usual_side(recipe: &Recipe, solved: &Solved) -> u32 {
    let (walk, pixels_a_cell) = match solved {
        Solved::Text(_, walk) => (walk, 36.0),
        Solved::Line(walk) => (walk, 7.0),
        _ => return USUAL_SIDE,
    };
    let aspect = if recipe.size.is_some() { 1.0 } else { recipe.aspect() };
    let grid = layout::framed_grid(recipe, walk);
    let cells = (f64::from(grid.cols) / aspect).max(grid.rows.into());
    let longest = (f64::from(LONGEST_USUAL_SIDE) / aspect) as u32;
    let side = recipe.margin.map_or(cells * pixels_a_cell, |margin| margin.widened(cells * pixels_a_cell));
    (side.min(longest.into()) as u32).next_multiple_of(200).clamp(USUAL_SIDE, longest)
}

/// Starts and ends gently, for `t` from 0 to 1.
fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// How far `t` has come through the part of the time from `from` to `to`.
fn during(t: f64, from: f64, to: f64) -> f64 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}
