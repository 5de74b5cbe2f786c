//! What the host offers to plugins: one module a capability, in plain Rust, testable without wasm.
//!
//! All of them see the repository through one [`files::Tree`].

mod deadline;
mod error;
pub(crate) mod files;
pub(crate) mod forge;
pub(crate) mod git;
pub(crate) mod meaning;
pub(crate) mod model;
mod notebook;
mod options;
pub(crate) mod programs;
pub(crate) mod search;
pub(crate) mod secrets;
mod spelling;
pub(crate) mod syntax;
mod terms;
pub(crate) mod text;
mod warnings;

pub use deadline::Cancel;
pub(crate) use deadline::Deadline;
pub(crate) use error::{Error, Result};
