//! Draws a chart's border, compass rose, cartouche (title box) and ship.

use std::f64::consts::TAU;

use kurbo::{Affine, Axis, BezPath, Circle, Line, Point, Rect, Shape, Vec2};

use super::graticule::{Graticule, GridLine};
use crate::base::curves::{facing, figure, polygon, unit_vector};
use crate::base::with_commas;
use crate::draw::DrawContext;
use crate::draw::{Align, Labeller, round_number};
use crate::modes::voyage::track::Track;
use crate::scene::{Color, Mark, Role, Scene};

/// The cartouche's width and height, in thousandths of the chart's shorter side.
pub const CARTOUCHE_SIZE: (f64, f64) = (268.0, 168.0);
/// The width of the border round the water, in thousandths of the chart's shorter side.
pub const BORDER_WIDTH: f64 = 28.0;

/// A chart's colours and drawing helpers. Line widths and text heights are given in multiples of `unit`.
pub struct Decorator {
    pub context: DrawContext,
    pub labeller: Labeller,
    /// A thousandth of the chart's shorter side, in pixels.
    pub unit: f64,
    pub ink: Color,
    pub track_color: Color,
    pub sea: Color,
    pub land: Color,
}

impl Decorator {
    pub fn new(context: DrawContext) -> crate::base::Result<Self> {
        let ink = context.strongest_color();
        let mut unused: Vec<Color> = context
            .colors
            .iter()
            .copied()
            .filter(|&color| color != ink)
            .collect();
        // The track, sea and land each take the unused palette colour that is nearest to their conventional red, blue
        // and ochre.
        let [track_color, sea, land] =
            [0xe03020, 0x2090b8, 0xc89a30]
                .map(Color::hex)
                .map(|conventional| {
                    let nearest = (0..unused.len()).min_by(|&a, &b| {
                        unused[a]
                            .distance(conventional)
                            .total_cmp(&unused[b].distance(conventional))
                    });
                    nearest.map_or(ink, |index| unused.remove(index))
                });
        Ok(Self {
            labeller: Labeller::new(&context)?,
            unit: context.unit(),
            context,
            ink,
            track_color,
            sea,
            land,
        })
    }

    /// Strokes a shape. `strength` is the share of `color` that shows, from 0 to 1.
    pub fn line(
        &self,
        scene: &mut Scene,
        shape: impl Shape,
        width: f64,
        color: Color,
        strength: f64,
    ) {
        scene.stroke(shape, width * self.unit, color, strength);
    }

    /// Fills a shape and strokes its outline.
    pub fn outlined(
        &self,
        scene: &mut Scene,
        shape: impl Shape + Clone,
        fill: Color,
        edge: Color,
        width: f64,
    ) {
        scene.wash(shape.clone(), fill);
        self.line(scene, shape, width, edge, 1.0);
    }

    pub fn write(&self, scene: &mut Scene, text: &str, at: Point, height: f64, color: Color) {
        self.labeller
            .write(scene, text, at, height * self.unit, Align::Centre, color);
    }

    /// Draws the frame with its chequered scale, and the labels of the grid lines.
    pub fn border(&self, scene: &mut Scene, water: Rect, graticule: &Graticule) {
        let (unit, band) = (self.unit, water.inset(6.0 * self.unit));
        graticule
            .lines
            .iter()
            .for_each(|line| self.grid_labels(scene, line));
        let sides = |&(axis, [a, b]): &(Axis, [f64; 2])| match axis {
            Axis::Horizontal => [
                Rect::new(a, band.y0, b, water.y0),
                Rect::new(a, water.y1, b, band.y1),
            ],
            Axis::Vertical => [
                Rect::new(band.x0, a, water.x0, b),
                Rect::new(water.x1, a, band.x1, b),
            ],
        };
        let chequers: BezPath = graticule
            .chequers
            .iter()
            .flat_map(sides)
            .flat_map(|side| side.path_elements(1.0))
            .collect();
        self.outlined(scene, chequers, self.ink, self.ink, 0.2);
        for (frame, width) in [
            (water, 1.1),
            (band, 0.9),
            (water.inset(BORDER_WIDTH * unit - unit), 2.2),
        ] {
            self.line(scene, frame, width, self.ink, 1.0);
        }
    }

    fn grid_labels(&self, scene: &mut Scene, &GridLine { line, axis, units }: &GridLine) {
        let across = axis == Axis::Horizontal;
        let side = [[" N", " S"], [" W", " E"]][usize::from(across)][usize::from(units > 0.0)];
        let text = if units == 0.0 {
            "0".to_owned()
        } else {
            format_distance(units.abs()) + side
        };
        let out = (line.p1 - line.p0).normalize() * 16.5 * self.unit;
        for at in [line.p0 - out, line.p1 + out] {
            let turned = Affine::translate(at.to_vec2())
                * facing(if across {
                    Vec2::new(1.0, 0.0)
                } else {
                    Vec2::new(0.0, -1.0)
                });
            scene.draw(
                self.labeller
                    .mark(&text, Point::ZERO, 7.5 * self.unit, Align::Centre)
                    .transformed(turned),
                self.ink,
            );
        }
    }

