//! A parameter is declared once, with [`params!`]. Its flag, help, studio control and saved form all come from that declaration, and
//! code reads its typed value through the declaration.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value as Json;

use super::Values;
use crate::base::setting_name::SettingName;
use crate::base::{Result, refuse};
use crate::input::Reader;
use crate::saved::from_json;

pub type Value = Arc<dyn Any + Send + Sync>;

/// What has to be done again when a parameter changes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Affects {
    Drawing,
    /// Solving again would give a different result, but a saved solution is kept if it still fits.
    Fit,
    Solving,
}

/// Where a parameter is offered.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    /// A positional argument, which its own command takes without a flag.
    Operand,
    Artwork,
    Page,
    Output,
    /// A parameter about files rather than the picture, which the studio does not show.
    Files,
}

/// How a parameter is offered in shell completions and in the studio.
#[derive(PartialEq)]
pub enum Control {
    Switch,
    Choice(Vec<&'static str>),
    Slider(RangeInclusive<f64>),
    /// One line of text, with suggestions.
    Line(Vec<&'static str>),
    /// A file's name, or one of the suggestions.
    File(Vec<&'static str>),
    Paragraph,
    Swatches,
}

/// A heading, and the parameters that the studio folds under it. Parameters under an empty heading are always shown.
pub type Section = (&'static str, &'static [&'static Param]);

/// The functions that save and load a value.
pub type SavedForm<T> = (fn(&T) -> Json, fn(&Json) -> Result<T>);

/// A kind of value: how it is typed, shown, offered and saved.
pub trait Kind: 'static {
    type Value: Clone + Send + Sync;
    /// The words that restore the default.
    const RESETS: &[&str] = &["auto"];
    /// The value's saved form, if that is not the text from [`Self::show`]. It is self-contained, because opening an artwork reads
    /// no other file.
    const FORM: Option<SavedForm<Self::Value>> = None;

    /// Whether the value is a part of the saved recipe.
    const IS_SAVED: bool = true;
    /// The part of a value that the solution depends on, if that is less than the saved form.
    const IDENTITY: Option<fn(&Self::Value) -> Json> = None;

    fn read(typed: &str, reader: &mut Reader) -> Result<Self::Value>;

    fn show(value: &Self::Value) -> String;

    /// Extra information that follows [`Self::show`] when a recipe is printed.
    fn detail(_: &Self::Value) -> String {
        String::new()
    }

    fn control() -> Control {
        Control::Line(Vec::new())
    }
}

pub struct Param<K: ?Sized = dyn AnyKind> {
    /// The flag, without its dashes.
    pub name: &'static str,
    pub placeholder: &'static str,
    pub help: &'static str,
    pub affects: Affects,
    pub group: Group,
    pub kind: K,
}

/// The kind `K` with its default value, if it has one. `DEFAULTS` is 0 or 1.
pub struct KindWithDefault<K: Kind, const DEFAULTS: usize>(pub [fn() -> K::Value; DEFAULTS]);

pub type Key<K, const DEFAULTS: usize> = Param<KindWithDefault<K, DEFAULTS>>;

/// Declares parameters, each as `NAME: Kind = name, placeholder, Affects, Group`, optionally followed by `or` and a default.
/// The doc comment becomes the parameter's help.
macro_rules! params {
    ($(
        $(#[doc = $help:literal])+
        $key:ident: $kind:ty = $name:expr, $placeholder:literal, $affects:ident, $group:ident $(or $default:expr)?;
    )+) => {$(
        pub static $key: $crate::settings::Key<$kind, { <[&str]>::len(&[$(stringify!($default))?]) }> = $crate::settings::Param {
            name: $name,
            placeholder: $placeholder,
            help: concat!($($help),+).trim_ascii(),
            affects: $crate::settings::Affects::$affects,
            group: $crate::settings::Group::$group,
            kind: $crate::settings::KindWithDefault([$(|| $default)?]),
        };
    )+};
}
pub(crate) use params;

/// A type-erased [`Kind`], for code that handles all parameters alike. The default methods suit a parameter that has no value of its
/// own.
pub trait AnyKind: Sync {
    fn set(
        &self,
        name: &'static str,
        typed: &str,
        values: &mut Values,
        reader: &mut Reader,
    ) -> Result<()>;

    fn control(&self) -> Control;

    /// The parameters whose values a [`Source`] sets.
    fn fills(&self) -> Option<&[&Param]> {
        None
    }

    fn default(&self) -> Option<String> {
        None
    }

    /// A word that restores the default.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    fn reset(&self) -> Option<&'static str> {
        None
    }

    /// The value as text, and its [`Kind::detail`].
    fn show(&self, _: &Value) -> Option<[String; 2]> {
        None
    }

    fn save(&self, _: &Value) -> Option<Json> {
        None
    }

    /// The data that two values must share for a solution made with one to be reused with the other.
    fn identity(&self, _: &Value) -> Option<Json> {
        None
    }

    fn load(&self, _: &Json) -> Result<Value> {
        refuse!("it is not a setting")
    }
}

impl<K: Kind, const DEFAULTS: usize> AnyKind for KindWithDefault<K, DEFAULTS> {
    fn set(
        &self,
        name: &'static str,
        typed: &str,
        values: &mut Values,
        reader: &mut Reader,
    ) -> Result<()> {
        if K::RESETS.contains(&typed) {
            values.0.remove(name);
        } else {
            values.0.insert(name, Arc::new(K::read(typed, reader)?));
        }
        Ok(())
    }

    fn control(&self) -> Control {
        K::control()
    }

    fn reset(&self) -> Option<&'static str> {
        K::RESETS.first().copied()
    }

    fn default(&self) -> Option<String> {
        self.0.first().map(|default| K::show(&default()))
    }

    fn show(&self, value: &Value) -> Option<[String; 2]> {
        value
            .downcast_ref()
            .map(|value| [K::show(value), K::detail(value)])
    }

    fn save(&self, value: &Value) -> Option<Json> {
        let value = value.downcast_ref().filter(|_| K::IS_SAVED)?;
        Some(K::FORM.map_or_else(|| K::show(value).into(), |(save, _)| save(value)))
    }

    fn identity(&self, value: &Value) -> Option<Json> {
        K::IDENTITY.map_or_else(
            || self.save(value),
            |identity| value.downcast_ref().map(identity),
        )
    }

    fn load(&self, saved: &Json) -> Result<Value> {
        Ok(Arc::new(match K::FORM {
            Some((_, load)) => load(saved)?,
            None => K::read(from_json(saved)?, &mut Reader::default())?,
        }))
    }
}

/// A parameter that only says where or how to read the values of other parameters.
pub struct Source {
    pub fills: &'static [&'static Param],
    pub control: fn() -> Control,
    pub read: fn(&str, &mut Values, &mut Reader) -> Result<()>,
}

impl AnyKind for Source {
    fn set(
        &self,
        _: &'static str,
        typed: &str,
        values: &mut Values,
        reader: &mut Reader,
    ) -> Result<()> {
        (self.read)(typed, values, reader)
    }

    fn control(&self) -> Control {
        (self.control)()
    }

    fn fills(&self) -> Option<&[&Param]> {
        Some(self.fills)
    }
}

impl Param {
    /// Whether this parameter is only another way to give `other`, as a file is for a text.
    pub fn is_alternative_to(&self, other: &Self) -> bool {
        self.kind.fills() == Some(&[other])
    }

    pub fn opens_files(&self) -> bool {
        matches!(self.kind.control(), Control::File(_) | Control::Swatches)
    }
}

impl<K: ?Sized> PartialEq<Param<K>> for Param {
    fn eq(&self, other: &Param<K>) -> bool {
        self.name == other.name
    }
}

impl<K: ?Sized> fmt::Display for Param<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SettingName(self.name).fmt(f)
    }
}
