//! One battle from left to right: hit points above, spells and their effects between, mana below.

use kurbo::{BezPath, Circle, Line, Point, Rect, Shape};

use super::DrawDuel;
use crate::base::curves::polyline;
use crate::base::{Choice, Result, Rng, Stream};
use crate::draw::{Align, round_number};
use crate::draw::{StyleEntry, ease};
use crate::modes::duel::battle::{Battle, Outcome};
use crate::modes::duel::lines::PlayTree;
use crate::modes::duel::rules::{Spell, State};
use crate::modes::duel::stage::DuelContext;
use crate::palette::builtin;
use crate::scene::{Color, Ink, Mark, Role, Scene};

pub const STYLE: StyleEntry<DrawDuel> = StyleEntry {
    name: "timeline",
    palette: builtin::EMBER,
    draw: |stage| {
        let timeline = Timeline::new(&stage)?;
        Ok(Box::new(move |t| timeline.draw(&stage, t)))
    },
};

struct Timeline {
    /// The battle's own, or when it cannot be won, a loss that came close.
    spells: Vec<Spell>,
    /// Before the battle, and after each side's turn.
    states: Vec<State>,
    /// Across: from the first state to the last. Down: the whole drawing.
    plot: Rect,
    unit: f64,
}

impl Timeline {
    pub fn new(stage: &DuelContext) -> Result<Self> {
        let setup = stage.battle.setup;
        let shown = match stage.battle.outcome() {
            Outcome::Unwinnable => Battle::replay(
                setup,
                &PlayTree::sample(&setup, &[], 200, |_| 300, &mut Rng::new(0, Stream::Scenery))
                    .closest(),
            )?,
            _ => Battle::clone(&stage.battle),
        };
        let states = std::iter::once(setup.before_battle())
            .chain(shown.turns.iter().map(|turn| turn.after))
            .collect();
        let (area, unit) = (stage.context.area, stage.context.unit());
        Ok(Self {
            spells: shown.spells,
            states,
            plot: Rect {
                x0: area.x0 + 104.0 * unit,
                x1: area.x1 - 56.0 * unit,
                ..area
            },
            unit,
        })
    }

    fn x(&self, state: f64) -> f64 {
        self.plot.x0 + self.plot.width() * state / (self.states.len() - 1).max(1) as f64
    }

    fn y(&self, share: f64) -> f64 {
        self.plot.y0 + self.plot.height() * share
    }

    fn write(
        &self,
        stage: &DuelContext,
        scene: &mut Scene,
        text: &str,
        at: (f64, f64),
        align: Align,
        color: Color,
    ) {
        stage
            .labeller
            .write(scene, text, at.into(), 9.5 * self.unit, align, color);
    }

    fn draw(&self, stage: &DuelContext, t: f64) -> Scene {
        let mut page = stage.context.blank_scene();
        let scene = &mut page;
        let (context, unit) = (&stage.context, self.unit);
        let (ink, reached) = (context.strongest(), t * (self.states.len() - 1) as f64);
        stage.labeller.write(
            scene,
            &stage.verdict(),
            Point::new(context.area.x0, self.y(0.0) + 17.0 * unit),
            32.0 * unit,
            Align::Left,
            ink,
        );
        let note = if stage.battle.outcome() == Outcome::Unwinnable && !self.spells.is_empty() {
            "   /   a close attempt"
        } else {
            ""
        };
        self.write(
            stage,
            scene,
            &(stage.sides().join("   /   ") + note),
            (context.area.x0, self.y(0.0) + 60.0 * unit),
            Align::Left,
            context.dimmed(ink, 0.7),
        );

        let panel = |from: f64, to: f64| Rect {
            y0: self.y(from),
            y1: self.y(to),
            ..self.plot
        };
        let (health, mana) = (panel(0.15, 0.5), panel(0.745, 0.96));
        self.turn_marks(stage, scene, health.y0, mana.y1);
        let series = |value: fn(&State) -> u32| {
            self.states
                .iter()
                .map(|state| f64::from(value(state)))
                .collect::<Vec<_>>()
        };
        // However few colours there are, the two sides differ.
        let boss = stage.color(Spell::Drain);
        let wizard = Spell::ALL
            .iter()
            .map(|&spell| stage.color(spell))
            .chain(context.colors.iter().copied())
            .find(|&color| color != boss)
            .unwrap_or(context.tint(boss, 0.5));
        let lives = [
            ("boss", series(|state| state.boss_hp), boss),
            ("wizard", series(|state| state.player_hp), wizard),
        ];
        self.graph(stage, scene, health, "hit points", &lives, reached);
        self.graph(
            stage,
            scene,
            mana,
            "mana",
            &[("", series(|state| state.mana), stage.color(Spell::Recharge))],
            reached,
        );
        self.spells(stage, scene, reached);
        page
    }

    fn turn_marks(&self, stage: &DuelContext, scene: &mut Scene, top: f64, bottom: f64) {
        let ink = stage.context.strongest();
        let every = if self.spells.len() <= 24 {
            1
        } else {
            round_number(self.spells.len() as f64 / 8.0) as usize
        };
        for turn in (1..=self.spells.len()).filter(|turn| turn % every == 0) {
            let x = self.x(2.0 * turn as f64 - 1.5);
            scene.stroke(Line::new((x, top), (x, bottom)), 0.7 * self.unit, ink, 0.13);
            self.write(
                stage,
                scene,
                &turn.to_string(),
                (x, bottom + 22.0 * self.unit),
                Align::Centre,
                stage.context.dimmed(ink, 0.6),
            );
        }
        self.write(
            stage,
            scene,
            "turn",
            (stage.context.area.x0, bottom + 22.0 * self.unit),
            Align::Left,
            stage.context.dimmed(ink, 0.6),
        );
    }

