//! The signals that compare candidates with each other, and the ranking itself.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_heuristics::definitions::Kind;
use sleuth_heuristics::lines::Part;
use sleuth_heuristics::{paths, words};

use crate::candidate::{Candidate, Text};
use crate::corpus::{Corpus, Listed, best_of};
use crate::query::Query;
use crate::signals::Signal;
use crate::weights::SIGNALS;

/// A long text is never matched in full, so these say more beside the best candidate's.
const RELATIVE_IN_REPORTS: &[Signal] = &[
    Signal::Text,
    Signal::DenseText,
    Signal::DenseUnit,
    Signal::RareWords,
    Signal::ProseText,
    Signal::Phrases,
    Signal::DefinedInBody,
    Signal::BestWindow,
    Signal::ThreeWindows,
    Signal::BestLine,
];
const SIGNALS_NAMED: usize = 3;

/// Best first.
pub fn rank<'a>(
    query: &Query,
    corpus: &Corpus,
    shortlist: &'a [Listed],
    texts: &'a [Text],
) -> Vec<Candidate<'a>> {
    let candidate = |text: &'a Text| {
        Some(Candidate::new(
            query,
            corpus,
            shortlist.iter().find(|file| file.path == text.passages.path)?,
            text,
        ))
    };
    let mut candidates: Vec<_> = texts.iter().filter_map(candidate).collect();
    measure_named_definitions(query, corpus, &mut candidates);
    measure_imports(&mut candidates);
    measure_company(&mut candidates);
    for &signal in RELATIVE_IN_REPORTS.iter().filter(|_| query.is_report) {
        let best = best_of(candidates.iter().map(|file| &file.signals), signal);
        candidates.iter_mut().for_each(|file| file.signals[signal] /= best);
    }
    for file in &mut candidates {
        file.score =
            file.signals.0.iter().zip(weights(query)).map(|(value, weight)| value * weight).sum();
    }
    // When tests, documentation or settings are asked for, nothing else comes before them.
    let is_overruled = |file: &Candidate<'_>| {
        !query.kind.takes(paths::Role::Source) && file.signals[Signal::OtherKind] > 0.0
    };
    candidates
        .sort_by(|a, b| is_overruled(a).cmp(&is_overruled(b)).then(b.score.total_cmp(&a.score)));
    candidates
}

/// The signals that did most to put the first candidate above the next few.
pub fn deciding_signals(query: &Query, ranked: &[Candidate<'_>]) -> Vec<&'static str> {
    let rivals = &ranked[1..ranked.len().min(4)];
    let lead = |(index, weight): (usize, f32)| {
        let usual = rivals.iter().map(|file| file.signals.0[index]).sum::<f32>()
            / rivals.len().max(1) as f32;
        (weight * (ranked[0].signals.0[index] - usual), SIGNALS[index].meaning)
    };
    let mut leads: Vec<_> = weights(query).enumerate().map(lead).collect();
    leads.sort_by(|a, b| b.0.total_cmp(&a.0));
    leads
        .into_iter()
        .enumerate()
        .take_while(|&(index, (lead, _))| index == 0 || lead > 0.0)
        .take(SIGNALS_NAMED)
        .map(|(_, (_, meaning))| meaning)
        .collect()
}

fn weights(query: &Query) -> impl Iterator<Item = f32> {
    SIGNALS.iter().map(|row| if query.is_report { row.report } else { row.question })
}

/// A name that the text gives points at the file that defines it, the less so the more files do.
fn measure_named_definitions(query: &Query, corpus: &Corpus, candidates: &mut [Candidate<'_>]) {
    let mut definers: BTreeMap<&str, BTreeMap<usize, Kind>> = BTreeMap::new();
    for (index, file) in candidates.iter().enumerate() {
        for unit in
            file.sketch.units.iter().filter(|unit| query.mentions.names.contains_key(unit.name))
        {
            definers.entry(unit.name).or_default().entry(index).or_insert(unit.defined.kind);
        }
    }
    for (name, files) in definers {
        let mention = &query.mentions.names[name];
        let rarity = query
            .meanings_of(&words::folded(name))
            .first()
            .map_or(0.1, |&(concept, _)| corpus.relative_rarity(concept));
        let rivals = files
            .keys()
            .filter(|&&index| candidates[index].signals[Signal::OtherKind] == 0.0)
            .count()
            .max(1);
        for (index, kind) in files {
            let share = rarity.sqrt() / rivals as f32
                * if matches!(kind, Kind::Value | Kind::Extension) { 0.5 } else { 1.0 };
            let signals = &mut candidates[index].signals;
            signals[Signal::DefinesName] += share * (1.0 + (mention.count as f32).ln());
            signals[Signal::DefinesTitleName] += if mention.in_title { share } else { 0.0 };
        }
    }
    for file in candidates {
        file.signals[Signal::DefinesName] = file.signals[Signal::DefinesName].ln_1p();
        file.signals[Signal::DefinesTitleName] = file.signals[Signal::DefinesTitleName].sqrt();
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
        candidates.iter().map(|file| file.signals[Signal::TitleText].powi(2)).collect();
    let total = strengths.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    for (index, file) in
        candidates.iter_mut().enumerate().filter(|(_, file)| is_imported_by_name(file.path))
    {
        let importers = (0..imported.len())
            .filter(|&other| other != index && imported[other].contains(paths::stem(file.path)));
        file.signals[Signal::Imported] =
            (importers.map(|other| strengths[other]).sum::<f32>() / total).sqrt();
    }
}

/// Go imports folders. And a file that is named as its package is would be credited with every
/// import from that package.
fn is_imported_by_name(path: &str) -> bool {
    !paths::stands_for_folder(path)
        && paths::extension(path) != "go"
        && paths::folder(path).split('/').all(|folder| folder != paths::stem(path))
}

/// Matching tests point at the file that they are named for, and matches cluster in folders.
fn measure_company(candidates: &mut [Candidate<'_>]) {
    let best =
        candidates.iter().map(|file| file.signals[Signal::Text]).fold(f32::MIN_POSITIVE, f32::max);
    let others: Vec<_> = candidates
        .iter()
        .map(|file| {
            (
                file.path,
                file.listed.role,
                file.signals[Signal::Text] / best,
                words::split(file.path),
            )
        })
        .collect();
    for file in candidates {
        let name = words::split(paths::module_name(file.path));
        let mut peers = 0.0_f32;
        for (path, role, strength, path_words) in others.iter().filter(|other| other.0 != file.path)
        {
            if *role != paths::Role::Source
                && file.listed.role == paths::Role::Source
                && !name.is_empty()
                && name.iter().all(|word| path_words.contains(word))
            {
                file.signals[Signal::Tested] = file.signals[Signal::Tested].max(strength.powi(2));
            }
            peers += if paths::folder(path) == paths::folder(file.path) {
                strength.powi(3)
            } else {
                0.0
            };
        }
        file.signals[Signal::Peers] = peers / (peers + 1.0);
    }
}
