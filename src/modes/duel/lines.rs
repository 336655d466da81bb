//! A sample of the lines of play, turn by turn. There are far too many to keep them all.

use super::rules::{Ending, Setup, Spell, State};
use crate::base::Rng;

#[derive(Clone, Copy)]
pub struct Branch {
    /// An index into the turn before.
    pub parent: usize,
    pub spell: Spell,
    pub state: State,
    /// Whether it is part of the line that had to be kept.
    pub featured: bool,
    /// Whether some line through it wins.
    pub wins: bool,
}

/// For each turn, the choices that are kept, in the order of their parents.
pub struct PlayTree(pub Vec<Vec<Branch>>);

impl PlayTree {
    /// Follows `featured`, and as many other lines as `room` allows in each turn, up to `turns`.
    /// A line is never dropped before its end, so each one that stops is truly won or lost.
    pub fn sample(
        setup: &Setup,
        featured: &[Spell],
        turns: usize,
        room: impl Fn(usize) -> usize,
        rng: &mut Rng,
    ) -> Self {
        let opening = Branch {
            parent: 0,
            spell: Spell::Missile,
            state: setup.open(&mut |_, _| {}),
            featured: true,
            wins: false,
        };
        let mut rings: Vec<Vec<Branch>> = Vec::new();
        for turn in 0..turns {
            let (mut saved_solution, mut spare) = (Vec::new(), Vec::new());
            let before = rings
                .last()
                .map_or(std::slice::from_ref(&opening), Vec::as_slice);
            for (parent, from) in before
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
                        promise(setup, &state) + rng.between(0.0, 9.0),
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
                saved_solution.extend(choices.pop().map(|(_, best)| best));
                spare.extend(choices.into_iter().map(|(_, other)| other));
            }
            rng.shuffle(&mut spare);
            spare.truncate(room(turn).saturating_sub(saved_solution.len()));
            saved_solution.extend(spare);
            if saved_solution.is_empty() {
                break;
            }
            saved_solution.sort_by_key(|choice| (choice.parent, choice.spell as u8));
            rings.push(saved_solution);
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
    pub fn closest(&self) -> Vec<Spell> {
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

/// A rough guess at how well the wizard stands, in hit points, so that lines are played with some sense.
fn promise(setup: &Setup, state: &State) -> f64 {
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
