//! The parameters that every mode has, and the settings that they resolve to.

mod conflicts;

use super::kinds::{Background, Count, Factor, Lines, OneOf, Seconds, Seeds, Switch};
use super::margins::{Length, Margins};
use super::size::{MAX_SIDE, PageSize};
use super::{Affects, Control, Group, Param, Section, Source, Values, params};
use crate::base::{Result, choices, refuse, setting_name, with_commas};
use crate::export::PressProfile;
use crate::input::{self, World};
use crate::palette::{Backdrop, Origin, Palette, builtin};
use crate::scene::{Color, Medium, PEN_MILLIMETRES, Page};
use crate::text::{Font, Language};
use std::sync::Arc;

/// The width of the strip outside the bleed that holds the crop marks, in millimetres.
const SLUG_WIDTH: f64 = 8.0;
/// The approximate height that a caption takes apart from its lines, as a share of the page's shorter side.
const CAPTION_BASE_HEIGHT: f64 = 0.07;
/// The approximate height of each line of a caption, as a share of the page's shorter side.
const CAPTION_LINE_HEIGHT: f64 = 0.035;
/// The most height that a caption takes, as a share of the page's shorter side.
const MAX_CAPTION_HEIGHT: f64 = 0.3;
/// The least height that is assumed to be left for the drawing, as a share of the page's shorter side.
const MIN_DRAWING_HEIGHT: f64 = 0.1;
/// The page side, in pixels, that margins are measured against when no size is given.
const NOMINAL_SIDE: u32 = 1200;

choices! {
    pub enum Animation {
        Draw = "draw",
        Search = "search",
        Loop = "loop",
    }
}

choices! {
    pub enum CaptionPlace {
        Below = "below",
        Above = "above",
        Center = "center",
    }
}

/// The sections that come before a mode's own parameters. The encoding is first because it applies to every file that is read.
pub static LEADING: &[Section] = &[("Files", &[&ENCODING]), ("", &[&SEED, &PALETTE])];
/// The sections that come after a mode's own parameters.
pub static TRAILING: &[Section] = &[
    ("Page", &[&BACKGROUND, &SIZE, &LANDSCAPE, &DPI, &MARGIN]),
    (
        "Captions",
        &[
            &CAPTION,
            &CAPTION_FONT,
            &CAPTION_PLACE,
            &CAPTION_SIZE,
            &CAPTION_COLOR,
            &CAPTION_BACKGROUND,
        ],
    ),
    ("Print", &[&BLEED, &CROP_MARKS, &CMYK, &CUT]),
    ("Plotter", &[&PLOTTER, &PEN_WIDTH]),
    ("Film", &[&ANIMATE, &DURATION, &HOLD]),
    ("", &[&SEEDS, &BEST, &SHEET]),
];

