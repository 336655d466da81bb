//! Finding the words in a text file that also holds other things: subtitles, Markdown, an ebook or lyrics.

use std::path::Path;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

/// The names of the parts of a song, which may head a stanza without square brackets.
const SONG_PARTS: [&str; 9] = [
    "verse",
    "chorus",
    "pre-chorus",
    "post-chorus",
    "bridge",
    "intro",
    "outro",
    "refrain",
    "hook",
];
/// A line in square brackets that has more characters than this is an aside, and not a label.
const MAX_LABEL_CHARS: usize = 80;

/// The words of a file with lines that end in `\n`, and what was left out of it, or `None` if it is plain text. Only
/// Markdown is told by the file's name, since any text is valid Markdown.
pub fn words_of(text: &str, path: &str) -> Option<(String, &'static str)> {
    let extension = Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let is_markdown = ["md", "markdown", "mdown", "mkd"]
        .iter()
        .any(|known| extension == *known);
    let found = (subtitles(text).map(|words| (words, "the subtitles' numbers, times and tags")))
        .or_else(|| gutenberg(text).map(|words| (words, "Project Gutenberg's notices and marks")))
        .or_else(|| {
            let words = markdown(is_markdown.then_some(text)?);
            Some((
                lyrics(&words).unwrap_or(words),
                "Markdown's marks and addresses",
            ))
        })
        .or_else(|| {
            lyrics(text).map(|words| (words, "the labels of its stanzas, such as [Chorus]"))
        });
    found.filter(|(words, _)| {
        !words.trim().is_empty() && !words.split_whitespace().eq(text.split_whitespace())
    })
}

/// Whether a word is a time such as `00:01:02,500` or `01:02.50`.
fn is_time(word: &str) -> bool {
    word.contains(':')
        && word.starts_with(|c: char| c.is_ascii_digit())
        && word
            .chars()
            .all(|c| c.is_ascii_digit() || ":,.".contains(c))
}

/// The lines of the cues in a SubRip or WebVTT file.
fn subtitles(text: &str) -> Option<String> {
    let is_timing = |line: &str| {
        line.split_once("-->").is_some_and(|(start, end)| {
            is_time(start.trim()) && end.split_whitespace().next().is_some_and(is_time)
        })
    };
    if !text.trim_start().starts_with("WEBVTT") && !text.trim_start().lines().take(2).any(is_timing)
    {
        return None;
    }
    let (lines, mut words, mut is_in_cue) = (
        text.lines().map(str::trim).collect::<Vec<_>>(),
        String::new(),
        false,
    );
    for (index, line) in lines.iter().enumerate() {
        let is_cue_number =
            line.parse::<u64>().is_ok() && lines.get(index + 1).is_some_and(|next| is_timing(next));
        if is_timing(line) || line.is_empty() || is_cue_number {
            is_in_cue = is_timing(line);
        } else if is_in_cue {
            words.extend([&without_tags(line), "\n"]);
        }
    }
    Some(words)
}

/// A line of a cue without tags such as `<i>`, `<v Ann>` and `{\an8}`, and with its character references resolved.
fn without_tags(mut rest: &str) -> String {
    const REFERENCES: [(&str, &str); 9] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&nbsp;", " "),
        ("&lrm;", ""),
        ("&rlm;", ""),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ];
    let mut words = String::new();
    while let Some(start) = rest.find(['<', '{']) {
        let (before, from) = rest.split_at(start);
        let end = match from.as_bytes() {
            [b'<', next, ..] if next.is_ascii_alphabetic() || *next == b'/' => from.find('>'),
            [b'<', ..] => from.find('>').filter(|&end| is_time(&from[1..end])),
            [b'{', b'\\', ..] => from.find('}'),
            _ => None,
        };
        words.extend([before, end.map_or(&from[..1], |_| "")]);
        rest = &from[end.unwrap_or(0) + 1..];
    }
    REFERENCES
        .iter()
        .fold(words + rest, |words, (reference, character)| {
            words.replace(reference, character)
        })
}

/// The book between Project Gutenberg's two marker lines.
fn gutenberg(text: &str) -> Option<String> {
    let is_marker = |line: &str, word: &str| {
        let line = line
            .trim_start()
            .strip_prefix("***")
            .unwrap_or_default()
            .trim_start()
            .to_uppercase();
        line.starts_with(word) && line.contains("PROJECT GUTENBERG")
    };
    let mut lines = text.lines().skip_while(|line| !is_marker(line, "START OF"));
    // A long title takes the marker on to a second line.
    if !lines.next()?.trim_end().ends_with("***")
        && lines.clone().next()?.trim_end().ends_with("***")
    {
        lines.next();
    }
    let is_last_notice = |line: &str| {
        ["End of the Project Gutenberg", "End of Project Gutenberg"]
            .iter()
            .any(|notice| line.starts_with(notice))
    };
    let book: Vec<&str> = lines
        .take_while(|line| !is_marker(line, "END OF") && !is_last_notice(line))
        .map(str::trim)
        .collect();
    let book = book.join("\n");
    let paragraphs = book
        .split("\n\n")
        .map(str::trim)
        .filter(|paragraph| !paragraph.is_empty());
    let is_credit = |paragraph: &&str| {
        ["Produced by ", "E-text prepared by "]
            .iter()
            .any(|credit| paragraph.starts_with(credit))
    };
    let is_picture =
        |paragraph: &str| paragraph.starts_with("[Illustration") && paragraph.ends_with(']');
    let paragraphs: Vec<&str> = paragraphs
        .skip_while(is_credit)
        .filter(|paragraph| !is_picture(paragraph))
        .collect();
    // Underscores mark italics, and two hyphens stand for a dash.
    Some(paragraphs.join("\n\n").replace('_', "").replace("--", "—"))
}

