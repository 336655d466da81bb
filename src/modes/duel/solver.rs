//! The cheapest win, exactly: an A* search that drops every state which another already betters.

use crate::base::setting_name::{BOSS_HP, CAST, PLAY};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::rules::{Ending, MAX_SPELLS, RECHARGE_MANA, Setup, Spell, State};
use crate::base::Progress;
use crate::base::{Result, grouped, refuse};

/// A stronger boss could take more than [`MAX_SPELLS`] to beat.
pub const MAX_BOSS_HP: u32 = MAX_SPELLS as u32;
/// This bounds the search to about 150 MB and a few seconds.
const MAX_STATES: usize = 3_000_000;

struct SearchNode {
    state: State,
    spent: u32,
    parent: u32,
    spell: Spell,
}

/// The spells that win from `from` for the least mana, or `None` if none do.
pub fn cheapest_win(setup: &Setup, from: State, progress: &Progress) -> Result<Option<Vec<Spell>>> {
    if from.ending().is_none() && !may_win(setup, &from) {
        return Ok(None);
    }
    if from.boss_hp > MAX_BOSS_HP {
        refuse!(
            "the solver's limit is a boss of {} hit points; use a lower {BOSS_HP} ({PLAY} and {CAST} take any boss, but without hints)",
            grouped(MAX_BOSS_HP)
        );
    }
    let mut nodes = vec![SearchNode {
        state: from,
        spent: 0,
        parent: 0,
        spell: Spell::Missile,
    }];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    // For each boss's hit points and set of timers, the wizard's hit points and mana that nothing betters.
    // Such states share their estimate, so they come off the heap in order of mana spent.
    let mut unbettered: HashMap<(u32, [u8; 3]), Front> = HashMap::new();
    while let Some(Reverse((_, index))) = open.pop() {
        let SearchNode { state, spent, .. } = nodes[index as usize];
        if state.ending() == Some(Ending::BossDefeated) {
            let line =
                std::iter::successors(Some(index), |&node| Some(nodes[node as usize].parent))
                    .take_while(|&node| node != 0);
            let mut spells: Vec<Spell> = line.map(|node| nodes[node as usize].spell).collect();
            spells.reverse();
            return Ok(Some(spells));
        }
        if state.ending().is_some()
            || !unbettered
                .entry((state.boss_hp, state.timers))
                .or_default()
                .admit(setup, &state)
        {
            continue;
        }
        progress.check()?;
        for spell in state.castable() {
            let (next, spent) = (setup.after(state, spell), spent + spell.cost());
            if next.ending().map_or_else(
                || may_win(setup, &next),
                |ending| ending == Ending::BossDefeated,
            ) {
                open.push(Reverse((
                    spent + least_to_finish(&next),
                    nodes.len() as u32,
                )));
                nodes.push(SearchNode {
                    state: next,
                    spent,
                    parent: index,
                    spell,
                });
            }
        }
        if nodes.len() > MAX_STATES {
            refuse!(
                "this battle has more lines of play than the solver's limit of {} states; use fewer hit points ({PLAY} and {CAST} take any battle, but without hints)",
                grouped(MAX_STATES)
            );
        }
    }
    Ok(None)
}

/// What the boss will have left when the poison that is already in it has run out.
fn boss_hp_after_poison(state: &State) -> u32 {
    state
        .boss_hp
        .saturating_sub(3 * u32::from(state.timer(Spell::Poison)))
}

/// Never too much: no spell does damage more cheaply than poison.
fn least_to_finish(state: &State) -> u32 {
    boss_hp_after_poison(state) * Spell::Poison.cost() / 18
}

/// False only when the wizard must fall first: a round does at most 10 damage, and costs the wizard
/// at least the boss's blow on a shield, less what drain heals.
fn may_win(setup: &Setup, state: &State) -> bool {
    let least_loss =
        (setup.boss_damage.saturating_sub(7).max(1) + u32::from(setup.hard)).saturating_sub(2);
    u64::from(state.boss_hp.div_ceil(10).saturating_sub(1)) * u64::from(least_loss)
        <= u64::from(state.player_hp) + 2
}

/// Pairs of hit points and mana, none of which has less of both than another: by rising hit points.
#[derive(Default)]
struct Front(Vec<(u32, u32)>);

impl Front {
    /// Adds the state, unless one that is no worse in either is there already.
    fn admit(&mut self, setup: &Setup, state: &State) -> bool {
        // More than could ever be used is no better than just enough. Every spell but shield and
        // recharge does damage, and those two cannot fill more than two rounds in three.
        let rounds = 3 * u64::from(state.boss_hp.div_ceil(2)) + 6;
        let capped =
            |have: u32, each_round: u32| u64::from(have).min(rounds * u64::from(each_round)) as u32;
        let (hp, mana) = (
            capped(state.player_hp, setup.boss_damage + 2),
            capped(state.mana, 3 * RECHARGE_MANA),
        );
        let at = self.0.partition_point(|other| other.0 < hp);
        if self.0.get(at).is_some_and(|other| other.1 >= mana) {
            return false;
        }
        let bettered = self.0[..at].partition_point(|other| other.1 > mana)
            ..at + usize::from(self.0.get(at).is_some_and(|other| other.0 == hp));
        self.0.splice(bettered, [(hp, mana)]);
        true
    }
}
