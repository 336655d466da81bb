//! Palette files that are text: GIMP, JASC, JSON, Paint.NET, and plain lists such as Lospec's.

use serde_json::Value as Json;

use super::list::{self, is_hex, visible_color};
use crate::base::{Error, Result, quoted, refuse};
use crate::scene::Color;

pub fn colors(text: &str) -> Result<Vec<Color>> {
    let lines = text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty());
    let lines: Vec<(&str, usize)> = lines.collect();
    let header = lines
        .iter()
        .position(|(line, _)| ["gimp palette", "jasc-pal"].contains(&normalized(line).as_str()));
    let colors = match header {
        Some(at) if normalized(lines[at].0) == "jasc-pal" => jasc(&lines[at + 1..])?,
        Some(at) => {
            let has_alpha = lines
                .iter()
                .any(|(line, _)| normalized(line) == "channels: rgba");
            each_line(&lines[at + 1..], |line| gimp_line(line, has_alpha))?
        }
        None if text.trim_start().starts_with(['[', '{']) => json(text)?,
        None if is_paint_net(&lines) => each_line(&lines, paint_net_line)?,
        None => plain(&lines)?,
    };
    let colors = without_blanks(colors);
    if colors.is_empty() {
        refuse!("there are no colours in it; write one a line, such as #ff6b57");
    }
    Ok(colors)
}

/// Removes transparent entries, and the trailing run of white or black that pads a palette to a fixed length.
fn without_blanks(mut colors: Vec<Color>) -> Vec<Color> {
    const MIN_PADDING: usize = 4;
    colors.retain(|color| color.alpha > 0);
    let last = colors
        .chunk_by(|a, b| a == b)
        .next_back()
        .unwrap_or_default();
    if (MIN_PADDING..colors.len()).contains(&last.len())
        && [Color::WHITE, Color::BLACK].contains(&last[0])
    {
        colors.truncate(colors.len() - last.len());
    }
    colors
}

/// Like [`channels`], but reads a fourth number as the alpha.
fn channels_and_alpha(line: &str) -> Result<Vec<Color>> {
    let alpha = line
        .split_whitespace()
        .nth(3)
        .and_then(|word| word.parse().ok())
        .unwrap_or(u8::MAX);
    Ok(channels(line)?
        .into_iter()
        .map(|color| Color { alpha, ..color })
        .collect())
}

fn normalized(line: &str) -> String {
    line.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

fn each_line(
    lines: &[(&str, usize)],
    read: impl Fn(&str) -> Result<Vec<Color>>,
) -> Result<Vec<Color>> {
    let mut colors = Vec::new();
    for (line, number) in lines {
        colors.extend(read(line).map_err(|error| error.within(format!("line {number}")))?);
    }
    Ok(colors)
}

/// Parses a line that starts with three numbers from 0 to 255. Whatever follows them is the colour's name.
fn channels(line: &str) -> Result<Vec<Color>> {
    let mut numbers = line
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty())
        .map(str::parse::<u8>);
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(Ok(r)), Some(Ok(g)), Some(Ok(b))] => Ok(vec![Color::opaque([r, g, b])]),
        _ => refuse!(
            "{} is not a colour; write red, green and blue, each from 0 to 255",
            quoted(line)
        ),
    }
}

fn gimp_line(line: &str, has_alpha: bool) -> Result<Vec<Color>> {
    let lower = line.to_lowercase();
    let is_heading = ["#", "name:", "columns:", "channels:"]
        .iter()
        .any(|start| lower.starts_with(start));
    if is_heading {
        Ok(Vec::new())
    } else if has_alpha {
        channels_and_alpha(line)
    } else {
        channels(line)
    }
}

fn jasc(lines: &[(&str, usize)]) -> Result<Vec<Color>> {
    let [_version, (count, number), entries @ ..] = lines else {
        refuse!("it ends before its colours begin; export the palette again");
    };
    let colors = each_line(entries, |line| {
        if line.starts_with(['#', ';']) {
            Ok(Vec::new())
        } else {
            channels_and_alpha(line)
        }
    })?;
    if count.parse() != Ok(colors.len()) {
        refuse!(
            "line {number} promises {} colours but {} follow; correct the count, or export the palette again",
            quoted(count),
            colors.len()
        );
    }
    Ok(colors)
}

