//! Answers questions about a code repository with cited evidence.
//!
//! ```no_run
//! use sleuth::{Host, Options, Request};
//!
//! let host = Host::open(Options::new("."))?;
//! let session = host.investigate(Request::question("how are retries backed off"))?;
//! println!("{}", session.answer);
//! # Ok::<(), sleuth::Error>(())
//! ```

#![warn(missing_docs)]

mod capability;
mod cli;
mod coercion;
mod disk;
mod engine;
mod error;
mod eval;
mod facade;
mod sandbox;
mod session;
mod wit;
mod words;

pub use capability::Cancel;
pub use capability::model::Model;
pub use cli::run_command_line;
pub use error::Error;
pub use facade::{Host, Options, Request};
pub use session::{
    Citation, Event, Exchange, Explanation, Highlight, InvestigationSession, ModelUse, Observer,
    Outcome, SymbolFound, ToolReport, ToolTotal, ToolUse,
};
