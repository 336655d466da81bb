//! The image that a sketch draws on. It has the page's exact size whatever the screen, and the window only shows it.
//!
//! nannou draws its meshes in every 3D view, but makes them only for a camera that looks at a window. So the window
//! keeps its camera, and a second camera draws the same meshes into the image.

use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use bevy::camera::{RenderTarget, ScalingMode};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use image::RgbImage;
use nannou::prelude::render::{NannouCamera, NannouTransient};

use crate::base::Error;

/// The window's camera is moved this far aside, so that no time is spent on pixels that the image will cover.
const OUT_OF_SIGHT: f32 = 1e6;

/// What the present frame does to the canvas, if the sketch does not clear the canvas itself.
#[derive(Component, Clone, Copy)]
pub enum CanvasFrame {
    /// It is drawn on a fresh background.
    Fresh(Color),
    /// It is drawn over the earlier frames.
    Added,
    /// It is left out, since a paused sketch would otherwise draw the same marks again and again.
    Skipped,
}

#[derive(Default)]
pub struct Canvas {
    /// The camera, the image and the image's size, from the first frame on.
    target: Option<(Entity, Handle<Image>, [u32; 2])>,
    texture: Arc<OnceLock<egui::TextureId>>,
}

impl Canvas {
    /// Prepares the canvas for the frame that is about to be drawn. It has `size` pixels, and shows `shown` points round
    /// the window's centre.
    pub fn begin_frame(
        &mut self,
        app: &nannou::App,
        size: [u32; 2],
        shown: Vec2,
        frame: CanvasFrame,
    ) {
        let is_new = self.target.is_none();
        let (camera, image, old_size) = self.target.get_or_insert_with(|| {
            let image = app.image_assets().reserve_handle();
            let camera = Camera {
                order: -1,
                ..default()
            };
            let place = Transform::from_xyz(0.0, 0.0, 10.0).looking_at(Vec3::ZERO, Vec3::Y);
            let parts = (
                Camera3d::default(),
                camera,
                RenderTarget::Image(image.clone().into()),
                place,
            );
            (
                app.command_scope(|mut commands| commands.spawn(parts).id()),
                image,
                [0; 2],
            )
        });
        let (camera, image, is_resized, texture) = (
            *camera,
            image.clone(),
            std::mem::replace(old_size, size) != size,
            self.texture.clone(),
        );
        let prepare = move |world: &mut World| {
            if is_resized {
                let blank = Image::new_target_texture(
                    size[0],
                    size[1],
                    TextureFormat::Rgba8UnormSrgb,
                    None,
                );
                // Inserting fails only for a handle that has been dropped, and this one is held here.
                world
                    .resource_mut::<Assets<Image>>()
                    .insert(&image, blank)
                    .ok();
            }
            if is_new {
                texture.get_or_init(|| {
                    world
                        .resource_mut::<EguiUserTextures>()
                        .add_image(EguiTextureHandle::Strong(image))
                });
                world
                    .resource_mut::<Schedules>()
                    .add_systems(Last, follow_window_camera);
            }
            let scaling_mode = ScalingMode::Fixed {
                width: shown.x,
                height: shown.y,
            };
            let depth = shown.max_element();
            let projection = OrthographicProjection {
                scaling_mode,
                near: -depth,
                far: depth,
                ..OrthographicProjection::default_3d()
            };
            world
                .entity_mut(camera)
                .insert((Projection::Orthographic(projection), frame));
        };
        app.command_scope(|mut commands| commands.queue(prepare));
    }

    /// The image as egui knows it, once it exists.
    pub fn texture(&self) -> Option<egui::TextureId> {
        self.texture.get().copied()
    }

    /// Asks for the pixels of the frame that is being drawn, which are later sent to `sender` with `label`. nannou's
    /// `save_screenshot` is of no use here, since it reads only windows and only logs a failure.
    pub fn capture<T: Clone + Send + Sync + 'static>(
        &self,
        app: &nannou::App,
        label: T,
        sender: Sender<(T, crate::base::Result<RgbImage>)>,
    ) {
        let deliver = move |captured: On<ScreenshotCaptured>| {
            let frame = captured
                .image
                .clone()
                .try_into_dynamic()
                .map(|frame| frame.into_rgb8());
            let frame = frame.map_err(|error| {
                Error::failure(format!(
                    "cannot read the sketch's pixels ({error}); try another graphics driver"
                ))
            });
            // Sending fails only if the player has been dropped, and then nothing is waiting for the frame.
            sender.send((label.clone(), frame)).ok();
        };
        if let Some((_, image, _)) = &self.target {
            app.command_scope(|mut commands| {
                _ = commands
                    .spawn(Screenshot::image(image.clone()))
                    .observe(deliver)
            });
        }
    }
}

/// Gives the canvas the background that the sketch drew, which nannou has just given to the window's camera.
fn follow_window_camera(
    mut commands: Commands,
    mut window: Query<(&Camera, &mut Transform), With<NannouCamera>>,
    canvas: Single<(&mut Camera, &CanvasFrame), Without<NannouCamera>>,
    meshes: Query<Entity, With<NannouTransient>>,
) {
    let (Some((window_camera, mut place)), (mut camera, frame)) =
        (window.iter_mut().next(), canvas.into_inner())
    else {
        return;
    };
    place.translation.x = OUT_OF_SIGHT;
    camera.clear_color = match (window_camera.clear_color, *frame) {
        (ClearColorConfig::Custom(color), _) | (_, CanvasFrame::Fresh(color)) => {
            ClearColorConfig::Custom(color)
        }
        (_, CanvasFrame::Added) => ClearColorConfig::None,
        (_, CanvasFrame::Skipped) => {
            meshes
                .iter()
                .for_each(|mesh| commands.entity(mesh).despawn());
            ClearColorConfig::None
        }
    };
}
