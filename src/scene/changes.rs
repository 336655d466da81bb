//! Where one frame of a film may differ from the last, so that only that is drawn again.

use std::ops::Range;

use kurbo::{PathEl, Rect};

use super::{Item, Mark, Placement, Scene, View};

/// An item is looked for among so many of the earlier frame's.
const LOOKAHEAD: usize = 64;
/// A smoothed edge reaches this many pixels past its outline.
const FRINGE: f64 = 2.0;

struct Changes<'a> {
    scenes: [&'a Scene; 2],
    view: View,
    /// By band.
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
    // Any pairing that keeps the items' order is right. A good one only saves work.
    let mut left = &before.items[..];
    for item in &after.items {
        match left
            .iter()
            .take(LOOKAHEAD)
            .position(|earlier| is_akin(earlier, item))
        {
            Some(found) => {
                left[..found].iter().for_each(|gone| changes.whole(0, gone));
                changes.between(&left[found], item);
                left = &left[found + 1..];
            }
            None => changes.whole(1, item),
        }
    }
    left.iter().for_each(|gone| changes.whole(0, gone));
    changes.columns
}

/// Whether the two are likely the same thing, perhaps further drawn.
fn is_akin(before: &Item, after: &Item) -> bool {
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
        let pixels = (self.view.to_pixels * on_page).inflate(FRINGE, FRINGE);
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

    /// `frame` is 0 for the earlier scene, and 1 for the later.
    fn whole(&mut self, frame: usize, item: &Item) {
        match item {
            Item::Mark(mark, _) => self.add(mark.bounds()),
            Item::Image(image) => self.add(image.bounds()),
            Item::Stamps(placements) => self.placed(frame, placements),
        }
    }

    fn placed(&mut self, frame: usize, placements: &[Placement]) {
        for placement in placements {
            let (mark, _) = self.scenes[frame].mark_of(placement);
            self.add(placement.transform().transform_rect_bbox(mark.bounds()));
        }
    }

    fn between(&mut self, before: &Item, after: &Item) {
        match (before, after) {
            (Item::Mark(a, _), Item::Mark(b, _)) if a.path == b.path => {}
            (Item::Mark(a, _), Item::Mark(b, _)) if a.stroke.is_some() => {
                let shared = a
                    .path
                    .iter()
                    .zip(&b.path)
                    .take_while(|(a, b)| a == b)
                    .count();
                [a, b].into_iter().for_each(|mark| self.tail(mark, shared));
            }
            (Item::Image(a), Item::Image(b))
                if let Some(parts) = b.texture.changed_since(&*a.texture) =>
            {
                parts.into_iter().for_each(|part| self.add(b.placed * part));
            }
            (Item::Stamps(a), Item::Stamps(b)) => {
                let [earlier, later] = self.scenes;
                let kept: Vec<bool> = earlier
                    .stamps
                    .iter()
                    .zip(&later.stamps)
                    .map(|(a, b)| a == b)
                    .collect();
                let is_same = |(a, b): &(&Placement, &Placement)| {
                    a == b
                        && kept[a.stamp().0 as usize]
                        && earlier.mark_of(a).1 == later.mark_of(b).1
                };
                let shared = a.iter().zip(b).take_while(is_same).count();
                self.placed(0, &a[shared..]);
                self.placed(1, &b[shared..]);
            }
            _ => {
                self.whole(0, before);
                self.whole(1, after);
            }
        }
    }

    /// A stroke, after its first `shared` elements.
    fn tail(&mut self, mark: &Mark, shared: usize) {
        let elements = &mark.path.elements()[shared.saturating_sub(1)..];
        // A close goes back to a point that may be anywhere.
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
