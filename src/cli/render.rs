//! Making the artworks of a job and saving them.

use std::collections::HashSet;

use super::{Job, inputs};
use crate::artwork::{Artwork, Recipe, Settings};
use crate::base::{Progress, Result, parallel, refuse};
use crate::export::Format;
use crate::host::{Console, Target, saving};
use crate::modes::Solved;
use crate::modes::voyage::{COLUMNS, STYLE};
use crate::settings::{ANIMATE, CMYK, DURATION, Group, HOLD, PALETTE, Param, SEED, SEEDS, SHEET};

fn default_format(job: &Job, settings: &Settings) -> Format {
    if settings.page.press.is_some() {
        Format::Pdf
    } else if (settings.page.medium.is_pen() || settings.page.is_cut) && job.saving.frames.is_none()
    {
        Format::Svg
    } else {
        Format::Png
    }
}

impl Job {
    /// Checks before the work starts that every output can be written, and returns their formats.
    pub fn check_outputs(&self, settings: &Settings) -> Result<Vec<Format>> {
        let default = [Target::fresh(&format!(
            "art.{}",
            default_format(self, settings)
        ))];
        let targets = if self.outputs.is_empty() {
            &default[..]
        } else {
            &self.outputs
        };
        let formats: Vec<Format> = targets
            .iter()
            .map(|target| saving::format_of(&target.path))
            .collect::<Result<_>>()?;
        inputs::protect(self, settings, targets, &formats)?;
        targets
            .iter()
            .try_for_each(|target| saving::check(settings, target, &self.saving).map(drop))?;
        if self
            .request
            .get(&DURATION)
            .is_some_and(|duration| duration != "auto")
            && self.saving.frames.is_some()
        {
            refuse!("{DURATION} and --frames both set a film's length; leave one out");
        }
        Ok(formats)
    }
}

/// Checks every output before the work starts, and that each flag has an output to act on.
pub fn check(job: &Job, settings: &Settings) -> Result<Vec<Format>> {
    let formats = job.check_outputs(settings)?;
    let has_film = formats.iter().any(|format| format.is_film());
    let is_animated = job.saving.check_frames(&formats)?;
    if job.saving.fps.is_some() && !has_film {
        refuse!("--fps sets the speed of a film; add -o art.gif or -o art.mp4, or leave it out");
    }
    if job
        .request
        .get(&ANIMATE)
        .is_some_and(|animate| animate != "auto")
        && !is_animated
    {
        refuse!("--animate has no effect on a still; add --frames 120, -o art.gif or -o art.mp4");
    }
    let is_given = |param: &Param| job.request.get(param).is_some_and(|value| value != "auto");
    if let Some(param) = [&DURATION as &Param, &HOLD]
        .into_iter()
        .find(|param| is_given(param) && !has_film)
    {
        refuse!("{param} times a film; add -o art.gif or -o art.mp4, or leave it out");
    }

    if settings.page.press.is_some() && !formats.contains(&Format::Pdf) {
        refuse!("{CMYK} converts the colours of a PDF; add -o art.pdf, or leave it out");
    }
    if job.request.has(&COLUMNS) && !formats.contains(&Format::Txt) {
        refuse!("--columns sizes a text chart; add -o chart.txt, or leave it out");
    }
    let is_for_pictures = |param: &&&Param| {
        matches!(param.group, Group::Page | Group::Output)
            || **param == &STYLE
            || **param == &PALETTE
    };
    if let Some(param) = job
        .flags
        .iter()
        .find(is_for_pictures)
        .filter(|_| formats.iter().all(|&format| format == Format::Txt))
    {
        refuse!(
            "{param} has no effect on a .txt chart; add a picture with -o chart.png, or leave it out"
        );
    }
    Ok(formats)
}

/// The messages from making one artwork: warnings, and lines for standard output.
struct ArtworkMessages {
    warnings: Vec<String>,
    lines: Vec<String>,
}

