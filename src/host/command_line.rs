//! The command that makes what a request asks for.

use super::Request;
use crate::artwork::DEFAULT_FRAMES;
use crate::base::setting_name::{FRAMES, REDO};
use crate::settings::{ANIMATE, Control, DURATION, Group, HOLD};

/// The words joined and quoted for a POSIX shell.
fn quoted_for_shell(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| {
        shlex::try_quote(&word.replace('\0', ""))
            .unwrap_or_default()
            .into_owned()
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

impl Request {
    /// The typed values as arguments, with `more` after the flags. The operand is a flag too unless it `is_positional`.
    fn arguments(
        &self,
        is_positional: bool,
        more: impl IntoIterator<Item = String>,
    ) -> Vec<String> {
        let (mut arguments, mut after_dashes) = (Vec::new(), Vec::new());
        for (param, value) in self.given() {
            let (value, is_switch) = (value.to_owned(), param.kind.control() == Control::Switch);
            // A value that begins with a dash must not be taken for a flag.
            match (
                param.group == Group::Operand && is_positional,
                value.starts_with('-'),
            ) {
                (true, false) => arguments.insert(0, value),
                (true, true) => after_dashes = vec!["--".to_owned(), value],
                _ if is_switch && value == "true" => arguments.push(param.to_string()),
                (false, false) if !is_switch => arguments.extend([param.to_string(), value]),
                _ => arguments.push(format!("{param}={value}")),
            }
        }
        arguments
            .into_iter()
            .chain(more)
            .chain(after_dashes)
            .collect()
    }

    /// The word that reopens a saved artwork, and the artwork's path, if one is being made again.
    fn redo_arguments(&self, redo: impl ToString) -> Vec<String> {
        self.redoing
            .iter()
            .flat_map(|(path, _)| [redo.to_string(), path.to_string_lossy().into_owned()])
            .collect()
    }

    /// The command of `wayword`, or of the sketch whose style draws the artwork.
    pub fn command_line(&self) -> String {
        let start = match (&self.own_style, &self.redoing) {
            (Some(own_style), _) => {
                [vec![own_style.sketch.clone()], self.redo_arguments(REDO)].concat()
            }
            (None, Some(_)) => [vec!["wayword".to_owned()], self.redo_arguments("redo")].concat(),
            (None, None) => vec!["wayword".to_owned(), self.mode.to_string()],
        };
        // A duration and a hold need a film as output, and a search or a loop needs frames.
        let output = if self.has(&DURATION) || self.has(&HOLD) {
            vec!["-o".to_owned(), format!("output/{}.gif", self.mode)]
        } else if matches!(self.get(&ANIMATE), Some("search" | "loop")) {
            vec![FRAMES.to_string(), DEFAULT_FRAMES.to_string()]
        } else {
            Vec::new()
        };
        quoted_for_shell(
            [
                start,
                self.arguments(self.redoing.is_none() || self.own_style.is_some(), output),
            ]
            .concat(),
        )
    }

    /// The command of a sketch that draws with nannou, with the flags of its own settings.
    #[cfg(feature = "window")]
    pub fn sketch_command_line(
        &self,
        program: &str,
        own_flags: impl Iterator<Item = String>,
    ) -> String {
        quoted_for_shell(
            [
                vec![program.to_owned()],
                self.redo_arguments(REDO),
                self.arguments(false, own_flags),
            ]
            .concat(),
        )
    }
}
