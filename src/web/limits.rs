//! The jobs that are too large for a browser, which has one thread and little memory.

use crate::artwork::{Artwork, Recipe};
use crate::base::setting_name::{DETAIL, DPI, LAYOUT, METHOD, REPEAT, SIZE, STEPS};
use crate::base::{Result, refuse, with_commas};
use crate::export::Format;

/// The most characters or steps: on a grid or in rows, in the layouts that search longer, and in a random walk.
const MAX_LENGTHS: [u64; 3] = [3_000_000, 200_000, 1_000_000_000];
const MAX_MEGAPIXELS: u64 = 300;

pub fn check(recipe: &Recipe) -> Result<()> {
    let (resolved, settings) = recipe.resolve()?;
    let number = |name: &str| {
        resolved
            .get(name)
            .and_then(|value| value.parse::<u64>().ok())
    };
    let characters = settings
        .mode
        .text()
        .map(|text| (text.chars().count() as u64).saturating_mul(number(REPEAT.0).unwrap_or(1)));
    let limit = match (
        resolved.get(LAYOUT.0).as_deref(),
        resolved.get(METHOD.0).as_deref(),
    ) {
        (_, Some("random")) => MAX_LENGTHS[2],
        (Some("words" | "flow"), _) => MAX_LENGTHS[1],
        _ => MAX_LENGTHS[0],
    };
    let steps = number(STEPS.0).map(|steps| steps.saturating_mul(number("walkers").unwrap_or(1)));
    for (length, what) in [
        (characters, "the text".to_owned()),
        (steps, STEPS.to_string()),
        (number(DETAIL.0), DETAIL.to_string()),
    ] {
        if length.is_some_and(|length| length > limit) {
            refuse!(
                "{what} is over {}, which is too much for a browser in this layout; use less, or Wayword's command",
                with_commas(limit)
            );
        }
    }
    Ok(())
}

pub fn check_file(artwork: &Artwork, format: Format) -> Result<()> {
    let [width, height] = artwork.size().map(u64::from);
    if format == Format::Png && width * height > MAX_MEGAPIXELS * 1_000_000 {
        refuse!(
            "a PNG of over {MAX_MEGAPIXELS} megapixels is too much for a browser; use a smaller {SIZE} or {DPI}, or a PDF"
        );
    }
    Ok(())
}
