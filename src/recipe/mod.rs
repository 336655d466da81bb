//! Recipes: plain data that says everything about one artwork.

mod conflicts;
mod kinds;
pub mod number;
pub mod packing;
mod params;
pub mod saved;
mod size;
#[cfg(test)]
mod tests;

pub use kinds::Control;
pub use params::{Affects, Param, Recipe};
pub use size::{Margin, PageSize};

use crate::base::Result;
use crate::base::{Choice, choices};
use crate::duel;
use crate::palette::builtin;
use crate::scene::Page;
use crate::text::Case;
use crate::voyage::Rules;
use crate::walk::Method;

const SAMPLE_TEXT: &str = "A line goes out for a walk and never meets itself but turns at every wall and \
    carries one word after another and leaves the whole way behind for you to follow home";

choices! {
    /// What kind of artwork a recipe makes.
    #[non_exhaustive]
    pub enum Mode {
        /// A text spelt along a self-avoiding walk.
        Text = "text",
        /// A random walk as a cloud, or a self-avoiding one as a line.
        Walk = "walk",
        /// A ship's voyage.
        Voyage = "voyage",
        /// A wizard's duel.
        Duel = "duel",
    }
}

choices! {
    pub enum Style {
        Arrows = "arrows",
        Ribbon = "ribbon",
        Colors = "colors",
        Letters = "letters",
        Time = "time",
        Density = "density",
        Dots = "dots",
        Line = "line",
        Chart = "chart",
        Tree = "tree",
        Timeline = "timeline",
    }
}

choices! {
    pub enum Animation {
        Draw = "draw",
        Search = "search",
    }
}

impl Mode {
    pub(crate) fn styles(self) -> &'static [Style] {
        match self {
            Self::Text => &[Style::Arrows, Style::Ribbon, Style::Colors, Style::Letters],
            Self::Walk => &[Style::Time, Style::Density, Style::Dots, Style::Line],
            Self::Voyage => &[Style::Chart, Style::Ribbon],
            Self::Duel => &[Style::Tree, Style::Timeline],
        }
    }

    /// The default comes first.
    pub(crate) fn methods(self) -> &'static [Method] {
        if self == Self::Walk { Method::ALL } else { &Method::ALL[1..] }
    }
}

impl Recipe {
    /// A recipe that spells `text`.
    pub fn text(text: &str) -> Self {
        Self { text: Some(text.into()), ..Self::new(Mode::Text) }
    }

