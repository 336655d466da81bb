//! What a user asks for, as it is typed. The command line and the studio both make their artworks
//! from one of these, which is why the command that the studio shows makes the picture that it shows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Result, quoted, refuse};
use crate::input;
use crate::recipe::saved::Saved;
use crate::recipe::{Mode, PageSize, Param, Recipe};

#[derive(Clone)]
pub struct Request {
    pub mode: Mode,
    /// The artwork that is being made again, and where it was found.
    pub redoing: Option<(PathBuf, Arc<Saved>)>,
    /// By parameter's name.
    pub typed: BTreeMap<&'static str, String>,
}

impl Request {
    pub fn new(mode: Mode) -> Self {
        Self { mode, redoing: None, typed: BTreeMap::new() }
    }

    pub fn redo(path: &Path, saved: Saved) -> Self {
        Self { mode: saved.recipe.mode, redoing: Some((path.to_owned(), Arc::new(saved))), typed: BTreeMap::new() }
    }

    pub fn saved(&self) -> Option<&Saved> {
        self.redoing.as_ref().map(|(_, saved)| &**saved)
    }

    /// The parameters that are to be read from standard input. A TEXT of `-` is only a dash.
    pub fn piped(&self) -> impl Iterator<Item = &'static str> {
        self.typed.iter().filter(|&(&name, value)| value == "-" && name != "text").map(|(&name, _)| name)
    }

    /// Reads every value, and the files that they name.
    pub fn recipe(&self) -> Result<Recipe> {
        if self.typed.contains_key("text") && self.typed.contains_key("file") {
            refuse!("there is both a TEXT and a --file; give only one");
        }
        if self.piped().count() > 1 {
            refuse!("standard input (-) can be read only once; name a file for the other input");
        }
        for name in self.typed.keys() {
            Param::named(name, self.mode)?;
        }
        let mut recipe = self.saved().map_or_else(|| Recipe::new(self.mode), |saved| saved.recipe.clone());
        for param in Param::of(self.mode) {
            if let Some(value) = self.typed.get(param.name) {
                recipe.set(param, value)?;
            }
        }
        if self.typed.contains_key("encoding") && !recipe.reader.decoded_any {
            refuse!("--encoding is for text files, and none is read; leave it out, or name a file");
        }
        if let Some(text) = self.typed.get("text").filter(|text| *text == "-" || Path::new(text).is_file()) {
            let source =
                if text == "-" { "standard input".to_owned() } else { format!("the file {}", input::name_of(text)) };
            recipe
                .reader
                .notes
                .push(format!("spelling {} itself; to spell what is in {source}, use --file {text}", quoted(text)));
        }
        if self.redoing.is_some() {
            if self.typed.contains_key("size")
                && !self.typed.contains_key("landscape")
                && recipe.size.as_ref().is_some_and(PageSize::has_orientation)
            {
                recipe.landscape = None;
            }
            for name in recipe.give_way(|name| self.typed.contains_key(name)) {
                if !matches!(name, "seed" | "seeds" | "sheet") {
                    recipe
                        .reader
                        .notes
                        .push(format!("the saved --{name} does not go with these flags and was left out"));
                }
            }
        }
        recipe.check()?;
        Ok(recipe)
    }

    /// The arguments of the command that asks for this.
    #[cfg(any(feature = "window", test))]
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = match &self.redoing {
            Some((path, _)) => vec!["redo".to_owned(), path.to_string_lossy().into_owned()],
            None => vec![self.mode.to_string()],
        };
        let mut after_dashes = Vec::new();
        for (param, value) in
            Param::of(self.mode).filter_map(|param| Some((param, self.typed.get(param.name)?.clone())))
        {
            // A value that begins with a dash must not be taken for a flag.
            match (param.is_positional() && self.redoing.is_none(), value.starts_with('-')) {
                (true, false) => arguments.insert(1, value),
                (true, true) => after_dashes = vec!["--".to_owned(), value],
                _ if param.is_switch() && value == "true" => arguments.push(format!("--{}", param.name)),
                (false, false) if !param.is_switch() => arguments.extend([format!("--{}", param.name), value]),
                _ => arguments.push(format!("--{}={value}", param.name)),
            }
        }
        // The search shows only in motion. The last frame is the still.
        if self.typed.get("animate").is_some_and(|animate| animate == "search") {
            arguments.extend(["--frames".to_owned(), crate::saving::USUAL_FRAMES.to_string()]);
        }
        [arguments, after_dashes].concat()
    }

    /// The command, quoted for a POSIX shell.
    #[cfg(any(feature = "window", test))]
    pub fn command_line(&self) -> String {
        let quote = |word: &String| shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned();
        format!("wayword {}", self.arguments().iter().map(quote).collect::<Vec<_>>().join(" "))
    }
}
