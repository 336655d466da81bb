//! Clicks, in the order and at the places that they were made.
//!
//! `bevy_egui` puts all of a frame's clicks where the pointer is at the frame's end, and egui handles one click a
//! frame. When frames are slow that loses clicks, so they are taken from Bevy's own ordered stream instead.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::{App, First, Local, MessageReader, MouseButton};
use bevy::window::WindowEvent;
use nannou::prelude::egui::{self, Event, PointerButton, Pos2, RawInput};

static WAITING: Mutex<VecDeque<Event>> = Mutex::new(VecDeque::new());

fn waiting() -> MutexGuard<'static, VecDeque<Event>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A Bevy plugin that queues pointer events in their order.
pub fn listen(app: &mut App) {
    app.add_systems(
        First,
        |mut events: MessageReader<WindowEvent>, mut place: Local<Pos2>| {
            let translated = |event: &WindowEvent| match event {
                WindowEvent::CursorMoved(moved) => {
                    *place = Pos2::new(moved.position.x, moved.position.y);
                    Some(Event::PointerMoved(*place))
                }
                WindowEvent::MouseButtonInput(input) => Some(Event::PointerButton {
                    pos: *place,
                    button: match input.button {
                        MouseButton::Left => PointerButton::Primary,
                        MouseButton::Right => PointerButton::Secondary,
                        MouseButton::Middle => PointerButton::Middle,
                        _ => return None,
                    },
                    pressed: input.state.is_pressed(),
                    modifiers: egui::Modifiers::NONE,
                }),
                _ => None,
            };
            waiting().extend(events.read().filter_map(translated));
        },
    );
}

/// An egui plugin that passes on the queued pointer events, at most one click a frame.
#[derive(Default)]
pub struct OneClickAFrame {
    has_clicked: bool,
}

impl egui::Plugin for OneClickAFrame {
    fn debug_name(&self) -> &'static str {
        "one click a frame"
    }

    fn input_hook(&mut self, input: &mut RawInput) {
        input
            .events
            .retain(|event| !matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }));
        // egui tests a click against the last frame's widgets, so one frame is skipped to lay out any that the last
        // click revealed.
        if std::mem::take(&mut self.has_clicked) {
            return;
        }
        while !self.has_clicked
            && let Some(mut event) = waiting().pop_front()
        {
            if let Event::PointerButton {
                pressed, modifiers, ..
            } = &mut event
            {
                (self.has_clicked, *modifiers) = (!*pressed, input.modifiers);
            }
            input.events.push(event);
        }
    }
}
