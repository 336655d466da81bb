//! Generates a random voyage that fills the page.

use super::orders::{Action, Order, Orders};
use super::track::{Position, Rules, apply_order};
use crate::base::tour::short_tour;
use crate::base::{Rng, Stream};

/// The length of the shorter side of the area that a generated voyage covers, in voyage units.
const AREA_SHORT_SIDE: f64 = 1000.0;

/// Generates orders that zigzag to each of several scattered destinations in turn. Purely random orders would stay in
/// one corner of the page.
pub fn invent(seed: u64, rules: Rules, aspect: f64) -> Orders {
    let mut rng = Rng::new(seed, Stream::Orders);
    let mut steering = Steering {
        orders: Vec::new(),
        rules,
        ship: [0, 0],
        ahead: if rules == Rules::Heading {
            [1, 0]
        } else {
            [10, 1]
        },
    };
    let destinations = pick_destinations(aspect.clamp(0.25, 4.0), &mut rng);
    for destination in &destinations[1..] {
        let goal = [0, 1].map(|axis| (destination[axis] - destinations[0][axis]) as i64);
        for _ in 0..60 {
            let gap = [0, 1].map(|axis| goal[axis] - steering.ship[axis]);
            if gap[0].abs() + gap[1].abs() < 60 {
                break;
            }
            match rules {
                Rules::Heading => steering.add_heading_leg(gap, &mut rng),
                Rules::Waypoint => steering.add_waypoint_leg(gap, &mut rng),
            }
        }
    }
    Orders(steering.orders)
}

/// Picks well-separated destinations, and orders them so that the legs between them do not cross.
fn pick_destinations(aspect: f64, rng: &mut Rng) -> Vec<[f64; 2]> {
    let size = [
        AREA_SHORT_SIDE * aspect.max(1.0),
        AREA_SHORT_SIDE / aspect.min(1.0),
    ];
    let distance = |a: [f64; 2], b: [f64; 2]| {
        ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
    };
    let mut destinations: Vec<[f64; 2]> = Vec::new();
    for _ in 0..13 + rng.below(5) {
        let clearance = |place: &[f64; 2]| {
            destinations
                .iter()
                .map(|&other| distance(other, *place))
                .fold(f64::MAX, f64::min)
        };
        let candidates = (0..5).map(|_| size.map(|side| rng.unit() * side));
        destinations.extend(candidates.max_by(|a, b| clearance(a).total_cmp(&clearance(b))));
    }
    short_tour(destinations, |&[x, y]| kurbo::Point::new(x, y), 0)
}

/// Collects orders, and tracks the ship's position and forward vector as it follows them.
struct Steering {
    orders: Vec<Order>,
    rules: Rules,
    ship: Position,
    ahead: Position,
}

impl Steering {
    fn order(&mut self, action: Action, amount: i64) {
        if let Some(next) =
            apply_order(action, amount, self.rules, self.ship, self.ahead).filter(|_| amount != 0)
        {
            (self.ship, self.ahead) = next;
            self.orders.push(Order {
                action,
                amount,
                line: self.orders.len() as u32 + 1,
            });
        }
    }

    fn move_waypoint(&mut self, [east, north]: Position) {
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

    /// Turns by the multiple of 90 degrees that brings the forward vector closest to `direction`.
    fn turn_towards(&mut self, direction: Position) {
        let along = self.ahead[0] * direction[0] + self.ahead[1] * direction[1];
        let leftward = self.ahead[0] * direction[1] - self.ahead[1] * direction[0];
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

    /// Adds one leg north, south, east or west that shortens `gap`, the offset to the destination.
    fn add_heading_leg(&mut self, gap: Position, rng: &mut Rng) {
        let axis =
            usize::from(rng.below((gap[0].abs() + gap[1].abs()) as usize) as i64 >= gap[0].abs());
        let mut direction = [0, 0];
        direction[axis] = gap[axis].signum();
        if self.ahead == direction.map(|unit| -unit) {
            // The ship moves sideways first, so that it does not retrace its own track.
            self.turn_towards([direction[1], direction[0]]);
            self.order(Action::Forward, 40 + rng.below(40) as i64);
        }
        self.turn_towards(direction);
        self.order(
            Action::Forward,
            (25 + rng.below(85) as i64).min(gap[axis].abs().max(25)),
        );
    }

    /// Adds one leg whose direction deviates randomly from `gap`, the offset to the destination.
    fn add_waypoint_leg(&mut self, gap: Position, rng: &mut Rng) {
        let length = ((gap[0] * gap[0] + gap[1] * gap[1]) as f64).sqrt();
        let deviation = rng.between(-0.75, 0.75);
        let direction = [
            gap[0] as f64 - deviation * gap[1] as f64,
            gap[1] as f64 + deviation * gap[0] as f64,
        ]
        .map(|v| (v * 10.0 / length).round() as i64);
        self.turn_towards(direction);
        self.move_waypoint([direction[0] - self.ahead[0], direction[1] - self.ahead[1]]);
        self.order(
            Action::Forward,
            (4 + rng.below(8) as i64).min(1 + length as i64 / 12),
        );
    }
}
