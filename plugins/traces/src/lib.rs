//! Reads the stack traces and the compilers' messages that people paste.

pub mod frames;
pub mod output;
