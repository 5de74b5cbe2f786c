//! The simplest capabilities, on files that are held in memory.

use regex_lite::RegexBuilder;

use super::{Reply, error};
use crate::files::{Excerpt, Listing};
use crate::search::{Candidate, Hit, Hits, Occurrence, Passages, Pattern, Statistics, Term};
use crate::syntax::{FileFacts, Outline, Page};
use crate::types::{Scope, Span};

type Files<'a> = &'a [(&'a str, &'a str)];

/// Sorted by path.
fn in_scope<'a>(files: Files<'a>, scope: &Scope) -> Vec<(&'a str, &'a str)> {
    let (excluding, including): (Vec<_>, Vec<_>) =
        scope.globs.iter().partition(|glob| glob.starts_with('!'));
    let is_wanted = |&(path, _): &(&str, &str)| {
        let holds = |outer: &String| {
            outer.is_empty()
                || format!("{path}/").starts_with(&format!("{}/", outer.trim_end_matches('/')))
        };
        let matches = |glob: &&String| glob_match::glob_match(&anchored(glob), path);
        (scope.paths.is_empty() || scope.paths.iter().any(holds))
            && (including.is_empty() || including.iter().any(matches))
            && !excluding.iter().any(matches)
    };
    let mut found: Vec<_> = files.iter().copied().filter(is_wanted).collect();
    found.sort_unstable();
    found
}

/// As in `.gitignore`, a glob with no `/` matches in any folder.
fn anchored(glob: &str) -> String {
    let glob = glob.trim_start_matches('!');
    if glob.contains('/') { glob.trim_start_matches('/').to_owned() } else { format!("**/{glob}") }
}

pub fn paths(files: Files<'_>, scope: &Scope, containing: &[String], limit: u32) -> Reply<Listing> {
    let mut paths: Vec<_> = in_scope(files, scope).iter().map(|it| it.0.to_owned()).collect();
    let holds = |path: &str, text: &str| path.to_lowercase().contains(&text.to_lowercase());
    paths.retain(|path| containing.is_empty() || containing.iter().any(|text| holds(path, text)));
    let total = paths.len() as u64;
    paths.truncate(limit as usize);
    Ok(Listing { paths, total, truncated: total > limit.into() })
}

pub fn read(files: Files<'_>, path: &str, lines: Option<Span>, limit: u32) -> Reply<Excerpt> {
    let Some((_, whole)) = files.iter().find(|(own, _)| *own == path) else {
        return Err(error("not-found", format!("{path} does not exist")));
    };
    let total_lines = whole.lines().count() as u32;
    let Span { start_line, end_line } = lines.unwrap_or(Span { start_line: 1, end_line: u32::MAX });
    let span = Span { start_line, end_line: end_line.min(total_lines) };
    let numbered = (1..).zip(whole.lines());
    let mut text =
        Vec::from_iter(numbered.filter(|it| span.contains(it.0)).map(|it| it.1)).join("\n");
    let truncated = text.len() > limit as usize;
    text.truncate(text.floor_char_boundary(limit as usize));
    Ok(Excerpt { path: path.to_owned(), text, span, total_lines, truncated })
}

pub fn grep(
    files: Files<'_>,
    pattern: &Pattern,
    scope: &Scope,
    per_file: u32,
    limit: u32,
) -> Reply<Hits> {
    let has = |option: &str| pattern.options.iter().any(|it| it == option);
    let mut text =
        if has("literal") { regex_lite::escape(&pattern.text) } else { pattern.text.clone() };
    if has("whole-word") {
        text = format!(r"\b{{start-half}}(?:{text})\b{{end-half}}");
    }
    let ignores_case =
        has("ignore-case") || has("smart-case") && !pattern.text.contains(char::is_uppercase);
    let regex = RegexBuilder::new(&text).case_insensitive(ignores_case).build();
    let regex =
        regex.map_err(|cause| error("invalid", format!("bad regular expression: {cause}")))?;
    let mut found = Hits { hits: Vec::new(), total_lines: 0, total_files: 0, truncated: false };
    for (path, content) in in_scope(files, scope) {
        let hit = |(line, text): (u32, &str)| {
            let column = regex.find(text)?.start() as u32;
            Some(Hit { path: path.to_owned(), line, column, text: text.to_owned() })
        };
        let hits: Vec<_> = (1..).zip(content.lines()).filter_map(hit).collect();
        found.total_lines += hits.len() as u64;
        found.total_files += u64::from(!hits.is_empty());
        found.hits.extend(hits.into_iter().take(per_file as usize));
    }
    found.hits.truncate(limit as usize);
    found.truncated = found.total_lines > found.hits.len() as u64;
    Ok(found)
}

