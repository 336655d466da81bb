//! A number, a colour or a switch that a sketch declares.

use std::ops::RangeInclusive;

use clap::Arg;

use crate::base::setting_name::SettingName;
use crate::base::{Result, quoted, refuse};
use crate::input::Reader;
use crate::scene::Color;
use crate::settings::kinds::Switch;
use crate::settings::{Kind, number};

#[derive(Clone, PartialEq)]
pub enum SketchValue {
    /// A number, and the range that it must lie in.
    Number(f64, RangeInclusive<f64>),
    Color(Color),
    Switch(bool),
}

#[derive(Clone, PartialEq)]
pub struct SketchSetting {
    pub name: &'static str,
    pub help: &'static str,
    pub value: SketchValue,
}

impl SketchSetting {
    pub fn set(&mut self, typed: &str) -> Result<()> {
        let read = || match &self.value {
            SketchValue::Number(_, range) => {
                match number::decimal(typed.trim()).filter(|number| range.contains(number)) {
                    Some(number) => Ok(SketchValue::Number(number, range.clone())),
                    None => refuse!(
                        "{} is not a number from {} to {}",
                        quoted(typed),
                        range.start(),
                        range.end()
                    ),
                }
            }
            SketchValue::Color(_) => {
                <Color as Kind>::read(typed, &mut Reader::default()).map(SketchValue::Color)
            }
            SketchValue::Switch(_) => {
                Switch::read(typed, &mut Reader::default()).map(SketchValue::Switch)
            }
        };
        self.value = read().map_err(|error| error.within(SettingName(self.name)))?;
        Ok(())
    }

    /// The value as it is typed and saved.
    pub fn shown(&self) -> String {
        match &self.value {
            SketchValue::Number(number, _) => number.to_string(),
            SketchValue::Color(color) => color.to_string(),
            SketchValue::Switch(is_on) => is_on.to_string(),
        }
    }

    /// The setting's flag, whose help gives the present value as the default.
    pub fn flag(&self) -> Arg {
        let (flag, help, default) = (
            Arg::new(self.name)
                .long(self.name)
                .help_heading("This sketch"),
            self.help,
            self.shown(),
        );
        match &self.value {
            SketchValue::Number(_, range) => flag.value_name("N").help(format!(
                "{help}, from {} to {} [default: {default}]",
                range.start(),
                range.end()
            )),
            SketchValue::Color(_) => flag
                .value_name("COLOR")
                .help(format!("{help} [default: {default}]")),
            SketchValue::Switch(_) => {
                crate::cli::as_switch(flag).help(format!("{help} [default: {default}]"))
            }
        }
    }
}