    /// The same recipe with this seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), seeds: None, sheet: None, ..self }
    }

    /// The same recipe with one parameter set. Names and values are those of the command line,
    /// without the dashes; a switch takes `"true"` or `"false"`, and `"auto"` restores a default.
    /// A file that the value names is read now.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        self.set(Param::named(name, self.mode)?, value)?;
        Ok(self)
    }

    /// A parameter's value in words, if it is set.
    pub fn get(&self, name: &str) -> Option<String> {
        (Param::named(name, self.mode).ok()?.field.as_ref()?.show)(self)
    }

    /// What kind of artwork it makes.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn set(&mut self, param: &Param, value: &str) -> Result<()> {
        let resets = (value == "auto" && param.name != "text")
            || (value == "none" && param.name == "shape")
            || (param.is_switch() && value == "false");
        if let Some(field) = param.field.as_ref().filter(|_| resets) {
            (field.clear)(self);
            return Ok(());
        }
        let mut reader = std::mem::take(&mut self.reader);
        let outcome = (param.read)(self, value, &mut reader);
        self.reader = reader;
        outcome.map_err(|error| if param.is_positional() { error } else { error.within(format!("--{}", param.name)) })
    }

    pub(crate) fn method(&self) -> Method {
        self.method.unwrap_or(self.mode.methods()[0])
    }

    /// The styles that suit the method too. The default comes first.
    pub(crate) fn styles(&self) -> &'static [Style] {
        let styles = self.mode.styles();
        match (self.mode, self.method()) {
            (Mode::Walk, Method::Random) => &styles[..3],
            (Mode::Walk, _) => &styles[3..],
            _ => styles,
        }
    }

    pub(crate) fn style(&self) -> Style {
        self.style.unwrap_or(self.styles()[0])
    }

    /// Of each walker.
    pub(crate) fn random_steps(&self) -> u64 {
        self.steps.unwrap_or(1_000_000)
    }

    pub(crate) fn is_plotted(&self) -> bool {
        self.plotter == Some(true)
    }

    pub(crate) fn is_sheet(&self) -> bool {
        self.sheet == Some(true)
    }

    /// Writes the defaults down, so that a saved artwork does not change when they do.
    pub(crate) fn with_defaults(mut self) -> Self {
        let style = *self.style.insert(self.style());
        let palette = match style {
            Style::Chart => "admiralty",
            // A plotter draws on pale paper.
            _ if self.is_plotted() => "paper",
            Style::Dots => "drunkard",
            Style::Time => "aurora",
            _ => "ember",
        };
        self.palette = self.palette.or_else(|| builtin::named(palette));
        self.margin.get_or_insert(Margin::USUAL);
        if self.seeds.is_none() {
            self.seed.get_or_insert_with(crate::base::short_seed);
        }
        match self.mode {
            Mode::Text => {
                self.text.get_or_insert_with(|| SAMPLE_TEXT.into());
                self.case.get_or_insert(Case::Upper);
                self.method = Some(self.method());
            }
            Mode::Walk => {
                self.method = Some(self.method());
                self.steps = self.steps.or((self.method() == Method::Random).then_some(self.random_steps()));
            }
            Mode::Voyage => self.rules = self.rules.or(Some(Rules::Heading)),
            Mode::Duel => {
                let setup = self.setup();
                [self.boss_hp, self.boss_damage, self.player_hp, self.player_mana] =
                    [setup.boss_hp, setup.boss_damage, setup.player_hp, setup.player_mana]
                        .map(|points| Some(points.into()));
            }
        }
        self
    }

    pub(crate) fn setup(&self) -> duel::Setup {
        let or = |given: Option<u64>, usual| given.map_or(usual, |points| points as u32);
        let usual = duel::Setup::USUAL;
        duel::Setup {
            boss_hp: or(self.boss_hp, usual.boss_hp),
            boss_damage: or(self.boss_damage, usual.boss_damage),
            player_hp: or(self.player_hp, usual.player_hp),
            player_mana: or(self.player_mana, usual.player_mana),
            hard: self.hard == Some(true),
        }
    }

    /// With no `--size` the page is square, or 3:2 in landscape, and its shorter side is `side` pixels.
    fn size_or(&self, side: u32) -> PageSize {
        self.size
            .clone()
            .unwrap_or_else(|| PageSize::pixels(side, if self.landscape == Some(true) { side / 2 * 3 } else { side }))
    }

    pub(crate) fn page(&self, usual_side: u32) -> Result<Page> {
        self.size_or(usual_side).page(self.landscape == Some(true), self.dpi)
    }

    /// The page's width over its height.
    pub(crate) fn aspect(&self) -> f64 {
        self.size_or(2).aspect(self.landscape == Some(true))
    }

    /// [`Self::aspect`] within what a sea may have. Its details are sized by the shorter side, so
    /// on a mere strip of a page there would be millions of them.
    pub(crate) fn voyage_aspect(&self) -> f64 {
        self.aspect().clamp(1.0 / 20.0, 20.0)
    }

    /// Whether what was solved for one serves the other too, if the text still fits it.
    pub(crate) fn solves_like(&self, other: &Self) -> bool {
        let mut fields = Param::of(self.mode)
            .filter(|param| param.affects == Affects::Solving)
            .filter_map(|param| param.field.as_ref());
        self.mode == other.mode && fields.all(|field| (field.save)(self) == (field.save)(other))
    }
}

impl std::fmt::Debug for Recipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let set = Param::of(self.mode).filter_map(|param| Some((param.name, self.get(param.name)?)));
        f.debug_map().entry(&"mode", &self.mode.name()).entries(set).finish()
    }
}
