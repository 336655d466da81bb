//! SVG for a vinyl cutter or a laser: closed, filled polygons in millimetres, in one group for each colour.

use std::fmt::Write as _;
use std::io::{self, Write};

use kurbo::PathEl;

use super::notation::Decimal;
use super::{DocumentInfo, svg};
use crate::scene::{Item, Scene};

/// A colour's path is split after about this many bytes, since XML parsers refuse a very long attribute.
const MAX_PATH_BYTES: usize = 2_000_000;

/// Writes a scene that has been welded.
pub fn write(scene: &Scene, about: &DocumentInfo, file: &mut impl Write) -> io::Result<()> {
    let paper = scene.page.millimetres();
    let ([width, height], scale) = (
        [paper.width, paper.height].map(Decimal::<3>),
        paper.width / scene.page.size().width,
    );
    svg::write_header(
        file,
        &format!(r#"width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}""#),
        about,
    )?;
    for item in &scene.items {
        let Item::Mark(mark, ink) = item else {
            continue;
        };
        writeln!(
            file,
            r#"<g id="color-{}" fill="{}">"#,
            &ink.from.to_string()[1..],
            ink.from
        )?;
        let contours: Vec<&[PathEl]> = mark
            .path
            .elements()
            .split_inclusive(|element| *element == PathEl::ClosePath)
            .collect();
        let (mut data, is_hole) = (String::new(), |contour: &[PathEl]| {
            kurbo::Shape::area(&contour) * kurbo::Shape::area(&contours[0]) < 0.0
        });
        for &contour in &contours {
            // A hole follows its outer edge, and has to stay in the same path.
            if data.len() > MAX_PATH_BYTES && !is_hole(contour) {
                svg::write_path(file, "", &std::mem::take(&mut data))?;
            }
            for (index, to) in contour.iter().filter_map(PathEl::end_point).enumerate() {
                let [x, y] = [to.x, to.y].map(|at| Decimal::<3>(at * scale));
                write!(data, "{}{x} {y}", if index == 0 { 'M' } else { 'L' })
                    .map_err(io::Error::other)?;
            }
            data.push('Z');
        }
        svg::write_path(file, "", &data)?;
        writeln!(file, "</g>")?;
    }
    writeln!(file, "</svg>")
}
