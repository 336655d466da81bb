//! SVG for a pen plotter: polylines in millimetres, one Inkscape layer a pen, in the order to draw them.

use std::io::{self, Write};

use kurbo::{Affine, Line, PathEl, Point};

use super::notation::Decimal;
use super::pen_order::{self, Polyline};
use super::{About, svg};
use crate::base::parallel;
use crate::scene::{Color, Ink, Item, Mark, Scene};

/// How far a polyline may stray from its curve, in millimetres.
const TOLERANCE: f64 = 0.02;

/// So many strokes are put in order at once. That bounds the memory, and a longer plot gains little from more.
const BATCH: usize = 200_000;
const MOST_AT_ONCE: usize = 8;
/// XML parsers refuse an attribute of over 10 MB, so the pen is lifted and set down again after so many bytes.
const LONGEST_STROKE: usize = 9_900_000;

/// A scene's lines in millimetres.
struct Plot<'a> {
    scene: &'a Scene,
    scale: f64,
    stamps: Vec<(Vec<Polyline>, Line)>,
}

impl Plot<'_> {
    /// The pens in use, in order, each with its layer's number. That is its place in the palette, so that a colour has
    /// the same layer with every seed. Any other colour, such as a highlight's, follows the palette.
    fn layers(&self, palette: &[Color]) -> Vec<(usize, Color)> {
        let mut others = palette.len()..;
        let place = |pen: Color| palette.iter().position(|color| color.rgb == pen.rgb);
        let number = |pen| {
            (
                1 + place(pen).or_else(|| others.next()).unwrap_or_default(),
                pen,
            )
        };
        let mut layers: Vec<_> = self.pens().into_iter().map(number).collect();
        layers.sort();
        layers
    }

    fn pens(&self) -> Vec<Color> {
        let mut pens: Vec<Color> = Vec::new();
        let mut note = |ink: Ink| {
            for color in [ink.from, ink.to] {
                if pens.iter().all(|pen| pen.rgb != color.rgb) {
                    pens.push(color);
                }
            }
        };
        for item in &self.scene.items {
            if let Item::Mark(_, ink) = item {
                note(*ink);
            }
            for placement in item.placements() {
                if !self.stamps[placement.stamp().0 as usize].0.is_empty() {
                    note(self.scene.mark_of(placement).1);
                }
            }
        }
        pens
    }

    /// Made as they are asked for.
    fn strokes(&self, pen: Color) -> impl Iterator<Item = Polyline> {
        let uses = move |ink: Ink| ink.from.rgb == pen.rgb || ink.to.rgb == pen.rgb;
        self.scene.items.iter().flat_map(move |item| {
            let own = match item {
                Item::Mark(mark, ink) if uses(*ink) => {
                    let (lines, axis) = polylines(mark, Affine::scale(self.scale));
                    share_of(pen, &lines, axis, *ink, Affine::IDENTITY)
                }
                _ => Vec::new(),
            };
            let inked = item
                .placements()
                .iter()
                .map(|placement| (placement, self.scene.mark_of(placement).1));
            own.into_iter()
                .chain(inked.filter(move |&(_, ink)| uses(ink)).flat_map(
                    move |(placement, ink)| {
                        let (lines, axis) = &self.stamps[placement.stamp().0 as usize];
                        share_of(
                            pen,
                            lines,
                            *axis,
                            ink,
                            Affine::translate(placement.at() * self.scale) * placement.turn(),
                        )
                    },
                ))
        })
    }
}

/// What one pen draws of a mark. A fill becomes its outline, and a blend changes pen halfway along its axis.
fn share_of(pen: Color, lines: &[Polyline], axis: Line, ink: Ink, placed: Affine) -> Vec<Polyline> {
    let along = |point: Point| (point - axis.p0.midpoint(axis.p1)).dot(axis.p1 - axis.p0);
    let pen_at = |point| if along(point) < 0.0 { ink.from } else { ink.to };
    let mut share = Vec::new();
    let mut give = |to: Color, part: Polyline| share.extend((to.rgb == pen.rgb).then_some(part));
    for line in lines {
        let mut part = vec![placed * line[0]];
        for pair in line.windows(2) {
            if pen_at(pair[0]) != pen_at(pair[1]) {
                let change = placed
                    * pair[0].lerp(pair[1], along(pair[0]) / (along(pair[0]) - along(pair[1])));
                part.push(change);
                give(pen_at(pair[0]), std::mem::replace(&mut part, vec![change]));
            }
            part.push(placed * pair[1]);
        }
        give(pen_at(line[line.len() - 1]), part);
    }
    share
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
    let plot = Plot {
        scene,
        scale,
        stamps,
    };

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
    let layers = plot.layers(&about.pens);
    let mut batches = layers.iter().flat_map(|&(layer, color)| {
        let mut strokes = plot.strokes(color);
        std::iter::repeat_with(move || {
            (
                (layer, color),
                strokes.by_ref().take(BATCH).collect::<Vec<_>>(),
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
            .take(rayon::current_num_threads().min(MOST_AT_ONCE))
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
                writeln!(
                    file,
                    r#"<g id="layer{layer}" inkscape:groupmode="layer" inkscape:label="{layer} {color}" fill="none" stroke="{color}" stroke-width="{pen}">"#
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
        if data.len() > LONGEST_STROKE {
            svg::path(file, "", &std::mem::replace(&mut data, step('M', from)))?;
        }
        data += &step('L', to);
    }
    svg::path(file, "", &data)
}
