//! The lines of play as a radial tree with one ring per turn. The battle's own line, the featured line, glows on top.

mod fan;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Circle, CubicBez, Line, ParamCurve, Point, Shape};

use super::DrawDuel;
use crate::base::curves::{facing, polygon, polyline, resampled, smooth, stretches, unit_vector};
use crate::base::{Choice, Rng, Stream};
use crate::draw::{Align, StyleEntry, during, ease};
use crate::modes::duel::battle::Outcome;
use crate::modes::duel::context::DuelContext;
use crate::modes::duel::play_tree::PlayTree;
use crate::modes::duel::rules::Spell;
use crate::palette::builtin;
use crate::scene::{Color, Mark, Role, Scene};
use fan::{fan_out, slopes};

/// The radius of the central disc, in thousandths of the drawing's shorter side.
const HUB_RADIUS: f64 = 30.0;
/// The radius of the outermost ring, in thousandths of the drawing's shorter side.
const OUTER_RADIUS: f64 = 436.0;
/// The inner and outer radii of the band of text round the tree, in thousandths of the drawing's shorter side.
const RIM_RADII: (f64, f64) = (454.0, 498.0);
/// The approximate budget of choices for the whole picture.
const CHOICE_BUDGET: usize = 1900;

/// The spell and the points of one turn of the featured line.
type TurnCurve = (Spell, Vec<Point>);

pub const STYLE: StyleEntry<DrawDuel> = StyleEntry {
    name: "tree",
    palette: builtin::EMBER,
    draw: |duel| {
        let tree = Tree::new(&duel);
        Ok(Box::new(move |t| tree.draw(&duel, t)))
    },
};

struct Tree {
    lines: PlayTree,
    /// The angle of each choice in each turn, in revolutions.
    angles: Vec<Vec<f64>>,
    /// The angle's rate of change at each choice, in revolutions per ring. It makes lines pass smoothly through the
    /// choices.
    slopes: Vec<Vec<f64>>,
    /// The centres of the featured line's spell emblems, in pixels.
    emblems: Vec<Point>,
    centre: Point,
    /// A thousandth of the drawing's shorter side, in pixels.
    unit: f64,
}

impl Tree {
    pub fn new(duel: &DuelContext) -> Self {
        let (battle, mut rng) = (&duel.battle, Rng::new(duel.context.seed, Stream::Scenery));
        let turns = if battle.outcome() == Outcome::Won {
            battle.spells.len() + 1
        } else {
            battle.spells.len().max(11)
        };
        let outer_ring_choices = (2 * CHOICE_BUDGET / turns).clamp(24, 290)
            * if duel.context.medium.takes(Role::Wash) {
                3
            } else {
                2
            }
            / 3;
        let lines = PlayTree::sample(
            &battle.setup,
            &battle.spells,
            turns,
            |turn| 5 + outer_ring_choices * (turn + 1) / turns,
            &mut rng,
        );

        let angles = fan_out(&lines, &mut rng);
        let slopes = slopes(&lines, &angles);
        let mut tree = Self {
            lines,
            angles,
            slopes,
            emblems: Vec::new(),
            centre: duel.context.area.center(),
            unit: duel.context.unit(),
        };
        tree.emblems = tree
            .featured()
            .map(|(turn, index)| {
                tree.polar(tree.angles[turn][index], tree.radius(turn as f64 + 1.0))
            })
            .collect();
        tree
    }

    /// The turn and the index within its ring of each choice on the featured line.
    fn featured(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lines
            .0
            .iter()
            .map_while(|ring| ring.iter().position(|choice| choice.featured))
            .enumerate()
    }

    /// Converts an angle in revolutions and a radius in multiples of `unit` to a point on the page.
    fn polar(&self, angle: f64, radius: f64) -> Point {
        self.centre + unit_vector(TAU * angle) * radius * self.unit
    }

    /// The radius of a ring, in multiples of `unit`. Inner rings are a little further apart, because the lines spread
    /// most there.
    fn radius(&self, ring: f64) -> f64 {
        let outward = ring / self.angles.len().max(1) as f64;
        HUB_RADIUS + (OUTER_RADIUS - HUB_RADIUS) * outward * (1.22 - 0.22 * outward)
    }

