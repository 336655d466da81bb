//! The settings of a portrait, which a text and a bare line share.

use std::sync::Arc;

use kurbo::Point;

use crate::base::{Field, Mask, term};
use crate::palette::builtin;
use crate::picture::{Photo, Sitting};
use crate::settings::kinds::{Count, Factor};
use crate::settings::{BACKGROUND, Conflicts, PageSettings, Param, Values, params};

/// A photo is cropped if one side is more than this many times the other.
const MOST_OBLONG: f64 = 6.0;

pub static PARAMS: &[&Param] = &[&PHOTO, &DETAIL, &FOCUS, &CONTRAST, &BRIGHTNESS];

params! {
    /// Make a portrait of a JPEG, PNG or WebP picture
    PHOTO: Photo = term::PHOTO.0, "FILE", Solving, Artwork;
    /// How fine a portrait is: about so many characters, or points of its line [default: 20k; 60k for a crowding line, or what its pen allows]
    DETAIL: Count<100, 500_000> = term::DETAIL.0, "N", Solving, Artwork;
    /// The place in the photo that cropping keeps in the middle, in shares of its width and height
    FOCUS: Point = "focus", "X,Y", Solving, Artwork or Point::new(0.5, 0.45);
    /// A factor on the photo's contrast, after its levels are set
    CONTRAST: Factor<20, 300> = "contrast", "FACTOR", Fit, Artwork or 1.0;
    /// A factor on the lightness of the photo's middle tones
    BRIGHTNESS: Factor<20, 300> = "brightness", "FACTOR", Fit, Artwork or 1.0;
}

#[derive(Clone)]
pub struct Portrait {
    pub sitting: Arc<Sitting>,
    pub detail: Option<u64>,
    contrast: f64,
    brightness: f64,
    /// Ink makes the page lighter.
    pub is_light_ink: bool,
}

impl Portrait {
    pub fn conflicts(values: &Values, found: &mut Conflicts) {
        for &param in &PARAMS[1..] {
            found.forbid(
                !values.has(&PHOTO),
                &[param],
                format_args!("{param} is for a portrait; add {PHOTO}, or leave it out"),
            );
        }
    }

    /// One ink that shows on the page, if there is a photo or `is_colored` by a picture.
    pub fn palette(values: &Values, is_colored: bool) -> Option<builtin::Named> {
        let is_dark = values
            .get(&BACKGROUND)
            .flatten()
            .is_some_and(|ground| ground.is_dark());
        (is_colored || values.has(&PHOTO)).then_some(if is_dark {
            builtin::CHALK
        } else {
            builtin::INK
        })
    }

    /// A page that is given no size takes the picture's proportions.
    pub fn resolve(values: &Values, shape: Option<&Mask>, page: &mut PageSettings) -> Option<Self> {
        let photo = values.get(&PHOTO)?;
        let is_free = page.size.is_none() && !page.landscape;
        let aspect = if is_free {
            photo.aspect()
        } else {
            page.room_aspect()
        };
        let sitting = Sitting::new(
            photo,
            aspect.clamp(MOST_OBLONG.recip(), MOST_OBLONG),
            shape,
            values.or_usual(&FOCUS),
        );
        page.proportions =
            is_free.then_some(sitting.aspect.clamp(MOST_OBLONG.recip(), MOST_OBLONG));
        let ink = page
            .palette
            .colors
            .iter()
            .map(|color| color.luma())
            .sum::<f64>()
            / page.palette.colors.len() as f64;
        Some(Self {
            sitting: Arc::new(sitting),
            detail: values.get(&DETAIL),
            contrast: values.or_usual(&CONTRAST),
            brightness: values.or_usual(&BRIGHTNESS),
            is_light_ink: ink > page.ground.luma(),
        })
    }

    /// How much ink each place of a unit square should have, from 0 to 1.
    pub fn tones(&self) -> Field {
        self.sitting.levelled().map(|_, light| {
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
