//! Browsing seeds: new seeds, the history of seeds, and a grid of seeds to choose from.

use kurbo::Point;

use super::Studio;
use crate::artwork::Artwork;
use crate::draw::Sheet;
use crate::host::WORLD;

use crate::settings::{SEED, SEEDS, SHEET};

const GRID_SEEDS: u64 = 16;

impl Studio {
    pub(super) fn new_seed(&mut self) {
        let unseen = std::iter::repeat_with(|| WORLD.fresh_seed())
            .take(100)
            .find(|seed| !self.seed_history.contains(seed))
            .unwrap_or(0);
        if self.grid.is_some() {
            self.show_grid(unseen)
        } else {
            self.choose_seed(unseen)
        }
    }

    /// Moves `offset` entries through the history of seeds, unless that leads past either end.
    pub(super) fn revisit_seed(&mut self, offset: isize) {
        let at = self.history_index.wrapping_add_signed(offset);
        if let Some(&seed) = self.seed_history.get(at) {
            self.history_index = at;
            self.visit_seed(seed);
        }
    }

    pub(super) fn toggle_grid(&mut self) {
        let first = self.shown.artwork.context.seed.min(u64::MAX - GRID_SEEDS);
        if self.grid.is_some() {
            self.close_grid()
        } else {
            self.show_grid(first)
        }
    }

    pub(super) fn show_grid(&mut self, first: u64) {
        let request = self.request.clone();
        self.grid = Some((first, self.grid.take().and_then(|(_, sheet)| sheet)));
        self.viewer.fit();
        self.grid_maker.replace(move |progress| {
            let mut sheet = request.recipe()?;
            sheet.values.clear(&SEED);
            sheet
                .values
                .put(&SEEDS, (first..first + GRID_SEEDS).collect());
            sheet.values.put(&SHEET, true);
            Artwork::make(&sheet, request.reuse(), progress)
        });
    }

    fn close_grid(&mut self) {
        self.grid_maker.cancel();
        self.grid = None;
    }

    fn visit_seed(&mut self, seed: u64) {
        self.close_grid();
        self.restart_when_solved = true;
        self.set(&SEED, Some(seed.to_string()));
    }

    /// Appends a seed to the history, unless it is already the current entry.
    pub(super) fn add_to_history(&mut self, seed: u64) {
        if self.seed_history.get(self.history_index) != Some(&seed) {
            self.history_index = self.seed_history.len();
            self.seed_history.push(seed);
        }
    }

    fn choose_seed(&mut self, seed: u64) {
        self.add_to_history(seed);
        self.visit_seed(seed);
    }

    /// Handles a click at a point in canvas pixels. On a contact sheet, this chooses the seed under the pointer.
    pub fn click(&mut self, at: Point) {
        let (seeds, page) = (
            self.artwork().settings.page.seeds.clone(),
            self.artwork().context.page,
        );
        let on_page = self.viewer.to_canvas(page).inverse() * at;
        let under = seeds.and_then(|seeds| {
            Sheet::slots(seeds.len(), page.rect())
                .zip(seeds)
                .find(|(slot, _)| slot.contains(on_page))
        });
        if let Some((_, seed)) = under {
            self.viewer.fit();
            self.choose_seed(seed);
        }
    }
}
