//! An arrow from each letter to the next, and a link that blends from word to word.

use super::Draw;
use crate::art::Style;
use crate::modes::text::fit::Fit;
use crate::modes::text::speller::Speller;
use crate::palette::builtin;

const FIT: Fit = Fit {
    cap_height: 0.42,
    reach: 0.335,
    radius: 0.5,
    marker: 0.36,
    band: 0.0,
    line: LINE,
    narrowest: 1.0,
};
const LINE: f64 = 0.044;

pub const STYLE: Style<Draw> = Style {
    name: "arrows",
    palette: builtin::EMBER,
    draw: Draw {
        fit: FIT,
        colors: |look| look.colors.clone(),
        spell,
    },
};

fn spell(speller: &mut Speller) {
    let paints = speller.paints(|word| word);
    speller.each_word(|speller, word, index, color| {
        for letter in &word.letters {
            speller.arrow(letter, paints[color], LINE);
            speller.letter(letter, paints[color]);
        }
        speller.beads(word, paints[color].color);
        speller.link(word, index);
    });
}
