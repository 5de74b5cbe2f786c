//! The notes that comments leave for later, with their age.

use std::collections::BTreeMap;

use sleuth_code_graph::Rules;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, Result, git};
use sleuth_text::prose::{count, day, list as in_words, shortened};
use sleuth_text::scan::around;

use crate::listing::{Entry, Gaps, Listing};
use crate::scan::{Area, MOST_HITS, query_all};

const MARKERS: [&str; 4] = ["TODO", "FIXME", "HACK", "XXX"];
const OPENINGS: [&str; 7] = ["//", "/*", "#", "<!--", "-- ", ";;", "% "];
/// In any more files, a comment is told by the look of its line.
const MOST_PARSED: usize = 400;
/// Each walks the file's history.
const MOST_BLAMED: usize = 80;

struct Note<'a> {
    hit: &'a Hit,
    marker: &'static str,
    /// From the marker on.
    text: &'a str,
    age: Age,
}

/// Oldest first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Age {
    Committed { day: String, author: String },
    Uncommitted,
    Unknown,
}

pub fn list(area: &Area, words: Option<&str>, limit: usize) -> Result<Listing> {
    let mut gaps = Gaps::default();
    let pattern = Pattern::regex(format!(
        r"\b({})\b|(//|#|\*)\s*@?(?i:todo|fixme)[:(]|@todo\b",
        MARKERS.join("|")
    ));
    let found = search::grep(&pattern, &area.scope(&[]), MOST_HITS, MOST_HITS)?;
    if found.truncated
        && let Some(last) = found.hits.last()
    {
        gaps.add(format!("what follows the first {MOST_HITS} lines"), Citation::file(&last.path));
    }
    let mut hits = found.hits;
    hits.retain(|hit| match paths::role(&hit.path) {
        Role::Derived => area.counts(&hit.path),
        Role::Data => {
            matches!(paths::extension(&hit.path), "html" | "css" | "scss" | "xml" | "erb" | "")
        }
        _ => true,
    });
    let comments = comments(&hits, &mut gaps)?;
    let mut notes: Vec<_> =
        hits.iter().filter_map(|hit| note(hit, comments.get(hit.path.as_str()))).collect();
    if let Some(words) = words.map(str::to_lowercase) {
        notes.retain(|note| note.text.to_lowercase().contains(&words));
    }
    let files = notes.chunk_by(|a, b| a.hit.path == b.hit.path).count();
    let is_all_dated = files <= MOST_BLAMED;
    let dated = if is_all_dated { notes.len() } else { limit.min(notes.len()) };
    for file in notes[..dated].chunk_by_mut(|a, b| a.hit.path == b.hit.path).take(MOST_BLAMED) {
        date(file);
    }
    let undated = notes.iter().take(limit).filter(|note| note.age == Age::Unknown).count();
    let is_sorted = is_all_dated && undated < notes.len().min(limit);
    if is_sorted {
        notes.sort_by(|a, b| a.age.cmp(&b.age));
    }
    let kinds = MARKERS.iter().filter_map(|marker| {
        let total = notes.iter().filter(|note| note.marker == *marker).count();
        (total > 0).then(|| format!("{total} {marker}"))
    });
    let headline = match (notes.len(), words) {
        (0, Some(words)) => format!("No TODO or FIXME comment mentions \"{words}\""),
        (0, None) => format!("No comment holds {}", in_words(MARKERS, "or")),
        (total, _) => format!(
            "Comments hold {} in {} ({}){}",
            count(total, "note"),
            count(files, "file"),
            in_words(kinds, "and"),
            if is_sorted { ", oldest first by the line's last change" } else { "" }
        ),
    };
    let mut listing = Listing::new(headline, notes.iter().map(entry).collect(), gaps);
    if undated > 0 {
        let cause = if is_all_dated {
            "git has no history for them".to_owned()
        } else {
            format!("only {MOST_BLAMED} files are dated, so ask about a folder")
        };
        listing.notes.push(format!("No age for {undated} of these: {cause}."));
    }
    Ok(listing)
}

fn entry(note: &Note) -> Entry {
    let text = shortened(note.text, 100);
    let citation =
        Citation::line(&note.hit.path, note.hit.line).note(&text).data("marker", note.marker);
    let (age, citation) = match &note.age {
        Age::Committed { day, author } => {
            (day.as_str(), citation.data("date", &**day).data("author", &**author))
        }
        Age::Uncommitted => ("uncommitted", citation),
        Age::Unknown => ("", citation),
    };
    Entry { columns: vec![age.to_owned(), citation.place(), text], citation }
}

