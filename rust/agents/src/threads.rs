//! Numbered pieces of work on several threads, with their results in order.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, thread};

/// How often the caller is asked whether to go on.
const POLL: Duration = Duration::from_millis(40);

/// Does the piece with a number, unless the flag is set first.
pub type Hand<'a, T> = Box<dyn FnMut(u64, &AtomicBool) -> Option<T> + 'a>;

/// Each of `jobs` threads makes a hand, and gives it pieces.
///
/// Meanwhile the calling thread tells `go_on` how many have been started. If it answers no, the
/// result is the finished pieces up to the first gap. Threads claim pieces in order, which keeps
/// that gap near the end; a work-stealing pool would split the range and lose most of it.
pub fn in_order<'a, T: Send>(
    numbers: Range<u64>,
    jobs: usize,
    go_on: &mut dyn FnMut(u64) -> bool,
    new_hand: &(dyn Fn() -> Hand<'a, T> + Sync),
) -> io::Result<Vec<T>> {
    let (next, stop) = (AtomicU64::new(numbers.start), AtomicBool::new(false));
    // Nothing is sent: the channel closes when the last thread ends, which wakes the caller.
    let (alive, all_ended) = mpsc::channel::<()>();
    let work = |_alive: mpsc::Sender<()>| {
        let mut hand = new_hand();
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&number| number < numbers.end);
        claims.map_while(|number| Some((number, hand(number, &stop)?))).collect::<Vec<_>>()
    };
    let mut done = thread::scope(|scope| {
        let spawn = |alive| thread::Builder::new().spawn_scoped(scope, move || work(alive));
        let threads: io::Result<Vec<_>> = std::iter::repeat_n(alive, jobs).map(spawn).collect();
        let threads = threads.inspect_err(|_| stop.store(true, Relaxed))?;
        while all_ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if !stop.load(Relaxed) && !go_on(next.load(Relaxed).min(numbers.end) - numbers.start) {
                stop.store(true, Relaxed);
            }
        }
        let join = |thread: thread::ScopedJoinHandle<'_, _>| {
            thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        };
        io::Result::Ok(threads.into_iter().flat_map(join).collect::<Vec<(u64, T)>>())
    })?;
    done.sort_by_key(|it| it.0);
    let gapless = done.into_iter().zip(numbers).take_while(|(it, number)| it.0 == *number);
    Ok(gapless.map(|(it, _)| it.1).collect())
}