    fn graph(
        &self,
        stage: &DuelContext,
        scene: &mut Scene,
        panel: Rect,
        title: &str,
        series: &[(&str, Vec<f64>, Color)],
        reached: f64,
    ) {
        let (context, unit, ink) = (&stage.context, self.unit, stage.context.strongest());
        let most = series
            .iter()
            .flat_map(|(_, values, _)| values)
            .fold(1.0, |most: f64, &value| most.max(value));
        let y = |value: f64| panel.y1 - panel.height() * value / most;
        let step = round_number(most / 2.5).max(1.0);
        for level in (0..)
            .map(|i| f64::from(i) * step)
            .take_while(|&level| level <= most)
        {
            scene.stroke(
                Line::new((panel.x0, y(level)), (panel.x1, y(level))),
                0.8 * unit,
                ink,
                if level == 0.0 { 0.6 } else { 0.13 },
            );
            self.write(
                stage,
                scene,
                &level.to_string(),
                (panel.x0 - 14.0 * unit, y(level)),
                Align::Right,
                context.dimmed(ink, 0.6),
            );
        }
        let mut key = context.area.x0;
        for (name, color) in std::iter::once((title, ink))
            .chain(series.iter().map(|&(name, _, color)| (name, color)))
        {
            self.write(
                stage,
                scene,
                name,
                (key, panel.y0 - 28.0 * unit),
                Align::Left,
                color,
            );
            key += stage.labeller.width(name, 9.5 * unit) + 26.0 * unit;
        }

        let fine = (600 / self.states.len()).clamp(1, 24) as f64;
        let mut last_label = f64::MAX;
        for (_, values, color) in series {
            let value = |at: f64| {
                values[at as usize]
                    + (values[(at as usize + 1).min(values.len() - 1)] - values[at as usize])
                        * ease(at.fract())
            };
            let moments = (0..(reached * fine).ceil() as usize)
                .map(|i| i as f64 / fine)
                .chain([reached]);
            let points: Vec<Point> = moments
                .map(|at| Point::new(self.x(at), y(value(at))))
                .collect();
            let end = points[points.len() - 1];

            let under = polyline(
                points
                    .iter()
                    .copied()
                    .chain([Point::new(end.x, panel.y1), Point::new(panel.x0, panel.y1)]),
            );
            let wash = Ink::blend(color.faded(0.3), context.tint(*color, 0.12));
            scene.draw(
                Mark::fill(under)
                    .along(panel.origin(), Point::new(panel.x0, panel.y1))
                    .role(Role::Wash),
                wash,
            );
            scene.stroke(
                polyline(points),
                if fine > 4.0 { 4.0 } else { 2.0 } * unit,
                *color,
                1.0,
            );
            scene.stroke(Circle::new(end, 3.0 * unit), 6.2 * unit, *color, 1.0);
            let row = if (end.y - last_label).abs() < 22.0 * unit {
                last_label - 22.0 * unit
            } else {
                end.y
            };
            stage.labeller.write(
                scene,
                &value(reached).round().to_string(),
                Point::new(end.x + 14.0 * unit, row),
                13.0 * unit,
                Align::Left,
                *color,
            );
            last_label = row;
        }
    }

    /// An emblem for each spell that is cast, and a band for as long as each effect lasts.
    fn spells(&self, stage: &DuelContext, scene: &mut Scene, reached: f64) {
        let (context, unit) = (&stage.context, self.unit);
        let lane = |spell: Spell| self.y(0.605 + 0.031 * (spell as usize - 2) as f64);
        for spell in Spell::LASTING {
            self.write(
                stage,
                scene,
                spell.name(),
                (context.area.x0, lane(spell)),
                Align::Left,
                stage.color(spell),
            );
        }
        self.write(
            stage,
            scene,
            "spell",
            (context.area.x0, self.y(0.55)),
            Align::Left,
            context.dimmed(context.strongest(), 0.6),
        );
        let radius = (0.86 * (self.x(1.0) - self.x(0.0))).min(25.0 * unit);
        for (turn, &spell) in self.spells.iter().enumerate() {
            let cast = 2.0 * turn as f64 + 0.5;
            let (x, color) = (self.x(cast), stage.color(spell));
            if reached <= cast - 0.5 {
                break;
            }
            if radius > 4.0 * unit {
                stage.emblem(
                    scene,
                    spell,
                    Point::new(x, self.y(0.55)),
                    radius * ease(reached - cast + 0.5),
                );
            } else {
                scene.stroke(
                    Line::new((x, self.y(0.535)), (x, self.y(0.565))),
                    radius,
                    color,
                    1.0,
                );
            }
            let until = (cast + f64::from(spell.turns()) - 0.15).min(reached);
            if until > cast {
                let band = Rect::new(
                    x,
                    lane(spell) - 9.0 * unit,
                    self.x(until),
                    lane(spell) + 9.0 * unit,
                )
                .to_rounded_rect(9.0 * unit);
                scene.draw(Mark::fill(band), context.tint(color, 0.85));
                // A pip for each turn on which the effect acts.
                let acts = (1..=spell.turns())
                    .map(|turn| cast + f64::from(turn) - 0.55)
                    .filter(|&at| at < until - 0.2 && radius > 12.0 * unit);
                let pips: BezPath = acts
                    .flat_map(|at| {
                        Circle::new((self.x(at), lane(spell)), 1.4 * unit).path_elements(0.05)
                    })
                    .collect();
                scene.stroke(
                    pips,
                    2.9 * unit,
                    context.medium.mixed(color, context.background),
                    1.0,
                );
            }
        }
    }
}
