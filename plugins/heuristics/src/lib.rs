//! What the built-in plugins know about words and paths, for any language and any repository.
//!
//! This is no part of the SDK: it changes whenever that gives better answers.

pub mod built;
pub mod definitions;
pub mod forms;
pub mod frames;
pub mod lines;
pub mod manifests;
pub mod output;
pub mod path_names;
pub mod paths;
pub mod prose;
pub mod question;
pub mod text;
pub mod words;
