//! A whole scene, tessellated for nannou.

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
const MAX_TEXTURE_SIDE: u32 = 2048;

type Triangles = VertexBuffers<Point, u32>;

/// A [`Scene`] that is tessellated once, and can then be drawn in any frame and under any transform. It has no background.
pub struct Picture {
    layers: Vec<Layer>,
    page: Rect,
}

enum Layer {
    Mesh(Vec<(Vec3, nannou::prelude::Color)>, Vec<usize>),
    /// A raster image that covers the whole page, such as a random walk's cloud or a glow.
    Texture(Handle<Image>),
}

fn triangles(mark: &Mark) -> Triangles {
    let (mut buffers, path) = (Triangles::new(), mark.path.to_nannou());
    let to_page = |[x, y]: [f32; 2]| Point::new(x.into(), (-y).into());
    let outcome = match mark.stroke {
        None => FillTessellator::new().tessellate_path(
            &path,
            &FillOptions::non_zero().with_tolerance(TOLERANCE),
            &mut BuffersBuilder::new(&mut buffers, |vertex: FillVertex| {
                to_page(vertex.position().into())
            }),
        ),
        Some(width) => StrokeTessellator::new().tessellate_path(
            &path,
            &StrokeOptions::tolerance(TOLERANCE)
                .with_line_width(width as f32)
                .with_line_cap(LineCap::Round)
                .with_line_join(LineJoin::Round),
            &mut BuffersBuilder::new(&mut buffers, |vertex: StrokeVertex| {
                to_page(vertex.position().into())
            }),
        ),
    };
    // Tessellation fails only on numbers that are not finite, which a scene leaves out.
    outcome.map_or_else(|_| Triangles::new(), |()| buffers)
}

impl Picture {
    /// Tessellates a scene's shapes, and uploads its raster images to the graphics card.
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
                    for placement in placements {
                        let (mark, ink) = scene.mark_of(placement);
                        picture.add(
                            &stamps[placement.stamp().0 as usize],
                            mark,
                            ink,
                            placement.transform(),
                        );
                    }
                }
                Item::Image(_) => {
                    let mut image_scene = scene::Scene::new(scene.page, scene.medium, None);
                    image_scene.items.push(item.clone());
                    picture
                        .layers
                        .push(Layer::Texture(texture(app, &image_scene)));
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

    /// Draws the picture, in the same coordinates that [`ToNannou`] gives.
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
    let view = View::of(scene.page, MAX_TEXTURE_SIDE);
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
    // The image is inserted directly. The asset server would take a frame or more, and frames must not differ from run to run.
    let handle = app.image_assets().reserve_handle();
    let queued_handle = handle.clone();
    app.command_scope(|mut commands| {
        commands.queue(move |world: &mut World| {
            world
                .resource_mut::<Assets<Image>>()
                .insert(&queued_handle, image)
        })
    });
    handle
}
