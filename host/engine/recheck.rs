//! What has become of a session's evidence in today's tree.

use std::fmt;

use serde::Serialize;

use crate::capability::files::Tree;
use crate::capability::{Cancel, Deadline, search};
use crate::sandbox::Limits;
use crate::wit::search::Pattern;
use crate::wit::types::Scope;
use crate::{Citation, InvestigationSession};

const MOST_RECHECKED: usize = 25;
const MOST_FILES_TRIED: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    Holds,
    Moved,
    /// Its first line is still in the file, but what follows is not the same.
    Changed,
    Gone,
}

#[derive(Debug, Serialize)]
pub(crate) struct Rechecked {
    pub(crate) fate: Fate,
    pub(crate) was: Place,
    pub(crate) now: Option<Place>,
    pub(crate) symbol: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Place {
    path: String,
    start_line: Option<u32>,
}

impl Place {
    fn at(path: &str, line: u32) -> Self {
        Self { path: path.to_owned(), start_line: Some(line) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)?;
        self.start_line.map_or(Ok(()), |line| write!(formatter, ":{line}"))
    }
}

/// Only the text counts. The session may come from anyone, so its paths are resolved afresh and
/// its digests are not believed.
pub(crate) fn recheck(tree: &Tree, session: &InvestigationSession) -> Vec<Rechecked> {
    let deadline = Deadline::after(Limits::default().time, Cancel::default());
    let recheck = |result: &Citation| {
        let was = Place { path: result.path.clone()?, start_line: result.start_line };
        let (fate, now) = fate(tree, &was, result, &deadline);
        Some(Rechecked { fate, was, now, symbol: result.symbol.clone() })
    };
    session.results.iter().filter_map(recheck).take(MOST_RECHECKED).collect()
}

fn fate(tree: &Tree, was: &Place, result: &Citation, deadline: &Deadline) -> (Fate, Option<Place>) {
    let path = was.path.as_str();
    let quoted: Vec<_> = result
        .snippet
        .iter()
        .flat_map(|snippet| snippet.lines())
        .map(|line| line.trim_matches('…').trim())
        .collect();
    let (Some(line), [_, ..]) = (result.start_line, &quoted[..]) else {
        return if tree.locate(path).is_ok() {
            (Fate::Holds, Some(was.clone()))
        } else {
            (Fate::Gone, None)
        };
    };
    // The line nearest to the old one at which the file has these lines.
    let find = |path: &str, wanted: &[&str]| {
        let text = tree.read(path, None, u32::MAX, deadline).ok()?.text;
        let lines: Vec<_> = text.split('\n').collect();
        let is_same = |(now, then): (&&str, &&str)| {
            now.trim() == *then || (now.len() > 400 && now.contains(then))
        };
        let starts = (1..)
            .zip(lines.windows(wanted.len()))
            .filter(|(_, run)| run.iter().zip(wanted).all(is_same));
        starts.map(|(start, _)| start).min_by_key(|&start: &u32| start.abs_diff(line))
    };
    if let Some(now) = find(path, &quoted) {
        return (if now == line { Fate::Holds } else { Fate::Moved }, Some(Place::at(path, now)));
    }
    if !quoted[0].is_empty()
        && let Some(now) = find(path, &quoted[..1])
    {
        return (Fate::Changed, Some(Place::at(path, now)));
    }
    let longest = quoted.iter().max_by_key(|line| line.len()).copied().unwrap_or_default();
    let pattern = Pattern { text: longest.to_owned(), options: vec!["literal".to_owned()] };
    let everywhere = Scope { paths: Vec::new(), globs: Vec::new() };
    let hits = search::grep(tree, &pattern, &everywhere, 1, MOST_FILES_TRIED, deadline)
        .map_or(Vec::new(), |found| found.hits);
    let elsewhere =
        hits.iter().find_map(|hit| Some(Place::at(&hit.path, find(&hit.path, &quoted)?)));
    (if elsewhere.is_some() { Fate::Moved } else { Fate::Gone }, elsewhere)
}
