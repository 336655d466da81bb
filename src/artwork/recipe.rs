//! Recipes: plain data that says everything about one artwork.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use serde_json::Value as Json;

use super::OwnStyle;
use crate::base::setting_name::{SHAPE, SettingName};
use crate::base::{Choice, Error, Progress, Result, refuse};
use crate::input::{Reader, World};
use crate::modes::text::{PRESET, Preset};
use crate::modes::{Mode, ModeSettings, SavedSolution};
use crate::palette::{Origin, Palette, builtin};
use crate::saved::{self, Document, VERSION, damaged};
use crate::scene::Page;
use crate::settings::{
    Affects, BEST, Conflicts, Group, PALETTE, PLOTTER, PageSettings, Param, SEED, SEEDS, SHEET,
    Values,
};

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
    /// Reads the recipe's input files, and collects the warnings about them.
    pub(crate) reader: Reader,
    pub(crate) values: Values,
    /// The names of the values that came from a preset or from a sketch's defaults. They give way to any that conflict.
    pub(crate) overridable: BTreeSet<&'static str>,
    pub(crate) preset: Option<&'static Preset>,
    pub(crate) own_style: Option<OwnStyle>,
}

/// A recipe with its defaults filled in and its conflicts refused.
pub struct Settings {
    pub page: PageSettings,
    pub mode: Box<dyn ModeSettings>,
}

impl Recipe {
    pub(crate) fn in_world(mode: Mode, world: &'static dyn World) -> Self {
        Self {
            mode,
            reader: Reader {
                world,
                ..Reader::default()
            },
            values: Values::default(),
            overridable: BTreeSet::new(),
            preset: None,
            own_style: None,
        }
    }