params! {
    /// The seed for every random choice [default: a new one, which is printed]
    SEED: Count<0, { u64::MAX }> = "seed", "N", Solving, Artwork;
    /// A name from `wayword palettes`, a list such as "#ff6b57,gold,teal", a coolors.co address, a palette file or a photo
    PALETTE: Palette = "palette", "PALETTE", Drawing, Artwork;
    /// The background colour, or transparent [default: the palette's own]
    BACKGROUND: Background = setting_name::BACKGROUND.0, "COLOR", Drawing, Page;
    /// The page size: pixels (1200x1200), a paper (A0 to A6, letter, legal, tabloid) or lengths (50x70cm, 18x24in)
    /// [default: 1200x1200, and more for a long text]
    SIZE: PageSize = setting_name::SIZE.0, "SIZE", Fit, Page;
    /// Turn the page so that its longer side is horizontal
    LANDSCAPE: Switch = "landscape", "", Fit, Page;
    /// Pixels per inch [default: 300 for paper and lengths]
    DPI: Count<10, 4800> = setting_name::DPI.0, "N", Drawing, Page;
    /// The margin, as a share of the shorter side (7%) or a length (80px, 20mm); give two or four to set the sides clockwise from
    /// the top, as in CSS
    MARGIN: Margins = setting_name::MARGIN.0, "MARGIN", Fit, Page or Margins::DEFAULT;
    /// Extend the background past the page's edge by a length, such as 3mm, for a printer to cut off
    BLEED: Length<0, 7500> = "bleed", "LENGTH", Drawing, Page;
    /// Draw marks outside the page and its bleed that show where to cut
    CROP_MARKS: Switch = "crop-marks", "", Drawing, Page;
    /// A title for the artwork; repeat the flag to add smaller lines below the title
    CAPTION: Lines = "caption", "TEXT", Fit, Page;
    /// The caption's font file or family [default: Lexend Deca]
    CAPTION_FONT: Font = "caption-font", "FILE|FAMILY", Drawing, Page;
    /// Where the captions go; center clears a disc for them in the middle of the shape or the page
    CAPTION_PLACE: OneOf<CaptionPlace> = "caption-place", "PLACE", Fit, Page or CaptionPlace::Below;
    /// The size of the captions relative to the default, from 0.4 to 2.2
    CAPTION_SIZE: Factor<40, 220> = "caption-size", "FACTOR", Fit, Page or 1.0;
    /// The colour of the captions [default: the palette's strongest]
    CAPTION_COLOR: Color = "caption-color", "COLOR", Drawing, Page;
    /// The colour of a round label behind captions in the centre
    CAPTION_BACKGROUND: Color = "caption-background", "COLOR", Drawing, Page;
    /// Convert a PDF's colours with a printer's CMYK profile, which becomes its output intent [default: sRGB]
    CMYK: PressProfile = "cmyk", "PROFILE.icc", Drawing, Output;
    /// Draw closed, welded outlines at true size, for a vinyl cutter or a laser; an SVG gets one group for each colour
    CUT: Switch = "cut", "", Drawing, Output;
    /// Draw with strokes only, for a pen plotter; an SVG gets one layer for each pen
    PLOTTER: Switch = setting_name::PLOTTER.0, "", Drawing, Output;
    /// The width of the plotter's line, such as 0.4mm [default: 0.35mm]
    PEN_WIDTH: Length<3, 1500> = "pen-width", "LENGTH", Drawing, Output;
    /// The total length of a film, such as 6s
    DURATION: Seconds = "duration", "TIME", Drawing, Output;
    /// How long a film stays on the finished picture [default: a fifth of --duration]
    HOLD: Seconds = "hold", "TIME", Drawing, Output;
    /// What frames and films show: the artwork drawing itself (draw), the backtracking search before that (search), or a pulse of
    /// light that runs along the artwork (loop)
    ANIMATE: OneOf<Animation> = "animate", "WHAT", Drawing, Output or Animation::Draw;
    /// Make one artwork for each seed in a range or a list, such as 1..36 or 3,18,26
    SEEDS: Seeds = "seeds", "SEEDS", Drawing, Files;
    /// Keep only the N of --seeds whose ink is spread most evenly over the page, the best first
    BEST: Count<1, 10_000> = "best", "N", Drawing, Files;
    /// Put the artworks of --seeds on one labelled contact sheet
    SHEET: Switch = "sheet", "", Drawing, Files;
}

pub static ENCODING: Param<Source> = Param {
    name: setting_name::ENCODING.0,
    placeholder: "NAME",
    help: "The encoding of the text files that are read, such as windows-1252 [default: detected]",
    affects: Affects::Drawing,
    group: Group::Artwork,
    kind: Source {
        fills: &[],
        control: || Control::Line(vec!["utf-8", "windows-1252", "windows-1251", "shift_jis"]),
        read: |label, _, reader| {
            input::encoding_named(label).map(|encoding| reader.encoding = Some(encoding))
        },
    },
};

