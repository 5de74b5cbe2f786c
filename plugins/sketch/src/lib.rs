//! Outlines source text in any language, without a parser.

pub mod definitions;
pub mod lines;
