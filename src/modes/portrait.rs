//! The portrait settings that the `text` and `walk` modes share.

use std::borrow::Cow;
use std::sync::Arc;

use kurbo::Point;

use crate::base::{Field, Mask, Result, refuse, setting_name};
use crate::draw::{DEFAULT_SIDE, DrawContext};
use crate::input::sha256;
use crate::palette::builtin;
use crate::picture::{
    Crop, Cutout, DefaultDetail, Frame, FrameRequest, Framing, MAX_ASPECT, Photo, PreparedPhoto,
    ShownPhoto, fitted, is_too_coarse, size_for, trimmed,
};
use crate::settings::kinds::{Count, Factor, OneOf};
use crate::settings::{BACKGROUND, Conflicts, Kind, PageSettings, Param, Values, params};

/// The smallest detail of a portrait, in characters or points.
const MIN_DETAIL: u64 = 100;

pub static PARAMS: &[&Param] = &[
    &PHOTO,
    &DETAIL,
    &CROP,
    &CUTOUT,
    &FOCUS,
    &CONTRAST,
    &BRIGHTNESS,
];

params! {
    /// Make a portrait of a JPEG, HEIC, PNG, WebP, TIFF, BMP or GIF picture
    PHOTO: Photo = setting_name::PHOTO.0, "FILE", Solving, Artwork;
    /// A portrait's detail: about this many characters, or points of its line [default: 24k characters or 32k
    /// points, or what the page or the pen allows]
    DETAIL: Count<MIN_DETAIL, 500_000> = setting_name::DETAIL.0, "N", Solving, Artwork;
    /// The part of the photo to draw: auto for head and shoulders round the main faces, none for all of it, or X,Y,W,H as
    /// shares of its width and height [default: auto, and none with a focus]
    CROP: Crop = "crop", "auto|none|X,Y,W,H", Solving, Artwork;
    /// Whether to leave out the photo's background; auto does so round a face, where the outline is sure, and backdrop puts
    /// a plain tone in its place
    CUTOUT: OneOf<Cutout> = "cutout", "WHEN", Solving, Artwork or Cutout::Auto;
    /// The point of the photo that cropping keeps in the middle, as shares of the photo's width and height
    FOCUS: Point = "focus", "X,Y", Solving, Artwork;
    /// Multiply the photo's contrast by this factor, after its levels are set
    CONTRAST: Factor<20, 300> = "contrast", "FACTOR", Fit, Artwork or 1.0;
    /// Lighten the photo's midtones with a factor above 1, or darken them with one below 1
    BRIGHTNESS: Factor<20, 300> = "brightness", "FACTOR", Fit, Artwork or 1.0;
}

/// What a mode draws from a picture, which decides how much of the picture is kept.
pub struct Sampling<'a> {
    pub has_colors: bool,
    /// A portrait's default detail, if the page has room for that much.
    pub default_detail: u64,
    /// The side of the smallest square that one unit of detail needs: in pixels, in millimetres of print, and in pen widths.
    pub min_side: [f64; 3],
    /// The number of marks, given a portrait's detail or a shape's outline.
    pub marks: &'a dyn Fn(Option<u64>, Option<&Mask>) -> u64,
}

#[derive(Clone)]
pub struct Portrait {
    pub prepared: Arc<PreparedPhoto>,
    /// What the photo was cropped to, if Wayword has just decided that.
    pub summary: Option<String>,
    /// The number of characters or points that the user gave, or else the default for this page.
    pub detail: u64,
    pub is_detail_given: bool,
    pub contrast: f64,
    pub brightness: f64,
    /// Whether ink makes the page lighter.
    pub is_light_ink: bool,
}

impl Portrait {
    pub fn conflicts(values: &Values, found: &mut Conflicts) {
        found.forbid(
            matches!(values.get(&CROP), Some(Crop::Exactly(_))),
            &[&FOCUS, &CROP],
            format_args!("{CROP} and {FOCUS} both place the frame; leave one out"),
        );
        for &param in &PARAMS[1..] {
            found.forbid(
                !values.has(&PHOTO),
                &[param],
                format_args!("{param} is for a portrait; add {PHOTO}, or leave it out"),
            );
        }
    }

    /// The default palette of a portrait, or of an artwork that `is_colored` by a picture. The palette has a
    /// single colour, unless the style `needs_many_colors`.
    pub fn palette(
        values: &Values,
        is_colored: bool,
        needs_many_colors: bool,
    ) -> Option<builtin::Named> {
        let is_dark = values
            .get(&BACKGROUND)
            .flatten()
            .is_some_and(|background| background.is_dark());
        (is_colored || values.has(&PHOTO)).then_some(match (needs_many_colors, is_dark) {
            (true, _) => builtin::PAPER,
            (false, true) => builtin::CHALK,
            (false, false) => builtin::INK,
        })
    }

