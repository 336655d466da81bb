//! A whole scene, made ready for nannou.

use bevy::asset::{Assets, RenderAssetUsages};
use bevy::prelude::World;
use kurbo::{Affine, Point, Rect};
use nannou::lyon::tessellation::geometry_builder::{BuffersBuilder, VertexBuffers};
use nannou::lyon::tessellation::{
    FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions, StrokeTessellator,
    StrokeVertex,
};
use nannou::prelude::{App, Draw, Extent3d, Handle, Image, TextureDimension, TextureFormat, Vec3};

use super::ToNannou;
use crate::api::{Color, Scene};
use crate::scene::{self, Ink, Item, Mark, Raster, View, unpremultiply};

/// How far a triangle's side may stray from its curve, in the page's pixels.
const TOLERANCE: f32 = 0.05;
const LONGEST_TEXTURE: u32 = 2048;

type Triangles = VertexBuffers<Point, u32>;

/// A [`Scene`] cut into triangles once, to be drawn in any frame and under any transform. It has no background.
pub struct Picture {
    layers: Vec<Layer>,
    page: Rect,
}

enum Layer {
    Mesh(Vec<(Vec3, nannou::prelude::Color)>, Vec<usize>),
    /// A cloud or a glow, over the whole page.
    Texture(Handle<Image>),
}

fn triangles(mark: &Mark) -> Triangles {
    let (mut made, path) = (Triangles::new(), mark.path.to_nannou());
    let back = |[x, y]: [f32; 2]| Point::new(x.into(), (-y).into());
    let outcome = match mark.stroke {
        None => FillTessellator::new().tessellate_path(
            &path,
            &FillOptions::non_zero().with_tolerance(TOLERANCE),
            &mut BuffersBuilder::new(&mut made, |vertex: FillVertex| {
                back(vertex.position().into())
            }),
        ),
        Some(width) => StrokeTessellator::new().tessellate_path(
            &path,
            &StrokeOptions::tolerance(TOLERANCE)
                .with_line_width(width as f32)
                .with_line_cap(LineCap::Round)
                .with_line_join(LineJoin::Round),
            &mut BuffersBuilder::new(&mut made, |vertex: StrokeVertex| {
                back(vertex.position().into())
            }),
        ),
    };
    // It fails only on numbers that are not finite, which a scene leaves out.
    outcome.map_or_else(|_| Triangles::new(), |()| made)
}

impl Picture {
    /// Cuts a scene into triangles, and hands any cloud in it to the graphics card.
    pub fn new(app: &App, scene: &Scene) -> Self {
        let scene = &scene.marks;
        let stamps: Vec<Triangles> = scene.stamps.iter().map(triangles).collect();
        let mut picture = Self {
            layers: Vec::new(),
            page: scene.page.rect(),
        };
        for item in &scene.items {
            match item {
                Item::Mark(mark, ink) => {
                    picture.add(&triangles(mark), mark, *ink, Affine::IDENTITY)
                }
                Item::Stamps(placements) => {
                    for each in placements {
                        let (mark, ink) = scene.mark_of(each);
                        picture.add(
                            &stamps[each.stamp().0 as usize],
                            mark,
                            ink,
                            each.transform(),
                        );
                    }
                }
                Item::Image(_) => {
                    let mut alone = scene::Scene::new(scene.page, scene.medium, None);
                    alone.items.push(item.clone());
                    picture.layers.push(Layer::Texture(texture(app, &alone)));
                }
            }
        }
        picture
    }

    fn add(&mut self, triangles: &Triangles, mark: &Mark, ink: Ink, placed: Affine) {
        if !matches!(self.layers.last(), Some(Layer::Mesh(..))) {
            self.layers.push(Layer::Mesh(Vec::new(), Vec::new()));
        }
        if let Some(Layer::Mesh(vertices, indices)) = self.layers.last_mut() {
            let axis = mark.axis.p1 - mark.axis.p0;
            indices.extend(
                triangles
                    .indices
                    .iter()
                    .map(|&index| vertices.len() + index as usize),
            );
            vertices.extend(triangles.vertices.iter().map(|&point| {
                let color = Color(ink.from).mix(
                    Color(ink.to),
                    (point - mark.axis.p0).dot(axis) / axis.hypot2().max(1e-9),
                );
                ((placed * point).to_nannou().extend(0.0), color.to_nannou())
            }));
        }
    }

    /// Draws it, with its page where [`ToNannou`] puts one.
    pub fn draw(&self, draw: &Draw) {
        for layer in &self.layers {
            match layer {
                Layer::Mesh(vertices, indices) => {
                    _ = draw
                        .mesh()
                        .indexed_colored(vertices.iter().copied(), indices.iter().copied())
                }
                Layer::Texture(texture) => {
                    _ = draw
                        .rect()
                        .xy(self.page.center().to_nannou())
                        .w_h(self.page.width() as f32, self.page.height() as f32)
                        .texture(texture)
                }
            }
        }
    }
}

fn texture(app: &App, scene: &scene::Scene) -> Handle<Image> {
    let view = View::of(scene.page, LONGEST_TEXTURE);
    let pixels = Raster::new(scene, view)
        .pixels()
        .into_iter()
        .flat_map(unpremultiply)
        .collect();
    let size = Extent3d {
        width: view.width as u32,
        height: view.height as u32,
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        size,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    // The asset server would take a frame or more over it, and frames must not differ from run to run.
    let handle = app.image_assets().reserve_handle();
    let kept = handle.clone();
    app.command_scope(|mut commands| {
        commands.queue(move |world: &mut World| {
            world.resource_mut::<Assets<Image>>().insert(&kept, image)
        })
    });
    handle
}
