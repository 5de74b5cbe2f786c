//! Write a tool or a planner for sleuth: one trait and one macro.
//!
//! ```no_run
//! use sleuth_sdk::{Citation, Descriptor, Examples, Report, Result, Tool, search, types::Scope};
//!
//! struct Todos;
//!
//! #[derive(serde::Deserialize, schemars::JsonSchema)]
//! struct Arguments {
//!     /// Whose notes to list.
//!     owner: String,
//! }
//!
//! impl Tool for Todos {
//!     type Arguments = Arguments;
//!
//!     fn descriptor() -> Descriptor {
//!         let ask = ["what does {author} have to do", "todos for {author}", "list {author}'s todos"];
//!         Descriptor::new("todos", "Lists someone's TODO notes.")
//!             .examples(Examples::new(&ask).argument("owner", "{author}"))
//!     }
//!
//!     fn run(arguments: Arguments) -> Result<Report> {
//!         let pattern = search::Pattern::literal(format!("TODO({})", arguments.owner));
//!         let found = search::grep(&pattern, &Scope::all(), 10, 50)?;
//!         let results = found.hits.iter().map(|hit| Citation::line(&hit.path, hit.line));
//!         Ok(Report::new(format!("{} notes", found.total_lines)).results(results))
//!     }
//! }
//!
//! sleuth_sdk::tool!(Todos);
//! ```
//!
//! The capability modules are generated from the WIT package. A component imports, and so asks
//! permission for, only those that it calls.

#![warn(missing_docs)]

mod bindings;
mod conclusion;
mod descriptor;
mod error;
mod examples;
#[cfg(feature = "fake")]
pub mod fake;
mod investigation;
mod model;
mod phrases;
mod planner;
mod report;
pub mod settings;
mod tool;
pub mod tools;

pub use bindings::capabilities::sleuth::plugin::*;
pub use conclusion::Conclusion;
pub use descriptor::{Descriptor, Phrase};
pub use error::{Error, Result};
pub use examples::Examples;
#[cfg(feature = "fake")]
pub use fake::host::{files, forge, git, meaning, programs, search, syntax, ui};
pub use investigation::{Call, Earlier, Investigation, Subject};
pub use model::{ModelCall, ModelReply, Prompt};
pub use phrases::Route;
pub use planner::Planner;
pub use report::{Citation, Highlight, Report, Status};
pub use serde_json::{Map, Value, json};
pub use tool::Tool;

/// What the macros expand to. Not part of the interface.
#[doc(hidden)]
pub mod glue {
    pub use crate::bindings::{planner, tool};
    pub use crate::planner::PlannerExport;
    pub use crate::tool::ToolExport;
}
