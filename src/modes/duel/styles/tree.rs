//! The lines of play as a sigil: one ring a turn, with the battle's own line burning through them.

mod fan;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Circle, CubicBez, Line, ParamCurve, Point, Shape};

use super::DrawDuel;
use crate::base::curves::{bearing, facing, polygon, polyline, resampled, smooth, stretches};
use crate::base::{Choice, Rng, Stream};
use crate::draw::{Align, StyleEntry, during, ease};
use crate::modes::duel::battle::Outcome;
use crate::modes::duel::lines::PlayTree;
use crate::modes::duel::rules::Spell;
use crate::modes::duel::stage::DuelContext;
use crate::palette::builtin;
use crate::scene::{Color, Mark, Role, Scene};
use fan::{fan_out, slopes};

/// In thousandths of the page: the hub, the outermost ring, and the band of writing round them.
const HUB: f64 = 30.0;
const REACH: f64 = 436.0;
const RIM: (f64, f64) = (454.0, 498.0);
/// About the most choices in the whole picture.
const CHOICES: usize = 1900;

/// One turn of the featured line.
type Stretch = (Spell, Vec<Point>);

pub const STYLE: StyleEntry<DrawDuel> = StyleEntry {
    name: "tree",
    palette: builtin::EMBER,
    draw: |stage| {
        let tree = Tree::new(&stage);
        Ok(Box::new(move |t| tree.draw(&stage, t)))
    },
};

struct Tree {
    lines: PlayTree,
    /// For each choice in each turn, in turns of the circle.
    angles: Vec<Vec<f64>>,
    /// How fast the angle changes there, so that a line runs smoothly through each choice.
    slopes: Vec<Vec<f64>>,
    /// Where the featured line's spells stand.
    emblems: Vec<Point>,
    centre: Point,
    unit: f64,
}

impl Tree {
    pub fn new(stage: &DuelContext) -> Self {
        let (battle, mut rng) = (&stage.battle, Rng::new(stage.context.seed, Stream::Scenery));
        let turns = if battle.outcome() == Outcome::Won {
            battle.spells.len() + 1
        } else {
            battle.spells.len().max(11)
        };
        let outermost = (2 * CHOICES / turns).clamp(24, 290)
            * if stage.context.medium.takes(Role::Wash) {
                3
            } else {
                2
            }
            / 3;
        let lines = PlayTree::sample(
            &battle.setup,
            &battle.spells,
            turns,
            |turn| 5 + outermost * (turn + 1) / turns,
            &mut rng,
        );

        let angles = fan_out(&lines, &mut rng);
        let slopes = slopes(&lines, &angles);
        let mut tree = Self {
            lines,
            angles,
            slopes,
            emblems: Vec::new(),
            centre: stage.context.area.center(),
            unit: stage.context.unit(),
        };
        tree.emblems = tree
            .featured()
            .map(|(turn, index)| tree.at(tree.angles[turn][index], tree.radius(turn as f64 + 1.0)))
            .collect();
        tree
    }

    /// Each turn of the featured line, and its place in that turn's ring.
    fn featured(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lines
            .0
            .iter()
            .map_while(|ring| ring.iter().position(|choice| choice.featured))
            .enumerate()
    }

    fn at(&self, angle: f64, radius: f64) -> Point {
        self.centre + bearing(TAU * angle) * radius * self.unit
    }

    /// The inner rings are a little further apart, since that is where the lines have most to spread.
    fn radius(&self, ring: f64) -> f64 {
        let out = ring / self.angles.len().max(1) as f64;
        HUB + (REACH - HUB) * out * (1.22 - 0.22 * out)
    }

    /// The share `grown` of the way from a choice's parent to it.
    fn branch(&self, turn: usize, index: usize, grown: f64) -> Vec<Point> {
        let (to, arriving) = (self.angles[turn][index], self.slopes[turn][index]);
        let parent = self.lines.0[turn][index].parent;
        let (from, leaving) = turn
            .checked_sub(1)
            .map_or((to - arriving / 2.0, 0.0), |before| {
                (self.angles[before][parent], self.slopes[before][parent])
            });
        // In x the angle, and in y the ring.
        let curve = CubicBez::new(
            (from, 0.0),
            (from + leaving / 3.0, 1.0 / 3.0),
            (to - arriving / 3.0, 2.0 / 3.0),
            (to, 1.0),
        );
        let steps = 5 + ((to - from).abs() * 200.0) as u32;
        let along = (0..=steps).map(|step| curve.eval(grown * f64::from(step) / f64::from(steps)));
        along
            .map(|point| self.at(point.x, self.radius(turn as f64 + point.y)))
            .collect()
    }

