//! Threads that outlast a step, since starting one costs as much as many matches' moves.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{mem, process};

use pyo3::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{GoOn, interruptible, refuse};

pub struct Workers {
    /// The threads beside the caller's, which works too.
    helpers: usize,
    /// With the process that started it, since a forked one has none of its threads.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
    pub fn new(jobs: usize) -> Self {
        Self { helpers: jobs.saturating_sub(1), pool: None }
    }

    fn leave_a_parents_pool(&mut self) {
        mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
    }

    fn start(&mut self) -> PyResult<()> {
        self.leave_a_parents_pool();
        if self.pool.is_none() && self.helpers > 0 {
            let pool = ThreadPoolBuilder::new().num_threads(self.helpers).build();
            let pool = pool.or_else(|error| refuse(format!("could not start threads: {error}")))?;
            self.pool = Some((process::id(), pool));
        }
        Ok(())
    }

    /// Does `work` on every task, without the GIL. If a signal handler raises, the rest are left
    /// undone, `work` is told not to go on, and the exception is returned.
    pub fn run<T>(
        &mut self,
        py: Python<'_>,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, GoOn<'_>) + Sync,
    ) -> PyResult<()> {
        self.start()?;
        let (tasks, stop) = (Mutex::new(tasks), AtomicBool::new(false));
        let claim = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |go_on: GoOn<'_>| {
            while go_on()
                && let Some(task) = claim()
            {
                work(task, go_on);
            }
        };
        interruptible(py, |go_on| match &self.pool {
            None => drain(go_on),
            Some((_, pool)) => pool.in_place_scope(|scope| {
                for _ in 0..self.helpers {
                    scope.spawn(|_| drain(&mut || !stop.load(Relaxed)));
                }
                drain(&mut || {
                    stop.store(!go_on(), Relaxed);
                    !stop.load(Relaxed)
                });
            }),
        })
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.leave_a_parents_pool();
    }
}
