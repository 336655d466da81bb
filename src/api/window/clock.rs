//! A sketch's clock, which advances by one fixed step in each update, on the screen and in files alike.

use std::time::{Duration, Instant};

use crate::artwork::{DEFAULT_FPS, SaveOptions};

/// How long an artwork takes to draw itself, unless a duration or a number of frames is given.
pub const DEFAULT_SECONDS: f64 = 8.0;

pub struct Clock {
    pub fps: u32,
    /// The number of steps in the whole duration.
    pub steps: usize,
    /// The number of steps that have been taken since the start.
    pub step: usize,
    /// Whether the latest update took a step.
    pub has_advanced: bool,
    next_due: Instant,
}

impl Clock {
    pub fn new(duration: Option<f64>, saving: &SaveOptions) -> Self {
        let fps = saving.fps.unwrap_or(DEFAULT_FPS);
        let steps = (duration.unwrap_or(DEFAULT_SECONDS) * f64::from(fps)).round() as usize;
        Self {
            fps,
            steps: saving.frames.unwrap_or(steps).max(1),
            step: 0,
            has_advanced: false,
            next_due: Instant::now(),
        }
    }

    pub fn tick(&mut self, advances: bool) {
        (self.step, self.has_advanced) = (self.step + usize::from(advances), advances);
    }

    /// Waits until the next step is due, so that a fast screen does not speed the sketch up.
    pub fn keep_pace(&mut self) {
        std::thread::sleep(self.next_due.saturating_duration_since(Instant::now()));
        self.next_due = (self.next_due + Duration::from_secs(1) / self.fps).max(Instant::now());
    }
}
