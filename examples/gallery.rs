//! Makes the gallery's pictures again, by running the commands in `docs/gallery.md`.
//!
//!     cargo run --release --example gallery

use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    // Given arguments, this program is `wayword` itself.
    if std::env::args_os().len() > 1 {
        return Ok(wayword::run());
    }
    for command in include_str!("../docs/gallery.md")
        .lines()
        .filter_map(|line| line.strip_prefix("wayword "))
    {
        let arguments = shlex::split(command).ok_or(std::io::ErrorKind::InvalidData)?;
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/gallery");
        // Photos are other people's, and are not kept with the project.
        let photo = arguments
            .iter()
            .skip_while(|word| *word != "--photo")
            .nth(1);
        if let Some(photo) =
            photo.filter(|photo| !std::path::Path::new(folder).join(photo).exists())
        {
            println!("left as it is, for lack of {photo}: wayword {command}");
            continue;
        }
        if !Command::new(std::env::current_exe()?)
            .args(arguments)
            .current_dir(folder)
            .status()?
            .success()
        {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
