//! What the engine raises. The Python package turns these into its public errors.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use lanista_core::content::Faults;
use lanista_core::history::Misroll;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::{create_exception, import_exception};

create_exception!(lanista._engine, Faulty, PyException, "Holds a JSON list of faults in content.");
create_exception!(lanista._engine, Illegal, PyException, "Holds a reason and a rule id.");
create_exception!(lanista._engine, Unreadable, PyException, "Holds why text is no action.");
create_exception!(lanista._engine, Misrolled, PyException, "Holds, as JSON, why dice will not do.");
import_exception!(lanista.errors, LanistaError);

pub fn faulty(faults: Faults) -> PyErr {
    Faulty::new_err(serde_json::json!(faults).to_string())
}

pub fn misrolled(misroll: Misroll) -> PyErr {
    Misrolled::new_err(serde_json::json!(misroll).to_string())
}

pub fn refuse<T>(message: impl ToString) -> PyResult<T> {
    Err(LanistaError::new_err(message.to_string()))
}

/// A panic is reported once, by [`guard`], unless a backtrace is asked for.
pub fn silence_panics() {
    if std::env::var_os("LANISTA_DEBUG").is_none() {
        panic::set_hook(Box::new(|_| {}));
    }
}

/// Asked now and then during long work, which is to stop once it answers no.
pub type GoOn<'a> = &'a mut dyn FnMut() -> bool;

/// Does long work without the GIL. If a signal handler raises, the work is told not to go on.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(GoOn<'_>) -> T + Send,
) -> PyResult<T> {
    const POLL: Duration = Duration::from_millis(40);
    let (mut heard, mut asked) = (Ok(()), Instant::now());
    let mut go_on = || {
        if heard.is_ok() && asked.elapsed() > POLL {
            (heard, asked) = (Python::attach(|py| py.check_signals()), Instant::now());
        }
        heard.is_ok()
    };
    let done = guard(|| Ok(py.detach(|| work(&mut go_on))))?;
    heard.map(|()| done)
}

/// Turns a panic into an ordinary error.
pub fn guard<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| {
        let text = cause
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(cause.downcast_ref::<&str>().copied());
        refuse(format!(
            "the engine failed ({}); this is a bug in lanista",
            text.unwrap_or("no reason given")
        ))
    })
}
