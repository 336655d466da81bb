//! The forms that bending rows take, such as an arch or a flag. They are few and distinct, because a random blend of bends
//! looks much the same at every seed.

use std::f64::consts::{PI, TAU};

/// A curve across the frame, as a sum of three. Each number is a height, as a share of the frame's shorter side.
#[derive(Clone, Copy)]
pub struct Bend {
    /// How far the middle is above the ends.
    arch: f64,
    /// How far the right end is above the left, along half a wave.
    rise: f64,
    /// How far the crest of one whole wave is above its trough. The crest is on the left.
    wave: f64,
}

const LEVEL: Bend = Bend {
    arch: 0.0,
    rise: 0.0,
    wave: 0.0,
};

const fn arch(arch: f64) -> Bend {
    Bend { arch, ..LEVEL }
}

const fn rise(rise: f64) -> Bend {
    Bend { rise, ..LEVEL }
}

const fn wave(wave: f64) -> Bend {
    Bend { wave, ..LEVEL }
}

impl Bend {
    /// How far the curve is below its mean level, at the share `across` of the frame's width.
    pub fn drop_at(self, across: f64) -> f64 {
        let aside = 2.0 * across - 1.0;
        self.arch * (aside * aside - 1.0 / 3.0) + self.rise / 2.0 * libm::cos(PI * across)
            - self.wave / 2.0 * libm::sin(TAU * across)
    }

    /// The steepest that the curve can be, across a frame that is as wide as a bend of 1 is high.
    fn max_slope(self) -> f64 {
        4.0 * self.arch.abs() + PI / 2.0 * self.rise.abs() + PI * self.wave.abs()
    }

    /// The farthest that the curve can be from its mean level.
    pub fn reach(self) -> f64 {
        self.arch.abs() * 2.0 / 3.0 + (self.rise.abs() + self.wave.abs()) / 2.0
    }
}

#[derive(Clone, Copy)]
pub struct Form {
    /// The top and the bottom of a poster that has no shape.
    pub edges: [Bend; 2],
    /// The factors on the shares by which the top and the bottom guide follow a shape without a notch.
    pub following: [f64; 2],
    /// The bend of the middle row, beyond what the top and the bottom give it.
    pub middle: Bend,
}

const fn on_page(top: Bend, bottom: Bend, middle: Bend) -> Form {
    Form {
        edges: [top, bottom],
        following: [1.0; 2],
        middle,
    }
}

const fn in_shape(following: [f64; 2], middle: Bend) -> Form {
    Form {
        edges: [LEVEL; 2],
        following,
        middle,
    }
}

/// The form of rows that are calm, or make a portrait.
pub const PLAIN: Form = in_shape([1.0; 2], LEVEL);

/// An arch, a flag, a frame whose rows rise, a barrel, a rising band, a frame whose rows wave, and a hanging banner.
/// There is no round top on a level base, because that looks like a gravestone.
const ON_PAGE: [Form; 7] = [
    on_page(arch(0.14), arch(0.14), LEVEL),
    on_page(wave(0.1), wave(0.1), LEVEL),
    on_page(LEVEL, LEVEL, rise(0.15)),
    on_page(arch(0.14), arch(-0.14), LEVEL),
    on_page(rise(0.18), rise(0.18), LEVEL),
    on_page(LEVEL, LEVEL, wave(-0.08)),
    on_page(arch(-0.12), arch(-0.12), LEVEL),
];

/// Rows that arch, fall along a wave, rise, bulge as on a globe, sag, rise along a wave, and lie nearly level.
const IN_SHAPE: [Form; 7] = [
    in_shape([0.9, 0.0], arch(0.1)),
    in_shape([0.6, 0.6], wave(0.09)),
    in_shape([0.6, 0.6], rise(0.15)),
    in_shape([1.0, 1.0], LEVEL),
    in_shape([0.0, 0.9], arch(-0.1)),
    in_shape([0.6, 0.6], wave(-0.09)),
    in_shape([0.3, 0.3], LEVEL),
];

impl Form {
    /// The steepest that the form makes a row on the page, in the same frame as [`Bend::max_slope`].
    pub fn max_slope(&self) -> f64 {
        self.edges[0].max_slope().max(self.edges[1].max_slope()) + self.middle.max_slope()
    }

    /// Seeds take the forms in turn, so that the next seed always has another.
    pub fn of_seed(seed: u64, has_shape: bool) -> Self {
        let forms = if has_shape { IN_SHAPE } else { ON_PAGE };
        forms[(seed % forms.len() as u64) as usize]
    }
}
