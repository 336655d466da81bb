//! Parses the file that gives a boss's stats.

use super::rules::MAX_POINTS;
use crate::base::{Result, quoted, refuse, with_commas};

const FORM: &str = "write the two lines 'Hit Points: 58' and 'Damage: 9'";

/// Parses the boss's hit points and damage, in that order.
pub fn read_boss(text: &str) -> Result<[u32; 2]> {
    let mut stats = [None; 2];
    for (number, line) in (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        let (label, value) = line.split_at(
            line.find(|c: char| c.is_ascii_digit() || c == '-')
                .unwrap_or(line.len()),
        );
        let label: String = label
            .chars()
            .filter(|c| c.is_alphabetic())
            .flat_map(char::to_lowercase)
            .collect();
        let stat = match label.as_str() {
            "hitpoints" | "hp" => &mut stats[0],
            "damage" => &mut stats[1],
            _ => refuse!(
                "line {number}: {} is not one of the boss's stats; {FORM}",
                quoted(line)
            ),
        };
        let groups: Vec<&str> = value
            .trim_end_matches([',', ';', '"'])
            .split([',', '_'])
            .collect();
        let points = groups[1..]
            .iter()
            .all(|group| group.len() == 3)
            .then(|| groups.concat().parse::<u32>().ok())
            .flatten();
        let Some(points) = points.filter(|points| (1..=MAX_POINTS).contains(points)) else {
            refuse!(
                "line {number}: {} needs a whole number from 1 to {}",
                quoted(line),
                with_commas(MAX_POINTS)
            );
        };
        if stat.replace(points).is_some() {
            refuse!(
                "line {number}: {} gives the same stat a second time; {FORM}",
                quoted(line)
            );
        }
    }
    match stats {
        [Some(hit_points), Some(damage)] => Ok([hit_points, damage]),
        [None, _] => refuse!("the boss's Hit Points are missing; {FORM}"),
        [_, None] => refuse!("the boss's Damage is missing; {FORM}"),
    }
}