    /// Points on the curve from a choice's parent to the choice. `grown` is the share of the curve to return, from 0 to
    /// 1.
    fn branch(&self, turn: usize, index: usize, grown: f64) -> Vec<Point> {
        let (to, end_slope) = (self.angles[turn][index], self.slopes[turn][index]);
        let parent = self.lines.0[turn][index].parent;
        let (from, start_slope) = turn
            .checked_sub(1)
            .map_or((to - end_slope / 2.0, 0.0), |before| {
                (self.angles[before][parent], self.slopes[before][parent])
            });
        // The curve is in polar coordinates: x is the angle, and y is the distance from the parent's ring, in rings.
        let curve = CubicBez::new(
            (from, 0.0),
            (from + start_slope / 3.0, 1.0 / 3.0),
            (to - end_slope / 3.0, 2.0 / 3.0),
            (to, 1.0),
        );
        let steps = 5 + ((to - from).abs() * 200.0) as u32;
        let along = (0..=steps).map(|step| curve.eval(grown * f64::from(step) / f64::from(steps)));
        along
            .map(|point| self.polar(point.x, self.radius(turn as f64 + point.y)))
            .collect()
    }

    /// The radius of a spell's emblem in pixels, or 0 if the rings are too close for emblems to be legible.
    fn emblem_radius(&self) -> f64 {
        let radius =
            (0.38 * (OUTER_RADIUS - HUB_RADIUS) / self.angles.len().max(1) as f64).min(19.0);
        if radius > 5.0 {
            radius * self.unit
        } else {
            0.0
        }
    }

    /// A path through `points`. A pen cannot paint the emblems over the path, so for a pen the path stops short of
    /// them.
    fn line(&self, duel: &DuelContext, points: &[Point]) -> BezPath {
        if duel.context.medium.takes(Role::Wash) {
            return smooth(points);
        }
        let is_clear = |point: Point| {
            self.emblems
                .iter()
                .all(|&emblem| (emblem - point).length() > self.emblem_radius())
        };
        stretches(&resampled(points, 2.0 * self.unit), is_clear)
            .flat_map(|run| polyline(run.iter().copied()))
            .collect()
    }

    fn draw(&self, duel: &DuelContext, t: f64) -> Scene {
        let mut page = duel.context.blank_scene();
        let scene = &mut page;
        let (rings, ink) = (self.angles.len() as f64, duel.context.strongest_color());
        let featured_turns = during(t, 0.5, 1.0) * duel.battle.spells.len() as f64;
        let featured = self.featured_segments(featured_turns);
        let featured_path: BezPath = featured
            .iter()
            .flat_map(|(_, points)| smooth(points))
            .collect();
        self.glow(duel, scene, &featured_path);
        for ring in (1..=self.angles.len()).step_by(self.angles.len() / 60 + 1) {
            scene.stroke(
                Circle::new(self.centre, self.radius(ring as f64) * self.unit),
                0.6 * self.unit,
                ink,
                0.11,
            );
        }
        self.rim(duel, scene);
        self.lines_of_play(duel, scene, during(t, 0.0, 0.7) * rings);
        self.featured_line(duel, scene, &featured, &featured_path);
        self.featured_emblems(duel, scene, &featured, featured_turns);

        scene.wash(
            Circle::new(self.centre, HUB_RADIUS * self.unit),
            duel.context.background,
        );
        scene.stroke(
            Circle::new(self.centre, HUB_RADIUS * self.unit),
            1.8 * self.unit,
            ink,
            1.0,
        );
        let pentagram =
            (0..5).map(|point| self.polar(0.4 * f64::from(point) - 0.25, HUB_RADIUS - 1.0));
        scene.stroke(polygon(pentagram), 1.2 * self.unit, ink, 0.9);
        page
    }

