//! Inventing a voyage that is worth drawing.

use super::orders::{Action, Order, Orders};
use super::track::{Position, Rules, obey};
use crate::base::tour::short_tour;
use crate::base::{Rng, Stream};

/// The sea that a voyage aims to cross, in units, along its shorter side.
const SEA: f64 = 1000.0;

/// Orders that call at scattered places in turn, tacking as a ship does.
/// Orders drawn purely at random would mill about in one corner of the page.
pub fn invent(seed: u64, rules: Rules, aspect: f64) -> Orders {
    let mut rng = Rng::new(seed, Stream::Orders);
    let mut helm = Steering {
        orders: Vec::new(),
        rules,
        ship: [0, 0],
        ahead: if rules == Rules::Heading {
            [1, 0]
        } else {
            [10, 1]
        },
    };
    let calls = ports_of_call(aspect.clamp(0.25, 4.0), &mut rng);
    for call in &calls[1..] {
        let goal = [0, 1].map(|axis| (call[axis] - calls[0][axis]) as i64);
        for _ in 0..60 {
            let gap = [0, 1].map(|axis| goal[axis] - helm.ship[axis]);
            if gap[0].abs() + gap[1].abs() < 60 {
                break;
            }
            match rules {
                Rules::Heading => helm.tack(gap, &mut rng),
                Rules::Waypoint => helm.steer(gap, &mut rng),
            }
        }
    }
    Orders(helm.orders)
}

/// Places that are well apart, in an order whose legs do not cross.
fn ports_of_call(aspect: f64, rng: &mut Rng) -> Vec<[f64; 2]> {
    let size = [SEA * aspect.max(1.0), SEA / aspect.min(1.0)];
    let apart = |a: [f64; 2], b: [f64; 2]| {
        ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
    };
    let mut calls: Vec<[f64; 2]> = Vec::new();
    for _ in 0..13 + rng.below(5) {
        let room = |place: &[f64; 2]| {
            calls
                .iter()
                .map(|&call| apart(call, *place))
                .fold(f64::MAX, f64::min)
        };
        let candidates = (0..5).map(|_| size.map(|side| rng.unit() * side));
        calls.extend(candidates.max_by(|a, b| room(a).total_cmp(&room(b))));
    }
    short_tour(calls, |&[x, y]| kurbo::Point::new(x, y), 0)
}

struct Steering {
    orders: Vec<Order>,
    rules: Rules,
    ship: Position,
    ahead: Position,
}

impl Steering {
    fn order(&mut self, action: Action, amount: i64) {
        if let Some(next) =
            obey(action, amount, self.rules, self.ship, self.ahead).filter(|_| amount != 0)
        {
            (self.ship, self.ahead) = next;
            self.orders.push(Order {
                action,
                amount,
                line: self.orders.len() as u32 + 1,
            });
        }
    }

    fn shift(&mut self, [east, north]: Position) {
        self.order(
            if east < 0 { Action::West } else { Action::East },
            east.abs(),
        );
        self.order(
            if north < 0 {
                Action::South
            } else {
                Action::North
            },
            north.abs(),
        );
    }

    /// Turns so that what is ahead lies as near as it can to `walk_settings`.
    fn turn_towards(&mut self, walk_settings: Position) {
        let along = self.ahead[0] * walk_settings[0] + self.ahead[1] * walk_settings[1];
        let leftward = self.ahead[0] * walk_settings[1] - self.ahead[1] * walk_settings[0];
        if leftward.abs() > along.abs() {
            self.order(
                if leftward > 0 {
                    Action::Left
                } else {
                    Action::Right
                },
                90,
            );
        } else if along < 0 {
            self.order(Action::Right, 180);
        }
    }

    /// One leg along a compass point that closes the gap.
    fn tack(&mut self, gap: Position, rng: &mut Rng) {
        let axis =
            usize::from(rng.below((gap[0].abs() + gap[1].abs()) as usize) as i64 >= gap[0].abs());
        let mut walk_settings = [0, 0];
        walk_settings[axis] = gap[axis].signum();
        if self.ahead == walk_settings.map(|unit| -unit) {
            // Stand off to one side first, rather than sail back along the wake.
            self.turn_towards([walk_settings[1], walk_settings[0]]);
            self.order(Action::Forward, 40 + rng.below(40) as i64);
        }
        self.turn_towards(walk_settings);
        self.order(
            Action::Forward,
            (25 + rng.below(85) as i64).min(gap[axis].abs().max(25)),
        );
    }

    /// One leg on a course that wavers about the straight one.
    fn steer(&mut self, gap: Position, rng: &mut Rng) {
        let length = ((gap[0] * gap[0] + gap[1] * gap[1]) as f64).sqrt();
        let waver = rng.between(-0.75, 0.75);
        let walk_settings = [
            gap[0] as f64 - waver * gap[1] as f64,
            gap[1] as f64 + waver * gap[0] as f64,
        ]
        .map(|v| (v * 10.0 / length).round() as i64);
        self.turn_towards(walk_settings);
        self.shift([
            walk_settings[0] - self.ahead[0],
            walk_settings[1] - self.ahead[1],
        ]);
        self.order(
            Action::Forward,
            (4 + rng.below(8) as i64).min(1 + length as i64 / 12),
        );
    }
}