/// A term counts wherever one of its forms stands between characters that are no letters.
fn occurrences(text: &str, terms: &[Term]) -> Vec<Occurrence> {
    let mut found = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let mut column = 0;
        for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
            let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric()).to_lowercase();
            let matching = (0..).zip(terms).filter(|(_, term)| term.forms.contains(&word));
            found.extend(matching.map(|(term, _)| Occurrence { term, line, column }));
            column += piece.len() as u32;
        }
    }
    found
}

/// It gives no windows.
pub fn term_passages(
    files: Files<'_>,
    terms: &[Term],
    paths: &[String],
    limit: u32,
) -> Vec<Passages> {
    let passages = |path: &String| {
        let mut occurrences = occurrences(files.iter().find(|it| it.0 == path)?.1, terms);
        let truncated = occurrences.len() > limit as usize;
        occurrences.truncate(limit as usize);
        Some(Passages { path: path.clone(), occurrences, windows: Vec::new(), truncated })
    };
    paths.iter().filter_map(passages).collect()
}

pub fn term_statistics(
    files: Files<'_>,
    terms: &[Term],
    scope: &Scope,
    limit: u32,
) -> Reply<Statistics> {
    let candidate = |&(path, text): &(&str, &str)| {
        let found = occurrences(text, terms);
        let count = |term: u32| found.iter().filter(|it| it.term == term).count() as u32;
        Candidate {
            path: path.to_owned(),
            size: text.len() as u64,
            counts: (0..terms.len() as u32).map(count).collect(),
        }
    };
    let mut candidates: Vec<_> = in_scope(files, scope).iter().map(candidate).collect();
    let (files, bytes) =
        (candidates.len() as u64, candidates.iter().map(|it| it.size).sum::<u64>());
    let with_term = |term: usize| candidates.iter().filter(|it| it.counts[term] > 0).count() as u64;
    let files_with_term = (0..terms.len()).map(with_term).collect();
    candidates.retain(|it| it.counts.iter().any(|&count| count > 0));
    let truncated = candidates.len() > limit as usize;
    candidates.truncate(limit as usize);
    Ok(Statistics {
        files,
        mean_size: bytes as f32 / files.max(1) as f32,
        files_with_term,
        candidates,
        truncated,
    })
}

pub fn facts(files: Files<'_>, paths: &[String]) -> impl Iterator<Item = FileFacts> {
    let text = move |path: &str| files.iter().find(|it| it.0 == path).map_or("", |it| it.1);
    paths.iter().map(move |path| unparsed(path, text(path)))
}

pub fn unparsed(path: &str, text: &str) -> FileFacts {
    FileFacts {
        outline: Outline {
            path: path.to_owned(),
            language: None,
            total_lines: text.lines().count() as u32,
            definitions: Vec::new(),
            references: Vec::new(),
            imports: Vec::new(),
            truncated: false,
        },
        package_name: None,
        terms: Vec::new(),
        details: Vec::new(),
        reference_terms: Vec::new(),
        extensions: Vec::new(),
        exports: Vec::new(),
        cells: Vec::new(),
    }
}

pub fn empty_page() -> Page {
    Page { files: Vec::new(), remaining: Vec::new() }
}
