//! MP4, by piping frames to ffmpeg.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

use crate::base::{Error, Progress, Result};
use crate::export::{Film, signature};

/// A filter that tags the frames' colour space. Later versions of ffmpeg take it from the frames, and earlier ones
/// from the flags.
const COLOR_SPACE_FILTER: &str =
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

pub fn find_ffmpeg() -> Result<()> {
    match Command::new("ffmpeg")
        .arg("-version")
        .stdin(Stdio::null())
        .output()
    {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::failure(
            "MP4 needs ffmpeg, which is not on the PATH; \
             install it (apt install ffmpeg, brew install ffmpeg, or winget install ffmpeg), \
             or save a .gif",
        )),
    }
}

pub fn write(film: &Film, part: &NamedTempFile, progress: &Progress) -> io::Result<()> {
    // ffmpeg's errors go to a file, because a full pipe would block ffmpeg.
    let mut error_log = tempfile::tempfile()?;
    let mut target = std::ffi::OsString::from("file:");
    target.push(part.path());
    let background = (film.draw)(0)
        .background
        .unwrap_or(crate::scene::Color::BLACK);
    let mut ffmpeg = Command::new("ffmpeg")
        // Without -xerror, some versions complain of a full disk and still exit with success.
        .args([
            "-xerror",
            "-loglevel",
            "error",
            "-y",
            "-f",
            "rawvideo",
            "-pixel_format",
            "rgb0",
        ])
        .args([
            "-video_size",
            &format!("{}x{}", film.view.width, film.view.height),
            "-framerate",
            &film.fps.to_string(),
            "-i",
            "-",
        ])
        // Video players need even sides and 4:2:0 chroma, and guess at the colour space unless it is tagged.
        .args([
            "-vf",
            &format!(
                "pad=ceil(iw/2)*2:ceil(ih/2)*2:color={background},\
                 scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p,\
                 {COLOR_SPACE_FILTER}"
            ),
        ])
        .args([
            "-colorspace",
            "bt709",
            "-color_primaries",
            "bt709",
            "-color_trc",
            "iec61966-2-1",
        ])
        .args([
            "-c:v",
            "libx264",
            "-crf",
            "16",
            "-preset",
            "fast",
            "-movflags",
            "+faststart",
            "-f",
            "mp4",
        ])
        .arg(target)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(error_log.try_clone()?)
        .spawn()?;

    let task = progress.task("film", film.frames);
    let sent = ffmpeg.stdin.take().map_or(Ok(()), |mut pipe| {
        (0..film.frames).try_for_each(|frame| {
            let pixels = film.pixels(frame);
            (0..=film.extra_frames(frame))
                .try_for_each(|_| pipe.write_all(pixels.as_flattened()))
                .and_then(|()| task.advance().map_err(io::Error::other))
        })
    });
    let succeeded = ffmpeg.wait()?.success();
    let mut error_text = String::new();
    error_log.rewind()?;
    error_log.take(2000).read_to_string(&mut error_text).ok();
    if succeeded {
        return sent.and_then(|()| {
            std::fs::File::options()
                .append(true)
                .open(part.path())?
                .write_all(signature::MP4_END)
        });
    }
    let cause = error_text.lines().next().unwrap_or("it gave no reason");
    Err(io::Error::other(Error::failure(format!(
        "ffmpeg failed ({cause}); check the free space and that it has libx264, or save a .gif"
    ))))
}
