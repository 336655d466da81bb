//! Shapes and photos in their saved forms.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageBuffer, ImageFormat, ImageReader, Limits, PixelWithColorType};
use kurbo::Rect;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::from_json;
use super::values::{load_mask, save_mask};
use crate::base::compress::{from_base64, to_base64};
use crate::base::{Error, MAX_CELLS, Result, refuse};
use crate::picture::{
    self, COLORS_SIDE, DefaultDetail, Frame, Photo, PhotoSource, PreparedPhoto, ShownPhoto,
    Silhouette, TONES_SIDE, WholePhoto,
};

pub fn save_shape(shape: &Silhouette) -> Json {
    let colors = shape.colors.as_deref().map(save_png);
    json!({ "name": shape.name, "pixels": save_mask(&shape.pixels), "colors": colors, "sha256": shape.sha256, "frame": shape.frame_aspect })
}

pub fn load_shape(saved: &Json) -> Result<Silhouette> {
    let pixels = load_mask(&saved["pixels"], (picture::RESOLUTION as usize).pow(2))?;
    let colors = (!saved["colors"].is_null())
        .then(|| load_png(&saved["colors"], COLORS_SIDE))
        .transpose()?;
    Ok(Silhouette {
        name: from_json(&saved["name"])?,
        pixels: Arc::new(pixels),
        colors: colors.map(|colors| Arc::new(colors.into_rgba8())),
        sha256: from_json(&saved["sha256"])?,
        // Before format version 3 the frame was always the picture's own, which a ratio of 0 stands for.
        frame_aspect: saved.get("frame").map_or(Ok(Some(0)), from_json)?,
        clearing: None,
    })
}

#[derive(Serialize, Deserialize)]
struct SavedFrame {
    framing: String,
    /// The aspect ratio and then the crop's x0, y0, x1 and y1. They are strings so that no JSON reader rounds them.
    numbers: [String; 5],
    finest: (u32, u32),
    outline: Option<Json>,
    sitter: Option<Json>,
    default: DefaultDetail,
    /// Each face's x0, y0, x1 and y1, as strings too.
    faces: Vec<[String; 4]>,
}

/// Everything about a photo that a portrait's line depends on. The tones and colours are left out, because they are only samples of
/// the same framed photo.
pub fn photo_identity(photo: &Photo) -> Json {
    let solved_for = |shown: &ShownPhoto| {
        json!([
            shown.framing,
            shown.prepared.frame.aspect,
            shown.default.detail
        ])
    };
    json!([photo.sha256, photo.shown.as_ref().map(solved_for)])
}

pub fn save_photo(photo: &Photo) -> Json {
    let Some(ShownPhoto {
        framing,
        default,
        prepared,
    }) = &photo.shown
    else {
        return Json::Null;
    };
    let Frame {
        aspect,
        outline,
        sitter,
        crop,
        finest,
        faces,
    } = &prepared.frame;
    let frame = SavedFrame {
        framing: framing.clone(),
        numbers: [*aspect, crop.x0, crop.y0, crop.x1, crop.y1].map(|number| number.to_string()),
        finest: *finest,
        outline: outline.as_deref().map(save_mask),
        sitter: sitter.as_deref().map(save_mask),
        default: *default,
        faces: faces
            .iter()
            .map(|face| [face.x0, face.y0, face.x1, face.y1].map(|side| side.to_string()))
            .collect(),
    };
    let tones = save_png(&image::imageops::grayscale_alpha(&*prepared.tones));
    json!({ "sha256": photo.sha256, "frame": frame, "tones": tones, "colors": prepared.colors.as_deref().map(save_png) })
}

pub fn load_photo(saved: &Json) -> Result<Photo> {
    let tones = load_png(&saved["tones"], TONES_SIDE)?;
    // Format version 2 holds the whole photo, and no frame.
    if saved["frame"].is_null() {
        let whole = WholePhoto {
            pixels: tones.into_rgba8(),
            separate_colors: Some(load_png(&saved["colors"], COLORS_SIDE)?.into_rgba8()),
        };
        return Ok(Photo {
            sha256: None,
            source: Some(PhotoSource::new(whole)),
            shown: None,
            is_reopened: true,
            is_from_version_2: true,
        });
    }
    let SavedFrame {
        framing,
        numbers,
        finest,
        outline,
        sitter,
        default,
        faces,
    } = from_json(&saved["frame"])?;
    let faces = faces
        .into_iter()
        .map(|face| face.map(|side| side.parse().unwrap_or(f64::NAN)));
    let faces: Vec<Rect> = faces
        .map(|[x0, y0, x1, y1]| Rect::new(x0, y0, x1, y1))
        .collect();
    let [aspect, x0, y0, x1, y1] = numbers.map(|number| number.parse().unwrap_or(f64::NAN));
    let is_valid = (1e-4..1e4).contains(&aspect)
        && faces.iter().all(|face| {
            [face.width(), face.height()]
                .iter()
                .all(|side| (1e-4..1e3).contains(side))
        })
        && [x0, y0, x1, y1]
            .iter()
            .all(|side| (-0.01..1.01).contains(side))
        && [finest.0, finest.1]
            .iter()
            .all(|side| (1..=TONES_SIDE).contains(side))
        && (1..=MAX_CELLS as u64).contains(&default.detail);
    if !is_valid {
        refuse!("the photo's frame is out of range");
    }
    let [outline, sitter] = [outline, sitter].map(|mask| {
        mask.map(|mask| load_mask(&mask, (picture::RESOLUTION as usize).pow(2)).map(Arc::new))
            .transpose()
    });
    let colors = (!saved["colors"].is_null())
        .then(|| load_png(&saved["colors"], TONES_SIDE))
        .transpose()?;
    let frame = Frame {
        aspect,
        outline: outline?,
        sitter: sitter?,
        crop: Rect::new(x0, y0, x1, y1),
        finest,
        faces,
    };
    let prepared = Arc::new(PreparedPhoto::from_parts(
        frame,
        tones.into_rgba8(),
        colors.map(DynamicImage::into_rgba8),
    ));
    let shown = Some(ShownPhoto {
        framing,
        default,
        prepared,
    });
    Ok(Photo {
        sha256: from_json(&saved["sha256"])?,
        source: None,
        shown,
        is_reopened: true,
        is_from_version_2: false,
    })
}

fn save_png<P: PixelWithColorType<Subpixel = u8>>(picture: &ImageBuffer<P, Vec<u8>>) -> String {
    let mut png = Vec::new();
    picture
        .write_with_encoder(PngEncoder::new(&mut png))
        .map_or_else(|_| String::new(), |()| to_base64(&png))
}

fn load_png(saved: &Json, longest: u32) -> Result<DynamicImage> {
    let png = from_base64(from_json::<&str>(saved)?.as_bytes())?;
    let (mut reader, mut limits) = (
        ImageReader::with_format(Cursor::new(png.as_slice()), ImageFormat::Png),
        Limits::default(),
    );
    (limits.max_image_width, limits.max_image_height) = (Some(longest), Some(longest));
    reader.limits(limits);
    reader
        .decode()
        .map_err(|error| Error::input(error.to_string()))
}
