//! Follows imports and calls through a repository, with no index and no compiler.
//!
//! A [`Graph`] parses the files that a question leads to and no others. It says what a reference
//! means where imports, scopes and declared types settle that, and says so where they do not.
//!
//! This is no part of the SDK: it changes whenever that gives better answers.

mod basis;
mod budget;
mod definitions;
mod file;
mod graph;
mod language;
mod modules;
mod resolve;
mod symbol;
mod terms;
mod uses;

pub use basis::Basis;
pub use definitions::written_name;
pub use file::File;
pub use graph::Graph;
pub use language::{Imports, Language, Rules};
pub use modules::Modules;
pub use resolve::{Meaning, Subtype};
pub use symbol::Symbol;
pub use terms::Reference;
pub use uses::{Use, Uses};
