//! Shapes and photos in their saved forms.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageBuffer, ImageFormat, ImageReader, Limits, PixelWithColorType};
use serde_json::{Value as Json, json};

use super::from_json;
use super::values::{load_mask, save_mask};
use crate::base::compress::{from_base64, to_base64};
use crate::base::{Error, Result};
use crate::picture::{self, COLORS_SIDE, Photo, Silhouette, TONES_SIDE};

pub fn save_shape(shape: &Silhouette) -> Json {
    json!({ "name": shape.name, "pixels": save_mask(&shape.pixels), "colors": shape.colors.as_deref().map(save_png) })
}

pub fn load_shape(saved: &Json) -> Result<Silhouette> {
    let pixels = load_mask(&saved["pixels"], (picture::RESOLUTION as usize).pow(2))?;
    let colors = (!saved["colors"].is_null())
        .then(|| load_png(&saved["colors"], COLORS_SIDE))
        .transpose()?;
    Ok(Silhouette {
        name: from_json(&saved["name"])?,
        pixels: Arc::new(pixels),
        colors: colors.map(|colors| Arc::new(colors.into_rgb8())),
    })
}

pub fn save_photo(photo: &Photo) -> Json {
    json!({ "tones": save_png(&photo.tones), "colors": save_png(&photo.colors) })
}

pub fn load_photo(saved: &Json) -> Result<Photo> {
    Ok(Photo {
        tones: Arc::new(load_png(&saved["tones"], TONES_SIDE)?.into_luma_alpha8()),
        colors: Arc::new(load_png(&saved["colors"], COLORS_SIDE)?.into_rgb8()),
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
