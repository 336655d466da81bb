//! Read-only access to an artwork, for sketches.

use std::any::Any;

use kurbo::Rect;
use rand_pcg::Pcg64;

use super::{Palette, Scene, Trail, Typeset};
use crate::artwork::Artwork;
use crate::base::{Choice, Result, Rng, Stream};
use crate::modes::duel::{DuelArt, Side};
use crate::palette;

impl Artwork {
    /// The text as it is placed on the page, computed afresh at each call. An artwork without text and a contact
    /// sheet give `None`.
    pub fn typeset(&self) -> Option<Typeset> {
        (&*self.builtin_art as &dyn Any)
            .downcast_ref()
            .map(Typeset::of)
    }

    /// The lines that the artwork follows: a text's path, each walker's steps, or a ship's position after each
    /// order with north up. A duel and a contact sheet have none. A random walk of over ten million steps is
    /// refused.
    pub fn trails(&self) -> Result<Vec<Trail>> {
        match self.typeset() {
            Some(set) => Ok(vec![set.trail().clone()]),
            None => Ok(self
                .builtin_art
                .trails()?
                .into_iter()
                .map(Trail::new)
                .collect()),
        }
    }

    /// A duel's turns, which alternate between the wizard and the boss. Other artworks have none.
    pub fn turns(&self) -> Vec<Turn> {
        let duel = (&*self.builtin_art as &dyn Any).downcast_ref::<DuelArt>();
        let turns = duel.into_iter().flat_map(|duel| &duel.battle.turns);
        turns
            .map(|turn| Turn {
                is_wizards: turn.side == Side::Wizard,
                spell: turn.spell().map(Choice::name),
                player_hp: turn.after.player_hp,
                mana: turn.after.mana,
                boss_hp: turn.after.boss_hp,
            })
            .collect()
    }

    /// The artwork's palette, with the page's background colour.
    pub fn palette(&self) -> Palette {
        Palette(palette::Palette {
            background: self.context.background,
            ..self.settings.page.palette.clone()
        })
    }

    /// The part of the page that is inside the margins and above any caption, in pixels.
    pub fn area(&self) -> Rect {
        self.context.area
    }

    /// A random number generator for a sketch's own choices. Each call starts afresh from the seed, on a stream
    /// that nothing else uses.
    ///
    /// ```
    /// use rand::RngExt;
    /// use wayword::{Artwork, Recipe};
    ///
    /// let size = |seed| Artwork::new(&Recipe::text("Go").seed(seed)).map(|art| art.rng().random_range(1.0..2.0));
    /// assert!(size(7)? == size(7)? && size(7)? != size(8)?);
    /// # Ok::<(), wayword::Error>(())
    /// ```
    pub fn rng(&self) -> Pcg64 {
        Rng::new(self.context.seed, Stream::Sketch).into_pcg()
    }

    /// The picture as shapes, when `progress` of it is drawn, from 0 to 1.
    pub fn scene(&self, progress: f64) -> Scene {
        Scene::new(self.drawn(progress), self)
    }
}

/// One side's turn in a duel, and the state after that turn.
///
/// ```
/// use wayword::{Artwork, Mode, Recipe};
///
/// let turns = Artwork::new(&Recipe::new(Mode::Duel).with("cast", "missile")?)?.turns();
/// assert_eq!((turns[0].spell(), turns[0].mana(), turns[0].boss_hp()), (Some("missile"), 447, 54));
/// assert_eq!((turns[1].is_wizards(), turns[1].player_hp()), (false, 41));
/// # Ok::<(), wayword::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    is_wizards: bool,
    spell: Option<&'static str>,
    player_hp: u32,
    mana: u32,
    boss_hp: u32,
}

impl Turn {
    /// Whether this is the wizard's turn, rather than the boss's.
    pub fn is_wizards(&self) -> bool {
        self.is_wizards
    }

    /// The name of the spell that was cast.
    pub fn spell(&self) -> Option<&str> {
        self.spell
    }

    /// The wizard's hit points.
    pub fn player_hp(&self) -> u32 {
        self.player_hp
    }

    /// The wizard's mana.
    pub fn mana(&self) -> u32 {
        self.mana
    }

    /// The boss's hit points.
    pub fn boss_hp(&self) -> u32 {
        self.boss_hp
    }
}
