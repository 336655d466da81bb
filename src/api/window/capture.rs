//! Capturing the frames that nannou draws.
//!
//! nannou's `save_screenshot` hands the frame to Bevy, which reads it back some frames later, keeps only one
//! request a frame, drops a request that comes before the window has a surface, and only logs a failure. So this
//! module captures frames itself.

use std::sync::mpsc::Sender;

use bevy::prelude::On;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use image::RgbImage;
use nannou::prelude::App;

use crate::base::{Error, Result};

/// Requests a capture of the frame that is being drawn. The frame is later sent to `sender`, together with `label`.
pub fn request<T: Clone + Send + Sync + 'static>(
    app: &App,
    label: T,
    sender: Sender<(T, Result<RgbImage>)>,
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
        // Sending fails only if the player has been dropped, and then nothing is waiting for the frame.
        sender.send((label.clone(), frame)).ok();
    };
    app.command_scope(|mut commands| {
        _ = commands
            .spawn(Screenshot::primary_window())
            .observe(deliver)
    });
}
