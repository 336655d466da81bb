//! The page's parameters that cannot be honoured together.

use super::*;
use crate::settings::Conflicts;

impl PageSettings {
    pub fn conflicts(values: &Values, backtracks: bool, fills_shapes: bool, found: &mut Conflicts) {
        let (is_in_centre, is_cut) = (
            values.or_default(&CAPTION_PLACE) == CaptionPlace::Center,
            values.is_on(&CUT),
        );
        found.forbid(
            is_in_centre && !fills_shapes,
            &[&CAPTION_PLACE],
            format_args!("only a text or a walk can leave its centre clear; use {CAPTION_PLACE} above or below"),
        );
        found.forbid(
            !is_in_centre,
            &[&CAPTION_BACKGROUND],
            format_args!("{CAPTION_BACKGROUND} is for a label in the centre; add {CAPTION_PLACE} center, or leave it out"),
        );
        found.forbid(
            values.is_on(&PLOTTER),
            &[&CAPTION_BACKGROUND],
            format_args!("a pen cannot fill a {CAPTION_BACKGROUND}; leave it out"),
        );
        found.forbid(
            is_cut && !fills_shapes,
            &[&CUT],
            format_args!("{CUT} is for a text or a walk; leave it out, or use {PLOTTER}"),
        );
        for other in [&PLOTTER as &Param, &CROP_MARKS, &BLEED, &SHEET, &ANIMATE] {
            found.forbid(
                is_cut,
                &[other, &CUT],
                format_args!(
                    "{CUT} draws only the pieces to cut, so it cannot honour {other}; leave one out"
                ),
            );
        }
        found.forbid(
            values.or_default(&ANIMATE) == Animation::Search && !backtracks,
            &[&ANIMATE],
            format_args!(
                "{ANIMATE} search shows backtracking in a built-in style; use it with `text` or `walk` and {} backtrack",
                setting_name::METHOD
            ),
        );
        found.forbid(
            values.is_on(&LANDSCAPE) && values.get(&SIZE).is_some_and(|size| size.is_square()),
            &[&LANDSCAPE, &SIZE],
            format_args!(
                "{LANDSCAPE} cannot turn a square page; leave it out, or give another {SIZE}"
            ),
        );
        found.forbid(
            !values.is_on(&PLOTTER),
            &[&PEN_WIDTH],
            format_args!("{PEN_WIDTH} is for a plot; add {PLOTTER}, or leave it out"),
        );
        let is_all_held = values
            .get(&DURATION)
            .is_some_and(|whole| whole <= values.get(&HOLD).unwrap_or(0.0));
        found.forbid(
            is_all_held,
            &[&DURATION],
            format_args!("{DURATION} is the whole film with any {HOLD}, and leaves no time to move; make it longer"),
        );
        // A clear centre and its size show even with no caption.
        let styling: [(&Param, bool); 4] = [
            (&CAPTION_FONT, false),
            (&CAPTION_COLOR, false),
            (&CAPTION_PLACE, is_in_centre),
            (&CAPTION_SIZE, is_in_centre),
        ];
        for (param, shows) in styling {
            found.forbid(
                !values.has(&CAPTION) && !shows,
                &[param],
                format_args!("{param} has no caption to set; add {CAPTION}, or leave it out"),
            );
        }
        found.forbid(
            true,
            &[&SEEDS, &SEED],
            format_args!("{SEED} and {SEEDS} both choose the seed; leave one out"),
        );
        let seeds = values.get(&SEEDS).map_or(0, |seeds| seeds.len() as u64);
        found.forbid(
            values.get(&BEST) > Some(seeds),
            &[&BEST],
            format_args!(
                "{BEST} chooses among more seeds than that; give some, such as {SEEDS} 1..500"
            ),
        );
        found.forbid(
            values.is_on(&SHEET) && !values.has(&SEEDS),
            &[&SHEET],
            format_args!("{SHEET} shows a range of seeds; add one, such as {SEEDS} 1..36"),
        );
    }
}
