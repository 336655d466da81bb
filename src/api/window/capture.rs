//! Taking what nannou drew.
//!
//! nannou's `save_screenshot` hands the frame to Bevy, which reads it back some frames later, keeps only one request a
//! frame, drops one that comes before the window has a surface, and only logs a failure. So the frames are taken here.

use std::sync::mpsc::Sender;

use bevy::prelude::On;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use image::RgbImage;
use nannou::prelude::App;

use crate::base::{Error, Result};

/// Asks for the frame that is being drawn. It arrives with `label`.
pub fn request<T: Clone + Send + Sync + 'static>(
    app: &App,
    label: T,
    arrivals: Sender<(T, Result<RgbImage>)>,
) {
    let deliver = move |captured: On<ScreenshotCaptured>| {
        let frame = captured
            .image
            .clone()
            .try_into_dynamic()
            .map(|frame| frame.into_rgb8());
        let frame = frame.map_err(|error| {
            Error::failure(format!(
                "cannot read the window's pixels ({error}); try another graphics driver"
            ))
        });
        // If the player has gone, nobody is waiting.
        arrivals.send((label.clone(), frame)).ok();
    };
    app.command_scope(|mut commands| {
        _ = commands
            .spawn(Screenshot::primary_window())
            .observe(deliver)
    });
}
