//! Finding where a frame of a film may differ from the previous frame, so that only those pixels are redrawn.

use std::ops::Range;

use kurbo::{PathEl, Rect};

use super::{Item, Mark, Placement, Scene, View};

/// How many items of the earlier frame are searched for the counterpart of an item.
const LOOKAHEAD: usize = 64;
/// How far an anti-aliased edge reaches past its outline, in pixels.
const ANTIALIAS_MARGIN: f64 = 2.0;

struct Changes<'a> {
    scenes: [&'a Scene; 2],
    view: View,
    /// The changed columns of each band.
    columns: Vec<Range<usize>>,
}

/// For each band of a view, the columns outside which two scenes have the same pixels.
pub fn changed_columns(before: Option<&Scene>, after: &Scene, view: View) -> Vec<Range<usize>> {
    let Some(before) = before.filter(|before| before.background == after.background) else {
        return vec![0..view.width; view.bands()];
    };
    let mut changes = Changes {
        scenes: [before, after],
        view,
        columns: vec![0..0; view.bands()],
    };
    // Any pairing that keeps the items in order gives the right pixels. A better pairing only saves work.
    let mut unmatched = &before.items[..];
    for item in &after.items {
        match unmatched
            .iter()
            .take(LOOKAHEAD)
            .position(|earlier| is_counterpart(earlier, item))
        {
            Some(found) => {
                unmatched[..found]
                    .iter()
                    .for_each(|removed| changes.add_item(0, removed));
                changes.add_difference(&unmatched[found], item);
                unmatched = &unmatched[found + 1..];
            }
            None => changes.add_item(1, item),
        }
    }
    unmatched
        .iter()
        .for_each(|removed| changes.add_item(0, removed));
    changes.columns
}

/// Whether two items are probably the same element of the picture, perhaps drawn further in the later frame.
fn is_counterpart(before: &Item, after: &Item) -> bool {
    match (before, after) {
        (Item::Mark(a, a_ink), Item::Mark(b, b_ink)) => {
            a_ink == b_ink
                && a.stroke == b.stroke
                && a.axis == b.axis
                && a.path.elements().first() == b.path.elements().first()
        }
        (Item::Image(a), Item::Image(b)) => {
            (a.placed.scale, a.placed.translation) == (b.placed.scale, b.placed.translation)
                && a.extent == b.extent
        }
        (Item::Stamps(_), Item::Stamps(_)) => true,
        _ => false,
    }
}

impl Changes<'_> {
    fn add(&mut self, on_page: Rect) {
        let pixels = (self.view.to_pixels * on_page).inflate(ANTIALIAS_MARGIN, ANTIALIAS_MARGIN);
        let new = pixels.x0 as usize..(pixels.x1.ceil() as usize).min(self.view.width);
        for band in self.view.bands_under(pixels).filter(|_| !new.is_empty()) {
            let old = self.columns[band].clone();
            self.columns[band] = if old.is_empty() {
                new.clone()
            } else {
                old.start.min(new.start)..old.end.max(new.end)
            };
        }
    }

    /// Marks the whole of an item as changed. `frame` is 0 for the earlier scene, and 1 for the later.
    fn add_item(&mut self, frame: usize, item: &Item) {
        match item {
            Item::Mark(mark, _) => self.add(mark.bounds()),
            Item::Image(image) => self.add(image.bounds()),
            Item::Stamps(placements) => self.add_placements(frame, placements),
        }
    }

    fn add_placements(&mut self, frame: usize, placements: &[Placement]) {
        for placement in placements {
            let (mark, _) = self.scenes[frame].mark_of(placement);
            self.add(placement.transform().transform_rect_bbox(mark.bounds()));
        }
    }

    /// Marks the differences between two matching items as changed.
    fn add_difference(&mut self, before: &Item, after: &Item) {
        match (before, after) {
            (Item::Mark(a, _), Item::Mark(b, _)) if a.path == b.path => {}
            (Item::Mark(a, _), Item::Mark(b, _)) if a.stroke.is_some() => {
                let shared = a
                    .path
                    .iter()
                    .zip(&b.path)
                    .take_while(|(a, b)| a == b)
                    .count();
                [a, b]
                    .into_iter()
                    .for_each(|mark| self.add_stroke_tail(mark, shared));
            }
            (Item::Image(a), Item::Image(b))
                if let Some(parts) = b.texture.changed_since(&*a.texture) =>
            {
                parts.into_iter().for_each(|part| self.add(b.placed * part));
            }
            (Item::Stamps(a), Item::Stamps(b)) => {
                let [earlier, later] = self.scenes;
                let is_stamp_unchanged: Vec<bool> = earlier
                    .stamps
                    .iter()
                    .zip(&later.stamps)
                    .map(|(a, b)| a == b)
                    .collect();
                let is_same = |(a, b): &(&Placement, &Placement)| {
                    a == b
                        && is_stamp_unchanged[a.stamp().0 as usize]
                        && earlier.mark_of(a).1 == later.mark_of(b).1
                };
                let shared = a.iter().zip(b).take_while(is_same).count();
                self.add_placements(0, &a[shared..]);
                self.add_placements(1, &b[shared..]);
            }
            _ => {
                self.add_item(0, before);
                self.add_item(1, after);
            }
        }
    }

    /// Marks the part of a stroke after its first `shared` elements as changed.
    fn add_stroke_tail(&mut self, mark: &Mark, shared: usize) {
        let elements = &mark.path.elements()[shared.saturating_sub(1)..];
        // `ClosePath` returns to a point that may lie outside the tail, so a closed stroke counts as changed
        // everywhere.
        let from = elements
            .first()
            .and_then(PathEl::end_point)
            .filter(|_| !elements.contains(&PathEl::ClosePath));
        self.add(from.map_or_else(
            || mark.bounds(),
            |from| {
                let path = std::iter::once(PathEl::MoveTo(from))
                    .chain(elements[1..].iter().copied())
                    .collect();
                Mark { path, ..*mark }.bounds()
            },
        ));
    }
}
