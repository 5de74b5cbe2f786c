//! Runs plugins in wasmtime, each with only what it was granted, under limits.
//!
//! The [`Catalog`] says which plugins there are without touching wasmtime. The [`Runtime`]
//! compiles one when it is first needed, and makes an [`Instance`] of it.

mod cache;
mod calls;
mod catalog;
mod grants;
mod history_imports;
mod imports;
mod installed;
mod instance;
mod interface;
mod language_plugins;
mod limits;
mod log;
mod manifest;
mod meaning_imports;
mod message;
mod runtime;
mod settings;
mod syntax_imports;
mod ticker;
mod wasi;

pub(crate) use calls::{Budget, CallContext, Callee, Spending, TOOLS, ToolRequest};
pub(crate) use catalog::{Catalog, Plugin, Source};
pub(crate) use grants::Grant;
pub(crate) use imports::Access;
pub(crate) use installed::{Installed, Origin, Record};
pub(crate) use instance::Instance;
pub(crate) use interface::NEEDS_NO_GRANT;
pub(crate) use language_plugins::{InstalledLanguages, LanguagePlugin};
pub(crate) use limits::Limits;
pub(crate) use manifest::Manifest;
pub(crate) use message::Size;
pub(crate) use runtime::{Compiler, Runtime, precompile};
pub(crate) use settings::{Setting, settings_for};
