//! Starting the threads that share the work.

/// Starts `count` threads, or one for each core. With `use_current_thread`, the calling thread is one of them,
/// which saves a short run the time of handing its work over.
pub fn start(count: Option<usize>, use_current_thread: bool) {
    let from_env = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let count = count
        .or_else(from_env)
        .filter(|&count| count > 0)
        .unwrap_or_else(cores);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count);
    // If the calling thread were the only worker, work that a sketch submits from another thread would never be done.
    let pool = if use_current_thread && count > 1 {
        pool.use_current_thread()
    } else {
        pool
    };
    // This fails only if the calling program has already built the global pool, which is then used.
    let _ = pool.build_global();
}
