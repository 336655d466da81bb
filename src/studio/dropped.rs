//! Telling what a dropped file is, by its content.

use std::path::Path;

use crate::base::{Result, refuse};
use crate::host::file_role::role_of;
use crate::host::{Request, WORLD, find_saved};
use crate::modes::Mode;
use crate::picture;
use crate::settings::Param;

pub enum Dropped {
    Artwork(Request),
    /// A parameter and its value, and the mode to change to if the current one lacks it.
    Input(&'static Param, String, Mode),
}

pub fn identify(path: &Path) -> Result<Dropped> {
    if let Some(saved) = find_saved(path)? {
        return Ok(Dropped::Artwork(Request::redo(path, saved)));
    }
    let Some(name) = path.to_str() else {
        refuse!("the file's name is not valid Unicode; rename it")
    };
    let (param, mode) = role_of(WORLD.read(name, picture::MAX_BYTES)?, name)?;
    Ok(Dropped::Input(param, name.to_owned(), mode))
}
