//! The duel's part of the panel.

use nannou::prelude::egui::{Button, RichText, ScrollArea, Ui};

use super::theme;
use crate::base::Choice;
use crate::modes::duel::{CAST, Spell};
use crate::studio::Studio;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let game = studio.game.clone();
    let ending = game.as_ref().and_then(|game| game.battle.state.ending());
    ui.horizontal(|ui| {
        if ui
            .add_sized(
                [92.0, 22.0],
                Button::new(if game.is_some() {
                    "New game"
                } else {
                    "Start a duel"
                }),
            )
            .clicked()
        {
            studio.start_game();
        }
        if ui
            .add_enabled(
                game.as_ref()
                    .is_some_and(|game| !game.battle.spells.is_empty()),
                Button::new("Undo"),
            )
            .clicked()
        {
            studio.undo();
        }
        if ui
            .add_enabled(game.is_some() && ending.is_none(), Button::new("Hint"))
            .clicked()
        {
            studio.ask_for_advice();
        }
        if ui
            .add_enabled(studio.value(&CAST).is_some(), Button::new("Solve"))
            .clicked()
        {
            studio.show_solution();
        }
    });
    let Some(game) = game else { return };

    for &spell in Spell::ALL {
        let obstacle = game
            .battle
            .state
            .obstacle(spell)
            .map(|obstacle| obstacle.to_string());
        let reason = ending.map(|_| "the battle is over".to_owned()).or(obstacle);
        ui.horizontal(|ui| {
            let button =
                Button::new(format!("{spell} {}", spell.cost())).min_size([100.0, 22.0].into());
            if ui.add_enabled(reason.is_none(), button).clicked() {
                studio.cast(spell);
            }
            ui.label(RichText::new(reason.as_deref().unwrap_or(spell.summary())).size(10.5));
        });
    }
    for line in game.standing() {
        ui.label(RichText::new(line).size(11.5).strong());
    }
    if let Some(ending) = ending {
        ui.label(
            RichText::new(ending.message())
                .size(18.0)
                .color(theme::WARNING),
        );
    }
    if !studio.advice.is_empty() {
        ui.label(&studio.advice);
    }
    ScrollArea::vertical()
        .id_salt("log")
        .max_height(120.0)
        .auto_shrink([false, true])
        .stick_to_bottom(true)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (number, side, events, _) in game.battle.turn_summaries() {
                ui.label(RichText::new(format!("{number} {side}: {events}")).size(11.0));
            }
        });
}
