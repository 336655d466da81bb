//! A sample of the game tree, turn by turn. The whole tree is far too large to keep.

use super::rules::{Ending, Setup, Spell, State};
use crate::base::Rng;

/// One choice of spell, and the state that it leads to.
#[derive(Clone, Copy)]
pub struct Branch {
    /// The index of the parent branch in the previous turn.
    pub parent: usize,
    pub spell: Spell,
    pub state: State,
    /// Whether this branch is on the featured line of play, which the sample always keeps.
    pub featured: bool,
    /// Whether any sampled line of play through this branch wins.
    pub wins: bool,
}

/// The sampled branches of each turn, sorted by parent.
pub struct PlayTree(pub Vec<Vec<Branch>>);

impl PlayTree {
    /// Samples up to `turns` turns. The sample has the `featured` line of play, and other lines until a turn has
    /// `branch_budget(turn)` branches. A line is never dropped early, so one that stops before the last turn is really
    /// won or lost.
    pub fn sample(
        setup: &Setup,
        featured: &[Spell],
        turns: usize,
        branch_budget: impl Fn(usize) -> usize,
        rng: &mut Rng,
    ) -> Self {
        let opening = Branch {
            parent: 0,
            spell: Spell::Missile,
            state: setup.first_choice_state(&mut |_, _| {}),
            featured: true,
            wins: false,
        };
        let mut rings: Vec<Vec<Branch>> = Vec::new();
        for turn in 0..turns {
            let (mut kept, mut spare) = (Vec::new(), Vec::new());
            let previous = rings
                .last()
                .map_or(std::slice::from_ref(&opening), Vec::as_slice);
            for (parent, from) in previous
                .iter()
                .enumerate()
                .filter(|(_, from)| from.state.ending().is_none())
            {
                let choice = |spell| {
                    let (state, featured) = (
                        setup.after(from.state, spell),
                        from.featured && featured.get(turn) == Some(&spell),
                    );
                    (
                        position_score(setup, &state) + rng.between(0.0, 9.0),
                        Branch {
                            parent,
                            spell,
                            state,
                            featured,
                            wins: state.boss_hp == 0,
                        },
                    )
                };
                let mut choices: Vec<(f64, Branch)> = from.state.castable().map(choice).collect();
                choices.sort_by(|a, b| a.1.featured.cmp(&b.1.featured).then(a.0.total_cmp(&b.0)));
                kept.extend(choices.pop().map(|(_, best)| best));
                spare.extend(choices.into_iter().map(|(_, other)| other));
            }
            rng.shuffle(&mut spare);
            spare.truncate(branch_budget(turn).saturating_sub(kept.len()));
            kept.extend(spare);
            if kept.is_empty() {
                break;
            }
            kept.sort_by_key(|choice| (choice.parent, choice.spell as u8));
            rings.push(kept);
        }
        for turn in (1..rings.len()).rev() {
            let (earlier, later) = rings.split_at_mut(turn);
            later[0]
                .iter()
                .filter(|choice| choice.wins)
                .for_each(|choice| earlier[turn - 1][choice.parent].wins = true);
        }
        Self(rings)
    }

    /// The spells of the line that leaves the boss weakest.
    pub fn closest_attempt(&self) -> Vec<Spell> {
        let all = self.0.iter().enumerate().flat_map(|(turn, ring)| {
            ring.iter()
                .enumerate()
                .map(move |(index, choice)| (turn, index, choice))
        });
        let Some((last, mut index, _)) =
            all.min_by_key(|&(turn, _, choice)| (choice.state.boss_hp, std::cmp::Reverse(turn)))
        else {
            return Vec::new();
        };
        let mut spells = Vec::new();
        for ring in self.0[..=last].iter().rev() {
            spells.insert(0, ring[index].spell);
            index = ring[index].parent;
        }
        spells
    }
}

/// A rough score of the wizard's position, in hit points. Sampled lines prefer high scores, so that they are played
/// sensibly.
fn position_score(setup: &Setup, state: &State) -> f64 {
    let timer = |spell| f64::from(state.timer(spell));
    let mana = f64::from(state.mana) + 101.0 * timer(Spell::Recharge);
    let shielded = timer(Spell::Shield) / 2.0 * f64::from(setup.boss_damage - 1).min(7.0);
    match state.ending() {
        Some(Ending::BossDefeated) => 1e7,
        Some(_) => -1e7,
        None => {
            0.8 * (f64::from(state.player_hp) + shielded) - f64::from(state.boss_hp)
                + 3.0 * timer(Spell::Poison)
                + mana.min(520.0) / 16.0
        }
    }
}