    pub fn compass_rose(&self, scene: &mut Scene, rose: Circle) {
        let Circle { center, radius } = rose;
        let at = |turn: f64, relative_radius: f64| {
            center + unit_vector(TAU * (turn - 0.25)) * relative_radius * radius
        };
        scene.wash(
            Circle::new(center, 0.74 * radius),
            self.context.background.faded(0.75),
        );
        for (relative_radius, width) in [(0.74, 1.1), (0.66, 0.7), (0.4, 0.6)] {
            self.line(
                scene,
                Circle::new(center, relative_radius * radius),
                width,
                self.ink,
                1.0,
            );
        }
        let tick = |i: u32| {
            Line::new(
                at(
                    f64::from(i) / 64.0,
                    if i.is_multiple_of(2) { 0.66 } else { 0.7 },
                ),
                at(f64::from(i) / 64.0, 0.74),
            )
        };
        self.line(
            scene,
            (0..64)
                .flat_map(|i| tick(i).path_elements(1.0))
                .collect::<BezPath>(),
            0.6,
            self.ink,
            1.0,
        );
        // The minor points are drawn first, so that the major points cover them. A pen cannot cover anything, so it
        // skips the smallest points.
        let tiers = [
            (8, 0.0625, 0.5, 0.17, self.sea),
            (4, 0.125, 0.64, 0.15, self.track_color),
            (4, 0.0, 0.92, 0.17, self.ink),
        ];
        for (count, first, relative_radius, waist, color) in tiers
            .into_iter()
            .skip(usize::from(!scene.medium.takes(Role::Wash)))
        {
            for turn in (0..count).map(|i| first + f64::from(i) / f64::from(count)) {
                for (side, fill) in [(0.5, color), (-0.5, self.context.background)] {
                    let half = polygon([
                        center,
                        at(turn, relative_radius),
                        at(turn + side / f64::from(count), waist),
                    ]);
                    self.outlined(scene, half, fill, color, 0.7);
                }
            }
        }
        self.outlined(
            scene,
            Circle::new(center, 0.04 * radius),
            self.context.background,
            self.ink,
            0.8,
        );
        self.write(
            scene,
            "N",
            at(0.0, 1.06),
            0.13 * radius / self.unit,
            self.ink,
        );
    }

    /// Draws the box with the title, the distance and the scale bar. `scale` is in pixels per voyage unit.
    pub fn cartouche(
        &self,
        scene: &mut Scene,
        frame: Rect,
        title: &str,
        track: &Track,
        scale: f64,
    ) {
        let unit = self.unit;
        self.outlined(scene, frame, self.context.background, self.ink, 1.8);
        self.line(scene, frame.inset(-5.0 * unit), 0.6, self.ink, 1.0);
        let row = |down: f64| Point::new(frame.center().x, frame.y0 + down * unit);
        let rows = [
            (title.to_owned(), 27.0, 11.5, self.ink),
            ("distance".to_owned(), 56.0, 6.5, self.ink),
            (with_commas(track.distance()), 80.0, 25.0, self.track_color),
            (
                track
                    .final_offset()
                    .map(|(distance, direction)| format!("{} {direction}", with_commas(distance)))
                    .join(" · "),
                108.0,
                7.5,
                self.ink,
            ),
        ];
        for (text, down, height, color) in rows {
            let max_height = (CARTOUCHE_SIZE.0 - 40.0) / self.labeller.width(&text, 1.0);
            self.write(scene, &text, row(down), max_height.min(height), color);
        }
        let rule = Vec2::new(36.0 * unit, 0.0);
        self.line(
            scene,
            Line::new(row(43.0) - rule, row(43.0) + rule),
            0.6,
            self.ink,
            1.0,
        );

        let units = round_number(200.0 * unit / scale);
        let bar = Rect::from_center_size(row(131.0), (units * scale, 4.5 * unit));
        for part in 0..4 {
            let [x0, x1] =
                [part, part + 1].map(|quarter| bar.x0 + bar.width() * f64::from(quarter) / 4.0);
            self.outlined(
                scene,
                Rect { x0, x1, ..bar },
                if part % 2 == 0 {
                    self.ink
                } else {
                    self.context.background
                },
                self.ink,
                0.7,
            );
        }
        self.write(scene, "0", Point::new(bar.x0, row(145.0).y), 6.5, self.ink);
        self.write(
            scene,
            &format_distance(units),
            Point::new(bar.x1, row(145.0).y),
            6.5,
            self.ink,
        );
    }

    /// Draws the ship as seen from above, with its sails set.
    pub fn ship(&self, scene: &mut Scene, at: Point, heading: Vec2) {
        let transform =
            Affine::translate(at.to_vec2()) * facing(heading) * Affine::scale(0.95 * self.unit);
        let hull = transform * figure("M24 0C15-8 2-9-15-6.5Q-18 0-15 6.5C2 9 15 8 24 0Z");
        scene.draw(
            Mark::stroke(&hull, 4.5 * self.unit).role(Role::Wash),
            self.context.background,
        );
        self.outlined(scene, hull, self.ink, self.ink, 1.0);
        let sails = figure("M5-11Q15 0 5 11Q8 0 5-11ZM-7-13Q4 0-7 13Q-4 0-7-13Z");
        self.outlined(
            scene,
            transform * sails,
            self.context.background,
            self.ink,
            1.0,
        );
    }
}

/// Formats a distance in voyage units as a short label, such as 2,500 or 12.5M.
fn format_distance(units: f64) -> String {
    let short = |value: f64| {
        format!("{value:.2}")
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    };
    match units {
        1e15.. => format!("{units:.2e}"),
        1e12.. => short(units / 1e12) + "T",
        1e9.. => short(units / 1e9) + "B",
        1e7.. => short(units / 1e6) + "M",
        1e3.. => with_commas(units.round()),
        _ => short(units),
    }
}
