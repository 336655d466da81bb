//! The parameters of the `text` mode that cannot be honoured together.

use super::options::{Breaks, ColorBy, Links, PensBy};
use super::params::*;
use super::repeat::{MIN_HEADLINE_COPIES, Repeat};
use super::spec::{LAYOUT, STYLE, layout, layout_conflicts, method};
use super::styles::TextStyle;
use crate::base::Choice;
use crate::modes::portrait::{DETAIL, PHOTO};
use crate::modes::walk_settings::{SHAPE, WalkSettings};
use crate::settings::{Conflicts, PEN_WIDTH, PLOTTER, Param, Values};
use crate::solve::Method;
use crate::text::Punctuation;

/// The names of the styles that pass `test`, joined with "or" for an error message.
fn styles_where(test: impl Fn(&dyn TextStyle) -> bool) -> String {
    let styles = <&dyn TextStyle>::ALL.iter().filter(|&&style| test(style));
    styles
        .map(|style| style.name())
        .collect::<Vec<_>>()
        .join(" or ")
}

pub fn conflicts(values: &Values, found: &mut Conflicts) {
    let method = method(values);
    found.forbid(
            method == Method::Random,
            &[&METHOD],
            format_args!(
                "{METHOD} random crosses itself and cannot spell a text; use backtrack, hilbert, maze or dimer"
            ),
        );
    layout_conflicts(layout(values), values, found);
    let style = values.or_default(&STYLE);
    let links = values.get(&LINKS);
    found.forbid(
        !style.has_links() && links == Some(Links::All),
        &[&LINKS],
        format_args!(
            "{STYLE} {} draws no links; for {LINKS} all, use {}",
            style.name(),
            styles_where(|style| style.has_links())
        ),
    );
    found.forbid(
        !style.has_links(),
        &[&LINE_WIDTH],
        format_args!(
            "{STYLE} {} draws no lines for {LINE_WIDTH} to change; leave it out",
            style.name()
        ),
    );
    found.forbid(
        values.is_on(&PLOTTER),
        &[&LINE_WIDTH],
        format_args!("a pen has one width; leave out {LINE_WIDTH}, and give {PEN_WIDTH}"),
    );
    found.forbid(
        links == Some(Links::None) && values.or_default(&BREAKS) == Breaks::Mark,
        &[&BREAKS],
        format_args!("{LINKS} none draws no links for {BREAKS} to mark; leave one out"),
    );
    found.forbid(
        !values.has(&HIGHLIGHT) && !values.is_on(&HEADLINE),
        &[&HIGHLIGHT_COLOR],
        format_args!("{HIGHLIGHT_COLOR} has no words to colour; name them with {HIGHLIGHT}"),
    );
    found.forbid(
        !style.has_links() && values.or_default(&BREAKS) == Breaks::Mark,
        &[&BREAKS, &STYLE],
        format_args!(
            "{STYLE} {} draws no links for {BREAKS} to mark; use {}",
            style.name(),
            styles_where(|style| style.has_links())
        ),
    );
    found.forbid(
        !style.is_multicolored() && values.get(&COLOR_BY).is_some_and(|by| by != ColorBy::Word),
        &[&COLOR_BY, &STYLE],
        format_args!(
            "{STYLE} {} has one colour; for {COLOR_BY}, use {}",
            style.name(),
            styles_where(|style| style.is_multicolored())
        ),
    );
    let is_by_role = values.or_default(&PENS_BY) == PensBy::Role;
    found.forbid(
        is_by_role && !values.is_on(&PLOTTER),
        &[&PENS_BY],
        format_args!("{PENS_BY} is for a plot; add {PLOTTER}, or leave it out"),
    );
    for other in [&HIGHLIGHT as &Param, &HEADLINE, &COLOR_BY] {
        found.forbid(
            is_by_role,
            &[&PENS_BY, other],
            format_args!(
                "{PENS_BY} role gives all letters one pen, so {other} would not show; \
                     leave one out"
            ),
        );
    }
    let punctuation = values.get(&PUNCTUATION);

    found.forbid(
        punctuation == Some(Punctuation::Drop) && values.get(&COLOR_BY) == Some(ColorBy::Sentence),
        &[&COLOR_BY, &PUNCTUATION],
        format_args!(
            "{COLOR_BY} sentence goes by the punctuation that {PUNCTUATION} drop takes out; \
                 change one of them"
        ),
    );
    found.forbid(
        values.is_on(&PLOTTER) && !values.has(&FONT),
        &[&WEIGHT],
        format_args!(
            "a pen draws letters as single strokes, which have no {WEIGHT}; leave it out, \
                 and choose a pen with {PEN_WIDTH}"
        ),
    );
    found.forbid(
        values.get(&COLOR_BY) == Some(ColorBy::Picture) && !WalkSettings::has_colors(values),
        &[&COLOR_BY],
        format_args!(
            "{COLOR_BY} picture has no picture to take colours from; add {PHOTO}, or give a \
                 picture file as {SHAPE}"
        ),
    );
    found.forbid(
        style.has_bands()
            && (values.has(&PHOTO) || values.get(&COLOR_BY) == Some(ColorBy::Picture)),
        &[&STYLE],
        format_args!(
            "the bands of {STYLE} {} would hide the picture; use {}",
            style.name(),
            styles_where(|style| !style.has_bands())
        ),
    );
    found.forbid(
        values.get(&REPEAT) != Some(Repeat::Auto),
        &[&REPEAT, &DETAIL],
        format_args!("{REPEAT} and {DETAIL} both set the number of copies; leave one out"),
    );
    found.forbid(
        values.has(&PHOTO),
        &[&HEADLINE],
        format_args!(
            "a {HEADLINE} would hide the {PHOTO}; leave it out, or pick out a name with {HIGHLIGHT}"
        ),
    );
    found.forbid(
        matches!(values.get(&REPEAT), None | Some(Repeat::Times(..MIN_HEADLINE_COPIES))),
        &[&HEADLINE],
        format_args!("{HEADLINE} enlarges one of {MIN_HEADLINE_COPIES} or more copies of the text; give {REPEAT} auto"),
    );
    found.forbid(
        true,
        &[&HEADLINE, &HIGHLIGHT],
        format_args!("{HEADLINE} and {HIGHLIGHT} both choose the large words; leave one out"),
    );
    found.forbid(
        values.has(&PHOTO),
        &[&LETTER_SIZE],
        format_args!(
            "a {PHOTO} decides the size of each letter; leave out {LETTER_SIZE}, and use \
                 less {DETAIL} for larger ones"
        ),
    );
    found.forbid(
        method == Method::Edges && !values.has(&PHOTO),
        &[&METHOD],
        format_args!("{METHOD} edges follows a picture; add {PHOTO}, or use {METHOD} backtrack"),
    );

    found.forbid(
        values.or_default(&BREAKS) == Breaks::Gap && !layout(values).has_word_spaces(),
        &[&BREAKS],
        format_args!(
            "{LAYOUT} {} has no spaces for {BREAKS} gap to widen; \
                 use {BREAKS} mark, or another layout",
            layout(values).name()
        ),
    );
    WalkSettings::conflicts(values, method, &[], found);
}