#[derive(Clone)]
pub struct PageSettings {
    pub world: &'static dyn World,
    /// The artwork's seed, or the first of `seeds` if there are several.
    pub seed: u64,
    pub seeds: Option<Vec<u64>>,
    /// How many of `seeds` to keep.
    pub best: Option<u64>,
    pub sheet: bool,
    pub palette: Palette,
    /// The background colour. On a transparent page, this is the colour that the palette's background would have had.
    pub background: Color,
    pub transparent: bool,
    pub size: Option<PageSize>,
    /// The width over the height of a page that is given no size, if a picture decides that ratio.
    pub proportions: Option<f64>,
    pub landscape: bool,
    dpi: Option<u64>,
    pub margin: Margins,
    /// The width of the bleed, in millimetres.
    bleed: f64,
    crop_marks: bool,
    pub caption: Option<Arc<str>>,
    pub caption_font: Option<Font>,
    /// The language of the artwork's text, which the mode fills in.
    pub language: Option<Language>,
    pub caption_place: CaptionPlace,
    /// The size of the captions relative to the default.
    pub caption_size: f64,
    pub caption_color: Option<Color>,
    pub caption_background: Option<Color>,
    /// The colours of the shape's tint and outline, which the mode fills in.
    pub shape_tint: Option<Color>,
    pub shape_outline: Option<Color>,
    /// Whether the artwork is drawn on the tint, and not round it.
    pub is_on_tint: bool,
    pub press: Option<PressProfile>,
    pub is_cut: bool,
    pub medium: Medium,
    pub shows_search: bool,
    pub loops: bool,
    /// A film's total length, in seconds.
    pub duration: Option<f64>,
    /// How long a film stays on the finished picture, in seconds.
    pub hold: Option<f64>,
}

impl PageSettings {
    /// Clears a palette that Wayword chose, if it no longer suits the background or the pen now that `changed` has been set.
    pub fn reconsider_palette(values: &mut Values, changed: &Param) {
        let Some(palette) = values
            .get(&PALETTE)
            .filter(|palette| palette.origin == Origin::Default)
        else {
            return;
        };
        let is_unsuited = match values.get(&BACKGROUND) {
            Some(background) => !Backdrop::from(background).shows(&palette),
            // A palette without a name was adjusted to a background that has since been cleared.
            None => {
                palette.name.is_none() || (values.is_on(&PLOTTER) && palette.background.is_dark())
            }
        };
        if is_unsuited && (changed == &BACKGROUND || changed == &PLOTTER) {
            values.clear(&PALETTE);
        }
    }

    /// Resolves the page's parameters, and records the chosen seed, palette and margin in `values`. `default` is the style's own
    /// palette.
    pub fn resolve(
        values: &mut Values,
        default: builtin::Named,
        world: &'static dyn World,
    ) -> Self {
        let medium = if values.is_on(&PLOTTER) {
            Medium::Pen(values.get(&PEN_WIDTH).unwrap_or(PEN_MILLIMETRES))
        } else {
            Medium::Screen
        };
        let (seeds, background) = (values.get(&SEEDS), values.get(&BACKGROUND));
        let backdrop = background.map(Backdrop::from);
        let mut palette = values.get(&PALETTE).unwrap_or_else(|| {
            // A plotter draws on pale paper, and a cutter's software shows its pieces on a pale mat.
            let own = if (medium.is_pen() || values.is_on(&CUT))
                && backdrop.is_none()
                && default.palette().background.is_dark()
            {
                default.on_light()
            } else {
                default
            };
            backdrop
                .unwrap_or(Backdrop::Color(own.palette().background))
                .default_palette(own)
        });
        if palette.origin == Origin::Photo {
            if medium.is_pen() || background == Some(None) {
                palette.background = Color::WHITE;
            }
            palette = backdrop
                .unwrap_or(Backdrop::Color(palette.background))
                .adjusted(palette);
        }
        values.put(&PALETTE, palette.clone());
        // The user's own pen colours go on white paper, unless they are too pale for it.
        let is_on_white =
            medium.is_pen() && palette.name.is_none() && !palette.background.is_dark();
        Self {
            world,
            seed: seeds.as_ref().map_or_else(
                || values.record_or_else(&SEED, || world.fresh_seed()),
                |seeds| seeds[0],
            ),
            seeds,
            best: values.get(&BEST),
            sheet: values.is_on(&SHEET),
            background: background.flatten().unwrap_or(if is_on_white {
                Color::WHITE
            } else {
                palette.background
            }),
            palette,
            transparent: background == Some(None),
            size: values.get(&SIZE),
            proportions: None,
            landscape: values.is_on(&LANDSCAPE),
            dpi: values.get(&DPI),
            margin: values.record_default(&MARGIN),
            bleed: values.get(&BLEED).unwrap_or(0.0),
            crop_marks: values.is_on(&CROP_MARKS),
            caption: values.get(&CAPTION),
            caption_font: values.get(&CAPTION_FONT),
            caption_place: values.or_default(&CAPTION_PLACE),
            caption_size: values.or_default(&CAPTION_SIZE),
            caption_color: values.get(&CAPTION_COLOR),
            caption_background: values.get(&CAPTION_BACKGROUND),
            language: None,
            shape_tint: None,
            shape_outline: None,
            is_on_tint: false,
            press: values.get(&CMYK),
            is_cut: values.is_on(&CUT),
            medium,
            shows_search: values.or_default(&ANIMATE) == Animation::Search,
            loops: values.or_default(&ANIMATE) == Animation::Loop,
            duration: values.get(&DURATION),
            hold: values.get(&HOLD),
        }
    }

