//! Leaving no part file behind when the process is told to stop.

use super::target::abandon_all;

/// Fails only if the program that calls us has already made its own choice, which then stands.
#[cfg(not(unix))]
pub fn watch() {
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::set_handler(|| abandon_all(|| std::process::exit(INTERRUPTED)));
}

/// Dies by the same signal afterwards, so that a shell's loop stops too.
#[cfg(unix)]
pub fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    let watched = [SIGHUP, SIGINT, SIGTERM, SIGXFSZ]
        .into_iter()
        .filter(|&signal| is_untouched(signal));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) {
        std::thread::spawn(move || {
            // Once caught, a cap on a file's size makes the write fail, which is reported as any other failure is.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                abandon_all(|| _ = signal_hook::low_level::emulate_default_handler(signal));
            }
        });
    }
}

/// Whether it is neither ignored, as under `nohup`, nor handled by the program that calls us.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells how a signal is handled")]
fn is_untouched(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes the current one to it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_DFL
    }
}
