//! PDF: stamps are form objects, which take their colour from the page that places them.

mod color_space;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};

use kurbo::{Affine, BezPath, Cap, CubicBez, Join, PathEl, Point, QuadBez};
use pdf_writer::types::{FunctionShadingType, LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::notation::excerpt;
use super::{DocumentInfo, PressProfile};
use crate::base::compress::deflate;
use crate::scene::{
    Image, Ink, InkId, Item, MM_PER_INCH, Mark, Raster, Scene, StampId, unpremultiply,
};
use color_space::PdfColors;

/// The longest page side that PDF readers accept, in user units. A larger page is given larger units.
const MAX_PAGE_UNITS: f64 = 14_400.0;
/// The most characters in the title. PDF readers may refuse a string of over 32 kB.
const TITLE_CHARS: usize = 8000;

/// Writes the scene in sRGB, or in CMYK for a `press`.
pub fn write(
    scene: &Scene,
    about: &DocumentInfo,
    press: Option<&PressProfile>,
    file: &mut impl Write,
) -> io::Result<()> {
    let colors = PdfColors {
        press,
        profile: Ref::new(1),
    };
    let mut document = PdfFile {
        pdf: Pdf::new(),
        colors,
        next: colors.profile.next(),
        objects: BTreeMap::new(),
        alphas: BTreeSet::new(),
        forms: HashMap::new(),
    };
    let [catalog, pages, page, contents, info, metadata] = [(); 6].map(|()| document.next.bump());
    // The title is always UTF-16, so that it cannot be mistaken for the recipe's markup.
    let title = format!(
        "\u{feff}{}",
        excerpt(&about.title, TITLE_CHARS).replace(char::is_control, " ")
    );
    let title: Vec<u8> = title.encode_utf16().flat_map(u16::to_be_bytes).collect();
    // The signature and the recipe come first, where they are found without reading the rest.
    document
        .pdf
        .document_info(info)
        .producer(TextStr(super::signature::PROGRAM))
        .pair(Name(b"Title"), Str(&title));
    if let Some(element) = &about.metadata {
        document.pdf.metadata(metadata, xmp(element).as_bytes());
    }

    let points = scene.page.millimetres() * (72.0 / MM_PER_INCH);
    let unit = (points.max_side() / MAX_PAGE_UNITS).ceil().max(1.0);
    let (size, pixels) = (points / unit, scene.page.size());
    let mut content = Content::new();
    content.transform(
        [
            size.width / pixels.width,
            0.0,
            0.0,
            -size.height / pixels.height,
            0.0,
            size.height,
        ]
        .map(|v| v as f32),
    );
    colors.write_profile(&mut document.pdf)?;
    colors.select(&mut content);
    let mut page_stream = ContentStream { content, ink: None };
    if let Some(color) = scene.background {
        document.draw(
            &mut page_stream,
            &Mark::fill(scene.page.rect().inflate(1.0, 1.0)),
            color.into(),
        );
    }
    for item in &scene.items {
        match item {
            Item::Mark(mark, ink) => document.draw(&mut page_stream, mark, *ink),
            Item::Image(image) => document.embed_image(&mut page_stream, scene, image),
            Item::Stamps(placements) => {
                for placement in placements {
                    let (mark, ink) = scene.mark_of(placement);
                    let form = document.shared_form(placement.stamp(), placement.ink(), mark, ink);
                    document.set_ink(&mut page_stream, ink);
                    page_stream.place_form(form, placement.transform());
                }
            }
        }
    }

    let PdfFile {
        mut pdf,
        objects,
        alphas,
        ..
    } = document;
    pdf.stream(contents, &deflate(&page_stream.content.finish(), 4))
        .filter(Filter::FlateDecode);
    let mut page_writer = pdf.page(page);
    page_writer
        .parent(pages)
        .media_box(Rect::new(0.0, 0.0, size.width as f32, size.height as f32))
        .contents(contents);
    let inset_box = |millimetres: f64| {
        let inset = millimetres * 72.0 / MM_PER_INCH / unit;
        Rect::new(
            inset as f32,
            inset as f32,
            (size.width - inset) as f32,
            (size.height - inset) as f32,
        )
    };
    page_writer
        .bleed_box(inset_box(scene.page.slug))
        .trim_box(inset_box(scene.page.slug + scene.page.bleed));
    // Without a transparency group, the page would be blended in a colour space of the printer's choice.
    colors.write_space(page_writer.group().transparency().color_space());
    if unit > 1.0 {
        page_writer.user_unit(unit as f32);
    }
    let mut resources = page_writer.resources();
    colors.write_space(resources.color_spaces().insert(color_space::NAME).start());
    resources.x_objects().pairs(
        objects
            .iter()
            .map(|(name, &object)| (Name(name.as_bytes()), object)),
    );
    let mut states = resources.ext_g_states();
    for alpha in alphas {
        let opacity = f32::from(alpha) / 255.0;
        states
            .insert(Name(format!("A{alpha}").as_bytes()))
            .dict()
            .pair(Name(b"CA"), opacity)
            .pair(Name(b"ca"), opacity);
    }
    states.finish();
    resources.finish();
    page_writer.finish();
    pdf.pages(pages).kids([page]).count(1);
    let mut root = pdf.catalog(catalog);
    root.pages(pages);
    colors.write_output_intent(&mut root);
    if about.metadata.is_some() {
        root.metadata(metadata);
    }
    root.finish();

    file.write_all(&pdf.finish())
}

fn xmp(element: &str) -> String {
    format!(
        "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\
         <rdf:Description rdf:about=\"\">{element}</rdf:Description></rdf:RDF></x:xmpmeta>"
    )
}

/// The page's content stream, and the ink that is currently set in it.
struct ContentStream {
    content: Content,
    ink: Option<Ink>,
}

fn name_of(object: Ref) -> String {
    format!("X{}", object.get())
}

impl ContentStream {
    fn place_form(&mut self, form: Ref, placed: Affine) {
        let [a, b, c, d, x, y] = placed.as_coeffs();
        // Adding 0.0 turns a negative zero into a positive one.
        let [a, b, c, d] =
            [a, b, c, d].map(|coefficient| ((coefficient * 1e4).round() / 1e4 + 0.0) as f32);
        self.content
            .save_state()
            .transform([a, b, c, d, rounded(x), rounded(y)]);
        self.content
            .x_object(Name(name_of(form).as_bytes()))
            .restore_state();
    }
}

struct PdfFile<'a> {
    colors: PdfColors<'a>,
    pdf: Pdf,
    next: Ref,
    /// The forms and images that the page uses, by name.
    objects: BTreeMap<String, Ref>,
    alphas: BTreeSet<u8>,
    /// The form of each stamp. A gradient is part of its form, so a stamp has one form for each gradient and one for
    /// all solid inks.
    forms: HashMap<(StampId, Option<InkId>), Ref>,
}

