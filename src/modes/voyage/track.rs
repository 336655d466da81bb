//! The track that a ship sails by following its orders.

use super::orders::{Action, Orders};
use crate::base::{Result, choices, refuse};

choices! {
    pub enum Rules {
        Heading = "heading",
        Waypoint = "waypoint",
    }
}

/// The distances east and north, in voyage units. A voyage unit is the distance that `F1` sails under the heading
/// rules.
pub type Position = [i64; 2];

#[derive(Debug, PartialEq)]
pub struct Track {
    pub rules: Rules,
    /// The ship's position at the start and after each order.
    pub path: Vec<Position>,
    /// For each position in `path`, the forward vector by which `F1` would move the ship: its heading, or the
    /// waypoint's offset.
    pub ahead: Vec<Position>,
}

impl Track {
    pub fn sail(orders: &Orders, rules: Rules) -> Result<Self> {
        let (mut ship, mut ahead) = (
            [0, 0],
            if rules == Rules::Heading {
                [1, 0]
            } else {
                [10, 1]
            },
        );
        let mut track = Self {
            rules,
            path: vec![ship],
            ahead: vec![ahead],
        };
        for order in orders.iter() {
            let Some(next) = apply_order(order.action, order.amount, rules, ship, ahead) else {
                refuse!(
                    "line {}: {order} overflows: it goes further than a 64-bit number can count; use smaller orders",
                    order.line
                );
            };
            (ship, ahead) = next;
            track.path.push(ship);
            track.ahead.push(ahead);
        }
        Ok(track)
    }

    pub fn end(&self) -> Position {
        self.path[self.path.len() - 1]
    }

    /// The Manhattan distance from the start to the end.
    pub fn distance(&self) -> u64 {
        self.end()[0].unsigned_abs() + self.end()[1].unsigned_abs()
    }

    /// The final position as distances with compass directions, such as 17 "east" and 8 "south".
    pub fn final_offset(&self) -> [(u64, &'static str); 2] {
        let [east, north] = self.end();
        let (across, up) = (
            if east < 0 { "west" } else { "east" },
            if north < 0 { "south" } else { "north" },
        );
        [(east.unsigned_abs(), across), (north.unsigned_abs(), up)]
    }

    /// The south-west and north-east corners of the track's bounding box.
    pub fn bounding_corners(&self) -> [Position; 2] {
        let corner = |pick: fn(i64, i64) -> i64| {
            self.path.iter().fold([0, 0], |so_far, at| {
                [pick(so_far[0], at[0]), pick(so_far[1], at[1])]
            })
        };
        [corner(i64::min), corner(i64::max)]
    }
}

/// The ship's position and forward vector after one order, or `None` on overflow.
pub fn apply_order(
    action: Action,
    amount: i64,
    rules: Rules,
    ship: Position,
    ahead: Position,
) -> Option<(Position, Position)> {
    // The Manhattan distance must fit in an `i64` too, which also makes either coordinate safe to negate.
    let moved = |from: Position, by: Position| {
        let to = [
            from[0].checked_add(by[0].checked_mul(amount)?)?,
            from[1].checked_add(by[1].checked_mul(amount)?)?,
        ];
        to[0]
            .checked_abs()?
            .checked_add(to[1].checked_abs()?)
            .map(|_| to)
    };
    let turned_left =
        |quarters: i64| (0..quarters.rem_euclid(4)).fold(ahead, |[east, north], _| [-north, east]);
    let compass = match action {
        Action::Forward => return Some((moved(ship, ahead)?, ahead)),
        Action::Left => return Some((ship, turned_left(amount / 90))),
        Action::Right => return Some((ship, turned_left(-(amount / 90)))),
        Action::North => [0, 1],
        Action::South => [0, -1],
        Action::East => [1, 0],
        Action::West => [-1, 0],
    };
    Some(match rules {
        Rules::Heading => (moved(ship, compass)?, ahead),
        Rules::Waypoint => (ship, moved(ahead, compass)?),
    })
}