pub fn render(job: &Job, recipe: &Recipe, formats: &[Format]) -> Result<()> {
    let progress = job.console.progress();
    let recipe = &recipe.with_best_seeds(job.request.reuse(), &progress)?;
    let mut warned = HashSet::new();
    let mut print_messages = |messages: ArtworkMessages| {
        messages
            .warnings
            .into_iter()
            .filter(|warning| warned.insert(warning.clone()))
            .for_each(|warning| Console::warn(&warning));
        messages
            .lines
            .iter()
            .try_for_each(|line| Console::print(line))
    };
    let Some(seeds) = recipe
        .values
        .get(&SEEDS)
        .filter(|_| !recipe.values.is_on(&SHEET))
    else {
        let artwork = Artwork::make(recipe, job.request.reuse(), &progress)?;
        if let (None, Some(seed)) = (recipe.values.get(&SEED), artwork.recipe.values.get(&SEED)) {
            Console::print(&format!("seed: {seed}"))?;
        }
        print_messages(opening_messages(job, &artwork, formats))?;
        return targets(job, &artwork, None)
            .iter()
            .try_for_each(|target| print_messages(save(job, &artwork, target, &progress)?));
    };

    let task = progress.task("seeds", seeds.len());
    let make = |&seed: &u64| -> Result<ArtworkMessages> {
        let artwork = Artwork::make(
            &recipe.clone().seed(seed),
            job.request.reuse(),
            &progress.silenced(),
        )?;
        let mut messages = opening_messages(job, &artwork, formats);
        for target in targets(job, &artwork, Some(seed)) {
            messages
                .lines
                .extend(save(job, &artwork, &target, &progress.silenced())?.lines);
        }
        task.advance().map(|()| messages)
    };
    // Seeds are made in batches, so that few artworks are in memory at once and the lines come out in order.
    for batch in seeds.chunks(2 * rayon::current_num_threads()) {
        for messages in parallel::map(batch.len(), |index| make(&batch[index])) {
            print_messages(messages?)?;
        }
    }
    Ok(())
}

fn opening_messages(job: &Job, artwork: &Artwork, formats: &[Format]) -> ArtworkMessages {
    let mut warnings = artwork.warnings().to_vec();
    warnings.extend(
        formats
            .iter()
            .filter_map(|&format| artwork.legibility_warning(format)),
    );
    let report = artwork
        .solution()
        .and_then(Solved::report)
        .filter(|_| !job.play);
    ArtworkMessages {
        warnings,
        lines: report.into_iter().collect(),
    }
}

fn targets(job: &Job, artwork: &Artwork, seed_suffix: Option<u64>) -> Vec<Target> {
    if job.outputs.is_empty() {
        return vec![Target::fresh(
            &artwork.file_name(default_format(job, &artwork.settings)),
        )];
    }
    job.outputs
        .iter()
        .map(|target| seed_suffix.map_or_else(|| target.clone(), |seed| target.suffixed(seed)))
        .collect()
}

fn save(
    job: &Job,
    artwork: &Artwork,
    target: &Target,
    progress: &Progress,
) -> Result<ArtworkMessages> {
    let paths = saving::save(artwork, target, &job.saving, progress)?;
    if let Some(report) = artwork.plot_report().filter(|_| {
        target
            .path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("svg"))
    }) {
        job.console.note(&report);
    }
    let next_frame = job
        .saving
        .frames
        .filter(|_| paths[0] != target.path)
        .map(|count| saving::frame_target(target, count, count).path);
    let stale = next_frame.filter(|path| path.exists()).map(|path| {
        format!(
            "'{}' and any frames after it are left from an earlier run; delete them before you import this one",
            path.display()
        )
    });
    Ok(ArtworkMessages {
        warnings: stale.into_iter().collect(),
        lines: paths
            .iter()
            .map(|path| path.display().to_string())
            .collect(),
    })
}
