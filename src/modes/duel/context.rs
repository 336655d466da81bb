//! The battle, colours and labels that all duel styles share.

use std::sync::Arc;

use kurbo::{Affine, Circle, Point};

use super::battle::{Battle, Outcome};
use super::rules::Spell;
use crate::base::curves::figure;
use crate::base::with_commas;
use crate::draw::{DrawContext, Labeller};
use crate::scene::{Color, Mark, Scene};

pub struct DuelContext {
    pub battle: Arc<Battle>,
    pub context: DrawContext,
    pub labeller: Labeller,
}

impl DuelContext {
    /// The colour of a spell. The palette indices are chosen so that most built-in palettes make drain red, recharge
    /// gold, poison green and shield blue.
    pub fn color(&self, spell: Spell) -> Color {
        self.context.colors[[2, 0, 4, 3, 1][spell as usize] % self.context.colors.len()]
    }

    /// Draws a spell's icon inside a circle. `radius` is in pixels.
    pub fn emblem(&self, scene: &mut Scene, spell: Spell, at: Point, radius: f64) {
        let icon = figure(match spell {
            Spell::Missile => "M0-10Q1.5-1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5-10 0Q-1.5-1.5 0-10Z",
            Spell::Drain => {
                "M0-9.5C2-5.5 6.2-1.5 6.2 2.5A6.2 6.2 0 0 1-6.2 2.5C-6.2-1.5-2-5.5 0-9.5Z"
            }
            Spell::Shield => {
                "M0-8.5Q3.5-6 7.2-6C7.4 2 5 6.5 0 9.5C-5 6.5-7.4 2-7.2-6Q-3.5-6 0-8.5Z"
            }
            Spell::Poison => {
                "M-3-9H3V-7.2H2V-3.2L7 5Q8.2 7.6 5.4 7.6H-5.4Q-8.2 7.6-7 5L-2-3.2V-7.2H-3Z"
            }
            Spell::Recharge => "M3-10L-6 1.6H-1L-3 10L6-1.6H1Z",
        });
        let (icon, color) = (
            Affine::translate(at.to_vec2()) * Affine::scale(radius / 15.0) * icon,
            self.color(spell),
        );
        scene.wash(Circle::new(at, radius), self.context.background);
        scene.draw(Mark::fill(icon), color);
        scene.stroke(Circle::new(at, radius), 0.12 * radius, color, 1.0);
    }

    /// The battle's outcome and the mana spent, as a label.
    pub fn outcome_label(&self) -> String {
        let spent = with_commas(self.battle.mana_spent());
        match self.battle.outcome() {
            Outcome::Won => format!("won for {spent} mana"),
            Outcome::Lost => format!("lost after {spent} mana"),
            Outcome::Unfinished => format!("{spent} mana spent so far"),
            Outcome::Unwinnable => "no win exists".to_owned(),
        }
    }

    /// The wizard's and the boss's starting stats, as one label each.
    pub fn stat_labels(&self) -> [String; 2] {
        let setup = self.battle.setup;
        let hard = if setup.hard { " · hard" } else { "" };
        [
            format!(
                "wizard {} hp {} mana{hard}",
                setup.player_hp, setup.player_mana
            ),
            format!("boss {} hp {} damage", setup.boss_hp, setup.boss_damage),
        ]
    }
}
