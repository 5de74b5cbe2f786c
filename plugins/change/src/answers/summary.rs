//! What changed, by file and definition.

use std::collections::BTreeMap;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Report};
use sleuth_text::prose::{self, count, shortened};

use super::{MOST_RESULTS, capitalised, report};
use crate::edits::{Edit, Kind, Side};
use crate::{Change, ChangedFile};

const FILES_SHOWN: usize = 25;
const ROWS_SHOWN: usize = 60;
const WIDEST_SIGNATURE: usize = 70;

pub fn summary(change: &Change) -> Report {
    let edits: Vec<_> = change.edits.iter().filter(|edit| !goes_with_owner(change, edit)).collect();
    let mut files: Vec<_> = change.files.iter().collect();
    files.sort_by_key(|file| {
        let role = paths::role(&file.path);
        (role != Role::Source, role != Role::Test, role == Role::Derived)
    });
    let rows_a_file = (ROWS_SHOWN / files.len()).max(6);
    let (mut lines, mut results) = (Vec::new(), Vec::new());
    for (at, file) in files.iter().enumerate() {
        let mut own: Vec<_> =
            edits.iter().filter(|it| it.latest(&change.files).file.path == file.path).collect();
        own.sort_by_key(|edit| edit.kind);
        results.extend(own.iter().map(|edit| citation(change, edit)));
        if own.is_empty() {
            results.push(file_citation(file));
        }
        if at < FILES_SHOWN {
            lines.push(heading(file));
            lines.extend(
                own.iter().take(rows_a_file).map(|edit| format!("  {}", row(change, edit))),
            );
            if own.len() > rows_a_file {
                lines.push(format!("  … and {} more", own.len() - rows_a_file));
            }
            lines.extend(
                outside_definitions(file).map(|what| format!("  {:<9}  {what}", "altered")),
            );
        }
    }
    if files.len() > FILES_SHOWN {
        lines.push(format!("… and {}", count(files.len() - FILES_SHOWN, "more file")));
    }
    results.truncate(MOST_RESULTS);
    let summary = format!("{} in {}", count(edits.len(), "definition"), count(files.len(), "file"));
    report(summary, headline(change, &edits), [Some(lines.join("\n"))])
        .confidence(0.95)
        .results(results)
}

fn headline(change: &Change, edits: &[&Edit]) -> String {
    let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
    edits.iter().for_each(|edit| *counts.entry(edit.kind).or_default() += 1);
    let part = |(kind, number): (Kind, usize)| match kind {
        Kind::Signature => format!("{number} with a new signature"),
        Kind::Cosmetic => format!("{number} in comments or layout only"),
        _ => format!("{number} {}", word(kind)),
    };
    let total = |lines: fn(&ChangedFile) -> u32| {
        change.files.iter().map(|it| u64::from(lines(it))).sum::<u64>()
    };
    let subject = capitalised(&change.subject.description);
    let files = format!(
        "{} (+{} −{})",
        count(change.files.len(), "file"),
        total(|it| it.added_lines),
        total(|it| it.removed_lines)
    );
    match edits.len() {
        0 => format!("{subject} changes {files}, and no definition."),
        edits => {
            let parts = prose::list(counts.into_iter().map(part), "and");
            format!("{subject} changes {files} and {}: {parts}.", count(edits, "definition"))
        }
    }
}

/// Whether it is a member that was added or deleted along with its type.
fn goes_with_owner(change: &Change, edit: &Edit) -> bool {
    let (Some(position), side) = (edit.new.or(edit.old), edit.latest(&change.files)) else {
        return false;
    };
    let is_owner = |other: &Edit| {
        other.kind == edit.kind
            && other
                .new
                .or(other.old)
                .is_some_and(|it| it.file == position.file && Some(it.unit) == side.unit.parent)
            && other.latest(&change.files).definition().kind != "module"
    };
    matches!(edit.kind, Kind::Added | Kind::Deleted)
        && side.unit.parent.is_some()
        && change.edits.iter().any(is_owner)
}

fn word(kind: Kind) -> &'static str {
    match kind {
        Kind::Deleted => "deleted",
        Kind::Renamed => "renamed",
        Kind::Moved => "moved",
        Kind::Signature => "signature",
        Kind::Altered => "altered",
        Kind::Added => "added",
        Kind::Cosmetic => "cosmetic",
    }
}

fn heading(file: &ChangedFile) -> String {
    let kind = match file.kind.as_str() {
        "modified" => String::new(),
        "renamed" => format!("was {}, ", file.old_path),
        kind => format!("{kind}, "),
    };
    format!("{}  ({kind}+{} −{})", file.path, file.added_lines, file.removed_lines)
}

fn outside_definitions(file: &ChangedFile) -> Option<&'static str> {
    let (old, new) = (&file.old, &file.new);
    if file.is_new() || file.is_deleted() {
        None
    } else if old.code(&old.statements()) != new.code(&new.statements()) {
        Some("top-level code")
    } else {
        let imports = |it: &crate::source::Source| {
            Vec::from_iter(it.imports.iter().map(|it| (it.module.clone(), it.name.clone())))
        };
        (imports(old) != imports(new)).then_some("imports")
    }
}

fn row(change: &Change, edit: &Edit) -> String {
    let side = edit.latest(&change.files);
    let line = if edit.new.is_some() && side.file.is_on_disk {
        format!("  (line {})", side.definition().line)
    } else {
        String::new()
    };
    format!("{:<9}  {}{line}", word(edit.kind), describe(change, edit))
}

fn describe(change: &Change, edit: &Edit) -> String {
    let side = edit.latest(&change.files);
    let label = match side.definition().kind.as_str() {
        _ if side.definition().name.contains(' ') => {
            format!("test \"{}\"", shortened(&side.definition().name, WIDEST_SIGNATURE))
        }
        "function" | "method" => side.label(),
        kind => format!("{kind} {}", side.label()),
    };
    let Some(old) = edit.before(&change.files) else { return label };
    let signature = |side: Side<'_>| {
        side.signature().map(|it| shortened(&it.text, WIDEST_SIGNATURE)).unwrap_or_default()
    };
    match edit.kind {
        Kind::Renamed | Kind::Moved if old.path != side.file.old_path => {
            format!("{label}, was {} in {}", old.label(), old.path)
        }
        Kind::Renamed | Kind::Moved => format!("{label}, was {}", old.label()),
        Kind::Signature if signature(old) != signature(side) => {
            format!("{label}{}, was {}", signature(side), signature(old))
        }
        _ => label,
    }
}

fn citation(change: &Change, edit: &Edit) -> Citation {
    let side = edit.latest(&change.files);
    let definition = side.definition();
    // Only text that is on disk can be cited as a place.
    let mut citation = if edit.new.is_some() && side.file.is_on_disk {
        Citation::lines(side.path, definition.line, definition.span.end_line.max(definition.line))
            .quote(1)
    } else {
        Citation::new("definition").data("path", side.path)
    };
    if let (Kind::Renamed | Kind::Moved, Some(old)) = (edit.kind, edit.before(&change.files)) {
        citation =
            citation.data("old_name", old.definition().qualified_name()).data("old_path", old.path);
    }
    citation
        .symbol(definition.qualified_name())
        .data("definition", &*definition.kind)
        .data("change", word(edit.kind))
}

fn file_citation(file: &ChangedFile) -> Citation {
    let citation = if file.is_on_disk && !file.is_deleted() {
        Citation::file(&file.path)
    } else {
        Citation::new("change").data("path", &*file.path)
    };
    citation.data("change", &*file.kind)
}
