//! Leaving no part file behind when the process is told to stop.

use super::target::abandon_all;

/// Removes part files on Ctrl-C. If the calling program has already set a handler, that handler stays.
#[cfg(not(unix))]
pub fn watch() {
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::set_handler(|| abandon_all(|| std::process::exit(INTERRUPTED)));
}

/// Removes part files on a signal to stop. The process then dies by the same signal, so that a shell's loop stops too.
#[cfg(unix)]
pub fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    let watched = [SIGHUP, SIGINT, SIGTERM, SIGXFSZ]
        .into_iter()
        .filter(|&signal| has_default_action(signal));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) {
        std::thread::spawn(move || {
            // Catching SIGXFSZ is enough: a write past the file size limit then fails, and is reported like any other failure.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                abandon_all(|| _ = signal_hook::low_level::emulate_default_handler(signal));
            }
        });
    }
}

/// Whether a signal is neither ignored, as under `nohup`, nor handled by the calling program.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells how a signal is handled")]
fn has_default_action(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes the current one to it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_DFL
    }
}