fn markdown(text: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    // For each open tag, `hidden` holds whether its content is left out.
    let (mut words, mut hidden) = (String::new(), Vec::new());
    for event in Parser::new_ext(text, options) {
        match event {
            Event::Start(tag) => {
                // A nested list begins in the middle of its item.
                words += if matches!(tag, Tag::Item) && !words.is_empty() && !words.ends_with('\n')
                {
                    "\n"
                } else {
                    ""
                };
                let is_address = matches!(
                    tag,
                    Tag::Link {
                        link_type: LinkType::Autolink | LinkType::Email,
                        ..
                    }
                );
                hidden.push(is_address || matches!(tag, Tag::Image { .. } | Tag::MetadataBlock(_)));
            }
            Event::End(tag) => {
                hidden.pop();
                words += match tag {
                    TagEnd::Paragraph
                    | TagEnd::Heading(_)
                    | TagEnd::List(_)
                    | TagEnd::CodeBlock
                    | TagEnd::Table
                    | TagEnd::HtmlBlock => "\n\n",
                    TagEnd::TableHead | TagEnd::TableRow => "\n",
                    TagEnd::TableCell => " ",
                    _ => "",
                };
            }
            _ if hidden.contains(&true) => {}
            Event::Text(part) | Event::Code(part) => words += &part,
            Event::Html(html)
                if !html.trim_start().starts_with("<!--")
                    && !html.contains("-->")
                    && html.contains('>') =>
            {
                words += &without_tags(&html)
            }
            Event::InlineHtml(html) if html.starts_with("<br") => words.push('\n'),
            Event::SoftBreak | Event::HardBreak => words.push('\n'),
            _ => {}
        }
    }
    let is_address = |word: &str| {
        ["http://", "https://", "www."]
            .iter()
            .any(|start| word.trim_start_matches('(').starts_with(start))
    };
    let kept = words.split_inclusive(char::is_whitespace).map(|word| {
        if is_address(word) {
            &word[word.trim_end().len()..]
        } else {
            word
        }
    });
    kept.collect::<String>().trim().to_owned()
}

/// Lyrics without the labels of their stanzas, or the times of a karaoke file. Each label begins a stanza.
fn lyrics(text: &str) -> Option<String> {
    let is_label = |line: &str| {
        let in_brackets = line
            .strip_prefix('[')
            .and_then(|line| line.strip_suffix(']'))
            .filter(|label| !label.contains(['[', ']']));
        let is_part = |label: &str| {
            let name = label.trim_end_matches(|c: char| c.is_ascii_digit() || " x×".contains(c));
            SONG_PARTS
                .iter()
                .any(|part| name.eq_ignore_ascii_case(part))
        };
        in_brackets.is_some_and(|label| label.chars().count() <= MAX_LABEL_CHARS)
            || line
                .strip_prefix('(')
                .and_then(|line| line.strip_suffix(')'))
                .or(line.strip_suffix(':'))
                .is_some_and(is_part)
    };
    fn without_times(line: &str) -> &str {
        let timed = line
            .strip_prefix('[')
            .and_then(|line| line.split_once(']'))
            .filter(|(time, _)| is_time(time) && time.contains('.'));
        timed.map_or(line, |(_, rest)| without_times(rest.trim_start()))
    }
    let lines = || text.lines().map(str::trim);
    let words = || {
        lines().map(|line| {
            if is_label(line) {
                ""
            } else {
                without_times(line)
            }
        })
    };
    lines()
        .ne(words())
        .then(|| words().collect::<Vec<_>>().join("\n").trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_are_kept() {
        for (path, file, expected) in [
            (
                "a.srt",
                "1\n00:00:01,000 --> 00:00:03,500\n{\\an8}<i>At dawn.</i>\n2\n00:00:04,000 --> 00:00:06,200\nI <3 you\n12",
                "At dawn. I <3 you 12",
            ),
            (
                "-",
                "WEBVTT\nKind: captions\n\nNOTE 1\nhidden\n\nfirst\n00:01.000 --> 00:03.500 align:start\n\
                 <v Ann>Tea <00:02.000><c.red>&amp; cake</c>",
                "Tea & cake",
            ),
            (
                "a.txt",
                "Notice\n***START OF THIS PROJECT GUTENBERG EBOOK A LONG\nTITLE***\n\nProduced by A\n\n\
                 [Illustration]\n\nShe was _not_--late.\n\n\
                 End of Project Gutenberg's Title\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nLicence",
                "She was not—late.",
            ),
            (
                "A.MD",
                "---\ntitle: x\n---\n# Vows\n\n- I **will**\n  - [go](https://a.example) ![map](m.png)<https://b.example>\n\n\
                 > See https://c.example &amp; `go`",
                "Vows I will go See & go",
            ),
            (
                "a.txt",
                "[Verse 1: Ann]\nLow tide\n(Chorus x2)\nRow me home (row me home)\nBridge:\n[00:12.50]Go",
                "Low tide Row me home (row me home) Go",
            ),
        ] {
            assert_eq!(
                words_of(file, path)
                    .unwrap()
                    .0
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
                expected
            );
        }
        assert_eq!(
            words_of("[Verse]\nOne\n[Chorus]\nTwo", "a.txt").unwrap().0,
            "One\n\nTwo"
        );
    }

    #[test]
    fn plain_text_is_left_alone() {
        for text in [
            "# 1 *star* and snake_case",
            "[only this]",
            "He said [sic] so\n[a] and [b]",
            "5:30 --> home\nat last",
            "Bridge\nover water",
        ] {
            assert!(words_of(text, "a.txt").is_none(), "{text}");
        }
        assert!(words_of("Plain words.\n\nNo marks.", "a.md").is_none());
    }
}
