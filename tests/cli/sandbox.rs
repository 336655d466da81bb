//! Running the command in an empty folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbaImage;
use serde_json::Value;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// One command for each kind of picture.
pub const PICTURES: [&str; 14] = [
    "text 'A line goes out for a walk'",
    "text 'A line goes out for a walk' --style ribbon --palette paper",
    "text 'A line goes out, and it’s a walk.' --layout words",
    "text 'A line goes out, and it’s a walk.' --layout flow --repeat 2",
    "walk --layout flow --steps 200",
    "text 'A line goes out' --photo inputs/plain.png --shape circle --detail 300",
    "walk --photo inputs/plain.png --shape circle --detail 900 --color-by gradient --palette paper",
    "walk --steps 300",
    "walk --steps 100k --style density",
    "walk --method backtrack --steps 400 --shape heart",
    "voyage",
    "voyage --style ribbon",
    "duel --boss-hp 30",
    "duel --style timeline",
];

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// Makes a sandbox with the sample inputs in `inputs/`.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for kind in ["faults", "text", "palettes", "photos", "shapes", "voyages"] {
            std::fs::create_dir_all(sandbox.path("inputs")).unwrap();
            for file in std::fs::read_dir(Path::new(PROJECT).join("tests/inputs").join(kind))
                .unwrap()
                .map(Result::unwrap)
            {
                std::fs::copy(file.path(), sandbox.path("inputs").join(file.file_name())).unwrap();
            }
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.read(name)).into_owned()
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.read(name))
            .unwrap()
            .into_rgba8()
    }

    /// The names in a folder, without the sample inputs.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.retain(|name| name != "inputs");
        names.sort();
        names
    }

    /// `arguments` are split as a shell would split them.
    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.0)
            .env("XDG_STATE_HOME", self.path("inputs/state"))
            .env_remove("DISPLAY")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_wayword"), arguments)
    }

    pub fn piped(&self, arguments: &str, input: &str) -> Ran {
        finish(&mut self.command(arguments), input)
    }

    /// Asserts that the command succeeds. A text or a walk that names no seed gets seed 1, so that no test depends on chance.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        let seeded = match arguments.split_once(' ') {
            Some((mode @ ("text" | "walk"), rest)) if !rest.contains("--seed") => {
                format!("{mode} --seed 1 {rest}")
            }
            _ => arguments.to_owned(),
        };
        let ran = self.piped(&seeded, "");
        assert_eq!(ran.code, Some(0), "wayword {arguments}: {}", ran.err);
        ran
    }

    /// Asserts that the command is refused as bad input, with a message that contains `says`, and writes nothing.
    #[track_caller]
    pub fn refused(&self, arguments: &str, says: &str) {
        let before = self.list("");
        let ran = self.piped(arguments, "");
        assert_eq!(ran.code, Some(2), "wayword {arguments}: {}", ran.err);
        assert!(ran.err.contains(says), "wayword {arguments}: {}", ran.err);
        assert_eq!(self.list(""), before);
    }

    #[track_caller]
    pub fn data(&self, arguments: &str) -> Value {
        self.ok(&format!("{arguments} -o data.json"));
        serde_json::from_slice(&self.read("data.json")).unwrap()
    }
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    command.stdin(if input.is_empty() {
        Stdio::null()
    } else {
        Stdio::piped()
    });
    let mut child = command
        .spawn()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let _ = child
        .stdin
        .take()
        .map(|mut pipe| pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran {
        code: output.status.code(),
        out,
        err,
    }
}

/// The most that two pictures differ in any block of 8×8 pixels, from 0 to 255. Renderers smooth
/// their edges differently, which evens out over a block; a missing arrow or a wrong colour does not.
pub fn worst_block(a: &RgbaImage, b: &RgbaImage) -> u32 {
    let mean = |picture: &RgbaImage, [x, y, channel]: [u32; 3]| {
        (0..64)
            .map(|i| u32::from(picture.get_pixel(x + i % 8, y + i / 8)[channel as usize]))
            .sum::<u32>()
            / 64
    };
    let blocks = (0..a.height() / 8).flat_map(|y| {
        (0..a.width() / 8).flat_map(move |x| (0..4).map(move |channel| [8 * x, 8 * y, channel]))
    });
    blocks
        .map(|block| mean(a, block).abs_diff(mean(b, block)))
        .max()
        .unwrap()
}