    fn lines_of_play(&self, duel: &DuelContext, scene: &mut Scene, reached: f64) {
        let rings = self.lines.0.len() as f64;
        for (turn, ring) in self
            .lines
            .0
            .iter()
            .enumerate()
            .take(reached.ceil() as usize)
        {
            let (grown, outward) = ((reached - turn as f64).min(1.0), (turn + 1) as f64 / rings);
            let spacing = TAU * self.radius(turn as f64 + 1.0) / ring.len() as f64;
            let width = (0.46 * spacing.sqrt() + 0.25).min(5.0) * self.unit;
            // Paths are grouped by brightness level and spell, so that each colour is drawn as one mark.
            let mut strokes: BTreeMap<(u8, usize), BezPath> = BTreeMap::new();
            let mut dots: BTreeMap<(u8, usize), BezPath> = BTreeMap::new();
            for (index, choice) in ring.iter().enumerate() {
                let lost = !choice.wins && choice.state.ending().is_some();
                let key = (
                    if choice.wins { 2 } else { u8::from(!lost) },
                    choice.spell as usize,
                );
                let points = self.branch(turn, index, grown);
                strokes
                    .entry(key)
                    .or_default()
                    .extend(self.line(duel, &points));
                if grown == 1.0
                    && !choice.featured
                    && (choice.state.boss_hp == 0 || (!lost && scene.medium.takes(Role::Wash)))
                {
                    let radius = width * if choice.state.boss_hp == 0 { 2.5 } else { 1.15 };
                    dots.entry(key)
                        .or_default()
                        .extend(Circle::new(points[points.len() - 1], radius).path_elements(0.05));
                }
            }
            let color = |(brightness, spell): (u8, usize)| {
                duel.context.dimmed(
                    duel.color(Spell::ALL[spell]),
                    [0.5 - 0.16 * outward, 0.9 - 0.3 * outward, 1.0][brightness as usize],
                )
            };
            strokes
                .into_iter()
                .for_each(|(key, path)| scene.stroke(path, width, color(key), 1.0));
            dots.into_iter()
                .for_each(|(key, path)| scene.draw(Mark::fill(path), color(key)));
        }
    }

    /// The segments of the featured line, one per spell, up to the fractional turn `reached`.
    fn featured_segments(&self, reached: f64) -> Vec<TurnCurve> {
        let segment = |(turn, index): (usize, usize)| {
            (
                self.lines.0[turn][index].spell,
                self.branch(turn, index, (reached - turn as f64).min(1.0)),
            )
        };
        self.featured()
            .take(reached.ceil() as usize)
            .map(segment)
            .collect()
    }

    /// Draws the glow as ever narrower and brighter strokes, so that the output stays vector. The strokes are opaque,
    /// because renderers round faint layers differently and the errors would add up.
    fn glow(&self, duel: &DuelContext, scene: &mut Scene, featured_path: &BezPath) {
        const STEPS: u32 = 48;
        let context = &duel.context;
        let glow_color = duel.color(Spell::Recharge).mix(
            if context.background.is_dark() {
                context.strongest_color()
            } else {
                context.background
            },
            0.35,
        );
        for intensity in (1..=STEPS)
            .map(|step| f64::from(step) / f64::from(STEPS))
            .filter(|_| !context.transparent)
        {
            let halo = Mark::stroke(
                featured_path,
                (8.0 + 96.0 * (1.0 - intensity.sqrt())) * self.unit,
            );
            scene.draw(
                halo.role(Role::Wash),
                context.tint(glow_color, 0.62 * intensity * intensity.sqrt()),
            );
        }
    }

    fn featured_line(
        &self,
        duel: &DuelContext,
        scene: &mut Scene,
        segments: &[TurnCurve],
        featured_path: &BezPath,
    ) {
        let (context, unit) = (&duel.context, self.unit);
        for (spell, points) in segments {
            scene.draw(
                Mark::stroke(smooth(points), 8.0 * unit).role(Role::Wash),
                duel.color(*spell),
            );
            // A pen makes the line bold by drawing it five times, side by side.
            for offset in [-3.0, -1.5, 1.5, 3.0] {
                let shifted = |point: &Point| {
                    *point
                        + (*point - self.centre).normalize().turn_90()
                            * offset
                            * unit
                            * context.medium.hatch_scale()
                };
                let line = self.line(duel, &points.iter().map(shifted).collect::<Vec<_>>());
                scene.draw(
                    Mark::stroke(line, 0.0).role(Role::Hatching),
                    duel.color(*spell),
                );
            }
        }
        let core = Color::WHITE.faded(if context.background.is_dark() {
            0.9
        } else {
            0.0
        });
        scene.draw(
            Mark::stroke(featured_path, 2.4 * unit).role(Role::Wash),
            core,
        );
    }

