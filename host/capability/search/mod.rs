//! The `search` capability. It scans and counts; what the counts mean is for plugins to say.

mod captures;
mod grep;
mod lines;
mod names;
mod passages;
mod statistics;
mod widen;

pub(crate) use captures::captures;
pub(crate) use grep::grep;
pub(crate) use names::names_like;
pub(crate) use passages::term_passages;
pub(crate) use statistics::term_statistics;
