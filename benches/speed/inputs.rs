//! Seeded inputs of any length.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

pub fn rng(seed: u64) -> Pcg64 {
    Pcg64::new(seed.into(), 1)
}

/// Words from the licence in random order, which have the lengths and the letters of English.
pub fn text(characters: usize) -> String {
    shuffled(include_str!("../../LICENSE-APACHE"), characters)
}

/// Words from the gallery's poem in random order, which are as short as those of a letter or a story.
pub fn prose(characters: usize) -> String {
    shuffled(include_str!("../../docs/gallery/poem.txt"), characters)
}

fn shuffled(source: &str, characters: usize) -> String {
    let words: Vec<&str> = source
        .split_whitespace()
        .filter(|word| word.bytes().all(|b| b.is_ascii_alphabetic()))
        .collect();
    let (mut rng, mut text) = (rng(1), String::new());
    while text.len() < characters {
        text.extend([words[rng.next_u64() as usize % words.len()], " "]);
    }
    text.truncate(characters - 1);
    text + "."
}

pub fn orders(count: usize) -> String {
    let mut rng = rng(2);
    let order = |_| match (rng.next_u64() % 10, rng.next_u64()) {
        (kind @ 0..4, amount) => format!(
            "{}{}\n",
            ['N', 'S', 'E', 'W'][kind as usize],
            1 + amount % 5
        ),
        (kind @ 4..7, amount) => format!(
            "{}{}\n",
            ['L', 'R'][kind as usize % 2],
            90 * (1 + amount % 3)
        ),
        (_, amount) => format!("F{}\n", 1 + amount % 100),
    };
    (0..count).map(order).collect()
}
