//! Presets: named sets of ordinary settings, which are kept in `presets.json`.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use crate::base::{Result, nearest, quoted, refuse};
use crate::input::Reader;
use crate::modes::Mode;
use crate::settings::{Affects, Control, Group, Param, Source, Values};

/// The value that asks for no preset.
const NONE: &str = "none";

pub static PRESET: Param<Source> = Param {
    name: "preset",
    placeholder: "NAME",
    help: "Start from a finished design, which any other flag overrides; `wayword presets` lists what each sets",
    affects: Affects::Solving,
    group: Group::Artwork,
    kind: Source {
        fills: &[],
        control: || {
            Control::Choice(
                [NONE]
                    .into_iter()
                    .chain(Preset::all().iter().map(|preset| preset.name))
                    .collect(),
            )
        },
        read: |name, _, _| Preset::named(name).map(drop),
    },
};

#[derive(Deserialize)]
pub struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    /// The parameter that the user has to give.
    pub needs: Option<&'static str>,
    settings: BTreeMap<&'static str, &'static str>,
    #[serde(skip)]
    values: OnceLock<Result<Values>>,
}

impl Preset {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("presets.json")).expect("the presets are valid")
        });
        &ALL
    }

    pub fn named(name: &str) -> Result<Option<&'static Self>> {
        let (name, names) = (
            name.trim().to_lowercase(),
            Self::all().iter().map(|preset| preset.name),
        );
        match Self::all().iter().find(|preset| preset.name == name) {
            None if name != NONE && name != "auto" => refuse!(
                "there is no preset {}; did you mean '{}'? Use {}",
                quoted(&name),
                nearest(&name, names.clone()),
                names.collect::<Vec<_>>().join(", ")
            ),
            found => Ok(found),
        }
    }

    /// The preset's settings as they would be typed, in the order of the mode's parameters.
    pub fn settings(&self) -> impl Iterator<Item = (&'static Param, &'static str)> {
        Mode::Text
            .params()
            .filter_map(|param| Some((param, *self.settings.get(param.name)?)))
    }

    /// The preset's values. They are read with no files and no installed fonts, and so are the same on every machine.
    pub fn values(&self) -> Result<Values> {
        let read = || {
            let mut values = Values::default();
            for (name, typed) in &self.settings {
                let param = Mode::Text.param(name)?;
                param
                    .kind
                    .set(param.name, typed, &mut values, &mut Reader::default())?;
            }
            Ok(values)
        };
        self.values.get_or_init(read).clone()
    }
}
