//! The integration tests, in one binary because linking wasmtime is slow.

mod cache;
mod callers;
mod change;
mod command_line;
mod dist;
mod doors;
mod environment;
#[cfg(unix)]
mod github;
mod history;
mod index;
mod interface;
mod lineage;
#[cfg(unix)]
mod manual;
mod mcp;
mod meaning;
mod model;
mod onboarding;
mod ordinary_files;
mod plugins;
#[cfg(unix)]
mod prompt;
mod properties;
mod ranking;
mod review;
mod review_changes;
mod sarif;
mod scenarios;
mod sessions;
mod several_repositories;
mod show;
mod stored;
mod tools;
