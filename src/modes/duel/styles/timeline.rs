//! One battle from left to right: hit points above, spells and their effects between, mana below.

use kurbo::{BezPath, Circle, Line, Point, Rect, Shape};

use super::DrawDuel;
use crate::base::curves::polyline;
use crate::base::{Choice, Result, Rng, Stream};
use crate::draw::{Align, round_number};
use crate::draw::{StyleEntry, ease};
use crate::modes::duel::battle::{Battle, Outcome};
use crate::modes::duel::context::DuelContext;
use crate::modes::duel::play_tree::PlayTree;
use crate::modes::duel::rules::{Spell, State};
use crate::palette::builtin;
use crate::scene::{Color, Ink, Mark, Role, Scene};

pub const STYLE: StyleEntry<DrawDuel> = StyleEntry {
    name: "timeline",
    palette: builtin::EMBER,
    draw: |duel| {
        let timeline = Timeline::new(&duel)?;
        Ok(Box::new(move |t| timeline.draw(&duel, t)))
    },
};

struct Timeline {
    /// The spells shown: those of the battle or, if it is unwinnable, those of a close attempt.
    spells: Vec<Spell>,
    /// The state before the battle and after each side's turn.
    states: Vec<State>,
    /// The plot area in pixels. It spans from the first state to the last, and has the full height of the drawing.
    plot: Rect,
    /// A thousandth of the drawing's shorter side, in pixels.
    unit: f64,
}

