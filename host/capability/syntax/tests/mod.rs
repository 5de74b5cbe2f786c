//! Each language's samples beside a snapshot of their facts, and what holds for all languages.

mod limits;
mod samples;
mod shown;

use super::{Languages, Wanted, file};
use crate::capability::Deadline;
use crate::wit::syntax::{Outline, Request};

fn everything() -> Request {
    Request { parts: vec!["references".to_owned(), "imports".to_owned()], names: Vec::new() }
}

fn outline(
    path: &str,
    text: &str,
    request: &Request,
    limit: usize,
    deadline: &Deadline,
) -> Outline {
    file::facts(&Languages::default(), path, text, &Wanted::facts(request, limit), deadline).outline
}

fn full_outline(path: &str, text: &str) -> Outline {
    outline(path, text, &everything(), usize::MAX, &Deadline::distant())
}
