//! Turning a Scene into pixels, a band of rows at a time. Bands have a fixed height and share nothing
//! but caches, so any number of threads gives the same pixels, and a poster is never held whole.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use kurbo::{Affine, Rect, TranslateScale, Vec2};

use super::pixel_rows::{Paint, PixelRows, Ramp, ramp};
use super::small_paths::{self, Edge, SmallPathRasterizer};
use super::sprite::Sprite;
use super::{Ink, Item, Mark, Page, Placement, Role, Scene, large_paths};
use crate::base::parallel;

pub const BAND_ROWS: usize = 64;
/// The number of subpixel positions along each axis. A stamp has one sprite for each pair of them.
const SUBPIXEL_STEPS: i32 = 4;
/// A stamp of more pixels than this is drawn as a path each time.
const MAX_SPRITE_PIXELS: f64 = 400_000.0;
/// The budget for the area of all cached stamps, in pixels. Beyond it, the least used stamps are drawn as paths.
const SPRITE_BUDGET: f64 = 60_000_000.0;

/// A rectangle of pixels to draw, and the transform from the page to those pixels.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub width: usize,
    pub height: usize,
    pub to_pixels: TranslateScale,
}

impl View {
    /// The whole page, scaled down if need be so that no side is over `longest`.
    pub fn of(page: Page, longest: u32) -> Self {
        let scale = (f64::from(longest) / f64::from(page.width.max(page.height))).min(1.0);
        let [width, height] = [page.width, page.height]
            .map(|side| (f64::from(side) * scale).round().max(1.0) as usize);
        Self {
            width,
            height,
            to_pixels: TranslateScale::scale(scale),
        }
    }

    pub fn whole(page: Page) -> Self {
        Self::of(page, u32::MAX)
    }

    pub fn bands(self) -> usize {
        self.height.div_ceil(BAND_ROWS)
    }

    pub fn band(self, band: usize) -> Self {
        self.rows(band * BAND_ROWS, BAND_ROWS)
    }

    /// At most `count` rows from `top` down.
    pub fn rows(self, top: usize, count: usize) -> Self {
        let to_pixels = TranslateScale::translate(Vec2::new(0.0, -(top as f64))) * self.to_pixels;
        Self {
            width: self.width,
            height: count.min(self.height - top),
            to_pixels,
        }
    }

    /// The bands that a box, given in pixels, may touch.
    pub(super) fn bands_under(self, pixels: Rect) -> Range<usize> {
        if pixels.x1 < -1.0 || pixels.x0 > self.width as f64 + 1.0 || pixels.y1 < -1.0 {
            return 0..0;
        }
        (pixels.y0 - 1.0) as usize / BAND_ROWS
            ..((pixels.y1 + 1.0) as usize / BAND_ROWS + 1).min(self.bands())
    }
}

/// What one band has to draw.
#[derive(Clone, Default)]
struct Band {
    /// Each item's index, and where its placements end in `placements`.
    items: Vec<(u32, u32)>,
    placements: Vec<u32>,
}

type Sprites = [OnceLock<Sprite>; (SUBPIXEL_STEPS * SUBPIXEL_STEPS) as usize];

pub struct Raster<'a> {
    scene: &'a Scene,
    view: View,
    /// The set of vector instructions to use.
    level: Level,
    bands: Vec<Band>,
    /// The bounds of each item on the page. Only those of marks are filled in.
    bounds: Vec<Rect>,
    /// The sprites of each stamp, or `None` for a stamp that is not worth caching.
    sprites: Vec<Option<Box<Sprites>>>,
    /// The colour ramp of each of the scene's inks, made when a stamp first needs it.
    ramps: Vec<OnceLock<Box<Ramp>>>,
    /// The colour ramp of each gradient that a link is drawn with.
    link_ramps: HashMap<Ink, OnceLock<Box<Ramp>>>,
    /// The flattened edges of each rotated stamp, or `None` if it is too large for [`SmallPathRasterizer`].
    edges: Vec<OnceLock<Option<Vec<Edge>>>>,
}