fn json(text: &str) -> Result<Vec<Color>> {
    let document: Json = serde_json::from_str(text).map_err(|error| {
        Error::input(format!(
            "it is not valid JSON ({error}); write a list such as [\"#ff6b57\", \"gold\"]"
        ))
    })?;
    let listed = ["colors", "colours", "palette"]
        .iter()
        .find_map(|key| document.get(key))
        .unwrap_or(&document);
    let Some(entries) = listed.as_array() else {
        refuse!("it holds no list of colours; write one such as [\"#ff6b57\", \"gold\"]");
    };
    let read = |(index, entry): (usize, &Json)| {
        let whole_channels = entry.as_array().filter(|rgb| rgb.len() == 3);
        let color = match (entry.get("hex").unwrap_or(entry).as_str(), whole_channels) {
            (Some(word), _) => visible_color(word),
            (_, Some(rgb)) => {
                channels(&format!("{} {} {}", rgb[0], rgb[1], rgb[2])).map(|colors| colors[0])
            }
            _ => Err(Error::input(format!(
                "{} is not a colour; write it like \"#ff6b57\"",
                quoted(&entry.to_string())
            ))),
        };
        color.map_err(|error| match text.find(&entry.to_string()) {
            Some(at) => error.within(format!(
                "line {}, entry {}",
                1 + text[..at].matches('\n').count(),
                index + 1
            )),
            None => error.within(format!("entry {}", index + 1)),
        })
    };
    entries.iter().enumerate().map(read).collect()
}

fn without_comment(line: &str) -> &str {
    let line = line.split("//").next().unwrap_or_default();
    // A semicolon starts a comment, unless the line is a list that is split by semicolons.
    let is_list = !line.starts_with(';')
        && !line.contains(" ;")
        && line
            .split(';')
            .all(|part| part.trim().is_empty() || is_color_code(part.trim(), true));
    let line = if is_list {
        line
    } else {
        line.split(';').next().unwrap_or_default()
    };
    line.split("# ").next().unwrap_or_default().trim()
}

/// Whether the file is in Paint.NET's format, whose eight hex digits have the alpha first. The file must name Paint.NET, or its
/// first two digits must look more like an alpha than its last two.
fn is_paint_net(lines: &[(&str, usize)]) -> bool {
    let entries: Vec<u32> = lines
        .iter()
        .filter_map(|(line, _)| without_comment(line).split_whitespace().next())
        .filter(|word| word.len() == 8 && is_hex(word))
        .filter_map(|word| u32::from_str_radix(word, 16).ok())
        .collect();
    let [starts, ends] = [0, 3].map(|byte| {
        entries
            .iter()
            .map(|entry| entry.to_be_bytes()[byte])
            .collect::<Vec<u8>>()
    });
    let opaque = |alphas: &[u8]| alphas.iter().filter(|&&alpha| alpha == u8::MAX).count();
    let are_alike = |alphas: &[u8]| alphas.iter().all(|&alpha| alpha == alphas[0]);
    let names_paint_net = lines
        .iter()
        .any(|(line, _)| line.to_lowercase().contains("paint.net"));
    !entries.is_empty()
        && (names_paint_net
            || opaque(&starts) == entries.len()
            || (!are_alike(&ends) && (are_alike(&starts) || opaque(&starts) > opaque(&ends))))
}

fn paint_net_line(line: &str) -> Result<Vec<Color>> {
    match without_comment(line).split_whitespace().next() {
        None => Ok(Vec::new()),
        Some(word) if word.len() == 8 && is_hex(word) => Ok(vec![list::one_color(&format!(
            "#{}{}",
            &word[2..],
            &word[..2]
        ))?]),
        Some(_) => plain_line(line),
    }
}

/// Whether a word has the form of a colour code, and so cannot be a label. A word such as "facade" counts as hex only where a colour
/// is `expected`.
fn is_color_code(word: &str, expected: bool) -> bool {
    let hex = is_hex(word)
        && word.len() == 6
        && (expected || word.bytes().any(|byte| byte.is_ascii_digit()));
    let function = word.find('(').is_some_and(|bracket| bracket >= 3);
    let marked = word
        .strip_prefix('#')
        .is_some_and(|digits| !digits.contains(' ') && (expected || digits.len() >= 3));
    hex || function || marked || word.starts_with("0x")
}

