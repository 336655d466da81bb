//! The duel's rules, as pure functions of a small state. Interactive play, the solver and the styles all use them.

use std::fmt;

use crate::base::{Choice, choices};
use crate::base::{Result, refuse};

const SHIELD_ARMOUR: u32 = 7;
const POISON_DAMAGE: u32 = 3;
pub const RECHARGE_MANA: u32 = 101;
/// The most hit points, damage or mana that either side can start with.
pub const MAX_POINTS: u32 = 1_000_000;
/// The most spells that can be cast in one battle.
pub const MAX_SPELLS: usize = 2000;

choices! {
    pub enum Spell {
        Missile = "missile",
        Drain = "drain",
        Shield = "shield",
        Poison = "poison",
        Recharge = "recharge",
    }
}

impl Spell {
    /// The spells whose effects last several turns, in the order of [`State::timers`].
    pub const LASTING: [Self; 3] = [Self::Shield, Self::Poison, Self::Recharge];

    pub fn cost(self) -> u32 {
        [53, 73, 113, 173, 229][self as usize]
    }

    /// The number of turns that the spell's effect lasts, or 0 for an instant spell.
    pub fn turns(self) -> u8 {
        [0, 0, 6, 6, 5][self as usize]
    }

    pub fn summary(self) -> &'static str {
        [
            "4 damage",
            "2 damage, heals 2",
            "7 armour for 6 turns",
            "3 damage a turn for 6 turns",
            "101 mana a turn for 5 turns",
        ][self as usize]
    }

    /// Parses spell names separated by commas or spaces.
    pub fn list(typed: &str) -> Result<Vec<Self>> {
        let typed = typed.to_lowercase().replace("magic missile", "missile");
        let words = typed
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty());
        if words.clone().count() > MAX_SPELLS {
            refuse!("there are more spells than the limit of {MAX_SPELLS}; cast fewer");
        }
        let named =
            |(i, word)| Self::named(word).map_err(|error| error.within(format!("turn {}", i + 1)));
        words.enumerate().map(named).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub player_hp: u32,
    pub player_mana: u32,
    pub boss_hp: u32,
    pub boss_damage: u32,
    pub hard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub player_hp: u32,
    pub mana: u32,
    pub boss_hp: u32,
    /// The turns remaining for each spell in [`Spell::LASTING`].
    pub timers: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    BossDefeated,
    NoHitPoints,
    NoMana,
}

/// Why a spell cannot be cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CastError {
    Active { turns: u8 },
    NotEnoughMana { cost: u32, mana: u32 },
}

impl fmt::Display for CastError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Active { turns } => {
                write!(
                    f,
                    "still active for {}",
                    crate::base::counted(turns.into(), "more turn")
                )
            }
            Self::NotEnoughMana { cost, mana } => {
                write!(f, "not enough mana: needs {cost}, has {mana}")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Wizard,
    Boss,
}

/// An event in a battle, recorded for the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Turn(Side),
    HardModeDamage,
    EffectTicks(Spell),
    WearsOff(Spell),
    Casts(Spell),
    Strikes(u32),
}

impl State {
    pub fn timer(&self, spell: Spell) -> u8 {
        (spell as usize)
            .checked_sub(2)
            .map_or(0, |lasting| self.timers[lasting])
    }

    pub fn armour(&self) -> u32 {
        if self.timer(Spell::Shield) > 0 {
            SHIELD_ARMOUR
        } else {
            0
        }
    }

    #[inline]
    pub fn obstacle(&self, spell: Spell) -> Option<CastError> {
        match self.timer(spell) {
            0 => (self.mana < spell.cost()).then_some(CastError::NotEnoughMana {
                cost: spell.cost(),
                mana: self.mana,
            }),
            turns => Some(CastError::Active { turns }),
        }
    }

    pub fn castable(self) -> impl Iterator<Item = Spell> {
        Spell::ALL
            .iter()
            .copied()
            .filter(move |&spell| self.obstacle(spell).is_none())
    }

    /// How the battle has ended, if it has. The state must come from [`Setup::first_choice_state`] or
    /// [`Setup::play_round`].
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match *self {
            Self { boss_hp: 0, .. } => Some(Ending::BossDefeated),
            Self { player_hp: 0, .. } => Some(Ending::NoHitPoints),
            _ => self.castable().next().is_none().then_some(Ending::NoMana),
        }
    }

    #[inline]
    fn apply_effects(&mut self, on_event: &mut impl FnMut(Event, &Self)) {
        for (lasting, spell) in Spell::LASTING.into_iter().enumerate() {
            if self.timers[lasting] == 0 {
                continue;
            }
            match spell {
                Spell::Poison => self.boss_hp = self.boss_hp.saturating_sub(POISON_DAMAGE),
                Spell::Recharge => self.mana += RECHARGE_MANA,
                _ => {}
            }
            self.timers[lasting] -= 1;
            on_event(Event::EffectTicks(spell), self);
            if self.timers[lasting] == 0 {
                on_event(Event::WearsOff(spell), self);
            }
        }
    }
}

impl Setup {
    pub const DEFAULT: Self = Self {
        player_hp: 50,
        player_mana: 500,
        boss_hp: 58,
        boss_damage: 9,
        hard: false,
    };

    pub fn before_battle(&self) -> State {
        State {
            player_hp: self.player_hp,
            mana: self.player_mana,
            boss_hp: self.boss_hp,
            timers: [0; 3],
        }
    }

    /// The state in which the wizard chooses the first spell.
    pub fn first_choice_state(&self, on_event: &mut impl FnMut(Event, &State)) -> State {
        self.begin_wizards_turn(self.before_battle(), on_event)
    }

    /// Casts a spell, which must be castable, and plays on to the wizard's next choice or the battle's end.
    #[inline]
    pub fn play_round(
        &self,
        mut state: State,
        spell: Spell,
        on_event: &mut impl FnMut(Event, &State),
    ) -> State {
        state.mana -= spell.cost();
        match spell {
            Spell::Missile => state.boss_hp = state.boss_hp.saturating_sub(4),
            Spell::Drain => {
                (state.boss_hp, state.player_hp) =
                    (state.boss_hp.saturating_sub(2), state.player_hp + 2)
            }
            _ => state.timers[spell as usize - 2] = spell.turns(),
        }
        on_event(Event::Casts(spell), &state);
        if state.boss_hp == 0 {
            return state;
        }

        on_event(Event::Turn(Side::Boss), &state);
        let armour = state.armour();
        state.apply_effects(on_event);
        if state.boss_hp == 0 {
            return state;
        }
        let blow = self.boss_damage.saturating_sub(armour).max(1);
        state.player_hp = state.player_hp.saturating_sub(blow);
        on_event(Event::Strikes(blow), &state);
        if state.player_hp == 0 {
            state
        } else {
            self.begin_wizards_turn(state, on_event)
        }
    }

    /// Plays a round like [`Self::play_round`], without reporting events.
    #[inline]
    pub fn after(&self, state: State, spell: Spell) -> State {
        self.play_round(state, spell, &mut |_, _| {})
    }

    #[inline]
    fn begin_wizards_turn(
        &self,
        mut state: State,
        on_event: &mut impl FnMut(Event, &State),
    ) -> State {
        on_event(Event::Turn(Side::Wizard), &state);
        if self.hard {
            state.player_hp -= 1;
            on_event(Event::HardModeDamage, &state);
        }
        if state.player_hp > 0 {
            state.apply_effects(on_event);
        }
        state
    }
}
