//! The other direction: what a module imports.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_code_graph::{Graph, Language};
use sleuth_graph_report::layout::{self, not_applicable};
use sleuth_paths as paths;
use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{count, shortened};
use sleuth_text::scan::{first_word, is_among};

use crate::Subject;

const SHOWN: usize = 14;
const MOST_FILES: usize = 400;

pub fn report(graph: &Graph, subject: &Subject) -> Report {
    if subject.files.is_empty() {
        return not_applicable("that is no module of this repository");
    }
    let paths = || subject.files.iter().copied().take(MOST_FILES);
    graph.load(paths());
    let (mut inside, mut outside) = (BTreeMap::new(), BTreeSet::new());
    for file in paths().filter_map(|path| graph.file(path)) {
        for import in &file.imports {
            let found = graph.modules.imported(&file, import);
            let package = match file.language {
                Language::Python | Language::Rust => first_word(&import.module),
                _ => &import.module,
            };
            match found.first() {
                Some(path) if subject.files.contains(path) => {}
                Some(&path) => {
                    let module =
                        if file.language == Language::Go { paths::folder(path) } else { path };
                    inside.entry(module).or_insert_with(|| {
                        Citation::line(&file.path, import.line).note(format!("imports {module}"))
                    });
                }
                None if package.is_empty() || is_among(package, "crate self super") => {}
                None => _ = outside.insert(package.to_owned()),
            }
        }
    }
    let mut rows: Vec<_> = inside
        .iter()
        .take(SHOWN)
        .map(|(module, import)| format!("{module}  (at {})", import.place()))
        .collect();
    rows.extend(layout::remainder(inside.keys().skip(SHOWN).copied()));
    if !outside.is_empty() {
        rows.push(format!(
            "From outside: {}",
            shortened(&Vec::from_iter(outside.iter().cloned()).join(", "), 400)
        ));
    }
    if subject.files.len() > MOST_FILES {
        rows.push(format!(
            "Only the first {MOST_FILES} of its {} files were read.",
            subject.files.len()
        ));
    }
    let summary = format!(
        "{} of this repository and {} from outside",
        count(inside.len(), "module"),
        outside.len()
    );
    Report::new(&summary)
        .status(Status::Answered)
        .headline(format!("{} imports {summary}.", subject.label))
        .text(rows.join("\n"))
        .confidence(0.9)
        .results(inside.into_values().chain([Citation::file(subject.files[0])]))
}
