//! Lays out a list with its total, and with what could not be seen.

use std::collections::BTreeSet;

use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{count, list, table};

const PLACES_A_GAP: usize = 3;

pub struct Entry {
    pub columns: Vec<String>,
    pub citation: Citation,
}

/// What a list leaves out or may have wrong.
#[derive(Default)]
pub struct Gaps {
    kinds: Vec<(String, Vec<Citation>)>,
    /// Tests, examples and copied code that may hold more.
    pub left_out: BTreeSet<String>,
}

impl Gaps {
    pub fn add(&mut self, what: impl Into<String>, place: Citation) {
        let what = what.into();
        match self.kinds.iter_mut().find(|(known, _)| *known == what) {
            Some((_, places)) if places.contains(&place) => {}
            Some((_, places)) => places.push(place),
            None => self.kinds.push((what, vec![place])),
        }
    }

    /// Keeps only those in the files that pass the test.
    pub fn keep(&mut self, test: impl Fn(&str) -> bool) {
        self.left_out.retain(|path| test(path));
        self.kinds.retain_mut(|(_, places)| {
            places.retain(|place| place.path.as_deref().is_some_and(&test));
            !places.is_empty()
        });
    }

    /// Once the entry that was sought is found, only doubts about that one matter.
    pub fn keep_at(&mut self, entry: &Citation) {
        self.left_out.clear();
        self.kinds.retain_mut(|(_, places)| {
            places.retain(|place| place.place() == entry.place());
            !places.is_empty()
        });
    }

    fn lines(&self) -> Vec<String> {
        let line = |(what, places): &(String, Vec<Citation>)| {
            let named = places.iter().take(PLACES_A_GAP).map(Citation::place);
            let more = places.len().checked_sub(PLACES_A_GAP).filter(|&more| more > 0);
            format!("  {what}: {}", list(named.chain(more.map(|it| format!("{it} more"))), "and"))
        };
        let mut lines: Vec<_> = self.kinds.iter().map(line).collect();
        if !lines.is_empty() {
            lines.insert(0, "Not seen:".to_owned());
        }
        if !self.left_out.is_empty() {
            lines.push(format!(
                "Left out: {} of tests, examples, tooling or copied code. Name their folder to list them.",
                count(self.left_out.len(), "file")
            ));
        }
        lines
    }

    fn citations(&self) -> impl Iterator<Item = Citation> {
        self.kinds.iter().flat_map(|(what, places)| {
            places
                .iter()
                .take(PLACES_A_GAP)
                .map(move |it| it.clone().note(format!("not seen: {what}")))
        })
    }
}

pub struct Listing {
    /// With no full stop. For a whole list it states the total.
    pub headline: String,
    pub entries: Vec<Entry>,
    /// Paragraphs that follow the entries, and the places that they name.
    pub notes: Vec<String>,
    pub cited: Vec<Citation>,
    pub gaps: Gaps,
}

impl Listing {
    pub fn new(headline: String, entries: Vec<Entry>, gaps: Gaps) -> Self {
        Self { headline, entries, notes: Vec::new(), cited: Vec::new(), gaps }
    }

    /// A whole list's headline must not pass for complete if it may not be.
    pub fn mention_gaps(&mut self) {
        if !self.gaps.kinds.is_empty() && !self.entries.is_empty() {
            self.headline += ", apart from what could not be seen";
        }
    }

    /// `command` prints the whole list.
    pub fn report(mut self, limit: usize, command: impl Fn(usize) -> String) -> Report {
        let total = self.entries.len();
        self.entries.truncate(limit);
        let rows: Vec<_> = self.entries.iter().map(|entry| entry.columns.clone()).collect();
        let mut headline = self.headline.clone();
        let mut closing = self.gaps.lines();
        if total > limit {
            headline += &format!("; these are the first {limit}");
            closing.insert(0, format!("For all {total}: {}", command(total)));
        }

        let sections = [table(&rows)].into_iter().chain(self.notes).chain([closing.join("\n")]);
        let sections: Vec<_> = sections.filter(|section| !section.is_empty()).collect();
        let is_complete = total <= limit && self.gaps.kinds.is_empty();
        let is_found = total > 0 || !self.cited.is_empty();
        Report::new(count(total, "entry"))
            .status(if is_found { Status::Answered } else { Status::NotFound })
            .headline(headline + ".")
            .text(sections.join("\n\n"))
            .confidence(if total > 0 { 0.9 } else { 0.5 })
            .results(self.entries.into_iter().map(|entry| entry.citation))
            .results(self.cited)
            .results(self.gaps.citations())
            .data("total", total)
            .data("complete", is_complete)
    }
}

/// " (Flask and gin)", or nothing.
pub fn frameworks<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: BTreeSet<_> = names.into_iter().collect();
    if names.is_empty() { String::new() } else { format!(" ({})", list(names, "and")) }
}
