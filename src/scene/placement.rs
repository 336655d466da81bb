//! Where and how a stamp is placed.

use kurbo::{Affine, Point, Vec2};

use crate::base::curves::{facing, unit_vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StampId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InkId(pub u32);

/// One use of a stamp. It is kept to twenty bytes, since a novel needs millions of placements.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed(4))]
pub struct Placement {
    /// Bit fields, from the lowest: the stamp's id, the ink's id, and the rotation in steps.
    packed: u64,
    x: f32,
    y: f32,
    /// The scales along x and y in steps, or zeros for a stamp that is not scaled.
    scales: [u16; 2],
}

/// The number of steps in a scale of 1.
pub(super) const SCALE_STEPS: f64 = 8192.0;

/// The number of bits that a placement has for each of its two ids.
const ID_BITS: u32 = 25;
/// The number of rotation steps in 360 degrees.
const ROTATION_STEPS: f64 = (1 << (64 - 2 * ID_BITS)) as f64;

impl Placement {
    #[inline]
    pub fn stamp(&self) -> StampId {
        StampId(self.packed as u32 % (1 << ID_BITS))
    }

    #[inline]
    pub fn ink(&self) -> InkId {
        InkId((self.packed >> ID_BITS) as u32 % (1 << ID_BITS))
    }

    pub(super) fn new(
        stamp: StampId,
        ink: InkId,
        at: Point,
        degrees: f64,
        scales: [u16; 2],
    ) -> Self {
        let steps = if degrees == 0.0 {
            0
        } else {
            (degrees / 360.0 * ROTATION_STEPS)
                .round()
                .rem_euclid(ROTATION_STEPS) as u64
        };
        Self {
            packed: u64::from(stamp.0) | u64::from(ink.0) << ID_BITS | steps << (2 * ID_BITS),
            x: at.x as f32,
            y: at.y as f32,
            scales,
        }
    }

    /// The same transform of another stamp, at another place.
    pub(super) fn moved(&self, stamp: StampId, ink: InkId, at: Point) -> Self {
        Self::new(stamp, ink, at, self.degrees(), self.scales)
    }

    /// The angle of the stamp's horizontal lines, in degrees clockwise.
    #[inline]
    pub fn degrees(&self) -> f64 {
        (self.packed >> (2 * ID_BITS)) as f64 * 360.0 / ROTATION_STEPS
    }

    /// Whether the stamp is scaled and sheared, rather than rotated.
    #[inline]
    pub fn is_sheared(&self) -> bool {
        self.scales[0] > 0
    }

    /// Whether the stamp is only moved.
    #[inline]
    pub fn is_upright(&self) -> bool {
        !self.is_sheared() && self.packed >> (2 * ID_BITS) == 0
    }

    /// The placement's transform without its translation.
    pub fn linear(&self) -> Affine {
        if self.is_upright() {
            return Affine::IDENTITY;
        }
        let direction = unit_vector(self.degrees().to_radians());
        if !self.is_sheared() {
            return facing(direction);
        }
        let [x, y] = self.scales.map(|steps| f64::from(steps) / SCALE_STEPS);
        Affine::new([x, x * direction.y / direction.x, 0.0, y, 0.0, 0.0])
    }

    /// The transform from the stamp's coordinates to the page's.
    pub fn transform(&self) -> Affine {
        Affine::translate(self.at()) * self.linear()
    }

    pub fn at(&self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }
}
