//! The recipe as it is saved inside an artwork. `docs/saved-format.md` describes it.

use serde_json::{Map, Value as Json, json};

use super::packing::from_json;
use super::{Mode, Param, Recipe};
use crate::base::Choice;
use crate::base::{Error, Result, quoted, refuse};

/// Raise it whenever an earlier release could not read what this one writes.
pub const VERSION: u64 = 1;

#[derive(Clone)]
pub struct Saved {
    pub recipe: Recipe,
    /// What solving gave, so that the artwork reopens unchanged however the solvers improve.
    /// One entry, or one for each seed of a contact sheet.
    pub solved: Vec<Json>,
}

pub fn damaged(cause: Error) -> Error {
    Error::input(format!("its recipe is damaged ({cause}); use the file as Wayword wrote it, or another copy"))
}

impl Saved {
    pub fn to_json(&self) -> Json {
        let saved = |param: &Param| Some((param.name.to_owned(), (param.field.as_ref()?.save)(&self.recipe)?));
        let settings: Map<String, Json> = Param::of(self.recipe.mode).filter_map(saved).collect();
        let mut document = json!({ "version": VERSION, "mode": self.recipe.mode.name() });
        document["settings"] = settings.into();
        document["solved"] = self.solved.clone().into();
        document
    }

    pub fn from_json(document: &Json) -> Result<Self> {
        match document["version"].as_u64() {
            Some(VERSION) => Self::from_version_1(document).map_err(damaged),
            Some(newer) if newer > VERSION => {
                refuse!(
                    "its recipe is in format version {newer}, which is newer than this Wayword reads ({VERSION}); upgrade Wayword"
                )
            }
            _ => Err(damaged(Error::input("it has no format version"))),
        }
    }

    fn from_version_1(document: &Json) -> Result<Self> {
        let mut recipe = Recipe::new(Mode::named(from_json(&document["mode"])?)?);
        let Some(settings) = document["settings"].as_object() else { refuse!("it has no settings") };
        for (name, saved) in settings {
            let Ok(Param { field: Some(field), .. }) = Param::named(name, recipe.mode) else {
                refuse!("it has an unknown setting {}", quoted(name));
            };
            (field.load)(&mut recipe, saved).map_err(|error| error.within(name))?;
        }
        recipe.check()?;
        let solved: Vec<Json> = from_json(&document["solved"])?;
        let artworks = recipe.seeds.clone().map_or(usize::from(recipe.seed.is_some()), Iterator::count);
        if artworks == 0 || solved.len() != artworks {
            refuse!("its seeds and what was solved do not agree");
        }
        Ok(Self { recipe, solved })
    }

    /// The recipe for people to read, one setting a line.
    pub fn describe(&self) -> String {
        let mut lines = vec![format!("{:<13}{VERSION}", "version"), format!("{:<13}{}", "mode", self.recipe.mode)];
        for param in Param::of(self.recipe.mode) {
            let Some(shown) = self.recipe.get(param.name) else { continue };
            let detail = match (param.name, &self.recipe.palette, &self.recipe.font) {
                ("palette", Some(palette), _) if palette.name.is_some() => {
                    let colors: Vec<String> = palette.colors.iter().map(ToString::to_string).collect();
                    format!(" ({} on {})", colors.join(","), palette.background)
                }
                ("palette", Some(palette), _) => format!(" on {}", palette.background),
                ("font", _, Some(font)) => format!(" (SHA-256 {})", font.sha256),
                _ => String::new(),
            };
            // Control characters in a file from elsewhere must not reach the terminal.
            let printable = (shown + &detail).trim_end().replace(|c: char| c.is_control() && c != '\n', " ");
            lines.push(format!("{:<13}{}", param.name, printable.replace('\n', &format!("\n{:13}", ""))));
        }
        lines.join("\n")
    }
}
