//! Every parameter, declared once. The fields of [`Recipe`], the flags and their help, the studio's
//! controls and the saved form all come from the table below.

use serde_json::Value as Json;

use super::kinds::{Background, Control, Count, Kind, OneOf, Seeds, Share, Spells, Switch, Words};
use super::size::{Margin, PageSize};
use super::{Animation, Mode, Style};
use crate::base::{Choice, Grid, Result, nearest, quoted, refuse};
use crate::duel;
use crate::input::{self, Reader};
use crate::palette::Palette;
use crate::picture::Silhouette;
use crate::text::{self, Case, Font};
use crate::voyage::{Orders, Rules};
use crate::walk::{self, Method, Start, drunkard};

/// What has to be done again when a parameter changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Affects {
    Solving,
    Drawing,
}

pub struct Param {
    /// The flag, without its dashes.
    pub name: &'static str,
    pub placeholder: &'static str,
    pub help: &'static str,
    pub modes: &'static [Mode],
    pub affects: Affects,
    pub control: fn() -> Control,
    pub read: fn(&mut Recipe, &str, &mut Reader) -> Result<()>,
    /// `None` for a parameter that only says where or how to read others.
    pub field: Option<Field>,
}

pub struct Field {
    pub clear: fn(&mut Recipe),
    pub show: fn(&Recipe) -> Option<String>,
    pub save: fn(&Recipe) -> Option<Json>,
    pub load: fn(&mut Recipe, &Json) -> Result<()>,
}

const ALL: &[Mode] = Mode::ALL;
const TEXT: &[Mode] = &[Mode::Text];
const WALK: &[Mode] = &[Mode::Walk];
const GRIDS: &[Mode] = &[Mode::Text, Mode::Walk];
const VOYAGE: &[Mode] = &[Mode::Voyage];
const DUEL: &[Mode] = &[Mode::Duel];

const USUAL_FILL: u8 = (walk::DEFAULT_FILL * 100.0 + 0.5) as u8;
const USUAL_STRAIGHTNESS: u8 = (walk::DEFAULT_STRAIGHTNESS * 100.0 + 0.5) as u8;
type Points = Count<1, { duel::MAX_POINTS as u64 }>;

