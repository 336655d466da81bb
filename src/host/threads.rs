//! Starting the threads that share the work.

/// Starts `count` of them, or one for each core. With `takes_part` the calling thread is one, which spares a short
/// run the time of handing its work over.
pub fn start(count: Option<usize>, takes_part: bool) {
    let asked = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let count = count
        .or_else(asked)
        .filter(|&count| count > 0)
        .unwrap_or_else(cores);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count);
    // Were it the only one, work that a sketch hands in from another thread would never be done.
    let pool = if takes_part && count > 1 {
        pool.use_current_thread()
    } else {
        pool
    };
    // This fails only if the program that calls us has already made its own choice, which then stands.
    let _ = pool.build_global();
}
