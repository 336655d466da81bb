//! Drawing an SVG that is given as a shape.

use image::RgbaImage;
use resvg::usvg;

use super::RESOLUTION;
use crate::base::{Error, Result, refuse};
use crate::input::Reader;

const MAX_SVG_BYTES: usize = 10_000_000;

/// Whether an XML text has an element of this name, with or without a namespace prefix.
fn has_element(text: &str, name: &str) -> bool {
    let tags = text
        .split('<')
        .skip(1)
        .filter_map(|tag| tag.split([' ', '\t', '\r', '\n', '/', '>']).next());
    tags.filter_map(|tag| tag.rsplit(':').next())
        .any(|local| local == name)
}

pub fn render(bytes: &[u8], reader: &mut Reader) -> Result<RgbaImage> {
    let text = match reader.decode_data(&bytes[..bytes.len().min(MAX_SVG_BYTES)], "the SVG") {
        _ if bytes.len() > MAX_SVG_BYTES && bytes.starts_with(b"<") => {
            refuse!("the SVG is larger than the limit of 10 MB; simplify it, or export it as PNG")
        }
        Ok(text) if has_element(&text, "svg") => text,
        _ => refuse!("it is not a PNG, JPEG, WebP or SVG picture; save it as one of those"),
    };
    // Linked and embedded images are not resolved, because an SVG must not make Wayword open other files.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = usvg::Tree::from_str(
        text.trim_start(),
        &usvg::Options::default(),
        &usvg::Resolvers { image_href },
    )
    .map_err(|error| Error::input(format!("the SVG is damaged ({error}); save it again")))?;
    if has_element(&text, "text") || has_element(&text, "image") {
        let advice = "text and embedded pictures in an SVG are not drawn; convert them to paths, or export a PNG";
        if !tree.root().has_children() {
            refuse!("the picture is blank: {advice}");
        }
        reader.warnings.push(advice.to_owned());
    }
    let scale = RESOLUTION as f32 / tree.size().width().max(tree.size().height());
    let [width, height] = [tree.size().width(), tree.size().height()]
        .map(|side| ((side * scale).round() as u32).clamp(1, RESOLUTION));
    let mut picture = RgbaImage::new(width, height);
    if let Some(mut canvas) = tiny_skia::PixmapMut::from_bytes(&mut picture, width, height) {
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(scale, scale),
            &mut canvas,
        );
    }
    Ok(picture)
}
