//! Runs plugins in wasmtime, each with only what it was granted, under limits.
//!
//! The [`Catalog`] says which plugins there are without touching wasmtime. The [`Runtime`]
//! compiles one when it is first needed, and makes an [`Instance`] of it.

mod cache;
mod catalog;
mod history_imports;
mod imports;
mod instance;
mod limits;
mod manifest;
mod runtime;
mod ticker;

pub(crate) use catalog::{Catalog, Plugin, Source};
pub(crate) use imports::Access;
pub(crate) use instance::Instance;
pub(crate) use limits::Limits;
pub(crate) use manifest::Manifest;
pub(crate) use runtime::Runtime;
