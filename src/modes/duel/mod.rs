//! The wizard's duel, drawn as a radial tree of the possible lines of play or as a timeline of one battle.

mod battle;
mod boss_file;
mod context;
mod game;
mod play_tree;
mod rules;
mod settings;
mod solver;
mod styles;
#[cfg(test)]
mod tests;

pub use game::Game;
#[cfg(any(feature = "window", feature = "web", test))]
pub use {boss_file::read_boss, settings::BOSS};

pub use rules::{Setup, Side, Spell};
pub use settings::{CAST, DuelArt, SPEC, setup};