    /// Crops and samples the photo, if there is one. A page that is given no size takes the crop's proportions.
    pub fn resolve(
        values: &mut Values,
        shape: Option<&Mask>,
        page: &mut PageSettings,
        sampling: &Sampling,
    ) -> Result<Option<Self>> {
        let Some(mut photo) = values.get(&PHOTO) else {
            return Ok(None);
        };
        let (follows_photo, focus) = (page.size.is_none() && !page.landscape, values.get(&FOCUS));
        let request = FrameRequest {
            crop: values.get(&CROP).unwrap_or(if focus.is_some() {
                Crop::None
            } else {
                Crop::Auto
            }),
            cutout: values.or_default(&CUTOUT),
            focus,
            aspect: (!follows_photo).then(|| page.room_aspect()),
            shape,
        };
        let shape_hash = shape.map(|shape| {
            sha256(
                &shape
                    .inside
                    .iter()
                    .map(|&inside| u8::from(inside))
                    .collect::<Vec<_>>(),
            )
        });
        let framing = [
            Crop::show(&request.crop),
            request.cutout.to_string(),
            focus.as_ref().map(Point::show).unwrap_or_default(),
            shape_hash.unwrap_or_default(),
        ]
        .join(" ");

        // A saved portrait keeps its frame on any page, as any other artwork keeps its walk.
        let earlier = photo
            .shown
            .take()
            .filter(|shown| photo.is_reopened && shown.framing == framing);
        let (frame, summary) = match &earlier {
            Some(shown) => (shown.prepared.frame.clone(), None),
            None => {
                let Framing {
                    frame,
                    summary,
                    is_cut_out,
                } = photo.framed(&request, &framing, page.world)?;
                if request.cutout == Cutout::On && !is_cut_out {
                    refuse!(
                        "{CUTOUT} on found no person or animal to cut out; use {CUTOUT} none, or a PNG whose background is transparent"
                    );
                }
                (frame, summary)
            }
        };
        if frame.cover() == 0.0 {
            refuse!(
                "only a transparent part of the photo is in the frame; move {FOCUS}, or use another shape or {}",
                setting_name::SIZE
            );
        }
        page.proportions =
            follows_photo.then_some(frame.aspect.clamp(MAX_ASPECT.recip(), MAX_ASPECT));
        let default = default_detail(&photo, earlier.as_ref(), &frame, page, sampling)?;
        let detail = values.get(&DETAIL).unwrap_or(default.detail);
        let size = size_for(
            (sampling.marks)(Some(detail), None),
            frame.finest,
            frame.outline.as_deref().map(trimmed).as_ref(),
        );
        let missing_from = |saved: &PreparedPhoto| match (
            sampling.has_colors && saved.colors.is_none(),
            is_too_coarse(&saved.tones, size),
        ) {
            (true, _) => Some("its colours"),
            (_, true) => Some("more detail"),
            _ => None,
        };
        let prepared = match earlier.map(|shown| shown.prepared) {
            Some(saved) if missing_from(&saved).is_none() => {
                Arc::new(saved.reduced(size, sampling.has_colors))
            }
            saved => {
                let purpose = saved
                    .and_then(|saved| missing_from(&saved))
                    .unwrap_or_default();
                photo.prepared(frame, size, sampling.has_colors, page.world, purpose)?
            }
        };
        values.put(
            &PHOTO,
            Photo {
                shown: Some(ShownPhoto {
                    framing,
                    default,
                    prepared: prepared.clone(),
                }),
                is_from_version_2: false,
                ..photo
            },
        );
        let ink_luma = page
            .palette
            .colors
            .iter()
            .map(|color| color.luma())
            .sum::<f64>()
            / page.palette.colors.len() as f64;
        Ok(Some(Self {
            prepared,
            summary,
            detail,
            is_detail_given: values.has(&DETAIL),
            contrast: values.or_default(&CONTRAST),
            brightness: values.or_default(&BRIGHTNESS),
            is_light_ink: ink_luma > page.ground().luma(),
        }))
    }

    /// Gives a portrait from before format version 3 the settings that keep its crop.
    pub fn upgrade(values: &mut Values, version: u64) {
        if version < 3 && values.has(&PHOTO) {
            values.put(&CROP, Crop::None);
            values.put(&CUTOUT, Cutout::None);
        }
    }

    /// The ink coverage that each point of a unit square should have, from 0 to 1.
    pub fn tones(&self) -> Field {
        let levelled = if self.is_light_ink {
            self.prepared.levelled_for_dark_paper()
        } else {
            Cow::Borrowed(self.prepared.levelled())
        };
        levelled.map(|_, light| {
            let light = (0.5 + self.contrast * (libm::pow(light, self.brightness.recip()) - 0.5))
                .clamp(0.0, 1.0);
            if self.is_light_ink {
                light
            } else {
                1.0 - light
            }
        })
    }
}

/// The most detail that is still legible on the page. A saved portrait keeps its saved default, unless the pen's
/// limit has changed and is lower.
fn default_detail(
    photo: &Photo,
    earlier: Option<&ShownPhoto>,
    frame: &Frame,
    page: &PageSettings,
    sampling: &Sampling,
) -> Result<DefaultDetail> {
    let context = DrawContext::new(page, DEFAULT_SIDE)?;
    let [pixels, millimetres, pen_widths] = sampling.min_side;
    let pen = context.medium.line_width(context.page);
    let side = match (pen, context.page.paper) {
        (Some(pen), _) => pen_widths * pen,
        (None, Some(paper)) => pixels.max(millimetres * context.page.size().width / paper.width),
        (None, None) => pixels,
    };
    let area =
        fitted(frame.aspect, fitted(page.room_aspect(), context.area)).area() * frame.cover();
    // A page that is given no size grows with the detail.
    let limit = page
        .size
        .as_ref()
        .map(|_| ((area / (side * side)) as u64).max(MIN_DETAIL));
    let pen_limit = pen.and(limit);
    let (max_detail, limit) = match earlier.map(|shown| shown.default) {
        Some(saved) => (
            saved.detail,
            pen_limit.filter(|_| pen_limit != saved.pen_limit),
        ),
        // Format version 2 had one default for every page.
        None => (
            sampling.default_detail,
            limit.filter(|_| !photo.is_from_version_2),
        ),
    };
    Ok(DefaultDetail {
        detail: max_detail.min(limit.unwrap_or(max_detail)),
        pen_limit,
    })
}
