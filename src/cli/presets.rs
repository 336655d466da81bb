//! `wayword presets`.

use crate::base::Result;
use crate::base::setting_name::SettingName;
use crate::host::Console;
use crate::modes::text::Preset;
use crate::settings::Control;

const INDENT: usize = 10;
const LINE_WIDTH: usize = 100;

pub fn list() -> Result<()> {
    for preset in Preset::all() {
        let needs = preset
            .needs
            .map(|needed| format!(" (needs {})", SettingName(needed)))
            .unwrap_or_default();
        let mut lines = vec![
            format!("{:<INDENT$}{}{needs}", preset.name, preset.about),
            " ".repeat(INDENT - 1),
        ];
        for (param, value) in preset.settings() {
            let value = shlex::try_quote(value).unwrap_or_default();
            let flag = if param.kind.control() == Control::Switch {
                format!(" {param}")
            } else {
                format!(" {param} {value}")
            };
            match lines
                .last_mut()
                .filter(|line| line.len() + flag.len() <= LINE_WIDTH)
            {
                Some(line) => line.push_str(&flag),
                None => lines.push(" ".repeat(INDENT - 1) + &flag),
            }
        }
        Console::print(&(lines.join("\n") + "\n"))?;
    }
    Ok(())
}
