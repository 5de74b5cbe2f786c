//! The first pass: the files that are worth reading, going by their paths, counts and history.

use sleuth_paths::build_output::Sources;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::search;
use sleuth_sdk::types::Scope;
use sleuth_text::words;

use crate::corpus::{Corpus, dot, saturated};
use crate::history::History;
use crate::meaning::Meaning;
use crate::names;
use crate::query::{Form, Query, RELATIVE};
use crate::signals::Signals;
use crate::weights::FileSignal::{self, *};

/// The value of [`OtherKind`]. It is large so that fitting, which holds weights down, can still make
/// the signal decisive.
pub const WRONG_KIND_PENALTY: f32 = 5.0;
const COUNTED: u32 = 600;
const READ_FOR_A_QUESTION: usize = 30;
const READ_FOR_A_REPORT: usize = 48;
/// Files of another kind than the one asked for take no more places than this, if there are rivals.
const OTHER_KINDS_READ: usize = 6;
/// About what the signals that need a file's text add to the score of the best match.
const UNREAD_SIGNALS: f32 = 8.0;

/// A file, with the signals that need only its path, its counts and its history.
pub struct Listed {
    pub path: String,
    pub role: Role,
    pub size: f32,
    /// BM25 of the whole query.
    pub strength: f32,
    /// For each concept, how closely the path has it, from 0 to 1.
    pub in_path: Vec<f32>,
    /// For each concept, whether the text or the path has the word or a relative of it.
    pub has: Vec<bool>,
    pub signals: Signals<FileSignal>,
}

pub struct Shortlist {
    pub corpus: Corpus,
    pub files: Vec<Listed>,
    /// For each concept, whether any counted file of the kind asked for has it.
    pub in_own_kind: Vec<bool>,
}

pub fn shortlist(
    query: &Query,
    history: &History,
    meaning: Option<&Meaning>,
    scope: &Scope,
) -> Result<Shortlist> {
    let mut statistics = search::term_statistics(&query.terms, scope, COUNTED)?;
    let corpus = Corpus::new(query, &statistics);
    let near = meaning.map_or(Vec::new(), Meaning::nearest_files);
    for &path in &near {
        if statistics.candidates.iter().all(|file| file.path != path) {
            let (size, counts) = (corpus.mean_size as u64, vec![0; query.terms.len()]);
            statistics.candidates.push(search::Candidate { path: path.to_owned(), size, counts });
        }
    }
    let sources = Sources::among(statistics.candidates.iter().map(|file| file.path.as_str()));
    let list = |file: search::Candidate| {
        let is_derived =
            sources.is_build_output(&file.path) || is_unasked_completion(query, &file.path);
        let role = if is_derived { Role::Derived } else { paths::role(&file.path) };
        let mut listed = Listed::new(query, &corpus, file, role);
        history.measure_file(&listed.path, &mut listed.signals);
        listed
    };
    let mut listed: Vec<_> = statistics.candidates.into_iter().map(list).collect();
    let best = best_of(listed.iter().map(|file| (file.strength, &file.signals)));
    let promise =
        |file: &Listed| file.signals.score(query.form) + UNREAD_SIGNALS * file.strength / best;
    listed.sort_by_cached_key(|file| (-promise(file) * 1e6) as i64);

    let (mut files, others): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|file| query.kind.takes(file.role));
    let is_held = |concept: usize| files.iter().any(|file| file.has[concept]);
    let in_own_kind = (0..query.concepts.len()).map(is_held).collect();
    let read = if query.form == Form::Report { READ_FOR_A_REPORT } else { READ_FOR_A_QUESTION };
    let rest = files.split_off(read.min(files.len()));
    files.extend(rest.into_iter().filter(|file| near.contains(&file.path.as_str())));
    let room = OTHER_KINDS_READ.max(10_usize.saturating_sub(files.len()));
    files.extend(others.into_iter().take(room));
    Ok(Shortlist { corpus, files, in_own_kind })
}

/// The highest of some values, where those of files of another kind count half.
pub fn best_of<'a>(all: impl Iterator<Item = (f32, &'a Signals<FileSignal>)>) -> f32 {
    all.map(|(value, signals)| value * (1.0 - 0.5 * signals[OtherKind] / WRONG_KIND_PENALTY))
        .fold(f32::MIN_POSITIVE, f32::max)
}

/// A shell's completion script lists every option with its help, and so matches any question.
fn is_unasked_completion(query: &Query, path: &str) -> bool {
    let is_script = matches!(paths::language(path), Some("Shell" | "PowerShell"));
    is_script && path.contains("complet") && query.meanings_of("completion").is_empty()
}

impl Listed {
    fn new(query: &Query, corpus: &Corpus, file: search::Candidate, role: Role) -> Self {
        let (path, size) = (file.path, file.size as f32);
        let mut counts = vec![0.0; query.concepts.len()];
        let mut has = vec![false; query.concepts.len()];
        for (&(concept, worth), &count) in corpus.meanings.iter().zip(&file.counts) {
            counts[concept] += worth * count as f32;
            has[concept] |= count > 0 && worth >= RELATIVE;
        }
        let length = 0.4 + 0.6 * size / corpus.mean_size;
        let mut signals = Signals::default();
        signals[DenseText] = saturated(&corpus.weight, &counts, 6.0 * length);
        signals[SubjectText] = saturated(&corpus.subject_weight, &counts, 1.5 * length);
        signals[ProseText] = saturated(&corpus.prose_weight, &counts, 3.0 * length);
        signals[Coverage] = saturated(&corpus.title_weight, &counts, 0.1);
        signals[Header] = f32::from(paths::is_header(&path));
        signals[OtherKind] = WRONG_KIND_PENALTY * f32::from(!query.kind.takes(role));
        signals[NamedFile] = f32::from(query.mentions.names_file(&path));
        signals[StackFrame] = query.mentions.frame_in_file(&path);
        let strength = saturated(&corpus.weight, &counts, 1.2 * length);
        let mut listed = Self { path, role, size, strength, in_path: Vec::new(), has, signals };
        listed.measure_path(query, corpus);
        listed
    }

    fn measure_path(&mut self, query: &Query, corpus: &Corpus) {
        let named = paths::naming(&self.path);
        let mut name = words::split(paths::stem(named));
        if self.role == Role::Test {
            name.retain(|word| !matches!(word.as_str(), "test" | "tests" | "spec"));
        }
        let (in_name, share) = names::meanings_in(query, &name);
        let (in_folders, _) = names::meanings_in(query, &words::split(paths::folder(named)));
        for (position, &concept) in (1..).zip(&query.title) {
            self.signals.raise(NameLeads, share * in_name[concept] / position as f32);
        }
        for (concept, (name, folders)) in in_name.iter().zip(&in_folders).enumerate() {
            self.signals.raise(NameRarity, share * name * corpus.relative_rarity(concept));
            self.in_path.push(name.max(*folders));
            self.has[concept] |= name.max(*folders) >= names::SAME_WORD;
        }
        self.signals[FolderWords] = dot(&corpus.title_weight, &in_folders).sqrt();
        self.signals[PathWords] = dot(&corpus.prose_weight, &self.in_path).sqrt();
    }
}
