//! SVG: stamps are defined once and placed with `<use>`.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, Write};

use kurbo::{BezPath, Line, PathEl, Point};

use super::DocumentInfo;
use super::notation::{Decimal, excerpt, xml_text};
use crate::base::Progress;
use crate::base::compress::to_base64;
use crate::scene::{Image, Ink, InkId, Item, Mark, Placement, Scene, StampId};

/// The most characters in the title. A longer title is also written as the description.
const TITLE_CHARS: usize = 200;
/// The most characters in the description. XML parsers refuse a text node of over 10 MB.
const DESCRIPTION_CHARS: usize = 1_000_000;

/// The budget for the PNG bytes of all images together, before base64 makes them a third larger.
const IMAGE_BYTES: f64 = 7e6;

fn decimal(value: f64) -> Decimal<3> {
    Decimal(value)
}

pub fn write(
    scene: &Scene,
    about: &DocumentInfo,
    file: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    let page = scene.page;
    let size = match page.paper {
        Some(paper) => format!(
            r#"width="{}mm" height="{}mm""#,
            decimal(paper.width),
            decimal(paper.height)
        ),
        None => format!(r#"width="{}" height="{}""#, page.width, page.height),
    };
    let attributes = format!(
        r#"xmlns:xlink="http://www.w3.org/1999/xlink" {size} viewBox="0 0 {} {}" preserveAspectRatio="xMidYMid slice" {ROUND_STROKES}"#,
        page.width, page.height
    );
    write_header(file, &attributes, about)?;

    writeln!(file, "<defs>")?;
    for (id, stamp) in scene
        .stamps
        .iter()
        .enumerate()
        .filter(|(_, stamp)| !stamp.path.is_empty())
    {
        writeln!(
            file,
            r#"<path id="s{id}" {} d="{}"/>"#,
            stroke_attributes(stamp),
            PathData(&stamp.path)
        )?;
    }
    let mut written_gradients = HashSet::new();
    for placement in scene.items.iter().flat_map(Item::placements) {
        let (mark, ink) = scene.mark_of(placement);
        if !ink.is_solid() && written_gradients.insert((placement.stamp(), placement.ink())) {
            write_gradient(
                file,
                &stamp_gradient_id(placement.stamp(), placement.ink()),
                mark.axis,
                ink,
            )?;
        }
    }
    writeln!(file, "</defs>")?;

    if let Some(color) = scene.background {
        writeln!(
            file,
            r#"<rect width="{}" height="{}" fill="{color}"/>"#,
            page.width, page.height
        )?;
    }
    let images = scene
        .items
        .iter()
        .filter(|item| matches!(item, Item::Image(_)))
        .count();
    for (index, item) in scene.items.iter().enumerate() {
        match item {
            Item::Mark(mark, ink) => {
                let id = format!("m{index}");
                if !ink.is_solid() {
                    write_gradient(file, &id, mark.axis, *ink)?;
                }
                let attributes = format!(
                    "{} {} ",
                    stroke_attributes(mark),
                    paint_attributes(mark, *ink, &id)
                );
                write_path(file, &attributes, &PathData(&mark.path).to_string())?;
            }
            Item::Stamps(placements) => write_placements(scene, placements, file)?,
            Item::Image(image) => {
                embed_image(scene, image, IMAGE_BYTES / images as f64, file, progress)?
            }
        }
    }
    writeln!(file, "</svg>")
}

/// The attributes of the root element of an SVG that has strokes.
pub(super) const ROUND_STROKES: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;

/// Opens the document, and writes its title and metadata.
pub(super) fn write_header(
    file: &mut impl Write,
    attributes: &str,
    about: &DocumentInfo,
) -> io::Result<()> {
    file.write_all(super::signature::SVG_START.as_bytes())?;
    writeln!(
        file,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>"#
    )?;
    let title = excerpt(&about.title, TITLE_CHARS);
    writeln!(file, "<title>{}</title>", xml_text(&title))?;
    if title != about.title {
        writeln!(
            file,
            "<desc>{}</desc>",
            xml_text(&excerpt(&about.title, DESCRIPTION_CHARS))
        )?;
    }
    about
        .metadata
        .iter()
        .try_for_each(|element| writeln!(file, "<metadata>{element}</metadata>"))
}

/// Writes a `<path>`. libxml2 gives up once it holds 10 MB, and frees what it has read only between elements and near
/// the end of its buffer. A long path is therefore surrounded by more white space than one read of that buffer takes.
pub(super) fn write_path(file: &mut impl Write, attributes: &str, data: &str) -> io::Result<()> {
    const LONG_PATH_BYTES: usize = 50_000;
    const PADDING_BYTES: usize = 5000;
    let space = " ".repeat(if data.len() > LONG_PATH_BYTES {
        PADDING_BYTES
    } else {
        0
    });
    writeln!(file, r#"{space}<path {attributes}d="{data}"/>{space}"#)
}

fn stroke_attributes(mark: &Mark) -> String {
    mark.stroke.map_or(r#"stroke="none""#.to_owned(), |width| {
        format!(r#"fill="none" stroke-width="{}""#, decimal(width))
    })
}

fn paint_attributes(mark: &Mark, ink: Ink, gradient_id: &str) -> String {
    let property = if mark.stroke.is_some() {
        "stroke"
    } else {
        "fill"
    };
    let source = if ink.is_solid() {
        ink.from.to_string()
    } else {
        format!("url(#{gradient_id})")
    };
    let opacity = if ink.from.alpha < 255 {
        format!(r#" {property}-opacity="{}""#, decimal(ink.from.opacity()))
    } else {
        String::new()
    };
    format!(r#"{property}="{source}"{opacity}"#)
}

fn stamp_gradient_id(stamp: StampId, ink: InkId) -> String {
    format!("g{}-{}", stamp.0, ink.0)
}

fn write_gradient(file: &mut impl Write, id: &str, axis: Line, ink: Ink) -> io::Result<()> {
    let Line { p0, p1 } = axis;
    write!(
        file,
        r#"<linearGradient id="{id}" gradientUnits="userSpaceOnUse" x1="{}" y1="{}" x2="{}" y2="{}">"#,
        decimal(p0.x),
        decimal(p0.y),
        decimal(p1.x),
        decimal(p1.y)
    )?;
    let stops = ink.stops();
    for (i, color) in stops.iter().enumerate() {
        write!(
            file,
            r#"<stop offset="{}" stop-color="{color}"/>"#,
            decimal(i as f64 / (stops.len() - 1) as f64)
        )?;
    }
    writeln!(file, "</linearGradient>")
}

/// Writes a `<use>` for each placement. Consecutive placements of one opaque colour inherit it from a group.
fn write_placements(
    scene: &Scene,
    placements: &[Placement],
    file: &mut impl Write,
) -> io::Result<()> {
    for run in placements.chunk_by(|a, b| a.ink() == b.ink()) {
        let ink = scene.mark_of(&run[0]).1;
        let is_grouped = run.len() > 1 && ink.is_solid() && ink.from.alpha == 255;
        if is_grouped {
            write!(file, r#"<g fill="{0}" stroke="{0}">"#, ink.from)?;
        }
        for placement in run {
            let at = placement.at();
            let ([x, y], id) = ([at.x, at.y].map(Decimal::<2>), placement.stamp().0);
            write!(file, r##"<use xlink:href="#s{id}" "##)?;
            if placement.is_upright() {
                write!(file, r#"x="{x}" y="{y}""#)?;
            } else if placement.is_sheared() {
                let [a, b, c, d, ..] = placement.linear().as_coeffs().map(decimal);
                write!(file, r#"transform="matrix({a} {b} {c} {d} {x} {y})""#)?;
            } else {
                write!(
                    file,
                    r#"transform="translate({x} {y})rotate({})""#,
                    Decimal::<2>(placement.degrees())
                )?;
            }
            if !is_grouped {
                write!(
                    file,
                    " {}",
                    paint_attributes(
                        scene.mark_of(placement).0,
                        ink,
                        &stamp_gradient_id(placement.stamp(), placement.ink())
                    )
                )?;
            }
            write!(file, "/>")?;
        }
        writeln!(file, "{}", if is_grouped { "</g>" } else { "" })?;
    }
    Ok(())
}

/// Embeds an image as a PNG, and lowers its resolution until it fits in `max_bytes`. XML parsers refuse more than 10 MB
/// of images in a row.
fn embed_image(
    scene: &Scene,
    image: &Image,
    max_bytes: f64,
    file: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    let mut pixels = super::MAX_EMBEDDED_PIXELS;
    loop {
        let (isolated, view, area) = super::isolate_image(scene, image, pixels);
        let mut png = Vec::new();
        super::png::write(&isolated, view, &[], &mut png, progress)?;
        if png.len() as f64 <= max_bytes || pixels < 1.0 {
            let [x, y, width, height] =
                [area.x0, area.y0, area.width(), area.height()].map(decimal);
            let place = format!(
                r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#
            );
            return writeln!(
                file,
                r#"<image {place} xlink:href="data:image/png;base64,{}"/>"#,
                to_base64(&png)
            );
        }
        pixels = pixels.min(scene.page.size().area()) * 0.8 * max_bytes / png.len() as f64;
    }
}

struct PathData<'a>(&'a BezPath);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for element in self.0.elements() {
            let (letter, points): (char, &[Point]) = match *element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(a, to) => ('Q', &[a, to]),
                PathEl::CurveTo(a, b, to) => ('C', &[a, b, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            write!(f, "{letter}")?;
            for (i, point) in points.iter().enumerate() {
                write!(
                    f,
                    "{}{} {}",
                    if i == 0 { "" } else { " " },
                    Decimal::<2>(point.x),
                    Decimal::<2>(point.y)
                )?;
            }
        }
        Ok(())
    }
}
