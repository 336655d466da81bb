//! Finds the exact cheapest win, by an A* search that prunes dominated states.

use crate::base::setting_name::{BOSS_HP, CAST, PLAY};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::rules::{Ending, MAX_SPELLS, RECHARGE_MANA, Setup, Spell, State};
use crate::base::Progress;
use crate::base::{Result, refuse, with_commas};

/// The most hit points that the solver accepts for a boss. A stronger boss could take more than [`MAX_SPELLS`] to beat.
pub const MAX_BOSS_HP: u32 = MAX_SPELLS as u32;
/// The most states that the search may store, which bounds it to about 150 MB and a few seconds.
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
            "the solver's limit is a boss of {} hit points; use a lower {BOSS_HP} \
             ({PLAY} and {CAST} take any boss, but without hints)",
            with_commas(MAX_BOSS_HP)
        );
    }
    let mut nodes = vec![SearchNode {
        state: from,
        spent: 0,
        parent: 0,
        spell: Spell::Missile,
    }];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    // The search keeps one Pareto front for each combination of boss hit points and timers. States in one front share
    // their heuristic, so they come off the heap in order of mana spent, and the front need not store that cost.
    let mut fronts: HashMap<(u32, [u8; 3]), ParetoFront> = HashMap::new();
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
            || !fronts
                .entry((state.boss_hp, state.timers))
                .or_default()
                .insert(setup, &state)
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
                    spent + min_mana_to_win(&next),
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
                "this battle has more lines of play than the solver's limit of {} states; use fewer hit points \
                 ({PLAY} and {CAST} take any battle, but without hints)",
                with_commas(MAX_STATES)
            );
        }
    }
    Ok(None)
}

/// The hit points that the boss will have left when the active poison has run out.
fn boss_hp_after_poison(state: &State) -> u32 {
    state
        .boss_hp
        .saturating_sub(3 * u32::from(state.timer(Spell::Poison)))
}

/// The A* heuristic: a lower bound on the mana still needed to win. It never overestimates, because no spell does
/// damage more cheaply than poison.
fn min_mana_to_win(state: &State) -> u32 {
    boss_hp_after_poison(state) * Spell::Poison.cost() / 18
}

/// Whether a win is still conceivable. The result is false only when the wizard must die first: a round does at most 10
/// damage to the boss, and costs the wizard at least the boss's damage through a shield, less what drain heals.
fn may_win(setup: &Setup, state: &State) -> bool {
    let min_loss_per_round =
        (setup.boss_damage.saturating_sub(7).max(1) + u32::from(setup.hard)).saturating_sub(2);
    u64::from(state.boss_hp.div_ceil(10).saturating_sub(1)) * u64::from(min_loss_per_round)
        <= u64::from(state.player_hp) + 2
}

/// The wizard's non-dominated (hit points, mana) pairs, sorted by rising hit points and so by falling mana.
#[derive(Default)]
struct ParetoFront(Vec<(u32, u32)>);

impl ParetoFront {
    /// Adds the state and returns true, unless the front already has a pair with at least as many hit points and as
    /// much mana.
    fn insert(&mut self, setup: &Setup, state: &State) -> bool {
        // Hit points and mana are capped at the most that could ever be used, so that more states compare as equal. The
        // rounds are bounded because every spell but shield and recharge does damage, and those two cannot fill more
        // than two rounds in three.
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
        let dominated = self.0[..at].partition_point(|other| other.1 > mana)
            ..at + usize::from(self.0.get(at).is_some_and(|other| other.0 == hp));
        self.0.splice(dominated, [(hp, mana)]);
        true
    }
}