impl<'a> Raster<'a> {
    pub fn new(scene: &'a Scene, view: View) -> Self {
        let scale = view.to_pixels.scale;
        let extents: Vec<Rect> = scene
            .stamps
            .iter()
            .map(|stamp| stamp.bounds().scale_from_origin(scale))
            .collect();
        let bounds: Vec<Rect> = scene
            .items
            .iter()
            .map(|item| {
                if let Item::Mark(mark, _) = item {
                    mark.bounds()
                } else {
                    Rect::ZERO
                }
            })
            .collect();
        let mut link_ramps = HashMap::new();
        for item in &scene.items {
            if let Item::Mark(mark, ink) = item
                && is_often_small(mark)
                && !ink.is_solid()
            {
                link_ramps.insert(*ink, OnceLock::new());
            }
        }
        let mut uses = vec![0usize; extents.len()];
        let mut bands = vec![Band::default(); view.bands()];
        for (index, item) in (0..).zip(&scene.items) {
            let mut add_to_band = |band: usize, placement: Option<u32>| {
                let band = &mut bands[band];
                band.placements.extend(placement);
                band.items.pop_if(|last| last.0 == index);
                band.items.push((index, band.placements.len() as u32));
            };
            match item {
                Item::Mark(..) => view
                    .bands_under(view.to_pixels * bounds[index as usize])
                    .for_each(|band| add_to_band(band, None)),
                Item::Image(image) => view
                    .bands_under(view.to_pixels * image.bounds())
                    .for_each(|band| add_to_band(band, None)),
                Item::Stamps(placements) => {
                    for (number, placement) in (0..).zip(placements) {
                        let stamp = placement.stamp().0 as usize;
                        // A rotated stamp is seldom at the same angle twice, so it is drawn as a path and not from a
                        // sprite.
                        uses[stamp] += usize::from(placement.is_upright());
                        let extent = if placement.is_upright() {
                            extents[stamp]
                        } else {
                            placement.linear().transform_rect_bbox(extents[stamp])
                        };
                        let origin = (view.to_pixels * placement.at().to_point()).to_vec2();
                        view.bands_under(extent + origin)
                            .for_each(|band| add_to_band(band, Some(number)));
                    }
                }
            }
        }

        let mut by_use: Vec<usize> = (0..extents.len())
            .filter(|&stamp| uses[stamp] > 0)
            .collect();
        by_use.sort_by_key(|&stamp| std::cmp::Reverse(uses[stamp]));
        let mut sprites: Vec<Option<Box<Sprites>>> = extents.iter().map(|_| None).collect();
        let mut cached_pixels = 0.0;
        for stamp in by_use
            .into_iter()
            .filter(|&stamp| extents[stamp].area() <= MAX_SPRITE_PIXELS)
        {
            cached_pixels += extents[stamp].area() + 2000.0;
            sprites[stamp] = (cached_pixels <= SPRITE_BUDGET).then(Box::default);
        }
        Self {
            scene,
            view,
            level: Level::new(),
            bands,
            bounds,
            sprites,
            edges: scene.stamps.iter().map(|_| OnceLock::new()).collect(),
            ramps: scene.inks.iter().map(|_| OnceLock::new()).collect(),
            link_ramps,
        }
    }

    /// Draws one band as premultiplied RGBA. `pixels` must have exactly the band's size.
    pub fn draw_band(&self, index: usize, pixels: &mut [[u8; 4]]) {
        self.draw_columns(index, 0..self.view.width, pixels);
    }

