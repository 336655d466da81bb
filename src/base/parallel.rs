//! Parallel loops. All of them go through a single rayon loop, because rayon's iterators are compiled anew for each
//! closure, which slows the first build.

use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

/// The most parts that a loop is split into, which is enough to load a large machine evenly.
const MAX_PARTS: usize = 1024;

#[inline(never)]
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(work);
}

/// Calls `work` in parallel on each chunk of `size` items, with the chunk's index.
pub fn chunks<T: Send>(items: &mut [T], size: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    let chunks: Vec<_> = items.chunks_mut(size).map(Mutex::new).collect();
    for_each_index(chunks.len(), &|number| {
        work(
            number,
            &mut chunks[number]
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    });
}

/// Calls `make` in parallel on each number below `count`, and returns the results in order.
pub fn map<T: Send>(count: usize, make: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let size = count.div_ceil(MAX_PARTS).max(1);
    let mut parts: Vec<Vec<T>> = (0..count.div_ceil(size)).map(|_| Vec::new()).collect();
    chunks(&mut parts, 1, |number, part| {
        part[0].extend((number * size..count).take(size).map(&make))
    });
    let mut all = Vec::with_capacity(count);
    parts.into_iter().for_each(|mut part| all.append(&mut part));
    all
}

/// Like [`map`], but no more calls start after one has failed.
pub fn try_map<T: Send, E: Send + Sync>(
    count: usize,
    make: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let failure = OnceLock::new();
    let made = map(count, |number| match failure.get() {
        None => make(number).map_err(|error| failure.set(error)).ok(),
        Some(_) => None,
    });
    failure
        .into_inner()
        .map_or_else(|| Ok(made.into_iter().flatten().collect()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_a_failure_is_returned() {
        for count in [0, 1, MAX_PARTS, MAX_PARTS + 1, 5000] {
            assert_eq!(try_map(count, Ok::<_, ()>), Ok((0..count).collect()));
        }
        assert_eq!(
            try_map(5000, |number| if number == 77 {
                Err(number)
            } else {
                Ok(())
            }),
            Err(77)
        );
    }
}
