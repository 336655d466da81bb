//! SVG for a pen plotter: polylines in millimetres, one Inkscape layer a pen, in the order to draw them.

use std::io::{self, Write};

use kurbo::{Affine, Line, PathEl, Point};
use rayon::prelude::*;

use super::notation::Decimal;
use super::pen_order::{self, Polyline};
use super::{About, svg};
use crate::scene::{Color, Ink, Item, Mark, Scene};

/// How far a polyline may stray from its curve, in millimetres.
const TOLERANCE: f64 = 0.02;

/// The strokes of each pen, in the order in which the pens are first used.
#[derive(Default)]
struct Pens(Vec<(Color, Vec<Polyline>)>);

impl Pens {
    fn give(&mut self, color: Color, line: Polyline) {
        let pen = self
            .0
            .iter()
            .position(|(pen, _)| pen.rgb == color.rgb)
            .unwrap_or_else(|| {
                self.0.push((color, Vec::new()));
                self.0.len() - 1
            });
        self.0[pen].1.push(line);
    }

    /// A fill becomes its outline, and a blend changes pen halfway along its axis.
    fn add(&mut self, lines: &[Polyline], axis: Line, ink: Ink, placed: Affine) {
        let along = |point: Point| (point - axis.p0.midpoint(axis.p1)).dot(axis.p1 - axis.p0);
        let pen_at = |point| if along(point) < 0.0 { ink.from } else { ink.to };
        for line in lines {
            let mut part = vec![placed * line[0]];
            for pair in line.windows(2) {
                if pen_at(pair[0]) != pen_at(pair[1]) {
                    let change = placed
                        * pair[0].lerp(pair[1], along(pair[0]) / (along(pair[0]) - along(pair[1])));
                    part.push(change);
                    self.give(pen_at(pair[0]), std::mem::replace(&mut part, vec![change]));
                }
                part.push(placed * pair[1]);
            }
            self.give(pen_at(line[line.len() - 1]), part);
        }
    }
}

fn polylines(mark: &Mark, to_millimetres: Affine) -> (Vec<Polyline>, Line) {
    let mut lines: Vec<Polyline> = Vec::new();
    kurbo::flatten(to_millimetres * &mark.path, TOLERANCE, |element| {
        match (element, lines.last_mut()) {
            (PathEl::MoveTo(to), _) => lines.push(vec![to]),
            (PathEl::LineTo(to), Some(line)) => line.push(to),
            (PathEl::ClosePath, Some(line)) => line.push(line[0]),
            _ => {}
        }
    });
    lines.retain(|line| line.len() > 1);
    (lines, to_millimetres * mark.axis)
}

/// How far the pens move on the paper and above it, in millimetres.
#[derive(Clone, Copy)]
pub struct Distances {
    pub drawn: f64,
    pub travelled: f64,
}

/// `pen` is the width of a line, in millimetres.
pub fn write(
    scene: &Scene,
    pen: f64,
    about: &About,
    file: &mut impl Write,
) -> io::Result<Distances> {
    let paper = scene.page.millimetres();
    let scale = paper.width / scene.page.size().width;
    let stamps: Vec<_> = scene
        .stamps
        .iter()
        .map(|stamp| polylines(stamp, Affine::scale(scale)))
        .collect();
    let mut pens = Pens::default();
    for item in &scene.items {
        if let Item::Mark(mark, ink) = item {
            let (lines, axis) = polylines(mark, Affine::scale(scale));
            pens.add(&lines, axis, *ink, Affine::IDENTITY);
        }
        for placement in item.placements() {
            let (lines, axis) = &stamps[placement.stamp().0 as usize];
            pens.add(
                lines,
                *axis,
                scene.mark_of(placement).1,
                Affine::translate(placement.at() * scale) * placement.turn(),
            );
        }
    }
    pens.0
        .par_iter_mut()
        .for_each(|(_, lines)| *lines = pen_order::plan(std::mem::take(lines)));

    let [width, height] = [paper.width, paper.height].map(Decimal::<3>);
    let namespaces = r#"xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd""#;
    svg::begin(
        file,
        &format!(
            r#"{namespaces} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}""#
        ),
        about,
    )?;
    // Inkscape shows the paper's colour, and no plotter draws it.
    writeln!(
        file,
        r#"<sodipodi:namedview pagecolor="{}" inkscape:document-units="mm"/>"#,
        scene.background.unwrap_or(Color::WHITE)
    )?;
    for (number, (color, lines)) in (1..).zip(&pens.0) {
        writeln!(
            file,
            r#"<g id="layer{number}" inkscape:groupmode="layer" inkscape:label="{number} {color}" fill="none" stroke="{color}" stroke-width="{pen}">"#
        )?;
        for line in lines {
            write!(file, r#"<path d=""#)?;
            for (i, point) in line.iter().enumerate() {
                write!(
                    file,
                    "{}{} {}",
                    if i == 0 { 'M' } else { 'L' },
                    Decimal::<3>(point.x),
                    Decimal::<3>(point.y)
                )?;
            }
            writeln!(file, r#""/>"#)?;
        }
        writeln!(file, "</g>")?;
    }
    writeln!(file, "</svg>")?;
    let steps = pens
        .0
        .iter()
        .flat_map(|(_, lines)| lines)
        .flat_map(|line| line.windows(2));
    Ok(Distances {
        drawn: steps.map(|pair| pair[0].distance(pair[1])).sum(),
        travelled: pens
            .0
            .iter()
            .map(|(_, lines)| pen_order::travel(lines))
            .sum(),
    })
}
