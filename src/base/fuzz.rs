//! Damaged and arbitrary inputs, for the parsers' tests.

use crate::base::{Rng, Stream};

/// Truncations of a valid sample, seeded mutations of it, and random bytes.
pub fn variants(sample: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    const AWKWARD_TOKENS: [&str; 14] = [
        "\0",
        "é",
        "💥",
        "-",
        "99999999999999999999",
        "1e999",
        "NaN",
        "\n",
        "#",
        "(",
        "\"",
        ",",
        ".",
        "x",
    ];
    let mut rng = Rng::new(sample.len() as u64, Stream::Scenery);
    let truncated = (0..sample.len())
        .step_by(sample.len() / 400 + 1)
        .map(|length| sample[..length].to_vec());
    let mutated = (0..1500).map(move |round| {
        let mut bytes = if round % 10 == 0 {
            (0..rng.below(80)).map(|_| rng.bits() as u8).collect()
        } else {
            sample.to_vec()
        };
        for _ in 0..1 + rng.below(3) {
            let at = rng.below(bytes.len() + 1);
            let end = (at + rng.below(3)).min(bytes.len());
            let replacement = match rng.below(3) {
                0 => vec![rng.bits() as u8],
                1 => vec![b'0' + rng.below(10) as u8],
                _ => rng.pick(&AWKWARD_TOKENS).into(),
            };
            bytes.splice(at..end, replacement);
        }
        bytes
    });
    truncated.chain(mutated)
}

/// Feeds a parser the variants of a sample. The parser must accept the sample, never panic, and report each failure as
/// bad input.
pub fn check_parser<T>(sample: &[u8], parse: impl Fn(&[u8]) -> crate::base::Result<T>) {
    assert!(parse(sample).is_ok(), "the sample itself is refused");
    let refusals: Vec<crate::base::Error> = variants(sample)
        .filter_map(|bytes| parse(&bytes).err())
        .collect();
    assert!(
        refusals.len() > 100,
        "only {} damaged inputs were refused",
        refusals.len()
    );
    for refusal in refusals {
        assert!(
            refusal.is_bad_input() && refusal.to_string().len() < 700,
            "{refusal}"
        );
    }
}

pub fn check_text_parser<T>(sample: &str, parse: impl Fn(&str) -> crate::base::Result<T>) {
    check_parser(sample.as_bytes(), |bytes| {
        parse(&String::from_utf8_lossy(bytes))
    });
}
