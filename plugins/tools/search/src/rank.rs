//! The signals that compare files with each other, and the ranking of files.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_paths::{self as paths, Role};
use sleuth_sketch::definitions::Kind;
use sleuth_sketch::lines::Part;
use sleuth_text::words;

use crate::candidate::{Candidate, Text};
use crate::corpus::Corpus;
use crate::meaning::Meaning;
use crate::query::{Form, Query};
use crate::shortlist::best_of;
use crate::weights::FileSignal::{self, *};

/// A long text is never matched in full, so these say more beside the best candidate's.
const RELATIVE_IN_REPORTS: &[FileSignal] = &[DenseText, DenseUnit, ProseText, Phrases, BestWindow];

/// Best first.
pub fn rank<'a>(
    query: &Query,
    corpus: &Corpus,
    meaning: Option<&Meaning>,
    texts: &'a [Text<'a>],
) -> Vec<Candidate<'a>> {
    let mut candidates: Vec<_> =
        texts.iter().map(|text| Candidate::new(query, corpus, text)).collect();
    measure_named_definitions(query, corpus, &mut candidates);
    measure_imports(&mut candidates);
    measure_tests(&mut candidates);
    if query.form == Form::Report {
        for &signal in RELATIVE_IN_REPORTS {
            let best = best_of(candidates.iter().map(|file| (file.signals[signal], &file.signals)));
            candidates.iter_mut().for_each(|file| file.signals[signal] /= best);
        }
    }
    if let Some(meaning) = meaning {
        meaning.measure_files(&mut candidates);
    }
    candidates.iter_mut().for_each(|file| file.update_score(query.form));
    candidates.sort_by(|a, b| {
        is_wrong_kind(query, a).cmp(&is_wrong_kind(query, b)).then(b.score.total_cmp(&a.score))
    });
    candidates
}

/// When tests, documentation or settings are asked for, nothing else comes before them.
pub fn is_wrong_kind(query: &Query, file: &Candidate<'_>) -> bool {
    !query.kind.takes(Role::Source) && file.is_other_kind()
}

/// A name in the title points at the file that defines it, the less so the more files do.
fn measure_named_definitions(query: &Query, corpus: &Corpus, candidates: &mut [Candidate<'_>]) {
    let is_in_title = |name: &str| query.mentions.names.get(name).is_some_and(|it| it.in_title);
    let mut definers: BTreeMap<&str, BTreeMap<usize, Kind>> = BTreeMap::new();
    for (index, file) in candidates.iter().enumerate() {
        for unit in file.sketch.units.iter().filter(|unit| is_in_title(unit.name)) {
            definers.entry(unit.name).or_default().entry(index).or_insert(unit.defined.kind);
        }
    }
    for (name, files) in definers {
        let rarity = query
            .meanings_of(&words::folded(name))
            .first()
            .map_or(0.1, |&(concept, _)| corpus.relative_rarity(concept));
        let rivals =
            files.keys().filter(|&&index| !candidates[index].is_other_kind()).count().max(1);
        for (index, kind) in files {
            candidates[index].signals[DefinesName] += rarity.sqrt() / rivals as f32
                * if matches!(kind, Kind::Value | Kind::Extension) { 0.5 } else { 1.0 };
        }
    }
    for file in candidates {
        file.signals[DefinesName] = file.signals[DefinesName].sqrt();
    }
}

/// The file that the other matches build on is likelier to be the one that does the work.
fn measure_imports(candidates: &mut [Candidate<'_>]) {
    let imported: Vec<BTreeSet<&str>> = (candidates.iter())
        .map(|file| {
            file.sketch
                .lines
                .iter()
                .filter(|line| line.part == Part::Import)
                .flat_map(|line| words::identifiers(line.text))
                .collect()
        })
        .collect();
    let strengths: Vec<f32> =
        candidates.iter().map(|file| file.signals[SubjectText].powi(2)).collect();
    let total = strengths.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    for (index, file) in
        candidates.iter_mut().enumerate().filter(|(_, file)| is_imported_by_name(file.path))
    {
        let importers = (0..imported.len())
            .filter(|&other| other != index && imported[other].contains(paths::stem(file.path)));
        file.signals[Imported] =
            (importers.map(|other| strengths[other]).sum::<f32>() / total).sqrt();
    }
}

/// Go imports folders. And a file that is named as its package is would be credited with every
/// import from that package.
fn is_imported_by_name(path: &str) -> bool {
    !paths::is_folder_index(path)
        && paths::extension(path) != "go"
        && paths::folder(path).split('/').all(|folder| folder != paths::stem(path))
}

/// Matching tests and pages point at the source file that they are named for.
fn measure_tests(candidates: &mut [Candidate<'_>]) {
    let best = candidates.iter().map(|file| file.listed.strength).fold(f32::MIN_POSITIVE, f32::max);
    let others = candidates.iter().map(|file| file.listed).filter(|file| file.role != Role::Source);
    let others: Vec<_> =
        others.map(|file| (words::split(&file.path), file.strength / best)).collect();
    for file in candidates.iter_mut().filter(|file| file.listed.role == Role::Source) {
        let name = words::split(paths::module_name(file.path));
        for (path_words, strength) in &others {
            if !name.is_empty() && name.iter().all(|word| path_words.contains(word)) {
                file.signals.raise(Tested, strength.powi(2));
            }
        }
    }
}
