//! Coloured letters alone.

use super::Draw;
use crate::art::Style;
use crate::modes::text::fit::Fit;
use crate::modes::text::speller::Speller;
use crate::palette::builtin;

const FIT: Fit = Fit {
    cap_height: 0.54,
    reach: 0.42,
    radius: 0.6,
    marker: 0.47,
    band: 0.0,
    line: 0.0,
    narrowest: 1.0,
};

pub const STYLE: Style<Draw> = Style {
    name: "colors",
    palette: builtin::EMBER,
    draw: Draw {
        fit: FIT,
        colors: |look| look.colors.clone(),
        spell,
    },
};

fn spell(speller: &mut Speller) {
    let paints = speller.paints(|word| word);
    speller.each_word(|speller, word, _, color| {
        word.letters
            .iter()
            .for_each(|letter| speller.letter(letter, paints[color]));
        speller.beads(word, paints[color].color);
    });
}
