//! Values that begin with a dash, such as the text "-5 degrees" or the grid "-3x4".

use std::ffi::OsString;

use clap::Command;

/// Rewrites arguments that begin with a dash and then a non-letter, so that clap takes them as values. Every flag
/// begins with a letter, so these cannot be flags. clap's own setting for this would also let a mistyped flag pass
/// for a text.
pub fn marked_as_values(command: &Command, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let takes_value = |flag: &OsString| {
        let mut args = command
            .get_arguments()
            .chain(command.get_subcommands().flat_map(Command::get_arguments));
        args.any(|arg| {
            let spellings = [
                arg.get_long().map(|long| format!("--{long}")),
                arg.get_short().map(|short| format!("-{short}")),
            ];
            spellings
                .iter()
                .flatten()
                .any(|spelling| flag == spelling.as_str())
                && arg.get_action().takes_values()
                && !arg.is_require_equals_set()
        })
    };
    let (mut words, mut marked, mut positional) =
        (words.fuse(), Vec::<OsString>::new(), Vec::new());
    for word in words.by_ref().take_while(|word| word != "--") {
        let text = word.to_string_lossy();
        let is_value = text.starts_with('-')
            && text
                .trim_start_matches('-')
                .starts_with(|c: char| !c.is_alphabetic());
        match marked.last_mut() {
            Some(flag) if is_value && takes_value(flag) => flag.extend(["=".into(), word]),
            _ if is_value => positional.push(word),
            _ => marked.push(word),
        }
    }
    positional.extend(words);
    marked.extend(
        (!positional.is_empty())
            .then(|| "--".into())
            .into_iter()
            .chain(positional),
    );
    marked
}