    /// The same recipe with this seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.values.put(&SEED, seed);
        self.values.clear(&SEEDS);
        self.values.clear(&BEST);
        self.values.clear(&SHEET);
        self
    }

    /// The same recipe with one parameter set. Names and values are those of the command line,
    /// without the dashes; a switch takes `"true"` or `"false"`, and `"auto"` restores a default.
    /// A file that the value names is read now.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        self.set(self.mode.param(name)?, value)?;
        Ok(self)
    }

    /// The same recipe with a parameter that takes a file, such as `"photo"`, `"shape"`, `"font"`, `"palette"` or `"file"`,
    /// set from that file's content. `file_name` is what messages call it.
    ///
    /// ```
    /// use wayword::{Artwork, Mode, Recipe};
    ///
    /// let recipe = Recipe::new(Mode::Text).with_file("file", "poem.txt", b"Go on".to_vec())?;
    /// assert_eq!(Artwork::new(&recipe)?.cells().concat(), "GO ON");
    /// # Ok::<(), wayword::Error>(())
    /// ```
    pub fn with_file(
        mut self,
        name: &str,
        file_name: &str,
        content: impl Into<Arc<[u8]>>,
    ) -> Result<Self> {
        let param = self.mode.param(name)?;
        if !param.opens_files() {
            refuse!("{param} takes no file; give it a value in words");
        }
        self.reader.in_memory = Some((file_name.to_owned(), content.into()));
        self.set(param, file_name)?;
        self.reader.in_memory = None;
        Ok(self)
    }

    /// A parameter's value as text, if it is set.
    pub fn get(&self, name: &str) -> Option<String> {
        let [shown, _] = self
            .mode
            .param(name)
            .ok()?
            .kind
            .show(self.values.0.get(name)?)?;
        Some(shown)
    }

    /// The kind of artwork that the recipe makes.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn drawn_by(mut self, own_style: OwnStyle) -> Self {
        if self.mode == Mode::Text {
            crate::modes::text::disable_end_markers(&mut self.values);
        }
        Self {
            own_style: Some(own_style),
            ..self
        }
    }

    pub(crate) fn set(&mut self, param: &Param, value: &str) -> Result<()> {
        let outcome = param
            .kind
            .set(param.name, value, &mut self.values, &mut self.reader);
        let outcome = outcome.and_then(|()| {
            if *param == PRESET {
                self.apply_preset(Preset::named(value)?)
            } else {
                Ok(())
            }
        });
        self.overridable.remove(param.name);
        PageSettings::reconsider_palette(&mut self.values, param);
        outcome.map_err(|error| {
            if param.group == Group::Operand {
                error
            } else {
                error.within(param)
            }
        })
    }

    pub(crate) fn conflicts(&self) -> Conflicts {
        let (spec, mut found) = (self.mode.spec(), Conflicts::default());
        (spec.conflicts)(&self.values, &mut found);
        let shows_search = (spec.backtracks)(&self.values) && self.own_style.is_none();
        PageSettings::conflicts(
            &self.values,
            shows_search,
            self.mode.params().any(|param| param.name == SHAPE.0),
            &mut found,
        );
        found
    }

    /// Resolves conflicts by clearing parameters, except those for which `must_keep` is true. Returns the cleared parameters.
    pub(crate) fn clear_conflicting(
        &mut self,
        must_keep: impl Fn(&Param) -> bool,
    ) -> Vec<&'static Param> {
        let clear_one = || {
            let active = self
                .conflicts()
                .0
                .into_iter()
                .filter(|(between, _)| between.iter().all(|param| self.values.has(param)));
            let cleared = active
                .flat_map(|(between, _)| between)
                .find(|param| !must_keep(param));
            cleared.inspect(|param| self.values.clear(param))
        };
        std::iter::from_fn(clear_one).collect()
    }

    /// Returns the recipe with its defaults filled in, and its typed settings.
    pub(crate) fn resolve(&self) -> Result<(Self, Settings)> {
        let (spec, mut recipe) = (self.mode.spec(), self.without_overridden());
        if let Some((_, reason)) = recipe.conflicts().first_in(&recipe.values) {
            return Err(Error::input(reason));
        }
        if let Some(Preset {
            name,
            needs: Some(needed),
            ..
        }) = recipe.preset.take()
            && !recipe.values.0.contains_key(needed)
        {
            refuse!(
                "the preset {name} needs a {needed}; add {}",
                SettingName(needed)
            );
        }
        let default_palette = (spec.palette)(&recipe.values);
        let mut page =
            PageSettings::resolve(&mut recipe.values, default_palette, self.reader.world);
        let mode = (spec.resolve)(&mut recipe.values, &mut page)?;
        Ok((recipe, Settings { page, mode }))
    }

    /// What was left out of the input files, and what a photo was cropped to.
    pub(crate) fn notes(&self, settings: &Settings) -> Vec<String> {
        let crop = settings
            .mode
            .walk_settings()
            .and_then(|walk_settings| walk_settings.portrait.as_ref()?.summary.clone());
        self.reader.notes.iter().cloned().chain(crop).collect()
    }

    /// Whether two recipes are equal in every parameter whose effect is `least` or greater.
    pub(crate) fn agrees(&self, other: &Self, least: Affects) -> bool {
        let mut deciding = self.mode.params().filter(|param| param.affects >= least);
        self.mode == other.mode
            && deciding.all(|param| self.values.identity(param) == other.values.identity(param))
    }

    pub(crate) fn document(&self, solved: Vec<Json>) -> Document {
        let saved = |param: &Param| Some((param.name.to_owned(), self.values.saved(param)?));
        let settings = self.mode.params().filter_map(saved).collect();
        Document {
            version: VERSION,
            mode: self.mode.to_string(),
            sketch: self
                .own_style
                .as_ref()
                .map(|own_style| own_style.sketch.clone()),
            sketch_settings: BTreeMap::new(),
            settings,
            solved,
        }
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = self
            .mode
            .params()
            .filter_map(|param| Some((param.name, self.get(param.name)?)));
        f.debug_map()
            .entry(&"mode", &self.mode.name())
            .entries(set)
            .finish()
    }
}

/// A recipe from a file, with the saved solution for each of its seeds.
pub struct Saved {
    pub recipe: Recipe,
    pub sketch_settings: BTreeMap<String, String>,
    solved: Vec<Json>,
    version: u64,
}

impl Saved {
    /// Reads the recipe in a file, or returns `None` if the file has none.
    pub fn find(file: impl Read + io::Seek, world: &'static dyn World) -> Result<Option<Self>> {
        saved::find(file)?
            .map(|document| Self::new(document, world).map_err(damaged))
            .transpose()
    }