impl PdfFile<'_> {
    /// Sets the current opacity and colour, where they have changed.
    fn set_ink(&mut self, page_stream: &mut ContentStream, ink: Ink) {
        let before = page_stream.ink.replace(ink);
        if before.map_or(255, |before| before.from.alpha) != ink.from.alpha {
            self.alphas.insert(ink.from.alpha);
            page_stream
                .content
                .set_parameters(Name(format!("A{}", ink.from.alpha).as_bytes()));
        }
        if before.map(|before| before.from.rgb) != Some(ink.from.rgb) {
            self.colors
                .set_color(&mut page_stream.content, ink.from.rgb);
        }
    }

    fn draw(&mut self, page_stream: &mut ContentStream, mark: &Mark, ink: Ink) {
        self.set_ink(page_stream, ink);
        if ink.is_solid() {
            paint_mark(&mut page_stream.content, mark)
        } else {
            page_stream.place_form(self.form(mark, ink), Affine::IDENTITY)
        }
    }

    fn shared_form(&mut self, stamp: StampId, ink_id: InkId, mark: &Mark, ink: Ink) -> Ref {
        let key = (stamp, (!ink.is_solid()).then_some(ink_id));
        self.forms.get(&key).copied().unwrap_or_else(|| {
            let form = self.form(mark, ink);
            *self.forms.entry(key).or_insert(form)
        })
    }

    fn new_object(&mut self) -> Ref {
        let object = self.next.bump();
        self.objects.insert(name_of(object), object);
        object
    }

    fn form(&mut self, mark: &Mark, ink: Ink) -> Ref {
        let mut content = Content::new();
        let shading = (!ink.is_solid()).then(|| self.shading(mark, ink));
        if shading.is_some() {
            let outline = mark.stroke.map(|width| {
                let style = kurbo::Stroke::new(width)
                    .with_caps(Cap::Round)
                    .with_join(Join::Round);
                kurbo::stroke(&mark.path, &style, &kurbo::StrokeOpts::default(), 0.02)
            });
            append_path(&mut content, outline.as_ref().unwrap_or(&mark.path));
            content.clip_nonzero().end_path().shading(Name(b"S"));
        } else {
            paint_mark(&mut content, mark);
        }
        let (object, packed, bounds) = (
            self.new_object(),
            deflate(&content.finish(), 4),
            mark.bounds().inflate(2.0, 2.0),
        );
        let mut form = self.pdf.form_xobject(object, &packed);
        form.bbox(Rect::new(
            bounds.x0 as f32,
            bounds.y0 as f32,
            bounds.x1 as f32,
            bounds.y1 as f32,
        ))
        .filter(Filter::FlateDecode);
        form.resources()
            .shadings()
            .pairs(shading.map(|shading| (Name(b"S"), shading)));
        object
    }

    fn shading(&mut self, mark: &Mark, ink: Ink) -> Ref {
        let (function, shading, stops) = (self.next.bump(), self.next.bump(), ink.stops());
        let samples = self.colors.samples(&stops.map(|stop| stop.rgb));
        self.pdf
            .sampled_function(function, &samples)
            .domain([0.0, 1.0])
            .range([0.0, 1.0].repeat(self.colors.channels()))
            .size([stops.len() as i32])
            .bits_per_sample(8);
        let mut axial = self.pdf.function_shading(shading);
        axial
            .shading_type(FunctionShadingType::Axial)
            .function(function)
            .extend([true, true]);
        axial.coords(
            [
                mark.axis.p0.x,
                mark.axis.p0.y,
                mark.axis.p1.x,
                mark.axis.p1.y,
            ]
            .map(rounded),
        );
        self.colors.write_space(axial.color_space());
        shading
    }

    fn embed_image(&mut self, page_stream: &mut ContentStream, scene: &Scene, image: &Image) {
        let (isolated, view, area) = super::isolate_image(scene, image, super::MAX_EMBEDDED_PIXELS);
        let (pixels, space) = (Raster::new(&isolated, view).pixels(), self.colors);
        let (colors, alphas) = rayon::join(
            || {
                let colors: Vec<[u8; 3]> = pixels
                    .iter()
                    .map(|&pixel| unpremultiply(pixel))
                    .map(|[r, g, b, _]| [r, g, b])
                    .collect();
                deflate(&space.samples(&colors), 3)
            },
            || deflate(&pixels.iter().map(|pixel| pixel[3]).collect::<Vec<_>>(), 3),
        );
        let (picture, mask) = (self.new_object(), self.next.bump());
        for (object, samples) in [(picture, &colors), (mask, &alphas)] {
            let mut image = self.pdf.image_xobject(object, samples);
            image
                .width(view.width as i32)
                .height(view.height as i32)
                .bits_per_component(8)
                .filter(Filter::FlateDecode);
            if object == mask {
                image.color_space().device_gray()
            } else {
                space.write_space(image.s_mask(mask).color_space())
            }
        }
        self.set_ink(page_stream, crate::scene::Color::BLACK.into());
        page_stream
            .content
            .save_state()
            .transform([area.width(), 0.0, 0.0, -area.height(), area.x0, area.y1].map(rounded));
        page_stream
            .content
            .x_object(Name(name_of(picture).as_bytes()))
            .restore_state();
    }
}

