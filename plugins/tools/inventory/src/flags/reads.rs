//! One flag or subcommand: where it is declared, and where its value seems to be read.

use sleuth_code_graph::Language;
use sleuth_paths as paths;
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::{count, shortened, table};
use sleuth_text::scan::escaped;

use super::Declared;
use crate::listing::{Gaps, Listing};
use crate::scan::Area;

const SHOWN: usize = 8;

pub fn answer(wanted: &str, all: &[Declared], area: &Area, mut gaps: Gaps) -> Result<Listing> {
    let wanted = wanted.split('=').next().unwrap_or(wanted);
    let bare = wanted.trim_start_matches('-');
    let is_named = |it: &&Declared| {
        let is_same = |name: &String| name.trim_start_matches('-') == bare;
        it.names.iter().any(is_same) && !(it.is_command && wanted.starts_with('-'))
    };
    let found: Vec<_> = all.iter().filter(is_named).collect();
    let Some(first) = found.first() else {
        // A program may read its arguments by hand.
        let dashes = &wanted[..wanted.len() - bare.len()];
        let pattern = format!(
            r#"(^|[^\w-]){}($|[^\w-])|["']{}["']"#,
            escaped(wanted),
            escaped(if dashes == "--" { bare } else { wanted })
        );
        let mut hits = if dashes.is_empty() { Vec::new() } else { lines(&pattern, area, None)? };
        hits.sort_by_key(|hit| {
            !hit.text.contains(&format!("{wanted}\"")) && !hit.text.contains(&format!("{wanted}'"))
        });
        let headline = match hits.first() {
            Some(hit) => format!(
                "No parser that sleuth reads declares {wanted}, but {}:{} holds its text",
                hit.path, hit.line
            ),
            None => format!(
                "No flag or subcommand {wanted} was found, among {}",
                count(all.len(), "declaration")
            ),
        };
        return Ok(with_lines(
            Listing::new(headline, Vec::new(), gaps),
            "Lines that hold it",
            &hits,
        ));
    };
    gaps.keep_at(&first.place);
    let headline = match found.len() {
        1 => format!("{wanted} is declared at {}", first.place.place()),
        times => format!("{wanted} is declared in {times} places"),
    };
    let mut entries: Vec<_> = found.iter().map(|it| it.entry()).collect();
    if first.is_command {
        entries.extend(
            all.iter().filter(|it| it.command.as_deref() == Some(bare)).map(Declared::entry),
        );
        return Ok(Listing::new(headline, entries, gaps));
    }
    let long = first
        .names
        .iter()
        .max_by_key(|name| name.len())
        .map_or(bare, |it| it.trim_start_matches('-'));
    let spelling = escaped(long).replace('-', "[-_]?");
    let path = first.place.path.as_deref().unwrap_or_default();
    let pattern = match &first.value {
        // In Go the value is a variable, and elsewhere a field or a key.
        Some(value) if path.ends_with(".go") => format!(r#"\b{}\b|"{spelling}""#, escaped(value)),
        Some(value) => format!(r#"[.:]{0}\b|["']{0}["']"#, escaped(value)),
        None => format!(r#"(?i)\.{spelling}\b|["']{spelling}["']"#),
    };
    let mut hits = lines(&pattern, area, Language::of(path))?;
    hits.retain(|hit| {
        let declares = |it: &&Declared| {
            it.place.path.as_ref() == Some(&hit.path)
                && (it.place.start_line..=it.place.end_line).contains(&Some(hit.line))
        };
        !found.iter().any(declares)
    });
    let shared =
        |hit: &Hit| hit.path.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count();
    hits.sort_by_key(|hit| std::cmp::Reverse(shared(hit)));
    Ok(with_lines(
        Listing::new(headline, entries, gaps),
        "Lines that may read its value, going by the name",
        &hits,
    ))
}

fn lines(pattern: &str, area: &Area, language: Option<Language>) -> Result<Vec<Hit>> {
    let extensions: Vec<_> = match language {
        Some(language) => language.extensions().collect(),
        None => paths::source_extensions().collect(),
    };
    let globs: Vec<_> = extensions.iter().map(|extension| format!("*.{extension}")).collect();
    let mut hits = search::grep(&Pattern::regex(pattern), &area.scope(&globs), 200, 20_000)?.hits;
    hits.retain(|hit| {
        area.counts(&hit.path)
            && !Language::of(&hit.path).is_some_and(|it| it.looks_like_comment(&hit.text))
    });
    Ok(hits)
}

fn with_lines(mut listing: Listing, title: &str, hits: &[Hit]) -> Listing {
    let shown = &hits[..hits.len().min(SHOWN)];
    if !shown.is_empty() {
        let row = |hit: &Hit| {
            vec![format!("  {}:{}", hit.path, hit.line), shortened(hit.text.trim(), 90)]
        };
        let rows: Vec<_> = shown.iter().map(row).collect();
        listing.notes.push(format!(
            "{title} ({} of {}):\n{}",
            shown.len(),
            hits.len(),
            table(&rows)
        ));
        listing
            .cited
            .extend(shown.iter().map(|hit| Citation::line(&hit.path, hit.line).note("text only")));
    }
    listing
}