    fn emblem_radius(&self) -> f64 {
        let radius = (0.38 * (REACH - HUB) / self.angles.len().max(1) as f64).min(19.0);
        if radius > 5.0 {
            radius * self.unit
        } else {
            0.0
        }
    }

    /// A line through points. A pen cannot paint the emblems over it afterwards, so for a pen it stops short of them.
    fn line(&self, stage: &DuelContext, points: &[Point]) -> BezPath {
        if stage.context.medium.takes(Role::Wash) {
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

    fn draw(&self, stage: &DuelContext, t: f64) -> Scene {
        let mut page = stage.context.blank_scene();
        let scene = &mut page;
        let (rings, ink) = (self.angles.len() as f64, stage.context.strongest());
        let burnt = during(t, 0.5, 1.0) * stage.battle.spells.len() as f64;
        let featured = self.featured_stretches(burnt);
        let whole: BezPath = featured
            .iter()
            .flat_map(|(_, points)| smooth(points))
            .collect();
        self.glow(stage, scene, &whole);
        for ring in (1..=self.angles.len()).step_by(self.angles.len() / 60 + 1) {
            scene.stroke(
                Circle::new(self.centre, self.radius(ring as f64) * self.unit),
                0.6 * self.unit,
                ink,
                0.11,
            );
        }
        self.rim(stage, scene);
        self.lines_of_play(stage, scene, during(t, 0.0, 0.7) * rings);
        self.featured_line(stage, scene, &featured, &whole);
        self.featured_emblems(stage, scene, &featured, burnt);

        scene.wash(
            Circle::new(self.centre, HUB * self.unit),
            stage.context.background,
        );
        scene.stroke(
            Circle::new(self.centre, HUB * self.unit),
            1.8 * self.unit,
            ink,
            1.0,
        );
        let pentagram = (0..5).map(|point| self.at(0.4 * f64::from(point) - 0.25, HUB - 1.0));
        scene.stroke(polygon(pentagram), 1.2 * self.unit, ink, 0.9);
        page
    }

    fn lines_of_play(&self, stage: &DuelContext, scene: &mut Scene, reached: f64) {
        let rings = self.lines.0.len() as f64;
        for (turn, ring) in self
            .lines
            .0
            .iter()
            .enumerate()
            .take(reached.ceil() as usize)
        {
            let (grown, out) = ((reached - turn as f64).min(1.0), (turn + 1) as f64 / rings);
            let room = TAU * self.radius(turn as f64 + 1.0) / ring.len() as f64;
            let width = (0.46 * room.sqrt() + 0.25).min(5.0) * self.unit;
            // By how brightly they are drawn, and by spell.
            let mut strokes: BTreeMap<(u8, usize), BezPath> = BTreeMap::new();
            let mut beads: BTreeMap<(u8, usize), BezPath> = BTreeMap::new();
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
                    .extend(self.line(stage, &points));
                if grown == 1.0
                    && !choice.featured
                    && (choice.state.boss_hp == 0 || (!lost && scene.medium.takes(Role::Wash)))
                {
                    let radius = width * if choice.state.boss_hp == 0 { 2.5 } else { 1.15 };
                    beads
                        .entry(key)
                        .or_default()
                        .extend(Circle::new(points[points.len() - 1], radius).path_elements(0.05));
                }
            }
            let color = |(brightness, spell): (u8, usize)| {
                stage.context.dimmed(
                    stage.color(Spell::ALL[spell]),
                    [0.5 - 0.16 * out, 0.9 - 0.3 * out, 1.0][brightness as usize],
                )
            };
            strokes
                .into_iter()
                .for_each(|(key, path)| scene.stroke(path, width, color(key), 1.0));
            beads
                .into_iter()
                .for_each(|(key, path)| scene.draw(Mark::fill(path), color(key)));
        }
    }

    /// The featured line up to the turn `reached`, spell by spell.
    fn featured_stretches(&self, reached: f64) -> Vec<Stretch> {
        let stretch = |(turn, index): (usize, usize)| {
            (
                self.lines.0[turn][index].spell,
                self.branch(turn, index, (reached - turn as f64).min(1.0)),
            )
        };
        self.featured()
            .take(reached.ceil() as usize)
            .map(stretch)
            .collect()
    }

    /// Ever narrower and brighter strokes, so that it stays a vector. They are opaque, since
    /// renderers round faint layers differently and the errors would add up.
    fn glow(&self, stage: &DuelContext, scene: &mut Scene, whole: &BezPath) {
        const STEPS: u32 = 48;
        let context = &stage.context;
        let flame = stage.color(Spell::Recharge).mix(
            if context.background.is_dark() {
                context.strongest()
            } else {
                context.background
            },
            0.35,
        );
        for heat in (1..=STEPS)
            .map(|step| f64::from(step) / f64::from(STEPS))
            .filter(|_| !context.transparent)
        {
            let halo = Mark::stroke(whole, (8.0 + 96.0 * (1.0 - heat.sqrt())) * self.unit);
            scene.draw(
                halo.role(Role::Wash),
                context.tint(flame, 0.62 * heat * heat.sqrt()),
            );
        }
    }

    fn featured_line(
        &self,
        stage: &DuelContext,
        scene: &mut Scene,
        stretches: &[Stretch],
        whole: &BezPath,
    ) {
        let (context, unit) = (&stage.context, self.unit);
        for (spell, points) in stretches {
            scene.draw(
                Mark::stroke(smooth(points), 8.0 * unit).role(Role::Wash),
                stage.color(*spell),
            );
            // A pen makes the line bold by drawing it five times, side by side.
            for aside in [-3.0, -1.5, 1.5, 3.0] {
                let beside = |point: &Point| {
                    *point
                        + (*point - self.centre).normalize().turn_90()
                            * aside
                            * unit
                            * context.medium.coarseness()
                };
                let line = self.line(stage, &points.iter().map(beside).collect::<Vec<_>>());
                scene.draw(
                    Mark::stroke(line, 0.0).role(Role::Hatching),
                    stage.color(*spell),
                );
            }
        }
        let core = Color::WHITE.faded(if context.background.is_dark() {
            0.9
        } else {
            0.0
        });
        scene.draw(Mark::stroke(whole, 2.4 * unit).role(Role::Wash), core);
    }

    fn featured_emblems(
        &self,
        stage: &DuelContext,
        scene: &mut Scene,
        stretches: &[Stretch],
        reached: f64,
    ) {
        let radius = self.emblem_radius();
        for (turn, (spell, points)) in stretches.iter().enumerate().filter(|_| radius > 0.0) {
            let arrived = ease((reached - turn as f64 - 0.6) / 0.4);
            if arrived > 0.0 {
                stage.emblem(scene, *spell, points[points.len() - 1], radius * arrived);
            }
        }
    }

    /// Two circles, and between them the verdict, the two sides and the spells in their colours.
    fn rim(&self, stage: &DuelContext, scene: &mut Scene) {
        let (ink, unit) = (stage.context.strongest(), self.unit);
        let ticks = (0..180).map(|i| f64::from(i) / 180.0).flat_map(|angle| {
            Line::new(self.at(angle, RIM.0 - 5.0), self.at(angle, RIM.0)).path_elements(1.0)
        });
        scene.stroke(ticks.collect::<BezPath>(), 0.7 * unit, ink, 0.5);
        for (radius, width) in [(RIM.0, 0.9), (RIM.1 - 5.0, 0.6), (RIM.1, 1.8)] {
            scene.stroke(
                Circle::new(self.centre, radius * unit),
                width * unit,
                ink,
                0.7,
            );
        }

        let [wizard, boss] = stage.sides();
        let mut words = vec![
            (stage.verdict(), ink),
            (boss, stage.context.dimmed(ink, 0.7)),
        ];
        words.extend(
            Spell::ALL
                .iter()
                .rev()
                .map(|&spell| (spell.name().to_owned(), stage.color(spell))),
        );
        words.push((wizard, stage.context.dimmed(ink, 0.7)));
        let (height, radius) = (14.0, (RIM.0 + RIM.1 - 5.0) / 2.0);
        let advance = |letter: char| {
            (stage.labeller.width(&letter.to_string(), height) + 0.62 * height) / (TAU * radius)
        };
        let span = |word: &str| word.chars().map(advance).sum::<f64>();
        let gap =
            (1.0 - words.iter().map(|(word, _)| span(word)).sum::<f64>()) / words.len() as f64;
        let mut angle = -0.25 - span(&words[0].0) / 2.0;
        for (word, color) in &words {
            // Words along the bottom are set the other way round, so that they are not upside down.
            let upright = bearing(TAU * (angle + span(word) / 2.0)).y < 0.35;
            let letters: Vec<char> = if upright {
                word.chars().collect()
            } else {
                word.chars().rev().collect()
            };
            for letter in letters {
                let middle = angle + advance(letter) / 2.0;
                let placed = Affine::translate(self.at(middle, radius).to_vec2())
                    * facing(bearing(TAU * (middle + if upright { 0.25 } else { -0.25 })));
                scene.draw(
                    stage
                        .labeller
                        .mark(
                            &letter.to_string(),
                            Point::ZERO,
                            height * unit,
                            Align::Centre,
                        )
                        .transformed(placed),
                    *color,
                );
                angle += advance(letter);
            }
            scene.stroke(
                Circle::new(self.at(angle + gap / 2.0, radius), 3.0 * unit),
                1.1 * unit,
                ink,
                0.7,
            );
            angle += gap;
        }
    }
}
