//! The voyage as ASCII art, with north up.

use super::track::{Position, Track};

/// Draws the track at one character per unit of distance, scaled down if a side would exceed `max_side` characters.
pub fn chart(track: &Track, max_side: usize) -> String {
    let [low, high] = track.bounding_corners();
    let span = u128::from(high[0].abs_diff(low[0]).max(high[1].abs_diff(low[1]))).max(1);
    let drawn_span = span.min(max_side as u128 - 1);
    let scaled = |units: u64| ((u128::from(units) * drawn_span + span / 2) / span) as i64;
    let cell = |[east, north]: Position| {
        [
            scaled(east.abs_diff(low[0])),
            scaled(high[1].abs_diff(north)),
        ]
    };
    let [width, height] = cell([high[0], low[1]]).map(|last| last as usize + 1);
    let mut page = vec![b' '; width * height];
    let mut put = |[x, y]: [i64; 2], character| page[y as usize * width + x as usize] = character;

    let moves = || track.path.windows(2).filter(|leg| leg[0] != leg[1]);
    for leg in moves() {
        let (from, to) = (cell(leg[0]), cell(leg[1]));
        let character = match (
            leg[1][0].cmp(&leg[0][0]) as i8,
            leg[1][1].cmp(&leg[0][1]) as i8,
        ) {
            (_, 0) => b'-',
            (0, _) => b'|',
            (east, north) if east == north => b'/',
            _ => b'\\',
        };
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        for step in 1..steps {
            put(
                [0, 1]
                    .map(|i| (2 * (from[i] * (steps - step) + to[i] * step) + steps) / (2 * steps)),
                character,
            );
        }
    }
    moves().for_each(|leg| put(cell(leg[1]), b'X'));
    put(cell([0, 0]), b'S');
    page.chunks(width)
        .map(|row| String::from_utf8_lossy(row) + "\n")
        .collect()
}

/// The size of the largest ASCII chart in bytes: 5,000 rows, each of 5,000 columns and a newline.
pub const MAX_ASCII_CHART_BYTES: u64 = 5000 * 5001;

/// Whether a file looks like an ASCII chart: rows of equal length, only the chart's characters, and exactly one start
/// mark. The format has no other signature.
pub fn is_ascii_chart(file: &[u8]) -> bool {
    let mut rows = file.split_inclusive(|&byte| byte == b'\n');
    let width = rows.clone().next().map_or(0, <[u8]>::len);
    rows.all(|row| {
        row.len() == width
            && row.ends_with(b"\n")
            && row.iter().all(|byte| b" -|/\\XS\n".contains(byte))
    }) && file.iter().filter(|&&byte| byte == b'S').count() == 1
}

#[cfg(test)]
mod tests {
    use super::super::orders::Orders;
    use super::super::track::Rules;
    use super::*;

    fn chart_of(orders: &str, rules: Rules, max_side: usize) -> String {
        chart(
            &Track::sail(&Orders::parse(orders).unwrap(), rules).unwrap(),
            max_side,
        )
    }

    #[test]
    fn one_character_is_one_unit_with_north_up() {
        assert_eq!(
            chart_of("F4 N2 F3 R90 F3", Rules::Heading, 200),
            "    X--X\n    |  |\nS---X  |\n       X\n"
        );
        assert_eq!(
            chart_of("W9 F3 R90 F2", Rules::Waypoint, 200),
            "   X  \n  / \\ \n /   X\nS     \n"
        );
        assert_eq!(chart_of("R90", Rules::Heading, 200), "S\n");
    }

    #[test]
    fn a_long_voyage_is_scaled_to_the_columns() {
        let chart = chart_of(
            "N9000000000000000000 S9000000000000000000 W4500000000000000000",
            Rules::Heading,
            41,
        );
        assert_eq!(
            (chart.lines().count(), chart.lines().next().unwrap().len()),
            (41, 21)
        );
    }
}
