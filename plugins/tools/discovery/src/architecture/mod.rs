//! The main parts of the code, what each is for, and what depends on what.

mod drawing;
mod layers;
mod links;
mod parts;
mod purposes;

use std::collections::BTreeSet;

use sleuth_sdk::{Citation, Report, Result, Status};
use sleuth_text::prose::count;

use self::drawing::{Detail, Picture};
use self::parts::Part;
pub use self::purposes::{document, purpose};
use crate::survey::{Survey, bytes_for};

const TOKENS: usize = 2500;
const MOST_PARTS: usize = 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Mermaid,
}

pub fn report(survey: &Survey, format: Format, tokens: Option<usize>) -> Result<Report> {
    let mut parts = parts::divide(survey);
    if parts.is_empty() {
        let headline = format!("{} holds no source code.", survey.label());
        return Ok(Report::new("no source").status(Status::NotFound).headline(headline));
    }
    let coverage = links::measure(&mut parts)?;
    let total = parts.iter().map(Part::size).sum::<usize>();
    let linked: BTreeSet<_> =
        parts.iter().flat_map(|part| part.imports.keys().flat_map(|&to| [part.id, to])).collect();
    // A stray script would only crowd the picture.
    parts.iter_mut().for_each(|it| it.is_main &= linked.contains(&it.id) || it.size() * 50 > total);
    parts.sort_by_key(|part| std::cmp::Reverse((part.is_main, part.size())));
    let own_document = document(survey);
    let mut notes = coverage.notes();
    notes.extend(
        own_document.map(|path| format!("The project's own account of its design is in {path}.")),
    );
    let mut shown = parts.iter().filter(|part| part.is_main).count().clamp(1, MOST_PARTS);
    purposes::describe(survey, &mut parts[..shown]);
    let files = parts.iter().map(|part| part.files.len()).sum::<usize>();
    let headline = format!(
        "{} has {} in {}.",
        survey.label(),
        count(files, "source file"),
        count(parts.len(), "part")
    );
    // Detail goes first, and then the smallest parts.
    let mut details = [Detail::Full, Detail::Purposes, Detail::Links].into_iter();
    let mut detail = details.next().unwrap_or(Detail::Links);
    let text = loop {
        let picture = Picture::new(&parts, shown);
        let drawn =
            if format == Format::Mermaid { picture.mermaid(detail) } else { picture.text(detail) };
        let text = [
            drawn,
            picture.remainder().into_iter().chain(notes.clone()).collect::<Vec<_>>().join("\n"),
        ]
        .join("\n\n");
        if headline.len() + text.len() <= bytes_for(tokens.unwrap_or(TOKENS))
            || (shown, detail) == (1, Detail::Links)
        {
            break text;
        }
        match details.next() {
            Some(less) => detail = less,
            None => shown -= 1,
        }
    };
    let mut results = Vec::from_iter(
        own_document.map(|path| Citation::file(path).note("the project's own account")),
    );
    for part in &parts[..shown] {
        let place = part
            .purpose
            .as_ref()
            .map_or_else(|| Citation::file(part.files[0]), |it| it.source.clone());
        let needs: Vec<_> = parts
            .iter()
            .filter(|it| part.imports.contains_key(&it.id))
            .map(|it| it.label.clone())
            .collect();
        results.push(
            place
                .note(&part.label)
                .data("part", &*part.label)
                .data("files", part.files.len())
                .data("depends_on", needs),
        );
    }
    if detail == Detail::Full && format == Format::Text {
        results.extend(parts[..shown].iter().flat_map(|part| part.most_used.iter().cloned()));
    }
    Ok(Report::new(count(parts.len(), "part"))
        .headline(headline)
        .text(text.trim_end())
        .results(results)
        .confidence(0.8))
}
