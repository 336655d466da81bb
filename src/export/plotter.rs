//! SVG for a pen plotter: polylines in millimetres and in drawing order, with one Inkscape layer per pen.

use std::io::{self, Write};

use kurbo::{Affine, Line, PathEl, Point};

use super::notation::Decimal;
use super::pen_order::{self, Polyline};
use super::svg::ROUND_STROKES;
use super::{DocumentInfo, svg};
use crate::base::parallel;
use crate::scene::{Color, Ink, Item, Mark, Scene};

/// How far a polyline may deviate from its curve, in millimetres.
const TOLERANCE: f64 = 0.02;

/// How many strokes are ordered together. The limit bounds the memory, and a larger batch would save little travel.
const BATCH_STROKES: usize = 200_000;
/// The most batches that are ordered in parallel.
const MAX_PARALLEL_BATCHES: usize = 8;
/// The length of path data, in bytes, at which a stroke is split. XML parsers refuse an attribute of over 10 MB.
const MAX_STROKE_BYTES: usize = 9_900_000;

/// A scene's lines in millimetres.
struct Plot<'a> {
    scene: &'a Scene,
    /// Millimetres per pixel of the page.
    scale: f64,
    /// Each stamp's polylines and gradient axis.
    stamps: Vec<(Vec<Polyline>, Line)>,
}

impl Plot<'_> {
    /// The pens in use, in order, each with its layer's number. The number is the pen's position in the palette, so
    /// that a colour has the same layer with every seed. Any other colour, such as a highlight's, follows the palette.
    fn layers(&self, palette: &[Color]) -> Vec<(usize, Color)> {
        let mut others = palette.len()..;
        let palette_index = |pen: Color| palette.iter().position(|color| color.rgb == pen.rgb);
        let number = |pen| {
            (
                1 + palette_index(pen)
                    .or_else(|| others.next())
                    .unwrap_or_default(),
                pen,
            )
        };
        let mut layers: Vec<_> = self.pens().into_iter().map(number).collect();
        layers.sort();
        layers
    }

    fn pens(&self) -> Vec<Color> {
        let mut pens: Vec<Color> = Vec::new();
        let mut add_pens_of = |ink: Ink| {
            for color in [ink.from, ink.to] {
                if pens.iter().all(|pen| pen.rgb != color.rgb) {
                    pens.push(color);
                }
            }
        };
        for item in &self.scene.items {
            if let Item::Mark(_, ink) = item {
                add_pens_of(*ink);
            }
            for placement in item.placements() {
                if !self.stamps[placement.stamp().0 as usize].0.is_empty() {
                    add_pens_of(self.scene.mark_of(placement).1);
                }
            }
        }
        pens
    }

    /// The strokes of one pen, generated lazily.
    fn strokes(&self, pen: Color) -> impl Iterator<Item = Polyline> {
        let uses = move |ink: Ink| ink.from.rgb == pen.rgb || ink.to.rgb == pen.rgb;
        self.scene.items.iter().flat_map(move |item| {
            let mark_strokes = match item {
                Item::Mark(mark, ink) if uses(*ink) => {
                    let (lines, axis) = polylines(mark, Affine::scale(self.scale));
                    strokes_for_pen(pen, &lines, axis, *ink, Affine::IDENTITY)
                }
                _ => Vec::new(),
            };
            let inked = item
                .placements()
                .iter()
                .map(|placement| (placement, self.scene.mark_of(placement).1));
            mark_strokes
                .into_iter()
                .chain(inked.filter(move |&(_, ink)| uses(ink)).flat_map(
                    move |(placement, ink)| {
                        let (lines, axis) = &self.stamps[placement.stamp().0 as usize];
                        strokes_for_pen(
                            pen,
                            lines,
                            *axis,
                            ink,
                            Affine::translate(placement.at() * self.scale) * placement.linear(),
                        )
                    },
                ))
        })
    }
}