    /// The given page size, or else one whose shorter side is `side` pixels. That page has the picture's `proportions` if there are
    /// any, and is otherwise square, or 3:2 in landscape.
    fn size_or(&self, side: u32) -> PageSize {
        self.size.clone().unwrap_or_else(|| {
            let longer = |times: f64| (f64::from(side) * times.max(1.0)).round() as u32;
            match self.proportions {
                Some(aspect) => PageSize::pixels(longer(aspect), longer(aspect.recip())),
                None => PageSize::pixels(side, if self.landscape { side / 2 * 3 } else { side }),
            }
        })
    }

    pub fn page(&self, default_side: u32) -> Result<Page> {
        self.size_or(default_side).page(self.landscape, self.dpi)
    }

    /// Refuses a page that is too large to be drawn in pixels.
    pub fn check_pixels(&self) -> Result<()> {
        self.size
            .iter()
            .try_for_each(|size| size.check_pixels(self.dpi))
    }

    /// The colour that the artwork is seen against: the shape's tint, or else the background.
    pub fn ground(&self) -> Color {
        self.shape_tint
            .filter(|_| self.is_on_tint)
            .unwrap_or(self.background)
    }

    /// A warning about colours that are hard to see on the background. A built-in palette on its own background is as designed, so
    /// it gets a warning only if there are letters to read.
    pub fn contrast_warning(&self, has_letters: bool) -> Option<String> {
        let is_as_designed = self.palette.name.is_some()
            && self.background == self.palette.background
            && !has_letters;
        self.palette
            .low_contrast_warning(self.ground())
            .filter(|_| (!self.transparent || self.is_on_tint) && !is_as_designed)
    }

    /// The page enlarged by its bleed and by the strip for crop marks.
    pub fn untrimmed(&self, page: Page) -> Result<Page> {
        let page = page.with_bleed(self.bleed, if self.crop_marks { SLUG_WIDTH } else { 0.0 });
        if page.width.max(page.height) > MAX_SIDE {
            refuse!(
                "with what is to be cut off, the page is over the limit of {} pixels a side; use a smaller {SIZE}, {DPI} or {BLEED}",
                with_commas(MAX_SIDE)
            );
        }
        Ok(page)
    }

    /// The width over the height that a drawing aims for: the page's ratio, or [`Self::room_aspect`] if there is a caption or the
    /// margins are uneven.
    pub fn aspect(&self) -> f64 {
        if self.margin.is_even() && self.caption.is_none() {
            self.size_or(NOMINAL_SIDE).aspect(self.landscape)
        } else {
            self.room_aspect()
        }
    }

    /// The approximate width over height of the area that the margins and any caption leave.
    pub fn room_aspect(&self) -> f64 {
        let aspect = self.size_or(NOMINAL_SIDE).aspect(self.landscape);
        // An invalid page or margin is ignored here, because it is refused elsewhere.
        let margins = self
            .page(NOMINAL_SIDE)
            .and_then(|page| Ok(self.margin.pixels(page)?.size() / page.size().min_side()))
            .unwrap_or_default();
        let lines = self
            .caption
            .as_ref()
            .filter(|_| self.caption_place != CaptionPlace::Center)
            .map(|caption| caption.lines().count() as f64);
        let caption = lines.map_or(0.0, |lines| {
            (self.caption_size * (CAPTION_BASE_HEIGHT + CAPTION_LINE_HEIGHT * lines))
                .min(MAX_CAPTION_HEIGHT)
        });
        (aspect.max(1.0) - margins.width)
            / (aspect.recip().max(1.0) - margins.height - caption).max(MIN_DRAWING_HEIGHT)
    }
}
