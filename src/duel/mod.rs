//! The wizard's duel: its rules, its solver, and battles as they were played. No drawing.

mod battle;
mod boss_file;
mod game;
mod lines;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

pub use battle::{Battle, Outcome};
pub use boss_file::read_boss;
pub use game::Game;
pub use lines::Lines;
pub use rules::{Setup, Spell, State};

/// The most hit points, damage or mana that either side can start with.
pub const MAX_POINTS: u32 = 1_000_000;
