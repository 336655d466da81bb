//! The duel's parameters, and its solution and saved form.

use std::io;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::battle::{Battle, Outcome};
use super::boss_file::read_boss;
use super::context::DuelContext;
use super::rules::{MAX_POINTS, Setup, Spell};
use super::styles::DrawDuel;
use crate::base::{Choice, Error, JsonObjectWriter, Progress, Result, setting_name};
use crate::draw::{Art, DrawContext, Labeller, Painter, StyleEntry};
use crate::input::{MEGABYTE, Reader, name_of};
use crate::modes::spec::{ModeSettings, SavedSolution, Solved, Spec, downcast};
use crate::saved::damaged;
use crate::scene::Scene;
use crate::settings::kinds::{Count, OneOf, Switch};
use crate::settings::{Affects, Control, Group, Kind, Param, Source, Values, params};

type Points<const MIN: u64> = Count<MIN, { MAX_POINTS as u64 }>;

params! {
    /// The drawing style
    STYLE: OneOf<StyleEntry<DrawDuel>> = "style", "STYLE", Drawing, Artwork or StyleEntry::<DrawDuel>::ALL[0];
    /// The boss's hit points
    BOSS_HP: Points<1> = setting_name::BOSS_HP.0, "N", Solving, Artwork or Setup::DEFAULT.boss_hp.into();
    /// The boss's damage
    BOSS_DAMAGE: Points<1> = "boss-damage", "N", Solving, Artwork or Setup::DEFAULT.boss_damage.into();
    /// The wizard's hit points
    PLAYER_HP: Points<1> = "player-hp", "N", Solving, Artwork or Setup::DEFAULT.player_hp.into();
    /// The wizard's mana
    PLAYER_MANA: Points<0> = "player-mana", "N", Solving, Artwork or Setup::DEFAULT.player_mana.into();
    /// The wizard loses a hit point at the start of each of their turns
    HARD: Switch = "hard", "", Solving, Artwork;
    /// Cast these spells instead of solving the duel, as in poison,missile
    CAST: Spells = setting_name::CAST.0, "SPELLS", Solving, Artwork;
}

pub static BOSS: Param<Source> = Param {
    name: "boss",
    placeholder: "PATH",
    help: "A file with the lines 'Hit Points: 58' and 'Damage: 9', or - for standard input",
    affects: Affects::Solving,
    group: Group::Operand,
    kind: Source {
        fills: &[&BOSS_HP, &BOSS_DAMAGE],
        control: || Control::File(Vec::new()),
        read: |path, values, reader| {
            let [hp, damage] = read_boss(&reader.data(path, MEGABYTE)?)
                .map_err(|error| error.within(name_of(path)))?;
            values.put(&BOSS_HP, hp.into());
            values.put(&BOSS_DAMAGE, damage.into());
            Ok(())
        },
    },
};

pub struct Spells;

impl Kind for Spells {
    type Value = Vec<Spell>;

    fn read(typed: &str, _: &mut Reader) -> Result<Vec<Spell>> {
        Spell::list(typed)
    }

    fn show(value: &Vec<Spell>) -> String {
        value
            .iter()
            .map(|spell| spell.name())
            .collect::<Vec<_>>()
            .join(",")
    }
}

pub static SPEC: Spec = Spec {
    about: "Solve, replay or play a wizard's duel, and draw it",
    sketch: "duel",
    // The boss's file is listed before the boss's flags, so that the flags override it.
    params: &[(
        "",
        &[
            &STYLE,
            &BOSS,
            &BOSS_HP,
            &BOSS_DAMAGE,
            &PLAYER_HP,
            &PLAYER_MANA,
            &HARD,
            &CAST,
        ],
    )],
    conflicts: |_, _| {},
    backtracks: |_| false,
    palette: |values| values.or_default(&STYLE).palette,
    upgrade: |_, _| {},
    resolve: |values, _| {
        Ok(Box::new(DuelSettings {
            style: values.record_default(&STYLE),
            setup: setup(values),
            cast: values.get(&CAST),
        }))
    },
};

pub fn setup(values: &mut Values) -> Setup {
    let [boss_hp, boss_damage, player_hp] =
        [&BOSS_HP, &BOSS_DAMAGE, &PLAYER_HP].map(|key| values.record_default(key) as u32);
    Setup {
        boss_hp,
        boss_damage,
        player_hp,
        player_mana: values.record_default(&PLAYER_MANA) as u32,
        hard: values.is_on(&HARD),
    }
}

struct DuelSettings {
    style: StyleEntry<DrawDuel>,
    setup: Setup,
    cast: Option<Vec<Spell>>,
}

impl ModeSettings for DuelSettings {
    fn solve(
        &self,
        saved_solution: Option<SavedSolution>,
        _: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let battle = match (
            &self.cast,
            saved_solution.map(|saved| saved.solved.get("spells")),
        ) {
            (Some(spells), _) => Battle::replay(self.setup, spells),
            (None, None) => Battle::solve(self.setup, progress),
            (None, Some(Some(Json::Null))) => Ok(Battle::unwinnable(self.setup)),
            (None, Some(Some(Json::String(spells)))) => Spell::list(spells)
                .and_then(|spells| Battle::replay(self.setup, &spells))
                .map_err(damaged),
            (None, Some(_)) => Err(damaged(Error::input("the spells are missing"))),
        };
        Ok(Arc::new(Duel {
            battle: Arc::new(battle?),
            is_best: self.cast.is_none(),
        }))
    }

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        context: DrawContext,
        _: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        let battle = downcast::<Duel>(solved)?.battle.clone();
        let painter = (self.style.draw)(DuelContext {
            battle: battle.clone(),
            labeller: Labeller::new(&context)?,
            context,
        })?;
        Ok(Arc::new(DuelArt { battle, painter }))
    }
}

struct Duel {
    battle: Arc<Battle>,
    is_best: bool,
}

impl Solved for Duel {
    fn to_saved(&self) -> Json {
        json!({ "spells": (self.battle.outcome() != Outcome::Unwinnable).then(|| Spells::show(&self.battle.spells)) })
    }

    fn report(&self) -> Option<String> {
        Some(self.battle.report(self.is_best))
    }
}

pub struct DuelArt {
    pub battle: Arc<Battle>,
    painter: Painter,
}

impl Art for DuelArt {
    fn draw(&self, t: f64) -> Scene {
        (self.painter)(t)
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        let battle = &self.battle;
        fields.put("outcome", battle.outcome().name())?;
        fields.put("mana_spent", &battle.mana_spent())?;
        fields.list("spells", battle.spells.iter().map(|spell| spell.name()))?;
        fields.put(
            "player",
            &json!({ "hp": battle.state.player_hp, "mana": battle.state.mana }),
        )?;
        fields.put("boss", &json!({ "hp": battle.state.boss_hp }))
    }
}