/// English words that are also colours when a `#` stands before them.
const HEX_WORDS: &str = "ace add bad bed bee cab cad dab dad fab fad fed fee babe bead beef cafe dead deaf deed face \
    fade feed accede beaded bedded dabbed decade deeded deface efface facade";

/// Parses a file that has no header. Ambiguous lines are read according to the form of the other lines.
fn plain(lines: &[(&str, usize)]) -> Result<Vec<Color>> {
    // In a file whose colours have no `#`, "#facade" is a comment.
    let is_hex_word_comment = |line: &str| {
        let word = line
            .strip_prefix('#')
            .and_then(|rest| rest.split_whitespace().next());
        word.is_some_and(|word| {
            HEX_WORDS
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(word))
        })
    };
    let is_entry = |line: &str| {
        !is_hex_word_comment(line) && !plain_line(line).is_ok_and(|colors| colors.is_empty())
    };
    let entries: Vec<(&str, usize)> = lines
        .iter()
        .copied()
        .filter(|(line, _)| is_entry(line))
        .collect();
    let are_bare = !entries.is_empty()
        && entries
            .iter()
            .all(|(line, _)| !without_comment(line).contains('#'));
    // A word after a colour is the colour's name, unless the line is the file's only entry or lists three or more colours.
    let as_list = |line: &str| {
        let listed = list::colors(without_comment(line))
            .ok()
            .filter(|_| is_comma_separated(without_comment(line)) && channels(line).is_err());
        listed.filter(|colors| {
            colors.windows(2).all(|pair| pair[0] != pair[1])
                && (colors.len() > 2 || entries.len() == 1)
        })
    };
    each_line(if are_bare { &entries } else { lines }, |line| {
        plain_line(line).map(|colors| {
            if colors.is_empty() {
                colors
            } else {
                as_list(line).unwrap_or(colors)
            }
        })
    })
}

/// Whether there is a comma between every two words, as there is in a list but not in a name.
fn is_comma_separated(line: &str) -> bool {
    let words: Vec<&str> = list::words(line).collect();
    let within: usize = words.iter().map(|word| word.matches(',').count()).sum();
    words.len() > 1 && line.matches(',').count() - within >= words.len() - 1
}

fn plain_line(line: &str) -> Result<Vec<Color>> {
    let line = without_comment(line);
    let words: Vec<&str> = list::words(line).collect();
    let Some(first) = words.first() else {
        return Ok(Vec::new());
    };
    if let Some(after_hash) = first.strip_prefix('#') {
        // A line such as "#fade to black" is a comment, but a mistyped "#ff6z57" must not be taken for one.
        let has_digits = after_hash.bytes().filter(u8::is_ascii_digit).count() > 1;
        let alone = words[1..].iter().all(|word| is_color_code(word, true));
        let has_color_length = matches!(after_hash.len(), 3 | 6) || is_hex(after_hash);
        let is_entry = has_digits
            || (alone && has_color_length)
            || (after_hash.len() == 6 && is_hex(after_hash));
        if !is_entry {
            return Ok(Vec::new());
        }
    }
    if words.len() >= 3
        && words[..3]
            .iter()
            .all(|word| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return channels(line);
    }
    if words.iter().all(|word| is_color_code(word, true))
        && (words.len() != 2 || is_color_code(words[1], false) || line.contains([',', '-']))
    {
        return words.into_iter().map(visible_color).collect();
    }
    // On a line that has a colour code, the other words are the colour's name.
    let mistyped = first.len() >= 5 && first.bytes().filter(u8::is_ascii_digit).count() > 1;
    let coded = |&(index, word): &(usize, &str)| {
        is_color_code(word, index == 0) || (index == 0 && mistyped)
    };
    let coded: Vec<&str> = words
        .iter()
        .copied()
        .enumerate()
        .filter(coded)
        .map(|(_, word)| word)
        .collect();
    if coded.is_empty() { words } else { coded }
        .into_iter()
        .map(visible_color)
        .collect()
}