macro_rules! parameters {
    ($(#[doc = $help:literal] $field:ident: $kind:ty = $name:literal $placeholder:literal, $modes:expr, $affects:ident;)+) => {
        /// Everything that decides one artwork. What is not set takes its default.
        ///
        /// ```
        /// use wayword::{Mode, Recipe};
        ///
        /// let poem = Recipe::text("A line goes out for a walk").seed(7).with("palette", "ember")?;
        /// let smoke = Recipe::new(Mode::Walk).with("steps", "2M")?.with("size", "A3")?;
        /// assert_eq!(smoke.get("steps").as_deref(), Some("2000000"));
        /// assert!(poem.with("fill", "200%").is_err());
        /// # Ok::<(), wayword::Error>(())
        /// ```
        #[derive(Clone)]
        pub struct Recipe {
            pub(crate) mode: Mode,
            /// What the user should be told about the inputs that were read for it.
            pub(crate) reader: Reader,
            $(pub(crate) $field: Option<<$kind as Kind>::Value>,)+
        }

        impl Recipe {
            /// A recipe that leaves everything to its default, the seed included.
            pub fn new(mode: Mode) -> Self {
                Self { mode, reader: Reader::default(), $($field: None,)+ }
            }
        }

        static FIELDS: &[Param] = &[$(Param {
            name: $name,
            placeholder: $placeholder,
            help: $help.trim_ascii(),
            modes: $modes,
            affects: Affects::$affects,
            control: <$kind as Kind>::control,
            read: |recipe, typed, reader| <$kind as Kind>::read(typed, reader).map(|value| recipe.$field = Some(value)),
            field: Some(Field {
                clear: |recipe| recipe.$field = None,
                show: |recipe| recipe.$field.as_ref().map(<$kind as Kind>::show),
                save: |recipe| recipe.$field.as_ref().map(<$kind as Kind>::save),
                load: |recipe, saved| <$kind as Kind>::load(saved).map(|value| recipe.$field = Some(value)),
            }),
        }),+];
    };
}

parameters! {
    /// The text to spell
    text: Words = "text" "TEXT", TEXT, Drawing;
    /// A file of orders such as F10 N3 R90, or - for standard input [default: invented from the seed]
    orders: Orders = "orders" "PATH", VOYAGE, Solving;
    /// Decides everything that is random [default: a new one, which is printed]
    seed: Count<0, { u64::MAX }> = "seed" "N", ALL, Solving;
    /// A name from `wayword palettes`, a list such as "#ff6b57,gold,teal", a coolors.co address, a palette file or a photo
    palette: Palette = "palette" "PALETTE", ALL, Drawing;
    /// How it is drawn
    style: OneOf<Style> = "style" "STYLE", ALL, Drawing;
    /// How the walk is found
    method: OneOf<Method> = "method" "METHOD", GRIDS, Solving;
    /// The steps of each walker, such as 20000 or 1M [default: 1M for a random walk]
    steps: Count<1, { drunkard::MAX_STEPS }> = "steps" "N", WALK, Solving;
    /// How many random walkers set out from the same point [default: 1]
    walkers: Count<1, { drunkard::MAX_WALKERS }> = "walkers" "N", WALK, Solving;
    /// Pour the walk into circle, heart, star, diamond, ring, hexagon, moon, drop, text:ABC, or a PNG, JPEG or SVG silhouette
    shape: Silhouette = "shape" "NAME|FILE", GRIDS, Solving;
    /// Fill what is outside the shape instead
    invert: Switch = "invert" "", GRIDS, Solving;
    /// The share of the grid that the walk uses, from 0.2 to 1 [default: 0.7; in a shape, as full as it goes]
    fill: Share<20, USUAL_FILL> = "fill" "SHARE", GRIDS, Solving;
    /// From 0 for tangles to 1 for long runs that are easier to read [default: 0.4]
    straightness: Share<0, USUAL_STRAIGHTNESS> = "straightness" "SHARE", GRIDS, Solving;
    /// The grid, such as 15x15 [default: chosen from the length, the page and --fill]
    grid: Grid = "grid" "COLSxROWS", GRIDS, Solving;
    /// top-left, top-right, bottom-left, bottom-right, center, random, or X,Y from 0 [default: top-left; top-right for right-to-left text]
    start: Start = "start" "PLACE", GRIDS, Solving;
    /// The case of the letters [default: upper]
    case: OneOf<Case> = "case" "CASE", TEXT, Drawing;
    /// A TTF, OTF or TTC file, or an installed family [default: Lexend Deca]
    font: Font = "font" "FILE|FAMILY", TEXT, Drawing;
    /// Whether N, S, E and W move the ship or its waypoint [default: heading]
    rules: OneOf<Rules> = "rules" "RULES", VOYAGE, Drawing;
    /// The boss's hit points [default: 58]
    boss_hp: Points = "boss-hp" "N", DUEL, Solving;
    /// The boss's damage [default: 9]
    boss_damage: Points = "boss-damage" "N", DUEL, Solving;
    /// The wizard's hit points [default: 50]
    player_hp: Points = "player-hp" "N", DUEL, Solving;
    /// The wizard's mana [default: 500]
    player_mana: Count<0, { duel::MAX_POINTS as u64 }> = "player-mana" "N", DUEL, Solving;
    /// The wizard loses a hit point at the start of each of their turns
    hard: Switch = "hard" "", DUEL, Solving;
    /// Play these spells rather than solve, as in poison,missile
    cast: Spells = "cast" "SPELLS", DUEL, Solving;
    /// A colour, or transparent [default: the palette's own]
    background: Background = "background" "COLOR", ALL, Drawing;
    /// Pixels (1200x1200), a paper (A0 to A6, letter, legal, tabloid) or lengths (50x70cm, 18x24in) [default: 1200x1200, and more for a long text]
    size: PageSize = "size" "SIZE", ALL, Drawing;
    /// Turn the page so that its longer side runs across
    landscape: Switch = "landscape" "", ALL, Drawing;
    /// Pixels to the inch [default: 300 for paper and lengths]
    dpi: Count<10, 4800> = "dpi" "N", ALL, Drawing;
    /// A share of the shorter side (7%) or a length (80px, 20mm) [default: 7%]
    margin: Margin = "margin" "MARGIN", ALL, Drawing;
    /// Draw with strokes only, for a pen plotter: an SVG gets one layer a pen
    plotter: Switch = "plotter" "", ALL, Drawing;
    /// What frames and films show: the artwork drawing itself, or the backtracking search first [default: draw]
    animate: OneOf<Animation> = "animate" "WHAT", ALL, Drawing;
    /// The most characters across and down in a .txt chart [default: 200]
    columns: Count<2, 5000> = "columns" "N", VOYAGE, Drawing;
    /// Make one artwork for each seed from A to B, both included
    seeds: Seeds = "seeds" "A..B", ALL, Solving;
    /// Put the artworks of --seeds on one labelled contact sheet
    sheet: Switch = "sheet" "", ALL, Drawing;
}

/// These come first, since the encoding bears on every file, and flags override a boss's file.
static SOURCES: &[Param] = &[
    Param {
        name: "encoding",
        placeholder: "NAME",
        help: "The encoding of the text files that are read, such as windows-1252 [default: detected]",
        modes: ALL,
        affects: Affects::Drawing,
        control: || Control::Line(vec!["utf-8", "windows-1252", "windows-1251", "shift_jis"]),
        read: |_, label, reader| input::encoding_named(label).map(|encoding| reader.encoding = Some(encoding)),
        field: None,
    },
    Param {
        name: "file",
        placeholder: "PATH",
        help: "Read the text from a file, or from standard input with -",
        modes: TEXT,
        affects: Affects::Drawing,
        control: Count::<0, 0>::control,
        read: |recipe, path, reader| reader.text(path, text::MAX_BYTES).map(|text| recipe.text = Some(text.into())),
        field: None,
    },
    Param {
        name: "boss",
        placeholder: "PATH",
        help: "A file with the lines 'Hit Points: 58' and 'Damage: 9', or - for standard input",
        modes: DUEL,
        affects: Affects::Solving,
        control: Count::<0, 0>::control,
        read: |recipe, path, reader| {
            let boss = duel::read_boss(&reader.text(path, input::MEGABYTE)?)
                .map_err(|error| error.within(input::name_of(path)))?;
            [recipe.boss_hp, recipe.boss_damage] = boss.map(|points| Some(points.into()));
            Ok(())
        },
        field: None,
    },
];

impl Param {
    /// In the order in which they are applied.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        SOURCES.iter().chain(FIELDS)
    }

    pub fn of(mode: Mode) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(move |param| param.modes.contains(&mode))
    }

    pub fn named(name: &str, mode: Mode) -> Result<&'static Self> {
        match Self::all().find(|param| param.name == name) {
            Some(param) if param.modes.contains(&mode) => Ok(param),
            Some(param) => refuse!("--{name} is for a {} artwork and this is a {mode}; leave it out", param.modes[0]),
            None => refuse!(
                "there is no parameter {}; did you mean '{}'?",
                quoted(name),
                nearest(name, Self::of(mode).map(|param| param.name))
            ),
        }
    }

    /// Whether its own command takes it without a flag.
    pub fn is_positional(&self) -> bool {
        matches!(self.name, "text" | "orders" | "boss")
    }

    pub fn is_switch(&self) -> bool {
        self.placeholder.is_empty()
    }

    /// What it offers in a mode, which has only some of the styles and methods.
    pub fn control_in(&self, mode: Mode) -> Control {
        match self.name {
            "style" => Control::Choice(mode.styles().iter().map(|style| style.name()).collect()),
            "method" => Control::Choice(mode.methods().iter().map(|method| method.name()).collect()),
            _ => (self.control)(),
        }
    }
}
