//! Solving: from a recipe to a walk, a track or a battle. It knows no colours and no pixels.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::base::{Cell, Choice, Direction, Progress, Result, refuse};
use crate::duel::{Battle, Outcome, Spell};
use crate::recipe::packing::{from_json, load_walk, save_walk};
use crate::recipe::saved::damaged;
use crate::recipe::{Mode, Recipe};
use crate::text::{Case, Cells};
use crate::voyage::{self, Orders, Rules, Track};
use crate::walk::drunkard::Drunkards;
use crate::walk::{Method, Place, Plan, Start, Walk};

#[derive(Clone)]
pub enum Solved {
    Text(Arc<Cells>, Arc<Walk>),
    Line(Arc<Walk>),
    Cloud(Arc<Drunkards>),
    /// With the orders, if they were invented.
    Voyage(Arc<Track>, Option<Arc<Orders>>),
    Duel(Arc<Battle>),
}

/// What was solved for an earlier form of the same recipe.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub solved: &'a Json,
    /// Whether the text or its case has changed since, so that the walk may no longer fit it.
    pub reworded: bool,
}

impl Solved {
    /// `recipe` has its defaults written down.
    pub fn new(recipe: &Recipe, kept: Option<Kept>, notes: &mut Vec<String>, progress: &Progress) -> Result<Self> {
        let seed = recipe.seed.unwrap_or(0);
        let kept_walk = || kept.map(|kept| load_walk(&kept.solved["walk"]).map_err(damaged)).transpose();
        Ok(match recipe.mode {
            Mode::Text => {
                let cells = Cells::new(recipe.text.as_deref().unwrap_or_default(), recipe.case.unwrap_or(Case::Upper))?;
                let walk = match kept_walk()? {
                    Some(walk) if carries(&walk, &cells) => walk,
                    Some(_) if kept.is_some_and(|kept| !kept.reworded) => {
                        return Err(damaged(crate::Error::input("the walk does not fit the text")));
                    }
                    _ => find_walk(recipe, Some(&cells), notes)?,
                };
                Self::Text(Arc::new(cells), Arc::new(walk))
            }
            Mode::Walk if recipe.method() == Method::Random => {
                let walkers = recipe.walkers.unwrap_or(1) as u32;
                Self::Cloud(Arc::new(Drunkards::release(seed, walkers, recipe.random_steps(), progress)?))
            }
            Mode::Walk => Self::Line(Arc::new(kept_walk()?.map_or_else(|| find_walk(recipe, None, notes), Ok)?)),
            Mode::Voyage => {
                let rules = recipe.rules.unwrap_or(Rules::Heading);
                let orders = match (&recipe.orders, kept) {
                    (Some(orders), _) => orders.clone(),
                    (None, Some(kept)) => {
                        Arc::new(from_json(&kept.solved["orders"]).and_then(Orders::parse).map_err(damaged)?)
                    }
                    (None, None) => Arc::new(voyage::invent(seed, rules, recipe.voyage_aspect())),
                };
                Self::Voyage(Arc::new(Track::sail(&orders, rules)?), recipe.orders.is_none().then_some(orders))
            }
            Mode::Duel => Self::Duel(Arc::new(match (&recipe.cast, kept) {
                (Some(spells), _) => Battle::replay(recipe.setup(), spells)?,
                (None, Some(kept)) => kept_battle(recipe, kept.solved).map_err(damaged)?,
                (None, None) => Battle::solve(recipe.setup(), progress)?,
            })),
        })
    }

    /// What has to be saved beside the recipe. A random walk is wholly given by its seed.
    pub fn keep(&self) -> Json {
        match self {
            Self::Text(_, walk) | Self::Line(walk) => json!({ "walk": save_walk(walk) }),
            Self::Voyage(_, Some(invented)) => json!({ "orders": invented.to_string() }),
            Self::Duel(battle) if battle.outcome() == Outcome::Unwinnable => json!({ "spells": null }),
            Self::Duel(battle) => {
                json!({ "spells": battle.spells.iter().map(|spell| spell.name()).collect::<Vec<_>>().join(",") })
            }
            Self::Cloud(_) | Self::Voyage(_, None) => json!({}),
        }
    }

    /// The result, in words for standard output.
    pub fn report(&self, recipe: &Recipe) -> Option<String> {
        match self {
            Self::Voyage(track, _) => {
                let position = track.bearing().map(|(far, way)| format!("{far} {way}")).join(", ");
                Some(format!("position: {position}\ndistance: {}", track.distance()))
            }
            Self::Duel(battle) => Some(battle.report(recipe.cast.is_none())),
            _ => None,
        }
    }
}

fn kept_battle(recipe: &Recipe, solved: &Json) -> Result<Battle> {
    match solved.get("spells") {
        Some(Json::Null) => Ok(Battle::unwinnable(recipe.setup())),
        Some(Json::String(spells)) => Battle::replay(recipe.setup(), &Spell::list(spells)?),
        _ => refuse!("the spells are missing"),
    }
}

/// Whether the walk has a cell for each of the text's, and jumps only from links.
fn carries(walk: &Walk, cells: &Cells) -> bool {
    let steps_or_bridges =
        |(i, pair): (usize, &[Cell])| Direction::between(pair[0], pair[1]).is_some() || cells.is_link(i);
    walk.path.len() == cells.len() && walk.path.windows(2).enumerate().all(steps_or_bridges)
}

fn find_walk(recipe: &Recipe, text: Option<&Cells>, notes: &mut Vec<String>) -> Result<Walk> {
    let inverted = recipe.shape.as_ref().filter(|_| recipe.invert == Some(true)).map(|shape| shape.inverted());
    let breaks = text.filter(|_| recipe.shape.is_some()).map(Cells::after_links);
    let corner = if text.is_some_and(|cells| cells.right_to_left) { Place::TopRight } else { Place::TopLeft };
    let mut plan = Plan {
        method: recipe.method(),
        cells: 0,
        grid: recipe.grid,
        fill: recipe.fill,
        aspect: recipe.aspect(),
        start: recipe.start.unwrap_or(Start::Named(corner)),
        straightness: recipe.straightness,
        shape: inverted.as_ref().or(recipe.shape.as_ref().map(|shape| &*shape.pixels)),
        breaks: breaks.as_deref(),
        seed: recipe.seed.unwrap_or(0),
    };
    plan.cells =
        text.map(Cells::len).or(recipe.steps.map(|steps| steps as usize + 1)).unwrap_or_else(|| plan.usual_length());
    plan.solve(notes)
}

impl Walk {
    /// Solves a text, or a walk whose method is self-avoiding, without preparing any picture of it.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        recipe.check()?;
        let recipe = recipe.clone().with_defaults();
        let has_walk = matches!(recipe.mode, Mode::Text | Mode::Walk)
            && recipe.method() != Method::Random
            && recipe.seeds.is_none();
        match has_walk.then(|| Solved::new(&recipe, None, &mut Vec::new(), &Progress::default())).transpose()? {
            Some(Solved::Text(_, walk) | Solved::Line(walk)) => Ok(Arc::unwrap_or_clone(walk)),
            _ => refuse!(
                "this recipe has no one self-avoiding walk; use a text, or a walk with \"method\" set to backtrack, hilbert, maze or dimer"
            ),
        }
    }
}
