//! Timing whole processes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub struct Bench {
    pub folder: tempfile::TempDir,
}

pub struct Run {
    pub seconds: f64,
    /// The peak memory use, if GNU time is installed to measure it.
    pub megabytes: Option<f64>,
}

pub fn median(runs: usize, mut measure: impl FnMut(usize) -> f64) -> f64 {
    let mut measured: Vec<f64> = (0..runs).map(&mut measure).collect();
    measured.sort_by(f64::total_cmp);
    measured[runs / 2]
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let begun = Instant::now();
    work();
    begun.elapsed().as_secs_f64()
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{:.1} ms", seconds * 1e3)
    } else {
        format!("{seconds:.2} s")
    }
}

impl Run {
    pub fn memory(&self) -> String {
        self.megabytes
            .map_or("not measured".to_owned(), |megabytes| {
                format!("{megabytes:.0} MB")
            })
    }
}

impl Bench {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).expect("room for the inputs");
    }

    pub fn size_of(&self, name: &str) -> f64 {
        std::fs::metadata(self.path(name)).map_or(f64::NAN, |file| file.len() as f64)
    }

    /// What a program prints, or `None` if it is missing or fails.
    pub fn output(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Option<String> {
        let output = Command::new(program.as_ref())
            .args(arguments)
            .current_dir(&self.folder)
            .stderr(Stdio::null())
            .output()
            .ok()?;
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The figures that a script in `benches/` prints, or `None` if the script's dependencies are missing.
    pub fn python(&self, script: &str, arguments: &[&str]) -> Option<HashMap<String, f64>> {
        let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
        let script = format!("{}/benches/{script}", env!("CARGO_MANIFEST_DIR"));
        let report = self.output(python, &[&[&*script], arguments].concat())?;
        Some(serde_json::from_str(&report).expect("a script's report"))
    }

    /// The median time of `wayword` with some arguments, from starting the process to its end.
    pub fn wayword(&self, runs: usize, arguments: &str) -> Run {
        self.run(env!("CARGO_BIN_EXE_wayword"), runs, arguments)
    }

    /// Like [`Self::wayword`], for the binary at the path `wayword`.
    pub fn run(&self, wayword: &str, runs: usize, arguments: &str) -> Run {
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let once = |_| {
            // The last run's file is removed first, or the time that the system takes to free it would be counted.
            let _ = std::fs::remove_file(self.path(arguments[arguments.len() - 1]));
            seconds(|| {
                drop(
                    self.output(wayword, &arguments)
                        .unwrap_or_else(|| panic!("wayword {arguments:?} failed")),
                )
            })
        };
        let watched = self.output(
            "/usr/bin/time",
            &[&["-f", "%M", "-o", "memory", wayword], &arguments[..]].concat(),
        );
        let kilobytes = watched.and_then(|_| {
            std::fs::read_to_string(self.path("memory"))
                .ok()?
                .trim()
                .parse::<f64>()
                .ok()
        });
        Run {
            seconds: median(runs, once),
            megabytes: kilobytes.map(|kilobytes| kilobytes * 1024.0 / 1e6),
        }
    }
}