/// The strokes that one pen draws of a mark. A fill becomes its outline, and a gradient changes pen halfway along its
/// axis.
fn strokes_for_pen(
    pen: Color,
    lines: &[Polyline],
    axis: Line,
    ink: Ink,
    transform: Affine,
) -> Vec<Polyline> {
    let along = |point: Point| (point - axis.p0.midpoint(axis.p1)).dot(axis.p1 - axis.p0);
    let pen_at = |point| if along(point) < 0.0 { ink.from } else { ink.to };
    let mut pen_strokes = Vec::new();
    let mut emit =
        |to: Color, part: Polyline| pen_strokes.extend((to.rgb == pen.rgb).then_some(part));
    for line in lines {
        let mut part = vec![transform * line[0]];
        for pair in line.windows(2) {
            if pen_at(pair[0]) != pen_at(pair[1]) {
                let change = transform
                    * pair[0].lerp(pair[1], along(pair[0]) / (along(pair[0]) - along(pair[1])));
                part.push(change);
                emit(pen_at(pair[0]), std::mem::replace(&mut part, vec![change]));
            }
            part.push(transform * pair[1]);
        }
        emit(pen_at(line[line.len() - 1]), part);
    }
    pen_strokes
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

/// Writes the plot. `pen` is the width of a line, in millimetres.
pub fn write(
    scene: &Scene,
    pen: f64,
    about: &DocumentInfo,
    file: &mut impl Write,
) -> io::Result<Distances> {
    let paper = scene.page.millimetres();
    let scale = paper.width / scene.page.size().width;
    let stamps: Vec<_> = scene
        .stamps
        .iter()
        .map(|stamp| polylines(stamp, Affine::scale(scale)))
        .collect();
    let plot = Plot {
        scene,
        scale,
        stamps,
    };

    let [width, height] = [paper.width, paper.height].map(Decimal::<3>);
    let namespaces = concat!(
        r#"xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" "#,
        r#"xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd""#
    );
    svg::write_header(
        file,
        &format!(
            r#"{namespaces} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" {ROUND_STROKES}"#
        ),
        about,
    )?;
    // The background is given as the page colour, which Inkscape shows and no plotter draws.
    writeln!(
        file,
        r#"<sodipodi:namedview pagecolor="{}" inkscape:document-units="mm"/>"#,
        scene.background.unwrap_or(Color::WHITE)
    )?;
    let layers = plot.layers(&about.pens);
    let mut batches = layers.iter().flat_map(|&(layer, color)| {
        let mut strokes = plot.strokes(color);
        std::iter::repeat_with(move || {
            (
                (layer, color),
                strokes.by_ref().take(BATCH_STROKES).collect::<Vec<_>>(),
            )
        })
        .take_while(|(_, batch)| !batch.is_empty())
    });
    let mut distances = Distances {
        drawn: 0.0,
        travelled: 0.0,
    };
    let (mut open_layer, mut at) = (None, Point::ZERO);
    loop {
        let mut planned: Vec<_> = batches
            .by_ref()
            .take(rayon::current_num_threads().min(MAX_PARALLEL_BATCHES))
            .collect();
        if planned.is_empty() {
            break;
        }
        parallel::chunks(&mut planned, 1, |_, batch| {
            batch[0].1 = pen_order::plan(std::mem::take(&mut batch[0].1))
        });
        for ((layer, color), lines) in planned {
            if open_layer != Some(layer) {
                if open_layer.replace(layer).is_some() {
                    writeln!(file, "</g>")?;
                }
                at = lines[0][0];
                let style = format!(r#"fill="none" stroke="{color}" stroke-width="{pen}""#);
                writeln!(
                    file,
                    r#"<g id="layer{layer}" inkscape:groupmode="layer" inkscape:label="{layer} {color}" {style}>"#
                )?;
            }
            distances.travelled += at.distance(lines[0][0]) + pen_order::travel(&lines);
            for line in lines {
                distances.drawn += line
                    .windows(2)
                    .map(|pair| pair[0].distance(pair[1]))
                    .sum::<f64>();
                at = line[line.len() - 1];
                write_stroke(&line, file)?;
            }
        }
    }
    if open_layer.is_some() {
        writeln!(file, "</g>")?;
    }
    writeln!(file, "</svg>").map(|()| distances)
}

fn write_stroke(line: &[Point], file: &mut impl Write) -> io::Result<()> {
    let step =
        |letter: char, to: &Point| format!("{letter}{} {}", Decimal::<3>(to.x), Decimal::<3>(to.y));
    let mut data = step('M', &line[0]);
    for (from, to) in line.iter().zip(&line[1..]) {
        if data.len() > MAX_STROKE_BYTES {
            svg::write_path(file, "", &std::mem::replace(&mut data, step('M', from)))?;
        }
        data += &step('L', to);
    }
    svg::write_path(file, "", &data)
}
