//! What a sketch shows: its artwork and its own settings, the command that gives them, and those that it showed before.

use std::collections::BTreeSet;

use super::setting::SketchSetting;
use crate::artwork::{Artwork, Recipe, Reuse};
use crate::base::setting_name::SettingName;
use crate::base::{Progress, Result, refuse};
use crate::cli::Job;
use crate::export::Format;
use crate::host::{Console, Request, Target};
use crate::saved;
use crate::settings::{BACKGROUND, PALETTE, SIZE};

/// The limit on the longer side of what a sketch draws, in pixels. Graphics cards make no larger texture for certain.
pub const MAX_SIDE: u32 = 8192;
/// The key of the frame rate among a sketch's saved settings, since the steps decide the picture of a sketch with state.
pub const FPS_KEY: &str = "fps";

/// A picture that has been shown, without its solution.
#[derive(Clone)]
struct Visit {
    request: Request,
    settings: Vec<SketchSetting>,
    /// The resolved recipe, which holds the input files as they were then.
    recipe: Recipe,
}

pub struct Session {
    pub job: Job,
    pub artwork: Artwork,
    pub settings: Vec<SketchSetting>,
    /// The names of the settings that have changed since this was last emptied.
    pub changed: BTreeSet<&'static str>,
    /// Whether the program has `--redo`, so that its files can name it as the program that opens them.
    has_redo: bool,
    history: Vec<Visit>,
    position: usize,
    /// Whether the present picture is in the history, and its command has been printed.
    is_announced: bool,
}

/// The name of the running program.
pub fn program() -> String {
    let path = std::env::current_exe().unwrap_or_default();
    path.file_stem()
        .map_or("sketch".into(), |name| name.to_string_lossy().into_owned())
}

fn solve(recipe: &Recipe, reuse: Option<Reuse>) -> Result<Artwork> {
    let artwork = Artwork::make(recipe, reuse, &Progress::default())?;
    if artwork.settings.page.size.is_some() && artwork.size().iter().any(|&side| side > MAX_SIDE) {
        refuse!("what nannou draws is limited to {MAX_SIDE} pixels a side; use a smaller {SIZE}");
    }
    Ok(artwork)
}

impl Session {
    pub fn new(mut job: Job, settings: Vec<SketchSetting>, has_redo: bool) -> Result<Self> {
        job.request.pin_seed();
        let recipe = job.request.recipe()?;
        let (_, resolved) = recipe.resolve()?;
        if job.request.has(&BACKGROUND) && resolved.page.transparent {
            refuse!("what nannou draws has no transparency; give {BACKGROUND} a colour");
        }
        if let Some(format) = job
            .check_outputs(&resolved)?
            .into_iter()
            .find(|&format| format != Format::Png && !format.is_film())
        {
            refuse!(
                "what nannou draws is pixels, and cannot be saved as .{format}; end --output in .png, .gif or .mp4"
            );
        }
        recipe
            .notes(&resolved)
            .iter()
            .for_each(|note| job.console.note(note));
        let artwork = solve(&recipe, job.request.reuse())?;
        let mut session = Self {
            job,
            artwork,
            settings,
            changed: BTreeSet::new(),
            has_redo,
            history: Vec::new(),
            position: 0,
            is_announced: false,
        };
        session.announce();
        Ok(session)
    }

    /// Changes a parameter or one of the sketch's own settings. After an error, everything is as it was.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let (mut request, mut settings) = (self.job.request.clone(), self.settings.clone());
        let artwork = match settings.iter_mut().find(|setting| setting.name == name) {
            Some(setting) => setting.set(value).map(|()| None)?,
            None => {
                let param = request.mode.param(name)?;
                if request.get(param) == Some(value) && !param.opens_files() {
                    return Ok(());
                }
                request.change(param, Some(value.to_owned()));
                request.pin_seed();
                Some(solve(
                    &request.recipe()?,
                    request.reuse().or(Some(Reuse::Made(&self.artwork))),
                )?)
            }
        };
        self.is_announced &= artwork.is_none() && settings == self.settings;
        self.show(request, settings, artwork);
        Ok(())
    }

    fn show(&mut self, request: Request, settings: Vec<SketchSetting>, artwork: Option<Artwork>) {
        let own = settings
            .iter()
            .zip(&self.settings)
            .filter(|(new, old)| new != old);
        self.changed.extend(own.map(|(setting, _)| setting.name));
        if let Some(artwork) = artwork {
            let [new, old] = [&artwork, &self.artwork].map(|artwork| &artwork.recipe.values);
            self.changed.extend(
                request
                    .mode
                    .params()
                    .filter(|param| new.saved(param) != old.saved(param))
                    .map(|param| param.name),
            );
            self.artwork = artwork;
        }
        (self.job.request, self.settings) = (request, settings);
    }

    /// Goes back or forward through the history. Returns whether there was anything there.
    pub fn revisit(&mut self, step: isize) -> Result<bool> {
        self.announce();
        let Some(position) = self
            .position
            .checked_add_signed(step)
            .filter(|&position| position < self.history.len())
        else {
            return Ok(false);
        };
        let Visit {
            request,
            settings,
            recipe,
        } = self.history[position].clone();
        let artwork = solve(&recipe, request.reuse())?;
        self.show(request, settings, Some(artwork));
        self.position = position;
        self.job.console.note(&self.command_line());
        Ok(true)
    }

    /// Prints the command of a new picture, and adds the picture to the end of the history, so that none is lost.
    pub fn announce(&mut self) {
        if !std::mem::replace(&mut self.is_announced, true) {
            self.artwork
                .warnings()
                .iter()
                .for_each(|warning| Console::warn(warning));
            self.job.console.note(&self.command_line());
            self.position = self.history.len();
            self.history.push(Visit {
                request: self.job.request.clone(),
                settings: self.settings.clone(),
                recipe: self.artwork.recipe.clone(),
            });
        }
    }

    /// The sketch's own settings and any frame rate, by name.
    fn own_values(&self) -> impl Iterator<Item = (&'static str, String)> {
        let fps = self.job.saving.fps.map(|fps| (FPS_KEY, fps.to_string()));
        self.settings
            .iter()
            .map(|setting| (setting.name, setting.shown()))
            .chain(fps)
    }

    fn command_line(&self) -> String {
        let mut request = self.job.request.clone();
        // The palette is named even if it is the default, since the sketch's default may be edited later.
        if let Some(name) = self
            .artwork
            .settings
            .page
            .palette
            .name
            .clone()
            .filter(|_| request.redoing.is_none())
        {
            request.typed.entry(PALETTE.name).or_insert(name);
        }
        request.sketch_command_line(
            &program(),
            self.own_values()
                .map(|(name, value)| format!("{}={value}", SettingName(name))),
        )
    }

    pub fn title(&self) -> String {
        let palette = self.artwork.recipe.get(PALETTE.name).unwrap_or_default();
        format!(
            "Wayword sketch - seed {} - palette {palette}",
            self.artwork.seed_label()
        )
    }

    /// A new file in `output/` for the present picture.
    pub fn fresh_target(&self) -> Target {
        Target::fresh(&format!("{}-{}.png", program(), self.artwork.seed_label()))
    }

    /// The PNG chunks that hold the present recipe.
    pub fn recipe_chunks(&self) -> Vec<(String, Vec<u8>)> {
        if self.job.saving.without_recipe {
            return Vec::new();
        }
        let mut document = self.artwork.document();
        document.sketch = self.has_redo.then(program).or(document.sketch);
        document.sketch_settings = self
            .own_values()
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        saved::png_chunks(&document)
    }
}
