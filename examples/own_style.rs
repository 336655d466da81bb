//! A style of your own, with no window: each word is a string of beads inside its own ripples.
//!
//!     cargo run --example own_style -- --seed 7 -o beads.png -o beads.svg -o beads.pdf
//!     cargo run --example own_style -- --seed 7 --plotter --size A4 -o plot.svg
//!
//! It takes the flags of `wayword text`. Copy the file, and change `draw`.

use rand::RngExt;
use wayword::kurbo::{Circle, Line};
use wayword::{Artwork, Mode, Scene, Style};

fn main() -> std::process::ExitCode {
    let defaults = [
        (
            "text",
            "Drop one word in still water, and watch where it goes.",
        ),
        ("layout", "words"),
        ("palette", "delft"),
        ("letter-size", "0.8"),
    ];
    Style::new("own_style", draw).run(Mode::Text, &defaults)
}

/// `progress` runs from 0 to 1 in a film, and is 1 for a still.
fn draw(artwork: &Artwork, scene: &mut Scene, progress: f64) {
    let Some(set) = artwork.typeset() else { return };
    let (pitch, paper, mut rng) = (set.pitch(), artwork.palette().background(), artwork.rng());
    let reached = progress * set.trail().length();
    let letters = || {
        set.words()
            .iter()
            .flat_map(|word| word.letters())
            .filter(|letter| letter.distance() <= reached)
    };

    // The ripples go first, since what is drawn later lies on top. A plot leaves out lines as faint as these.
    for letter in letters() {
        for ring in 1..=rng.random_range(2..=6) {
            let ripple = Circle::new(letter.center(), pitch * (0.36 + 0.15 * f64::from(ring)));
            scene.stroke(
                ripple,
                0.012 * pitch,
                letter.color().faded(0.45 / f64::from(ring).sqrt()),
            );
        }
    }
    for pair in set
        .words()
        .windows(2)
        .filter(|pair| pair[1].letters()[0].distance() <= reached)
    {
        if let Some(link) = pair[0].link() {
            scene.blend(link, 0.055 * pitch, pair[0].color(), pair[1].color());
        }
    }
    for word in set.words() {
        for pair in word
            .letters()
            .windows(2)
            .filter(|pair| pair[1].distance() <= reached)
        {
            let (from, to) = (pair[0].center(), pair[1].center());
            scene.stroke(
                Line::new(from.lerp(to, 0.39), from.lerp(to, 0.61)),
                0.2 * pitch,
                word.color(),
            );
        }
    }
    for letter in letters() {
        scene.fill(Circle::new(letter.center(), 0.39 * pitch), letter.color());
        // A pen cannot paint the paper's colour over ink.
        scene.letter(
            letter,
            if scene.is_plot() {
                letter.color()
            } else {
                paper
            },
        );
    }
}
