//! The core's parameters, results and messages as the page shows them.

use kurbo::Shape;
use serde_json::{Value as Json, json};

use crate::artwork::Artwork;
use crate::base::{Choice, Error};
use crate::host::Request;
use crate::modes::text::Preset;
use crate::modes::{Mode, Solved};
use crate::palette::builtin;
use crate::picture;
use crate::scene::Color;
use crate::settings::{Control, Param};

/// The settings that the page calls by another name than their own.
const LABELS: [(&str, &str); 7] = [
    ("text", "Words"),
    ("file", "Text file"),
    ("seed", "Variation"),
    ("preset", "Design"),
    ("dpi", "Resolution"),
    ("cmyk", "CMYK profile"),
    ("verbatim", "Keep markup"),
];
/// Phrases of the core's messages that suit only the command line, and what the page says in their place.
const PHRASES: [(&str, &str); 8] = [
    ("? `wayword palettes` lists them all", "?"),
    ("A name from `wayword palettes`", "A palette's name"),
    ("; `wayword presets` lists what each sets", ""),
    (", or from standard input with -", ""),
    ("repeat the flag to add", "add further lines for"),
    ("pass its file with", "add its file as"),
    ("pass it with", "add it as"),
    (" flag", " setting"),
];

fn label(name: &str) -> String {
    let own = LABELS
        .iter()
        .find(|(own, _)| *own == name)
        .map(|(_, label)| (*label).to_owned());
    own.unwrap_or_else(|| name[..1].to_uppercase() + &name[1..].replace('-', " "))
}

/// The message split at each parameter that it names as a flag. Each part comes with the parameter that follows it.
fn split_at_flags(mut message: &str) -> Vec<(&str, Option<&'static Param>)> {
    let (mut parts, mut searched) = (Vec::new(), 0);
    while let Some(start) = message[searched..].find("--").map(|found| searched + found) {
        let name = message[start + 2..]
            .split(|c: char| !c.is_ascii_lowercase() && c != '-')
            .next()
            .unwrap_or_default();
        searched = start + 1;
        if let Some(param) = Mode::ALL
            .iter()
            .flat_map(|mode| mode.params())
            .find(|param| param.name == name)
        {
            parts.push((&message[..start], Some(param)));
            (message, searched) = (&message[start + 2 + name.len()..], 0);
        }
    }
    parts.push((message, None));
    parts
}

pub fn in_page_words(message: &str) -> String {
    let parts = split_at_flags(message).into_iter().map(|(words, param)| {
        words.to_owned() + &param.map_or(String::new(), |param| format!("“{}”", label(param.name)))
    });
    let words = PHRASES
        .iter()
        .fold(parts.collect::<String>(), |words, (phrase, instead)| {
            words.replace(phrase, instead)
        });
    let mut characters = words.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}

pub fn failure(error: &Error) -> Json {
    let message = error.to_string();
    let (before, setting) = split_at_flags(&message)[0];
    // The message stands beside its control, and so need not begin with the control's name.
    let own = setting
        .filter(|_| before.is_empty())
        .and_then(|param| message.strip_prefix(&format!("{param}: ")));
    json!({ "error": in_page_words(own.unwrap_or(&message)), "setting": setting.map(|param| param.name) })
}

pub fn catalog() -> Json {
    let shape = |name: &str| {
        let outline = picture::outline(name).unwrap_or_default();
        let bounds = outline.bounding_box();
        json!({ "name": name, "path": outline.to_svg(), "box": [bounds.x0, bounds.y0, bounds.width(), bounds.height()] })
    };
    let palettes = builtin::all().map(|palette| {
        let colors: Vec<String> = palette.colors.iter().map(Color::to_string).collect();
        json!({ "name": palette.name, "colors": colors, "background": palette.background.to_string() })
    });
    json!({
        "modes": Mode::names(),
        "presets": Preset::all().iter()
            .map(|preset| json!({ "name": preset.name, "about": preset.about, "needs": preset.needs }))
            .collect::<Json>(),
        "palettes": palettes.collect::<Json>(),
        "shapes": picture::names().map(shape).collect::<Json>(),
    })
}

/// The controls that apply to a request, under their headings, and the request's command.
pub fn of(request: &Request) -> Json {
    let control = |(param, control): (&Param, Control)| {
        let (kind, options, range) = match control {
            Control::Switch => ("switch", Vec::new(), None),
            Control::Choice(names) => ("choice", names, None),
            Control::Slider(range) => ("slider", Vec::new(), Some([*range.start(), *range.end()])),
            Control::Line(names) => ("line", names, None),
            Control::File(names) => ("file", names, None),
            Control::Swatches => ("file", builtin::names().collect(), None),
            Control::Paragraph => ("paragraph", Vec::new(), None),
        };
        json!({
            "name": param.name, "label": label(param.name), "help": in_page_words(param.help),
            "kind": kind, "options": options, "range": range, "default": param.kind.default(), "reset": param.kind.reset(),
        })
    };
    let section = |(heading, controls): (&str, Vec<_>)| {
        let controls: Json = controls.into_iter().map(control).collect();
        json!({ "heading": heading, "controls": controls })
    };
    json!({ "sections": request.sections().into_iter().map(section).collect::<Json>(), "command": request.command_line() })
}

/// What the page needs to know of an artwork. `values` are those that it really has, defaults included.
pub fn summary(artwork: &Artwork) -> Json {
    let recipe = &artwork.recipe;
    let values: serde_json::Map<String, Json> = recipe
        .mode
        .params()
        .filter_map(|param| Some((param.name.to_owned(), recipe.get(param.name)?.into())))
        .collect();
    let portrait = artwork
        .settings
        .mode
        .walk_settings()
        .and_then(|walk_settings| walk_settings.portrait.as_ref());
    let crop = portrait
        .map(|portrait| portrait.prepared.frame.crop)
        .map(|crop| [crop.x0, crop.y0, crop.width(), crop.height()]);
    let notes = artwork
        .warnings()
        .iter()
        .chain(&recipe.reader.notes)
        .cloned()
        .chain(artwork.solution().and_then(Solved::report));
    json!({ "size": artwork.size(), "values": values, "crop": crop, "notes": notes.map(|note| in_page_words(&note)).collect::<Json>() })
}