impl Timeline {
    pub fn new(duel: &DuelContext) -> Result<Self> {
        let setup = duel.battle.setup;
        let shown = match duel.battle.outcome() {
            Outcome::Unwinnable => Battle::replay(
                setup,
                &PlayTree::sample(&setup, &[], 200, |_| 300, &mut Rng::new(0, Stream::Scenery))
                    .closest_attempt(),
            )?,
            _ => Battle::clone(&duel.battle),
        };
        let states = std::iter::once(setup.before_battle())
            .chain(shown.turns.iter().map(|turn| turn.after))
            .collect();
        let (area, unit) = (duel.context.area, duel.context.unit());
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

    /// The x coordinate of a fractional index into `states`, in pixels.
    fn x(&self, state: f64) -> f64 {
        self.plot.x0 + self.plot.width() * state / (self.states.len() - 1).max(1) as f64
    }

    /// The y coordinate of a share of the plot's height, from 0 at the top to 1, in pixels.
    fn y(&self, share: f64) -> f64 {
        self.plot.y0 + self.plot.height() * share
    }

    fn write(
        &self,
        duel: &DuelContext,
        scene: &mut Scene,
        text: &str,
        at: (f64, f64),
        align: Align,
        color: Color,
    ) {
        duel.labeller
            .write(scene, text, at.into(), 9.5 * self.unit, align, color);
    }

    fn draw(&self, duel: &DuelContext, t: f64) -> Scene {
        let mut page = duel.context.blank_scene();
        let scene = &mut page;
        let (context, unit) = (&duel.context, self.unit);
        let (ink, reached) = (
            context.strongest_color(),
            t * (self.states.len() - 1) as f64,
        );
        duel.labeller.write(
            scene,
            &duel.outcome_label(),
            Point::new(context.area.x0, self.y(0.0) + 17.0 * unit),
            32.0 * unit,
            Align::Left,
            ink,
        );
        let note = if duel.battle.outcome() == Outcome::Unwinnable && !self.spells.is_empty() {
            "   /   a close attempt"
        } else {
            ""
        };
        self.write(
            duel,
            scene,
            &(duel.stat_labels().join("   /   ") + note),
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
        self.turn_marks(duel, scene, health.y0, mana.y1);
        let series = |value: fn(&State) -> u32| {
            self.states
                .iter()
                .map(|state| f64::from(value(state)))
                .collect::<Vec<_>>()
        };
        // The wizard takes another colour or a tint, so that the two sides differ however small the palette is.
        let boss = duel.color(Spell::Drain);
        let wizard = Spell::ALL
            .iter()
            .map(|&spell| duel.color(spell))
            .chain(context.colors.iter().copied())
            .find(|&color| color != boss)
            .unwrap_or(context.tint(boss, 0.5));
        let hit_points = [
            ("boss", series(|state| state.boss_hp), boss),
            ("wizard", series(|state| state.player_hp), wizard),
        ];
        self.graph(duel, scene, health, "hit points", &hit_points, reached);
        self.graph(
            duel,
            scene,
            mana,
            "mana",
            &[("", series(|state| state.mana), duel.color(Spell::Recharge))],
            reached,
        );
        self.spells(duel, scene, reached);
        page
    }

    fn turn_marks(&self, duel: &DuelContext, scene: &mut Scene, top: f64, bottom: f64) {
        let ink = duel.context.strongest_color();
        let label_interval = if self.spells.len() <= 24 {
            1
        } else {
            round_number(self.spells.len() as f64 / 8.0) as usize
        };
        for turn in (1..=self.spells.len()).filter(|turn| turn % label_interval == 0) {
            let x = self.x(2.0 * turn as f64 - 1.5);
            scene.stroke(Line::new((x, top), (x, bottom)), 0.7 * self.unit, ink, 0.13);
            self.write(
                duel,
                scene,
                &turn.to_string(),
                (x, bottom + 22.0 * self.unit),
                Align::Centre,
                duel.context.dimmed(ink, 0.6),
            );
        }
        self.write(
            duel,
            scene,
            "turn",
            (duel.context.area.x0, bottom + 22.0 * self.unit),
            Align::Left,
            duel.context.dimmed(ink, 0.6),
        );
    }

    fn graph(
        &self,
        duel: &DuelContext,
        scene: &mut Scene,
        panel: Rect,
        title: &str,
        series: &[(&str, Vec<f64>, Color)],
        reached: f64,
    ) {
        let (context, unit, ink) = (&duel.context, self.unit, duel.context.strongest_color());
        let max_value = series
            .iter()
            .flat_map(|(_, values, _)| values)
            .fold(1.0, |max_value: f64, &value| max_value.max(value));
        let y = |value: f64| panel.y1 - panel.height() * value / max_value;
        let step = round_number(max_value / 2.5).max(1.0);
        for level in (0..)
            .map(|i| f64::from(i) * step)
            .take_while(|&level| level <= max_value)
        {
            scene.stroke(
                Line::new((panel.x0, y(level)), (panel.x1, y(level))),
                0.8 * unit,
                ink,
                if level == 0.0 { 0.6 } else { 0.13 },
            );
            self.write(
                duel,
                scene,
                &level.to_string(),
                (panel.x0 - 14.0 * unit, y(level)),
                Align::Right,
                context.dimmed(ink, 0.6),
            );
        }
        let mut legend_x = context.area.x0;
        for (name, color) in std::iter::once((title, ink))
            .chain(series.iter().map(|&(name, _, color)| (name, color)))
        {
            self.write(
                duel,
                scene,
                name,
                (legend_x, panel.y0 - 28.0 * unit),
                Align::Left,
                color,
            );
            legend_x += duel.labeller.width(name, 9.5 * unit) + 26.0 * unit;
        }

        let samples_per_state = (600 / self.states.len()).clamp(1, 24) as f64;
        let mut last_label_y = f64::MAX;
        for (_, values, color) in series {
            let value = |at: f64| {
                values[at as usize]
                    + (values[(at as usize + 1).min(values.len() - 1)] - values[at as usize])
                        * ease(at.fract())
            };
            let sample_times = (0..(reached * samples_per_state).ceil() as usize)
                .map(|i| i as f64 / samples_per_state)
                .chain([reached]);
            let points: Vec<Point> = sample_times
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
                if samples_per_state > 4.0 { 4.0 } else { 2.0 } * unit,
                *color,
                1.0,
            );
            scene.stroke(Circle::new(end, 3.0 * unit), 6.2 * unit, *color, 1.0);
            let label_y = if (end.y - last_label_y).abs() < 22.0 * unit {
                last_label_y - 22.0 * unit
            } else {
                end.y
            };
            duel.labeller.write(
                scene,
                &value(reached).round().to_string(),
                Point::new(end.x + 14.0 * unit, label_y),
                13.0 * unit,
                Align::Left,
                *color,
            );
            last_label_y = label_y;
        }
    }

    /// Draws an emblem for each spell cast, and a band for the duration of each effect.
    fn spells(&self, duel: &DuelContext, scene: &mut Scene, reached: f64) {
        let (context, unit) = (&duel.context, self.unit);
        let lane = |spell: Spell| self.y(0.605 + 0.031 * (spell as usize - 2) as f64);
        for spell in Spell::LASTING {
            self.write(
                duel,
                scene,
                spell.name(),
                (context.area.x0, lane(spell)),
                Align::Left,
                duel.color(spell),
            );
        }
        self.write(
            duel,
            scene,
            "spell",
            (context.area.x0, self.y(0.55)),
            Align::Left,
            context.dimmed(context.strongest_color(), 0.6),
        );
        let radius = (0.86 * (self.x(1.0) - self.x(0.0))).min(25.0 * unit);
        for (turn, &spell) in self.spells.iter().enumerate() {
            let cast = 2.0 * turn as f64 + 0.5;
            let (x, color) = (self.x(cast), duel.color(spell));
            if reached <= cast - 0.5 {
                break;
            }
            if radius > 4.0 * unit {
                duel.emblem(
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
                // A dot marks each turn on which the effect acts.
                let effect_times = (1..=spell.turns())
                    .map(|turn| cast + f64::from(turn) - 0.55)
                    .filter(|&at| at < until - 0.2 && radius > 12.0 * unit);
                let dots: BezPath = effect_times
                    .flat_map(|at| {
                        Circle::new((self.x(at), lane(spell)), 1.4 * unit).path_elements(0.05)
                    })
                    .collect();
                scene.stroke(
                    dots,
                    2.9 * unit,
                    context.medium.mixed(color, context.background),
                    1.0,
                );
            }
        }
    }
}
