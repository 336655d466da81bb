//! The kinds of file that can be written.

use crate::base::choices;

choices! {
    pub enum Format {
        Png = "png",
        Svg = "svg",
        Pdf = "pdf",
        Json = "json",
        Gif = "gif",
        Mp4 = "mp4",
        Txt = "txt",
    }
}

impl Format {
    pub fn is_film(self) -> bool {
        matches!(self, Self::Gif | Self::Mp4)
    }
}
