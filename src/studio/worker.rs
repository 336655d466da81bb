//! Work off the window's thread, where a newer job supersedes an older one.

use std::thread::JoinHandle;

use crate::base::Progress;

type WorkerJob<T> = Box<dyn FnOnce(&Progress) -> T + Send + Sync>;

pub struct Worker<T> {
    running: Option<(JoinHandle<T>, Progress)>,
    /// The job to start next. A newer job replaces it.
    waiting: Option<WorkerJob<T>>,
}

impl<T> Default for Worker<T> {
    fn default() -> Self {
        Self {
            running: None,
            waiting: None,
        }
    }
}

impl<T: Send + 'static> Worker<T> {
    /// Cancels the running job and discards its result. `job` starts as soon as the running job has stopped.
    pub fn replace(&mut self, job: impl FnOnce(&Progress) -> T + Send + Sync + 'static) {
        self.cancel();
        self.waiting = Some(Box::new(job));
        self.start_waiting();
    }

    pub fn cancel(&mut self) {
        self.waiting = None;
        self.running
            .iter()
            .for_each(|(_, progress)| progress.cancel());
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// The newest job's result, once it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let (thread, progress) = self.running.take_if(|(thread, _)| thread.is_finished())?;
        self.start_waiting();
        thread.join().ok().filter(|_| progress.check().is_ok())
    }

    fn start_waiting(&mut self) {
        if let Some(job) = self.waiting.take_if(|_| self.running.is_none()) {
            let progress = Progress::default();
            let job_progress = progress.clone();
            self.running = Some((std::thread::spawn(move || job(&job_progress)), progress));
        }
    }
}
