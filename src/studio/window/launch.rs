//! Starting nannou, for the studio and for sketches, with a plain message where no window can be opened.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use bevy::log::tracing::subscriber::{NoSubscriber, set_global_default};

use crate::base::{Error, Result};
use crate::host::{Console, Request, Target, WORLD};
use crate::picture;
use crate::settings::Param;

/// The explanation of the first panic, or `None` if that panic has another cause than the window.
static FIRST_PANIC: OnceLock<Option<&'static str>> = OnceLock::new();

fn no_window(cause: &str) -> Error {
    Error::failure(format!(
        "cannot open a window: {cause}; use a desktop session, or run the program under xvfb-run"
    ))
}

pub fn check_display() -> Result<()> {
    if cfg!(all(unix, not(target_os = "macos")))
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(no_window("there is no display (DISPLAY is not set)"));
    }
    Ok(())
}

/// Calls `run`, which runs a nannou app. Bevy panics when it finds no display or graphics driver, and those panics
/// become errors. Any other panic is printed as usual.
pub fn guarded(run: impl FnOnce()) -> Result<()> {
    if std::env::var_os("RUST_LOG").is_none() {
        // Bevy logs to whichever subscriber comes first.
        let _ = set_global_default(NoSubscriber::new());
    }
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if FIRST_PANIC
            .get_or_init(|| panic.payload_as_str().and_then(explain_panic))
            .is_none()
        {
            default_hook(panic);
        }
    }));
    // When its render thread panics, Bevy ends the app as if it had been closed, so the hook's record decides.
    let _ = panic::catch_unwind(AssertUnwindSafe(run));
    match FIRST_PANIC.get() {
        None => Ok(()),
        Some(Some(cause)) => Err(no_window(cause)),
        Some(None) => Err(Error::failure("the program panicked, as is shown above")),
    }
}

/// Explains a common panic from opening the window in the user's terms.
fn explain_panic(panic: &str) -> Option<&'static str> {
    const NO_DRIVER: &str =
        "there is no graphics driver that can draw in it (on Debian, install mesa-vulkan-drivers)";
    const CAUSES: [(&str, &str); 6] = [
        (
            "XOpenDisplayFailed",
            "the display does not answer (check DISPLAY)",
        ),
        (
            "LibraryOpenError",
            "an X11 library is missing (on Debian, install libxcursor1 and libxi6)",
        ),
        (
            "libxkbcommon",
            "the keyboard library is missing (on Debian, install libxkbcommon-x11-0)",
        ),
        ("Unable to find a GPU", NO_DRIVER),
        ("present mode", NO_DRIVER),
        ("surface", NO_DRIVER),
    ];
    CAUSES
        .iter()
        .find(|(sign, _)| panic.contains(sign))
        .map(|&(_, cause)| cause)
}

/// Saves piped input to a file, because a window reads its inputs again at every change.
pub fn keep_standard_input(request: &mut Request, console: Console) -> Result<()> {
    let piped = request.piped().next();
    if let Some(&Param { name, .. }) = piped {
        let bytes = WORLD.read("-", picture::MAX_BYTES)?;
        let kept = Target::fresh(&format!("piped-{name}.txt"))
            .write(|file| file.write_all(&bytes))?
            .display()
            .to_string();
        console.note(&format!("standard input was kept as {kept}"));
        request.typed.insert(name, kept);
    }
    Ok(())
}