    fn new(
        Document {
            version,
            mode,
            settings,
            sketch,
            sketch_settings,
            solved,
        }: Document,
        world: &'static dyn World,
    ) -> Result<Self> {
        let mut recipe = Recipe::in_world(Mode::named(&mode)?, world);
        recipe.own_style = sketch.map(|sketch| OwnStyle {
            sketch,
            paint: None,
        });
        // Format version 2 had a third kind of marks, which now opens as the default kind.
        let settings = settings
            .iter()
            .filter(|(name, saved)| version >= 3 || *name != "marks" || *saved != "plain");
        for (name, saved) in settings {
            let param = recipe.mode.param(name)?;
            recipe.values.0.insert(
                param.name,
                param.kind.load(saved).map_err(|error| error.within(name))?,
            );
        }
        if version < 3 {
            // Versions before 3 did not record whether the palette was the default or the user's choice.
            let mode_default = (recipe.mode.spec().palette)(&recipe.values).palette();
            let is_default = |palette: &Palette| {
                *palette == mode_default
                    || (recipe.values.is_on(&PLOTTER) && *palette == builtin::PAPER.palette())
            };
            if let Some(palette) = recipe.values.get(&PALETTE).filter(is_default) {
                recipe.values.put(
                    &PALETTE,
                    Palette {
                        origin: Origin::Default,
                        ..palette
                    },
                );
            }
        }
        (recipe.mode.spec().upgrade)(&mut recipe.values, version);
        let artworks = recipe
            .values
            .get(&SEEDS)
            .map_or(usize::from(recipe.values.has(&SEED)), |seeds| seeds.len());
        if artworks == 0 || solved.len() != artworks {
            refuse!("its seeds and what was solved do not agree");
        }
        Ok(Self {
            recipe: recipe.resolve()?.0,
            sketch_settings,
            solved,
            version,
        })
    }

    /// The saved solution for `recipe`'s seed, if no setting that decides the solution has changed.
    pub fn solution_for(&self, recipe: &Recipe) -> Option<SavedSolution<'_>> {
        let (seed, values) = (recipe.values.get(&SEED)?, &self.recipe.values);
        let index = values
            .get(&SEEDS)
            .into_iter()
            .flatten()
            .chain(values.get(&SEED))
            .position(|saved| saved == seed)?;
        let as_saved = self.recipe.clone().seed(seed);
        let must_fit = recipe.agrees(&as_saved, Affects::Fit);
        (must_fit || recipe.agrees(&as_saved, Affects::Solving)).then_some(SavedSolution {
            solved: &self.solved[index],
            must_fit,
        })
    }

    /// The page that the saved artwork was drawn on, without its bleed.
    pub fn page(&self) -> Result<Page> {
        let (resolved, Settings { page, .. }) = self.recipe.resolve()?;
        if page.size.is_some() {
            return page.page(0);
        }
        // With no size given, the page's size depends on the solution.
        let (one, Settings { page, mode }) = resolved.seed(page.seed).resolve()?;
        let solved = mode.solve(
            self.solution_for(&one),
            &mut Vec::new(),
            &Progress::default(),
        )?;
        page.page(solved.default_side(&page))
    }

    /// The recipe for people to read, one setting a line.
    pub fn describe(&self) -> String {
        let (mode, values) = (self.recipe.mode, &self.recipe.values);
        let set = mode.params().filter_map(|param| {
            Some((
                param.name,
                param.kind.show(values.0.get(param.name)?)?.concat(),
            ))
        });
        let line = |(name, shown): (&str, String)| {
            // Control characters in a file from elsewhere must not reach the terminal.
            let printable = format!("{name:<12} {}", shown.trim_end())
                .replace(|c: char| c.is_control() && c != '\n', " ");
            printable.replace('\n', &format!("\n{:13}", ""))
        };
        let heading = [
            ("version", self.version.to_string()),
            ("mode", mode.to_string()),
        ];
        let sketch = self
            .recipe
            .own_style
            .iter()
            .map(|own_style| ("sketch", own_style.sketch.clone()));
        heading
            .into_iter()
            .chain(sketch)
            .chain(
                self.sketch_settings
                    .iter()
                    .map(|(name, value)| (name.as_str(), value.clone())),
            )
            .chain(set)
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
