//! Holds each folder of `languages/` to the snapshots in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::shown::{shown, shown_terms};
use super::{Languages, Wanted, everything, file};
use crate::capability::Deadline;
use crate::capability::syntax::lookup::may_define;
use crate::wit::syntax::{FileFacts, Outline, Request};

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Each sample's folder, name and text.
fn samples() -> Vec<(PathBuf, String, String)> {
    let mut samples = Vec::new();
    for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("languages")) {
        let before = samples.len();
        for file in entries(&folder) {
            let name = file.file_name().unwrap().to_str().unwrap().to_owned();
            if name.starts_with("sample") && !name.contains(".snap") {
                samples.push((folder.clone(), name, fs::read_to_string(file).unwrap()));
            }
        }
        assert!(samples.len() > before, "{} has no sample", folder.display());
    }
    samples
}

fn facts(name: &str, text: &str, wanted: &Wanted<'_>) -> FileFacts {
    file::facts(&Languages::default(), name, text, wanted, &Deadline::distant())
}

#[test]
fn every_language_compiles() {
    for language in Languages::default().all() {
        assert_eq!(language.check(), Ok(()), "{}", language.manifest.grammar);
    }
}

#[test]
fn facts_match_their_snapshots() {
    for (folder, name, text) in samples() {
        let found = facts(&name, &text, &Wanted::facts(&everything(), usize::MAX));
        let rows = format!("{}\n\n{}", shown(&found.outline), shown_terms(&found));
        insta::with_settings!(
            { snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(name, rows) }
        );
    }
}

#[test]
fn asking_for_less_or_saving_with_other_line_ends_changes_nothing_else() {
    let imports = Request { parts: vec!["imports".to_owned()], names: Vec::new() };
    for (_, name, text) in samples() {
        let full = facts(&name, &text, &Wanted::facts(&everything(), usize::MAX)).outline;
        let windows = text.replace('\n', "\r\n");
        assert_eq!(
            facts(&name, &windows, &Wanted::outline(&everything(), usize::MAX)).outline,
            full
        );
        let quick = facts(&name, &text, &Wanted::outline(&imports, usize::MAX)).outline;
        assert_eq!(quick, Outline { references: Vec::new(), ..full });
    }
}

#[test]
fn a_scan_finds_the_line_of_every_definition() {
    let (languages, mut missed) = (Languages::default(), Vec::new());
    for (_, name, text) in samples() {
        let language = languages.of_file(&name, &text).unwrap();
        for definition in
            facts(&name, &text, &Wanted::outline(&everything(), usize::MAX)).outline.definitions
        {
            let is_named = !definition.name.contains([' ', '(']) && definition.kind != "component";
            let code = language.manifest.prepare.map_or((&text).into(), |it| it.code(&text));
            let line = code.lines().nth(definition.line as usize - 1).unwrap();
            let mut places = line.match_indices(&definition.name);
            if is_named
                && !places
                    .any(|(at, word)| may_define(language, &line[..at], &line[at + word.len()..]))
            {
                missed.push(format!("{name}: {}", definition.name));
            }
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_sample_cut_off_anywhere_gives_places_inside_it() {
    for (_, name, text) in samples() {
        for (end, _) in text.char_indices().step_by(23) {
            let found = facts(&name, &text[..end], &Wanted::facts(&everything(), usize::MAX));
            let Outline { definitions, references, total_lines, .. } = &found.outline;
            assert!(definitions.iter().all(|it| it.span.end_line <= 1.max(*total_lines)), "{name}");
            assert_eq!(
                (found.details.len(), found.reference_terms.len()),
                (definitions.len(), references.len())
            );
        }
    }
}