/// `comments` are the lines and texts of the file's comments, if it was parsed.
fn note<'a>(hit: &'a Hit, comments: Option<&Vec<(Span, String)>>) -> Option<Note<'a>> {
    let upper = hit.text.to_ascii_uppercase();
    let places = MARKERS
        .iter()
        .flat_map(|&marker| around(&upper, marker).map(move |(before, _)| (before.len(), marker)));
    let is_note = |&(at, marker): &(usize, &str)| {
        let (before, rest) = hit.text.split_at(at);
        let after = &rest[marker.len()..];
        let opens = !before
            .trim_end()
            .ends_with(|it: char| it.is_alphanumeric() || "`'\".-_/,(".contains(it))
            || before.trim_end().ends_with("//")
            || before.ends_with(". ")
            || before.trim_end().ends_with("--");
        let is_labelled =
            after.starts_with(':') || after.starts_with('(') && !after.starts_with("()");
        let is_marker = if rest.starts_with(marker) {
            opens || is_labelled
        } else {
            opens && (is_labelled || before.ends_with('@'))
        };
        is_marker
            && !after.starts_with(['-', '/', '.', '`'])
            && match comments {
                Some(comments) => comments.iter().any(|(span, text)| {
                    let line = text.lines().nth(hit.line.wrapping_sub(span.start_line) as usize);
                    span.contains(hit.line)
                        && line.is_none_or(|line| {
                            line.contains(&rest[..rest.floor_char_boundary(20)])
                                || line.trim_end().ends_with("*/") && line.contains(marker)
                        })
                }),
                None => follows_comment_mark(before, &hit.path),
            }
    };
    let (at, marker) = places.filter(is_note).min()?;
    let text = hit.text[at..].trim_end().trim_end_matches("*/").trim_end_matches("-->").trim_end();
    Some(Note { hit, marker, text, age: Age::Unknown })
}

fn follows_comment_mark(before: &str, path: &str) -> bool {
    if paths::role(path) == Role::Documentation {
        return before.contains("<!--") || before.trim() == "..";
    }
    let is_outside_quotes =
        |at: usize| ['"', '\''].iter().all(|&it| before[..at].matches(it).count() % 2 == 0);
    before.trim_start().starts_with('*')
        || OPENINGS
            .iter()
            .any(|opening| before.match_indices(opening).any(|(at, _)| is_outside_quotes(at)))
}

/// The comments that hold a marker, for each file that can be parsed.
fn comments<'a>(
    hits: &'a [Hit],
    gaps: &mut Gaps,
) -> Result<BTreeMap<&'a str, Vec<(Span, String)>>> {
    let mut by_language: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for file in hits.chunk_by(|a, b| a.path == b.path).take(MOST_PARSED) {
        let path = file[0].path.as_str();
        // Only the scripts in a component or a notebook are parsed, and a header's language varies.
        if !matches!(paths::extension(path), "vue" | "svelte" | "ipynb" | "h")
            && let Some(rules) = Rules::of(path)
        {
            by_language.entry(rules.name()).or_default().push(path);
        }
    }
    let mut comments: BTreeMap<&str, Vec<(Span, String)>> = BTreeMap::new();
    for (language, paths) in by_language {
        let nodes = match language {
            "rust" | "java" | "kotlin" => "[(line_comment) (block_comment)]",
            "swift" => "[(comment) (multiline_comment)]",
            "scala" => "[(comment) (block_comment)]",
            "python" => "[(comment) (expression_statement (string))]",
            _ => "(comment)",
        };
        let query = format!("({nodes} @comment (#match? @comment \"(?i){}\"))", MARKERS.join("|"));
        let owned = paths.iter().map(|&path| path.to_owned()).collect();
        // An installed language may call its comments something else.
        let Ok(matches) = query_all(language, &query, owned, gaps) else { continue };
        comments.extend(paths.iter().map(|&path| (path, Vec::new())));
        for matched in matches {
            let own = comments.get_mut(matched.path.as_str()).into_iter();
            own.for_each(|own| {
                own.extend(matched.captures.iter().map(|it| (it.span, it.text.clone())))
            });
        }
    }
    Ok(comments)
}

/// The notes are those of one file, in order.
fn date(notes: &mut [Note]) {
    let (first, last) = (notes[0].hit, notes[notes.len() - 1].hit);
    let lines = Span { start_line: first.line, end_line: last.line };
    let options = ["ignore-whitespace".to_owned()];
    // Outside a git repository the notes are listed all the same.
    let Ok(blame) = git::blame(&first.path, Some(lines), None, &options, lines.lines()) else {
        return;
    };
    for note in notes {
        let Some(run) = blame.runs.iter().find(|run| run.span.contains(note.hit.line)) else {
            continue;
        };
        note.age = match run.commit.and_then(|at| blame.commits.get(at as usize)) {
            Some(commit) => Age::Committed {
                day: day(&commit.authored.text).to_owned(),
                author: commit.author.name.clone(),
            },
            None if run.origin == "uncommitted" => Age::Uncommitted,
            None => Age::Unknown,
        };
    }
}