/// Rounds to a hundredth of a pixel, so that the number takes few digits.
fn rounded(value: f64) -> f32 {
    ((value * 100.0).round() / 100.0) as f32
}

fn paint_mark(content: &mut Content, mark: &Mark) {
    if let Some(width) = mark.stroke {
        content
            .set_line_width(rounded(width).max(0.01))
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
    }
    append_path(content, &mark.path);
    if mark.stroke.is_some() {
        content.stroke()
    } else {
        content.fill_nonzero()
    };
}

fn append_path(content: &mut Content, path: &BezPath) {
    let mut last = Point::ZERO;
    for element in path.iter() {
        match element {
            PathEl::MoveTo(to) => content.move_to(rounded(to.x), rounded(to.y)),
            PathEl::LineTo(to) => content.line_to(rounded(to.x), rounded(to.y)),
            PathEl::QuadTo(a, to) => append_cubic(content, QuadBez::new(last, a, to).raise()),
            PathEl::CurveTo(a, b, to) => append_cubic(content, CubicBez::new(last, a, b, to)),
            PathEl::ClosePath => content.close_path(),
        };
        last = element.end_point().unwrap_or(last);
    }
}

fn append_cubic(content: &mut Content, CubicBez { p1, p2, p3, .. }: CubicBez) -> &mut Content {
    content.cubic_to(
        rounded(p1.x),
        rounded(p1.y),
        rounded(p2.x),
        rounded(p2.y),
        rounded(p3.x),
        rounded(p3.y),
    )
}
