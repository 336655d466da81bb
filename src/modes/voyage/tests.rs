use super::invent::invent;
use super::orders::*;
use super::track::*;
use crate::base::Result;

fn sail(orders: &str, rules: Rules) -> Result<Track> {
    Track::sail(&Orders::parse(orders)?, rules)
}

#[test]
fn the_example_gives_its_answers_however_it_is_typed() {
    for typed in [
        "F10\nN3\nF7\nR90\nF11\n",
        "f10, n3,f7  r 90\n\n\tF11",
        "F10N3F7R90F11",
        "F,10\nN,3\nF,7\nL,-90\nF,11",
    ] {
        let [heading, waypoint] =
            [Rules::Heading, Rules::Waypoint].map(|rules| sail(typed, rules).unwrap());
        assert_eq!(
            (heading.distance(), heading.final_offset()),
            (25, [(17, "east"), (8, "south")])
        );
        assert_eq!(
            heading.path,
            [[0, 0], [10, 0], [10, 3], [17, 3], [17, 3], [17, -8]]
        );
        assert_eq!((waypoint.distance(), waypoint.end()), (286, [214, -72]));
    }
}

#[test]
fn commas_may_mark_thousands() {
    assert_eq!(
        sail("F1,000,N2,000,000,W3", Rules::Heading).unwrap().end(),
        [997, 2_000_000]
    );
}

#[test]
fn every_turn_is_right_in_every_quadrant_and_on_the_axes() {
    for (east, north) in [-3, 0, 3]
        .into_iter()
        .flat_map(|east| [-5, 0, 5].map(|north| (east, north)))
    {
        let by_quarters_left = [
            [east, north],
            [-north, east],
            [-east, -north],
            [north, -east],
        ];
        for quarters in -9..=9i64 {
            let expected = by_quarters_left[quarters.rem_euclid(4) as usize];
            for turn in [
                format!("L{}", 90 * quarters),
                format!("R{}", -90 * quarters),
            ] {
                let orders = format!("E{} N{} {turn} F1", east - 10, north - 1);
                assert_eq!(
                    sail(&orders, Rules::Waypoint).unwrap().end(),
                    expected,
                    "{orders}"
                );
            }
        }
    }
    assert_eq!(
        ["R180 F2", "L270 F2", "R450 F2", "L0 F2"]
            .map(|orders| sail(orders, Rules::Heading).unwrap().end()),
        [[-2, 0], [0, -2], [0, -2], [2, 0]]
    );
}

#[test]
fn a_bad_order_names_its_line() {
    for (bad, expected_message) in [
        ("R45", "90"),
        ("X3", "letters"),
        ("F", "whole number"),
        ("F1.5", "whole number"),
        ("F1,00", "whole number"),
        ("F1e3", "whole number"),
        ("F99999999999999999999", "overflow"),
        ("F9223372036854775807", "overflow"),
    ] {
        let message = sail(&format!("F1\n\n{bad}\nF1"), Rules::Heading)
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with("line 3") && message.contains(expected_message),
            "{message}"
        );
    }
    assert!(
        sail("E9223372036854775000\nF2", Rules::Waypoint)
            .unwrap_err()
            .to_string()
            .starts_with("line 2")
    );
}

#[test]
fn invented_voyages_cross_the_sea_and_read_back() {
    for seed in 0..40 {
        for rules in [Rules::Heading, Rules::Waypoint] {
            let orders = invent(seed, rules, 1.0);
            assert_eq!(Orders::parse(&orders.to_string()).unwrap(), orders);
            let [low, high] = Track::sail(&orders, rules).unwrap().bounding_corners();
            assert!(
                high[0] - low[0] > 500 && high[1] - low[1] > 500,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn damaged_orders_are_refused_calmly() {
    crate::base::fuzz::check_text_parser(
        "F10\nn 3, F7\nR90\nF9223372036854775\nL270\n",
        |orders| sail(orders, Rules::Waypoint),
    );
}
