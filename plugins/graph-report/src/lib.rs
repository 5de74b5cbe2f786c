//! The parts that answers about callers and imports have in common.

pub mod layout;
mod unparsed;

pub use unparsed::Unparsed;
