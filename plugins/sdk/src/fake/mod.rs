//! A host for a tool's unit tests, which run natively and need no sleuth.
//!
//! Turn on the feature `fake` under `[dev-dependencies]`. An array of paths and texts is a host. For
//! more than files, implement [`Host`] and override the functions that the tool calls.
//!
//! ```ignore
//! let report = fake::run::<Todos>([("a.py", "# TODO: pay\n")], json!({}))?;
//! assert_eq!(report.results[0].place(), "a.py:1");
//! ```

pub(crate) mod host;
mod in_memory;

use std::cell::RefCell;
use std::rc::Rc;

pub use self::host::Host;
use crate::{Report, Result, Tool, Value, types};

/// What a capability function returns.
pub type Reply<T> = std::result::Result<T, types::Error>;

thread_local! {
    static CURRENT: RefCell<Option<Rc<dyn Host>>> = const { RefCell::new(None) };
}

/// Runs a tool against `host`. Unlike sleuth, it does not check the citations or add their text.
pub fn run<T: Tool>(host: impl Host + 'static, arguments: Value) -> Result<Report> {
    CURRENT.set(Some(Rc::new(host)));
    T::run(serde_json::from_value(arguments)?)
}

impl<const N: usize> Host for [(&str, &str); N] {
    fn files(&self) -> &[(&str, &str)] {
        self
    }
}

pub(crate) fn current() -> Rc<dyn Host> {
    CURRENT.with_borrow(Clone::clone).expect("call the tool through `fake::run`")
}

fn error(code: &str, message: String) -> types::Error {
    types::Error { code: code.to_owned(), message }
}

fn unavailable(function: &str) -> types::Error {
    error("unavailable", format!("the fake host has no `{function}`"))
}
