//! Rows in their saved form.

use kurbo::Size;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::from_json;
use crate::base::compress::{deflate, from_base64, inflate, to_base64};
use crate::base::{Result, refuse};
use crate::solve::rows::{EDGE_PRECISION, RowEdge, RowRun, Rows};

/// The most knots in all edges together, which is several times what the longest text has.
const MAX_KNOTS: usize = 20_000_000;
/// The longest side of the frame, in pitches.
const MAX_SIDE: f64 = 1e6;

#[derive(Serialize, Deserialize)]
struct SavedRows {
    /// The frame's width and height, as strings, which no reader rounds.
    size: [String; 2],
    /// The number of knots in each edge.
    knots: usize,
    /// The knots' heights, each as its difference from the one before, in four bytes with the lowest first.
    edges: String,
    /// Each run's row, its left and right ends, and its first cell.
    runs: Vec<[i64; 4]>,
    /// The indices of the runs that hold a title.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    titles: Vec<usize>,
}

/// `starts` gives the first cell of each word.
pub fn save_rows(rows: &Rows, starts: &[usize]) -> Json {
    let whole = |length: f64| (length * EDGE_PRECISION) as i32;
    let knots = rows
        .edges
        .iter()
        .flat_map(|edge| &edge.knots)
        .map(|&height| whole(height));
    let steps: Vec<u8> = knots
        .scan(0, |last, height| {
            Some(height - std::mem::replace(last, height))
        })
        .flat_map(i32::to_le_bytes)
        .collect();
    let run = |run: &RowRun| {
        [
            run.row as i64,
            whole(run.left).into(),
            whole(run.right).into(),
            starts[run.first_word] as i64,
        ]
    };
    json!(SavedRows {
        size: [rows.size.width, rows.size.height].map(|side| side.to_string()),
        knots: rows.edges[0].knots.len(),
        edges: to_base64(&deflate(&steps, 3)),
        runs: rows.runs.iter().map(run).collect(),
        titles: rows.titles.clone(),
    })
}

/// Gives only sound rows, whose edges do not cross and whose runs are in order. Each run's `first_word` is its first cell.
pub fn load_rows(saved: &Json) -> Result<Rows> {
    let saved: SavedRows = from_json(saved)?;
    let [width, height] = saved.size.map(|side| side.parse().unwrap_or(f64::NAN));
    let bytes = inflate(&from_base64(saved.edges.as_bytes())?, 4 * MAX_KNOTS)?;
    let steps = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f64::from(i32::from_le_bytes(bytes)) / EDGE_PRECISION);
    let knots: Vec<f64> = steps
        .scan(0.0, |height, step| {
            *height += step;
            Some(*height)
        })
        .collect();
    if saved.knots < 3
        || !knots.len().is_multiple_of(saved.knots)
        || [width, height]
            .iter()
            .any(|side| !(1e-3..MAX_SIDE).contains(side))
    {
        refuse!("the rows' sizes do not agree");
    }
    let edges: Vec<RowEdge> = knots
        .chunks(saved.knots)
        .map(|knots| RowEdge::new(width, knots.to_vec()))
        .collect();
    let index = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
    let run = |&[row, left, right, cell]: &[i64; 4]| RowRun {
        row: index(row),
        left: left as f64 / EDGE_PRECISION,
        right: right as f64 / EDGE_PRECISION,
        first_word: index(cell),
    };
    let runs: Vec<RowRun> = saved.runs.iter().map(run).collect();

    let is_above = |pair: &[RowEdge]| {
        pair[0]
            .knots
            .iter()
            .zip(&pair[1].knots)
            .all(|(top, bottom)| top < bottom)
    };
    let is_in_frame = |run: &RowRun| {
        run.row < edges.len().saturating_sub(1)
            && -1.0 < run.left
            && run.left < run.right
            && run.right < width + 1.0
    };
    let is_sound = edges.windows(2).all(is_above)
        && knots
            .iter()
            .all(|knot| (-height..2.0 * height).contains(knot))
        && runs.first().is_some_and(|run| run.first_word == 0)
        && runs.iter().all(is_in_frame)
        && saved.titles.iter().all(|&run| run < runs.len())
        && runs
            .windows(2)
            .all(|pair| pair[0].row <= pair[1].row && pair[0].first_word < pair[1].first_word);
    if !is_sound {
        refuse!("the rows cross or are out of order");
    }
    Ok(Rows {
        size: Size::new(width, height),
        edges,
        runs,
        titles: saved.titles,
    })
}