    /// Like [`Self::draw_band`], for only some of its columns.
    pub fn draw_columns(&self, index: usize, columns: Range<usize>, pixels: &mut [[u8; 4]]) {
        let (band, whole) = (&self.bands[index], self.view.band(index));
        let to_pixels =
            TranslateScale::translate(Vec2::new(-(columns.start as f64), 0.0)) * whole.to_pixels;
        let view = View {
            width: columns.len(),
            to_pixels,
            ..whole
        };
        let corner = [columns.start as i32, (index * BAND_ROWS) as i32];
        let background = self
            .scene
            .background
            .map_or([0; 4], |color| color.premultiplied());
        dispatch!(self.level, _ => pixels.fill(background));
        let (mut start, mut small_paths) = (0, SmallPathRasterizer::new(self.level));
        for &(item, end) in &band.items {
            match &self.scene.items[item as usize] {
                Item::Mark(..)
                    if view
                        .bands_under(to_pixels * self.bounds[item as usize])
                        .is_empty() => {}
                Item::Mark(mark, ink)
                    if is_often_small(mark) && small_paths::can_draw(mark, to_pixels.scale) =>
                {
                    small_paths.draw(
                        &mut PixelRows::new(pixels, view.width),
                        mark,
                        paint(*ink, || &self.link_ramps[ink]),
                        to_pixels.into(),
                    );
                }
                Item::Mark(mark, ink) => draw_path(pixels, view, mark, *ink, Affine::IDENTITY),
                Item::Image(image) => image.paint(view, pixels),
                Item::Stamps(placements) => {
                    for &number in &band.placements[start..end as usize] {
                        let placement = &placements[number as usize];
                        if placement.is_upright() {
                            self.draw_upright_stamp(placement, corner, view, pixels);
                        } else {
                            self.draw_rotated_stamp(placement, &mut small_paths, view, pixels);
                        }
                    }
                }
            }
            start = end as usize;
        }
    }

    /// Draws a rotated stamp as a path.
    fn draw_rotated_stamp(
        &self,
        placement: &Placement,
        small_paths: &mut SmallPathRasterizer,
        view: View,
        pixels: &mut [[u8; 4]],
    ) {
        let ((mark, ink), scale) = (self.scene.mark_of(placement), view.to_pixels.scale);
        let flatten = || {
            small_paths::can_draw(mark, scale).then(|| {
                let mut edges = Vec::new();
                small_paths::edges(mark, Affine::scale(scale), f64::MIN..f64::MAX, &mut edges);
                edges
            })
        };
        let Some(edges) = self.edges[placement.stamp().0 as usize].get_or_init(flatten) else {
            return draw_path(pixels, view, mark, ink, placement.transform());
        };
        let to_pixels = Affine::from(view.to_pixels) * placement.transform();
        small_paths.draw_flattened(
            &mut PixelRows::new(pixels, view.width),
            (mark, self.paint_of(placement)),
            to_pixels,
            edges,
            to_pixels.pre_scale(scale.recip()),
        );
    }

    /// Draws an upright stamp, from a sprite if it has any. `corner` is the position of `pixels` in the whole view.
    #[inline]
    fn draw_upright_stamp(
        &self,
        placement: &Placement,
        corner: [i32; 2],
        view: View,
        pixels: &mut [[u8; 4]],
    ) {
        let (mark, ink) = self.scene.mark_of(placement);
        let Some(sprites) = &self.sprites[placement.stamp().0 as usize] else {
            return draw_path(pixels, view, mark, ink, placement.transform());
        };
        let origin = self.view.to_pixels * placement.at().to_point();
        let [x, y] =
            [origin.x, origin.y].map(|at| (at * f64::from(SUBPIXEL_STEPS) + 0.5).floor() as i32);
        let subpixel = [x.rem_euclid(SUBPIXEL_STEPS), y.rem_euclid(SUBPIXEL_STEPS)];
        let sprite =
            sprites[(subpixel[1] * SUBPIXEL_STEPS + subpixel[0]) as usize].get_or_init(|| {
                Sprite::new(
                    mark,
                    view.to_pixels.scale,
                    Vec2::new(subpixel[0].into(), subpixel[1].into()) / f64::from(SUBPIXEL_STEPS),
                )
            });
        let at = [
            x.div_euclid(SUBPIXEL_STEPS) - corner[0],
            y.div_euclid(SUBPIXEL_STEPS) - corner[1],
        ];
        let paint = self.paint_of(placement);
        let pixel_rows = &mut PixelRows::new(pixels, view.width);
        dispatch!(self.level, simd => sprite.draw(simd, pixel_rows, at, paint));
    }

