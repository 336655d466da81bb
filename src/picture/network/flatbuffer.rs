//! Reading the FlatBuffers tables of a TensorFlow Lite file. Only the bundled models are read, so offsets are trusted.

#[derive(Clone, Copy)]
pub struct FlatTable {
    bytes: &'static [u8],
    start: usize,
}

fn read<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|offset| bytes[at + offset])
}

/// The position that the offset at `at` points to.
fn follow(bytes: &[u8], at: usize) -> usize {
    at + u32::from_le_bytes(read(bytes, at)) as usize
}

impl FlatTable {
    pub fn root(bytes: &'static [u8]) -> Self {
        Self {
            bytes,
            start: follow(bytes, 0),
        }
    }

    /// The position of a field, unless it has its default value.
    fn field(self, index: usize) -> Option<usize> {
        let vtable = self
            .start
            .wrapping_add_signed(-i32::from_le_bytes(read(self.bytes, self.start)) as isize);
        let entry =
            |offset: usize| usize::from(u16::from_le_bytes(read(self.bytes, vtable + offset)));
        let offset = (4 + 2 * index < entry(0)).then(|| entry(4 + 2 * index))?;
        (offset > 0).then_some(self.start + offset)
    }

    pub fn byte(self, index: usize) -> u8 {
        self.field(index).map_or(0, |at| self.bytes[at])
    }

    pub fn number(self, index: usize) -> usize {
        self.field(index)
            .map_or(0, |at| u32::from_le_bytes(read(self.bytes, at)) as usize)
    }

    pub fn table(self, index: usize) -> Option<Self> {
        Some(Self {
            start: follow(self.bytes, self.field(index)?),
            ..self
        })
    }

    /// The position of a vector's first item, and its length.
    fn vector(self, index: usize) -> (usize, usize) {
        let start = self.field(index).map(|at| follow(self.bytes, at));
        start.map_or((0, 0), |start| {
            (
                start + 4,
                u32::from_le_bytes(read(self.bytes, start)) as usize,
            )
        })
    }

    pub fn bytes(self, index: usize) -> &'static [u8] {
        let (start, length) = self.vector(index);
        &self.bytes[start..start + length]
    }

    pub fn numbers(self, index: usize) -> Vec<usize> {
        let (start, length) = self.vector(index);
        (0..length)
            .map(|item| u32::from_le_bytes(read(self.bytes, start + 4 * item)) as usize)
            .collect()
    }

    pub fn tables(self, index: usize) -> Vec<Self> {
        let (start, length) = self.vector(index);
        (0..length)
            .map(|item| Self {
                start: follow(self.bytes, start + 4 * item),
                ..self
            })
            .collect()
    }
}
