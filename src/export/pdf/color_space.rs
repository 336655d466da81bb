//! The colour space of a PDF: tagged sRGB, or a printer's CMYK.

use std::io;

use moxcms::ColorProfile;
use pdf_writer::types::{ColorSpaceOperand, OutputIntentSubtype};
use pdf_writer::writers::{Catalog, ColorSpace};
use pdf_writer::{Content, Filter, Name, Pdf, Ref, TextStr};

use crate::base::compress::deflate;
use crate::export::PressProfile;

/// The name of the colour space among the page's resources.
pub const NAME: Name = Name(b"C");
/// The place of the creation date in an ICC header, and the date that is put there: midnight on 1 January 2024. The
/// encoder writes the time of day, with which no two files would be alike.
const DATE_BYTES: std::ops::Range<usize> = 24..36;
const PROFILE_DATE: [u8; 12] = [7, 232, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0];

#[derive(Clone, Copy)]
pub struct PdfColors<'a> {
    pub press: Option<&'a PressProfile>,
    /// The object that holds the ICC profile.
    pub profile: Ref,
}

impl PdfColors<'_> {
    pub fn channels(self) -> usize {
        self.press.map_or(3, |_| 4)
    }

    pub fn write_profile(self, pdf: &mut Pdf) -> io::Result<()> {
        let bytes = match self.press {
            Some(press) => press.bytes.to_vec(),
            None => {
                let mut srgb = ColorProfile::new_srgb();
                // Readers of PDF 1.7 know no tag for coding-independent code points.
                srgb.cicp = None;
                let mut bytes = srgb.encode().map_err(io::Error::other)?;
                bytes[DATE_BYTES].copy_from_slice(&PROFILE_DATE);
                bytes
            }
        };
        pdf.icc_profile(self.profile, &deflate(&bytes, 3))
            .n(self.channels() as i32)
            .filter(Filter::FlateDecode);
        Ok(())
    }

    /// Names the colour space. CMYK is the device's own, which the output intent describes, so that no printer separates it again.
    pub fn write_space(self, space: ColorSpace) {
        if self.press.is_some() {
            space.device_cmyk()
        } else {
            space.icc_based(self.profile)
        }
    }

    pub fn write_output_intent(self, catalog: &mut Catalog) {
        if let Some(press) = self.press {
            let (mut intents, name) = (catalog.output_intents(), TextStr(press.description()));
            intents
                .push()
                .subtype(OutputIntentSubtype::PDFX)
                .output_condition_identifier(TextStr("Custom"))
                .info(name)
                .dest_output_profile(self.profile);
        }
    }

    /// The bytes of some colours of a gradient or an image.
    pub fn samples(self, colors: &[[u8; 3]]) -> Vec<u8> {
        self.press
            .map_or_else(|| colors.concat(), |press| press.inks(colors).concat())
    }

    pub fn select(self, content: &mut Content) {
        content
            .set_fill_color_space(ColorSpaceOperand::Named(NAME))
            .set_stroke_color_space(ColorSpaceOperand::Named(NAME));
    }

    pub fn set_color(self, content: &mut Content, rgb: [u8; 3]) {
        // Channels are rounded up a little, since some readers convert them back to bytes by rounding down.
        let share = |level: u8| (f32::from(level) / 255.0 * 1e4).ceil() / 1e4;
        if let Some([c, m, y, k]) = self.press.map(|press| press.flat_inks(rgb).map(share)) {
            content
                .set_fill_cmyk(c, m, y, k)
                .set_stroke_cmyk(c, m, y, k);
        } else {
            content
                .set_fill_color(rgb.map(share))
                .set_stroke_color(rgb.map(share));
        }
    }
}
