//! Keeping a job from writing over the files that it reads.

use std::fs::canonicalize;
use std::path::PathBuf;

use super::Job;
use crate::artwork::Settings;
use crate::base::{Result, refuse};
use crate::export::Format;
use crate::host::{Target, saving};

/// Refuses a job that would overwrite one of its inputs, under any name that `targets` get from seed and frame numbers.
pub fn protect(
    job: &Job,
    settings: &Settings,
    targets: &[Target],
    formats: &[Format],
) -> Result<()> {
    let inputs: Vec<PathBuf> = job
        .request
        .given()
        .filter(|(param, _)| param.opens_files())
        .filter_map(|(_, path)| canonicalize(path).ok())
        .collect();
    // An artwork that is redone may be replaced, as long as the new file has the recipe too.
    let recipe_source = job
        .request
        .redoing
        .as_ref()
        .filter(|_| job.saving.without_recipe)
        .and_then(|(path, _)| canonicalize(path).ok());
    if inputs.is_empty() && recipe_source.is_none() {
        return Ok(());
    }
    let check = |file: &Target| {
        let Some(real) = canonicalize(&file.path).ok().filter(|_| file.replaces()) else {
            return Ok(());
        };
        let shown = file.path.display();
        if inputs.contains(&real) {
            refuse!("'{shown}' is also an input, and would be lost; choose another name with -o");
        }
        if recipe_source == Some(real) {
            refuse!(
                "--no-recipe would take the recipe out of '{shown}' itself, and it would be lost; choose another name with -o"
            );
        }
        Ok(())
    };
    for (target, &format) in targets.iter().zip(formats) {
        saving::files_of(settings, target, format, &job.saving)
            .try_for_each(|file| check(&file))?;
    }
    Ok(())
}
