//! What a review leaves out: findings that a comment silences, and those that a change did not add.
//!
//! Planners cannot read files, so the built-in tool attaches both to its report, for every rule.

use std::collections::BTreeMap;

use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, Report, Value, json};

const SILENCES: &str = "silences";
const ADDED_LINES: &str = "added_lines";

/// What one comment silences.
pub struct Silence {
    /// None for the whole file.
    pub lines: Option<Span>,
    /// Rules, or the first words of rules, as `unused` is of `unused-type`. Empty for all.
    pub rules: Vec<String>,
}

/// By path.
#[derive(Default)]
pub struct Silences(BTreeMap<String, Vec<Silence>>);

/// By path. A file that is wholly new has no spans.
#[derive(Default)]
pub struct AddedLines(BTreeMap<String, Vec<Span>>);

impl Silences {
    /// With no `lines`, the finding is about the whole file.
    pub fn cover(&self, rule: &str, path: &str, lines: Option<Span>) -> bool {
        let names = |name: &String| {
            rule.to_lowercase()
                .strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        self.0.get(path).into_iter().flatten().any(|silence| {
            let is_here =
                silence.lines.is_none_or(|own| lines.is_some_and(|lines| overlap(own, lines)));
            is_here && (silence.rules.is_empty() || silence.rules.iter().any(names))
        })
    }

    /// A finding is silenced at its first line, so that a comment deep inside it does not count.
    pub fn cover_place(&self, rule: &str, place: &Citation) -> bool {
        let first = place.start_line.map(|line| Span { start_line: line, end_line: line });
        place.path.as_ref().is_some_and(|path| self.cover(rule, path, first))
    }

    pub fn attach(&self, report: Report) -> Report {
        let rows = self.0.iter().flat_map(|(path, silences)| {
            silences.iter().map(move |it| json!([path, it.lines.map(to_json), it.rules]))
        });
        if self.0.is_empty() { report } else { report.data(SILENCES, rows.collect::<Vec<_>>()) }
    }

    pub(crate) fn attached_to(reports: &[Report]) -> Self {
        let silence = |row: &Value| {
            let rules =
                row[2].as_array()?.iter().filter_map(Value::as_str).map(str::to_owned).collect();
            Some((row[0].as_str()?.to_owned(), Silence { lines: from_json(&row[1]), rules }))
        };
        rows(reports, SILENCES).filter_map(silence).collect()
    }
}

impl FromIterator<(String, Silence)> for Silences {
    fn from_iter<I: IntoIterator<Item = (String, Silence)>>(found: I) -> Self {
        let mut silences = Self::default();
        found.into_iter().for_each(|(path, it)| silences.0.entry(path).or_default().push(it));
        silences
    }
}

impl AddedLines {
    pub fn add(&mut self, path: &str, lines: Span) {
        self.0.entry(path.to_owned()).or_default().push(lines);
    }

    pub fn add_file(&mut self, path: &str) {
        self.0.insert(path.to_owned(), Vec::new());
    }

    pub(crate) fn hold(&self, place: &Citation) -> bool {
        let Some(added) = place.path.as_ref().and_then(|path| self.0.get(path)) else {
            return false;
        };
        let lines = place
            .start_line
            .map(|it| Span { start_line: it, end_line: place.end_line.unwrap_or(it) });
        added.is_empty()
            || lines.is_some_and(|lines| added.iter().any(|&span| overlap(span, lines)))
    }

    pub fn attach(&self, report: Report) -> Report {
        let row = |(path, spans): (&String, &Vec<Span>)| {
            json!([path, spans.iter().copied().map(to_json).collect::<Vec<_>>()])
        };
        report.data(ADDED_LINES, self.0.iter().map(row).collect::<Vec<_>>())
    }

    pub(crate) fn attached_to(reports: &[Report]) -> Self {
        let file = |row: &Value| {
            Some((
                row[0].as_str()?.to_owned(),
                row[1].as_array()?.iter().filter_map(from_json).collect(),
            ))
        };
        Self(rows(reports, ADDED_LINES).filter_map(file).collect())
    }
}

fn overlap(a: Span, b: Span) -> bool {
    a.start_line <= b.end_line && b.start_line <= a.end_line
}

fn rows<'a>(reports: &'a [Report], key: &'a str) -> impl Iterator<Item = &'a Value> {
    reports.iter().filter_map(move |report| report.data.get(key)?.as_array()).flatten()
}

fn to_json(span: Span) -> [u32; 2] {
    [span.start_line, span.end_line]
}

fn from_json(pair: &Value) -> Option<Span> {
    let line = |index: usize| u32::try_from(pair[index].as_u64()?).ok();
    Some(Span { start_line: line(0)?, end_line: line(1)? })
}
