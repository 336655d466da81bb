//! How far the search goes back at a dead end, and when it gives up.

/// The number of words that are removed at a dead end. The number doubles each time that the same dead end is met.
const FIRST_BACKTRACK_WORDS: usize = 3;
/// The upper limit on the number of backtracks from one dead end.
const MAX_BACKTRACKS: usize = 9;
/// The number of words beyond which a text gets extra backtracks, because restarting a long text costs more.
const LONG_TEXT_WORDS: usize = 2000;
/// The number of words that add one backtrack to the total budget of the search.
const WORDS_PER_BACKTRACK: usize = 32;
/// The number of words beyond [`LONG_TEXT_WORDS`] that add one extra backtrack to the budget.
const WORDS_PER_EXTRA_BACKTRACK: usize = 8;
/// The number of backtracks from one dead end after which the search abandons the panel and escapes to a later one.
const BACKTRACKS_BEFORE_ESCAPE: usize = 2;
/// When the backtracks run out, a long text retreats by this many words and places them again with a wide beam, which
/// costs far less than a new attempt. The number doubles each time.
const RETREAT_WORDS: usize = 250;
const MAX_RETREATS: usize = 3;

#[derive(Default)]
pub struct Backtracking {
    /// The most words that any layout has had, and the last panel that any has reached.
    pub words: usize,
    pub panel: usize,
    /// The number of words from which backtracks are counted. An escape sets it back to where the escape began.
    pub dead_end: usize,
    /// The backtracks since the last new record of words or panels, and those that are left for the whole search.
    backtracks: usize,
    budget: usize,
    retreats: usize,
    /// The number of words at which the latest retreat is made good.
    retreat_end: usize,
}

impl Backtracking {
    pub fn new(word_count: usize) -> Self {
        let extra = word_count.saturating_sub(LONG_TEXT_WORDS) / WORDS_PER_EXTRA_BACKTRACK;
        Self {
            budget: BACKTRACKS_BEFORE_ESCAPE + 2 + word_count / WORDS_PER_BACKTRACK + extra,
            ..Self::default()
        }
    }

    /// Notes a layout of this many words whose last is in `panel`.
    pub fn reach(&mut self, words: usize, panel: usize) {
        // Only a new record counts as getting past a dead end, or the search could go round in circles.
        if words > self.dead_end && (words > self.words || panel > self.panel) {
            (self.backtracks, self.words, self.panel) =
                (0, self.words.max(words), self.panel.max(panel));
        }
        self.dead_end = self.dead_end.max(words);
    }

    /// Whether the search is placing again words that led to a dead end.
    pub fn is_in_trouble(&self, words: usize) -> bool {
        self.backtracks > 0 || words < self.retreat_end
    }

    /// The number of words to keep at a dead end, and whether to escape from there to a later panel. It is `None` when
    /// the search should give up.
    pub fn back_off(&mut self, has_later_panel: bool) -> Option<(usize, bool)> {
        if self.backtracks == MAX_BACKTRACKS {
            let removed = RETREAT_WORDS << self.retreats;
            if self.retreats == MAX_RETREATS || self.words <= 4 * removed {
                return None;
            }
            let kept = self.words - removed;
            *self = Self {
                budget: self.budget,
                retreats: self.retreats + 1,
                retreat_end: self.words + RETREAT_WORDS,
                ..Self::default()
            };
            return Some((kept, false));
        }
        (self.backtracks, self.budget) = (self.backtracks + 1, self.budget.checked_sub(1)?);
        let escapes = self.backtracks > BACKTRACKS_BEFORE_ESCAPE && has_later_panel;
        // An escape leaves the place of the removed words empty, so the first one removes none.
        let removed = match escapes {
            true => {
                (FIRST_BACKTRACK_WORDS << (self.backtracks - 1 - BACKTRACKS_BEFORE_ESCAPE))
                    - FIRST_BACKTRACK_WORDS
            }
            false => FIRST_BACKTRACK_WORDS << (self.backtracks - 1),
        };
        Some((self.dead_end.saturating_sub(removed), escapes))
    }
}