    #[inline]
    fn paint_of(&self, placement: &Placement) -> Paint<'_> {
        let ink = placement.ink().0 as usize;
        paint(self.scene.inks[ink], || &self.ramps[ink])
    }

    /// The whole view as premultiplied RGBA.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let mut pixels = vec![[0; 4]; self.view.width * self.view.height];
        parallel::chunks(&mut pixels, self.view.width * BAND_ROWS, |index, band| {
            self.draw_band(index, band)
        });
        pixels
    }
}

fn is_often_small(mark: &Mark) -> bool {
    matches!(mark.role, Role::Link | Role::Letter)
}

/// The paint for an ink. `cached_ramp` is called only for a gradient.
#[inline]
fn paint<'a>(ink: Ink, cached_ramp: impl FnOnce() -> &'a OnceLock<Box<Ramp>>) -> Paint<'a> {
    if ink.is_solid() {
        Paint::Solid(ink.from.premultiplied())
    } else {
        Paint::Gradient(cached_ramp().get_or_init(|| Box::new(ramp(ink))))
    }
}

fn draw_path(pixels: &mut [[u8; 4]], view: View, mark: &Mark, ink: Ink, to_page: Affine) {
    if let Some(mut pixmap) = tiny_skia::PixmapMut::from_bytes(
        pixels.as_flattened_mut(),
        view.width as u32,
        view.height as u32,
    ) {
        large_paths::draw(
            &mut pixmap,
            mark,
            ink,
            Affine::from(view.to_pixels) * to_page,
        );
    }
}

/// Converts a premultiplied pixel to straight alpha, so that soft edges keep their hue.
#[inline]
pub fn unpremultiply([r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == 255 {
        return [r, g, b, alpha];
    }
    let [r, g, b] = [r, g, b]
        .map(|v| ((u32::from(v) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8);
    [r, g, b, alpha]
}

#[cfg(test)]
mod tests {
    use kurbo::{CubicBez, Point};

    use super::*;
    use crate::base::{Rng, Stream};
    use crate::scene::pixel_rows::levels;
    use crate::scene::{Color, Medium};

    #[test]
    fn every_processor_gives_the_same_pixels() {
        let page = Page {
            width: 203,
            height: 150,
            dpi: 96.0,
            paper: None,
            slug: 0.0,
            bleed: 0.0,
        };
        let (mut scene, mut rng) = (
            Scene::new(page, Medium::Screen, None),
            Rng::new(1, Stream::Walk),
        );
        for number in 0..240 {
            let [a, b, c, d] =
                [(); 4].map(|()| Point::new(rng.between(-15.0, 15.0), rng.between(-15.0, 15.0)));
            let at = Point::new(rng.between(-10.0, 210.0), rng.between(-10.0, 160.0));
            let [from, to] = [(); 2].map(|()| Color::hex(rng.below(1 << 24) as u32));
            let ink = Ink::blend(from, rng.pick(&[from, to])).faded(rng.between(0.3, 1.0));
            let mark = Mark {
                stroke: rng.chance(0.5).then(|| rng.between(0.2, 5.0)),
                ..Mark::fill(CubicBez::new(a, b, c, d)).along(a, d)
            };
            if number % 3 == 0 {
                scene.draw(
                    mark.role(Role::Link)
                        .transformed(Affine::translate(at.to_vec2())),
                    ink,
                );
            } else {
                let (stamp, ink) = (scene.stamp(mark), scene.ink(ink));
                scene.place_rotated(
                    stamp,
                    ink,
                    at,
                    f64::from(number % 3 - 1) * rng.between(0.0, 360.0),
                );
            }
        }
        let drawn = |level| {
            Raster {
                level,
                ..Raster::new(&scene, View::whole(page))
            }
            .pixels()
        };
        let baseline_pixels = drawn(Level::baseline());
        assert!(
            baseline_pixels.iter().filter(|pixel| pixel[3] > 0).count() > baseline_pixels.len() / 5
        );
        for level in levels() {
            assert!(drawn(level) == baseline_pixels, "{level:?}");
        }
    }
}