    fn featured_emblems(
        &self,
        duel: &DuelContext,
        scene: &mut Scene,
        segments: &[TurnCurve],
        reached: f64,
    ) {
        let radius = self.emblem_radius();
        for (turn, (spell, points)) in segments.iter().enumerate().filter(|_| radius > 0.0) {
            let arrived = ease((reached - turn as f64 - 0.6) / 0.4);
            if arrived > 0.0 {
                duel.emblem(scene, *spell, points[points.len() - 1], radius * arrived);
            }
        }
    }

    /// Draws the rim: its circles and ticks, and between the circles the outcome, both sides' stats and the spells'
    /// names in their colours.
    fn rim(&self, duel: &DuelContext, scene: &mut Scene) {
        let (ink, unit) = (duel.context.strongest_color(), self.unit);
        let ticks = (0..180).map(|i| f64::from(i) / 180.0).flat_map(|angle| {
            Line::new(
                self.polar(angle, RIM_RADII.0 - 5.0),
                self.polar(angle, RIM_RADII.0),
            )
            .path_elements(1.0)
        });
        scene.stroke(ticks.collect::<BezPath>(), 0.7 * unit, ink, 0.5);
        for (radius, width) in [
            (RIM_RADII.0, 0.9),
            (RIM_RADII.1 - 5.0, 0.6),
            (RIM_RADII.1, 1.8),
        ] {
            scene.stroke(
                Circle::new(self.centre, radius * unit),
                width * unit,
                ink,
                0.7,
            );
        }

        let [wizard, boss] = duel.stat_labels();
        let mut words = vec![
            (duel.outcome_label(), ink),
            (boss, duel.context.dimmed(ink, 0.7)),
        ];
        words.extend(
            Spell::ALL
                .iter()
                .rev()
                .map(|&spell| (spell.name().to_owned(), duel.color(spell))),
        );
        words.push((wizard, duel.context.dimmed(ink, 0.7)));
        let (height, radius) = (14.0, (RIM_RADII.0 + RIM_RADII.1 - 5.0) / 2.0);
        let advance = |letter: char| {
            (duel.labeller.width(&letter.to_string(), height) + 0.62 * height) / (TAU * radius)
        };
        let span = |word: &str| word.chars().map(advance).sum::<f64>();
        let gap =
            (1.0 - words.iter().map(|(word, _)| span(word)).sum::<f64>()) / words.len() as f64;
        let mut angle = -0.25 - span(&words[0].0) / 2.0;
        for (word, color) in &words {
            // Words along the bottom are set the other way round, so that they are not upside down.
            let upright = unit_vector(TAU * (angle + span(word) / 2.0)).y < 0.35;
            let letters: Vec<char> = if upright {
                word.chars().collect()
            } else {
                word.chars().rev().collect()
            };
            for letter in letters {
                let middle = angle + advance(letter) / 2.0;
                let transform = Affine::translate(self.polar(middle, radius).to_vec2())
                    * facing(unit_vector(
                        TAU * (middle + if upright { 0.25 } else { -0.25 }),
                    ));
                scene.draw(
                    duel.labeller
                        .mark(
                            &letter.to_string(),
                            Point::ZERO,
                            height * unit,
                            Align::Centre,
                        )
                        .transformed(transform),
                    *color,
                );
                angle += advance(letter);
            }
            scene.stroke(
                Circle::new(self.polar(angle + gap / 2.0, radius), 3.0 * unit),
                1.1 * unit,
                ink,
                0.7,
            );
            angle += gap;
        }
    }
}
