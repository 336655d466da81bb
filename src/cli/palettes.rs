//! `wayword palettes`.

use crate::base::Result;
use crate::host::Console;
use crate::palette::builtin;
use crate::scene::Color;

pub fn list() -> Result<()> {
    let coloured = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    let escape = |layer: u8, Color { rgb: [r, g, b], .. }| format!("\x1b[{layer};2;{r};{g};{b}m");
    for palette in builtin::all() {
        let blocks: String = palette
            .colors
            .iter()
            .map(|&color| escape(38, color) + "██ ")
            .collect();
        let padding = "   ".repeat(6usize.saturating_sub(palette.colors.len()));
        let swatches = if coloured {
            format!(
                "{} {blocks}{padding}\x1b[0m  ",
                escape(48, palette.background)
            )
        } else {
            String::new()
        };
        let colors: Vec<String> = palette.colors.iter().map(Color::to_string).collect();
        let tone = if palette.background.is_dark() {
            "dark"
        } else {
            "light"
        };
        Console::print(&format!(
            "{:<10} {swatches}{tone:<5}  {} on {}",
            palette.name.unwrap_or_default(),
            colors.join(" "),
            palette.background
        ))?;
    }
    Ok(())
}
