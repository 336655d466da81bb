//! The command that makes what the studio shows.

use crate::artwork::DEFAULT_FRAMES;
use crate::host::Request;
use crate::settings::{ANIMATE, Control, DURATION, Group, HOLD};

impl Request {
    /// The command-line arguments that make this request.
    fn arguments(&self) -> Vec<String> {
        let mut arguments = match &self.redoing {
            Some((path, _)) => vec![
                if self.own_style.is_some() {
                    "--redo"
                } else {
                    "redo"
                }
                .to_owned(),
                path.to_string_lossy().into_owned(),
            ],
            None if self.own_style.is_some() => Vec::new(),
            None => vec![self.mode.to_string()],
        };
        let mut after_dashes = Vec::new();
        for (param, value) in self.given() {
            let (value, is_switch) = (value.to_owned(), param.kind.control() == Control::Switch);
            // A value that begins with a dash must not be taken for a flag.
            match (
                param.group == Group::Operand
                    && (self.redoing.is_none() || self.own_style.is_some()),
                value.starts_with('-'),
            ) {
                (true, false) => arguments.insert(usize::from(self.own_style.is_none()), value),
                (true, true) => after_dashes = vec!["--".to_owned(), value],
                _ if is_switch && value == "true" => arguments.push(param.to_string()),
                (false, false) if !is_switch => arguments.extend([param.to_string(), value]),
                _ => arguments.push(format!("{param}={value}")),
            }
        }
        // `--duration` and `--hold` need a film as output, and a search or a loop needs frames.
        if self.has(&DURATION) || self.has(&HOLD) {
            arguments.extend(["-o".to_owned(), format!("output/{}.gif", self.mode)]);
        } else if matches!(self.get(&ANIMATE), Some("search" | "loop")) {
            arguments.extend(["--frames".to_owned(), DEFAULT_FRAMES.to_string()]);
        }
        [arguments, after_dashes].concat()
    }

    /// The command, quoted for a POSIX shell.
    pub fn command_line(&self) -> String {
        let quote = |word: &String| {
            shlex::try_quote(&word.replace('\0', ""))
                .unwrap_or_default()
                .into_owned()
        };
        format!(
            "{} {}",
            self.own_style
                .as_ref()
                .map_or("wayword".to_owned(), |own_style| quote(&own_style.sketch)),
            self.arguments()
                .iter()
                .map(quote)
                .collect::<Vec<_>>()
                .join(" ")
        )
    }
}
