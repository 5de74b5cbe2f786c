//! The integration tests, in one binary because linking wasmtime is slow.

mod cache;
mod callers;
mod command_line;
mod dist;
mod doors;
mod environment;
#[cfg(unix)]
mod github;
mod history;
mod interface;
mod mcp;
mod meaning;
mod model;
mod ordinary_files;
mod plugins;
#[cfg(unix)]
mod prompt;
mod properties;
mod ranking;
mod review;
mod sarif;
mod scenarios;
mod sessions;
mod show;
mod stored;
mod tools;
