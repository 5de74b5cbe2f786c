//! Splits, matches and writes the words in questions, identifiers and answers.

pub mod forms;
pub mod prose;
pub mod question;
pub mod scan;
pub mod words;
