//! A typeset parsed from its JSON export, for the layouts' tests to measure.

use std::collections::HashMap;

use kurbo::Point;
use serde::Deserialize;

use crate::artwork::{Artwork, Recipe, SaveOptions};
use crate::base::{Progress, Rng, Stream};
use crate::export::Format;

#[derive(Deserialize)]
pub struct JsonPage {
    pub page: [f64; 2],
    pub pitch: f64,
    pub words: Vec<JsonWord>,
    pub links: Vec<Vec<[f64; 2]>>,
    #[serde(default)]
    pub line: Vec<[f64; 2]>,
    pub grid: Option<[usize; 2]>,
    pub shape: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct JsonWord {
    pub color: String,
    pub text: String,
    pub letters: Vec<JsonLetter>,
}

#[derive(Deserialize)]
pub struct JsonLetter {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub size: f64,
    pub angle: f64,
}

impl JsonLetter {
    pub fn at(&self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// A recipe for `text`. `settings` holds `name=value` pairs, separated by spaces.
pub fn recipe(text: &str, settings: &str) -> Recipe {
    let pairs = settings
        .split_whitespace()
        .filter_map(|setting| setting.split_once('='));
    pairs.fold(Recipe::text(text), |recipe, (name, value)| {
        recipe.with(name, value).unwrap()
    })
}

impl JsonPage {
    pub fn of(text: &str, settings: &str) -> Self {
        let (artwork, mut json) = (
            Artwork::new(&recipe(text, settings))
                .unwrap_or_else(|error| panic!("{settings}: {error}")),
            Vec::new(),
        );
        artwork
            .write(
                Format::Json,
                &SaveOptions::default(),
                &mut json,
                &Progress::default(),
            )
            .unwrap();
        serde_json::from_slice(&json).unwrap()
    }

    pub fn letters(&self) -> impl Iterator<Item = &JsonLetter> {
        self.words.iter().flat_map(|word| &word.letters)
    }
}

pub fn points(line: &[[f64; 2]]) -> Vec<Point> {
    line.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

/// Calls `visit` with each pair of items that are closer than `max_distance`, and with their distance.
pub fn near_pairs<T: Copy>(
    items: &[(Point, T)],
    max_distance: f64,
    mut visit: impl FnMut(T, T, f64),
) {
    let mut squares: HashMap<[i64; 2], Vec<(Point, T)>> = HashMap::new();
    for &(point, item) in items {
        let [x, y] = [point.x, point.y].map(|at| (at / max_distance).floor() as i64);
        let around = (0..9)
            .filter_map(|i| squares.get(&[x + i % 3 - 1, y + i / 3 - 1]))
            .flatten();
        around
            .filter(|(other, _)| other.distance(point) < max_distance)
            .for_each(|&(other, other_item)| visit(other_item, item, other.distance(point)));
        squares.entry([x, y]).or_default().push((point, item));
    }
}

/// Random lines of the gallery's poem, joined with punctuation and cut at a space to under `characters` bytes.
pub fn prose(characters: usize, seed: u64) -> String {
    let lines: Vec<&str> = include_str!("../../../../docs/gallery/poem.txt")
        .lines()
        .filter(|line| !line.is_empty())
        .collect();
    let (mut rng, mut text) = (Rng::new(seed, Stream::Scenery), String::new());
    while text.len() < characters {
        text.extend([rng.pick(&lines), rng.pick(&[", ", "; ", ". ", " "])]);
    }
    text[..text[..characters].rfind(' ').unwrap()].to_owned()
}
