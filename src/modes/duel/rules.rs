//! The rules, as pure functions of a small state. Play, the solver and the art all use these.

use std::fmt;

use crate::base::{Choice, choices};
use crate::base::{Result, refuse};

const SHIELD_ARMOUR: u32 = 7;
const POISON_DAMAGE: u32 = 3;
pub const RECHARGE_MANA: u32 = 101;
/// The most hit points, damage or mana that either side can start with.
pub const MAX_POINTS: u32 = 1_000_000;
/// The most spells that one battle can be given.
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
    pub const LASTING: [Self; 3] = [Self::Shield, Self::Poison, Self::Recharge];

    pub fn cost(self) -> u32 {
        [53, 73, 113, 173, 229][self as usize]
    }

    /// For how many turns it lasts: 0 if it acts at once.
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

    /// Reads spells that are split by commas or spaces.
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
    /// The turns left of each of [`Spell::LASTING`].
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
pub enum Obstacle {
    Active { turns: u8 },
    TooDear { cost: u32, mana: u32 },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Active { turns } => {
                write!(
                    f,
                    "still active for {}",
                    crate::base::counted(turns.into(), "more turn")
                )
            }
            Self::TooDear { cost, mana } => write!(f, "not enough mana: needs {cost}, has {mana}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Wizard,
    Boss,
}

/// Something that happens, for the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Turn(Side),
    Bleeds,
    Acts(Spell),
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
    pub fn obstacle(&self, spell: Spell) -> Option<Obstacle> {
        match self.timer(spell) {
            0 => (self.mana < spell.cost()).then_some(Obstacle::TooDear {
                cost: spell.cost(),
                mana: self.mana,
            }),
            turns => Some(Obstacle::Active { turns }),
        }
    }

    pub fn castable(self) -> impl Iterator<Item = Spell> {
        Spell::ALL
            .iter()
            .copied()
            .filter(move |&spell| self.obstacle(spell).is_none())
    }

    /// How the battle has ended, for a state that [`Setup::open`] or [`Setup::round`] gave.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match *self {
            Self { boss_hp: 0, .. } => Some(Ending::BossDefeated),
            Self { player_hp: 0, .. } => Some(Ending::NoHitPoints),
            _ => self.castable().next().is_none().then_some(Ending::NoMana),
        }
    }

    #[inline]
    fn apply_effects(&mut self, note: &mut impl FnMut(Event, &Self)) {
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
            note(Event::Acts(spell), self);
            if self.timers[lasting] == 0 {
                note(Event::WearsOff(spell), self);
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
    pub fn open(&self, note: &mut impl FnMut(Event, &State)) -> State {
        self.begin_wizards_turn(self.before_battle(), note)
    }

    /// Casts a spell that has no obstacle, and plays on to the wizard's next choice or the battle's end.
    #[inline]
    pub fn round(
        &self,
        mut state: State,
        spell: Spell,
        note: &mut impl FnMut(Event, &State),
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
        note(Event::Casts(spell), &state);
        if state.boss_hp == 0 {
            return state;
        }

        note(Event::Turn(Side::Boss), &state);
        let armour = state.armour();
        state.apply_effects(note);
        if state.boss_hp == 0 {
            return state;
        }
        let blow = self.boss_damage.saturating_sub(armour).max(1);
        state.player_hp = state.player_hp.saturating_sub(blow);
        note(Event::Strikes(blow), &state);
        if state.player_hp == 0 {
            state
        } else {
            self.begin_wizards_turn(state, note)
        }
    }

    /// [`Self::round`] with no log.
    #[inline]
    pub fn after(&self, state: State, spell: Spell) -> State {
        self.round(state, spell, &mut |_, _| {})
    }

    #[inline]
    fn begin_wizards_turn(&self, mut state: State, note: &mut impl FnMut(Event, &State)) -> State {
        note(Event::Turn(Side::Wizard), &state);
        if self.hard {
            state.player_hp -= 1;
            note(Event::Bleeds, &state);
        }
        if state.player_hp > 0 {
            state.apply_effects(note);
        }
        state
    }
}
