//! The first pass: what each concept weighs in this repository, and which files to read.

use sleuth_heuristics::built::Sources;
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::words;
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Statistics};
use sleuth_sdk::types::Scope;

use crate::query::{Concept, Query, RELATIVE, Shape, worth_in_a_name};
use crate::signals::{Signal, Signals};

/// The value of [`Signal::OtherKind`]. It is large so that fitting, which holds weights down, can
/// still make the signal decisive.
pub const OUT_OF_PLACE: f32 = 5.0;
const COUNTED: u32 = 600;
const READ_FOR_A_QUESTION: usize = 30;
const READ_FOR_A_REPORT: usize = 48;
/// Files of another kind than the one asked for take no more places than this, if there are rivals.
const OTHER_KINDS_READ: usize = 6;
/// What two words run together count for, beside the words themselves.
const PAIR: f32 = 0.3;

pub struct Corpus {
    pub files: u64,
    pub mean_size: f32,
    /// For each concept, how many files have it.
    pub holders: Vec<u64>,
    /// For each concept, its inverse document frequency.
    pub rarity: Vec<f32>,
    /// For each concept, its share of the whole text's weight, and of the title's.
    pub weight: Vec<f32>,
    pub title_weight: Vec<f32>,
    /// The same with the rarest counting far more, and for sentences alone.
    rare_weight: Vec<f32>,
    pub prose_weight: Vec<f32>,
}

/// A file, with the signals that need only its path and its counts.
pub struct Listed {
    pub path: String,
    pub role: Role,
    pub size: f32,
    /// For each concept, how closely the path has it, from 0 to 1.
    pub in_path: Vec<f32>,
    pub counts: Vec<f32>,
    pub signals: Signals,
}

impl Corpus {
    fn new(query: &Query, statistics: &Statistics) -> Self {
        let mut holders = vec![0; query.concepts.len()];
        for (&(concept, _), &files) in query
            .meanings
            .iter()
            .zip(&statistics.files_with_term)
            .filter(|((_, worth), _)| *worth >= RELATIVE)
        {
            holders[concept] = files.max(holders[concept]);
        }
        let rarity = |&holders: &u64| {
            (1.0 + ((statistics.files - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln()
        };
        let rarity: Vec<f32> = holders.iter().map(rarity).collect();
        let shares = |importance: &dyn Fn(usize, &Concept) -> f32| {
            let weigh = |(index, concept): (usize, &Concept)| match concept.shape {
                _ if holders[index] == 0 => 0.0,
                Shape::Pair => PAIR * rarity[index] * importance(index, concept),
                _ => rarity[index] * importance(index, concept),
            };
            let weights: Vec<f32> = query.concepts.iter().enumerate().map(weigh).collect();
            let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            weights.into_iter().map(|weight| weight / total).collect()
        };
        Self {
            files: statistics.files,
            mean_size: statistics.mean_size,
            weight: shares(&|_, concept| concept.emphasis()),
            title_weight: shares(&|_, concept| f32::from(concept.in_title) * concept.specificity()),
            rare_weight: shares(&|index, concept| {
                rarity[index].powi(2)
                    * concept.specificity()
                    * if concept.in_title { 3.0 } else { 1.0 }
            }),
            prose_weight: shares(&|_, concept| {
                (concept.count_in_prose as f32).ln_1p() * concept.specificity()
            }),
            holders,
            rarity,
        }
    }

    /// From 0, for a concept that is everywhere, to about 1 for one that a single file has.
    pub fn relative_rarity(&self, concept: usize) -> f32 {
        self.rarity[concept] / (1.0 + self.files as f32).ln()
    }

    /// Whether no file has the concept, not even run together with a neighbour as in `backoff`.
    pub fn lacks(&self, query: &Query, concept: usize) -> bool {
        [concept]
            .iter()
            .chain(&query.concepts[concept].pairs)
            .all(|&concept| self.holders[concept] == 0)
    }

    /// The question's telling words that no file has.
    pub fn unmatched(&self, query: &Query) -> Vec<String> {
        let concepts = query.concepts.iter().enumerate();
        let is_telling =
            |concept: &Concept| concept.shape != Shape::Pair && concept.specificity() == 1.0;
        let missing: Vec<_> = concepts
            .filter(|&(index, concept)| is_telling(concept) && self.lacks(query, index))
            .map(|(_, concept)| &concept.written)
            .collect();
        // Where `SQLite` is missing, that `sq` is missing too is no news.
        let is_part = |word: &String| {
            missing
                .iter()
                .any(|whole| words::looks_like_code(whole) && words::split(whole).contains(word))
        };
        missing.iter().copied().filter(|word| !is_part(word)).cloned().collect()
    }
}

/// BM25: each concept's weight, times a share of it that grows ever more slowly with its count.
pub fn saturated(weights: &[f32], counts: &[f32], half_at: f32) -> f32 {
    weights.iter().zip(counts).map(|(weight, count)| weight * count / (count + half_at)).sum()
}

/// The highest value of a signal among files of the kind asked for, or failing that among all.
pub fn best_of<'a>(all: impl Iterator<Item = &'a Signals>, signal: Signal) -> f32 {
    all.map(|signals| signals[signal] * (1.0 - 0.5 * signals[Signal::OtherKind] / OUT_OF_PLACE))
        .fold(f32::MIN_POSITIVE, f32::max)
}

pub fn dot(weights: &[f32], values: &[f32]) -> f32 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

pub fn shortlist(query: &Query, scope: &Scope) -> Result<(Corpus, Vec<Listed>)> {
    let statistics = search::term_statistics(&query.terms, scope, COUNTED)?;
    let corpus = Corpus::new(query, &statistics);
    let sources = Sources::among(statistics.candidates.iter().map(|file| file.path.as_str()));
    let mut listed: Vec<_> = statistics
        .candidates
        .into_iter()
        .map(|file| list(query, &corpus, &sources, file))
        .collect();
    let best = |signal: Signal| best_of(listed.iter().map(|file| &file.signals), signal);
    let (best_text, best_title) = (best(Signal::Text), best(Signal::TitleText));
    let promise = |file: &Listed| {
        let signals = &file.signals;
        let text = signals[Signal::Text] / best_text
            + signals[Signal::RareWords]
            + signals[Signal::TitleText] / best_title;
        let name = signals[Signal::NameWords]
            + 0.5 * signals[Signal::NameRarityInBody]
            + 0.4 * signals[Signal::NameShare]
            + 0.4 * signals[Signal::FolderWords];
        let named =
            signals[Signal::NamedFile] + signals[Signal::NamedModule] + signals[Signal::StackFrame];
        text + name + 0.6 * named + 0.1 * signals[Signal::Size] + signals[Signal::Volume]
    };
    listed.sort_by_cached_key(|file| (-promise(file) * 1e6) as i64);
    let places = if query.is_report { READ_FOR_A_REPORT } else { READ_FOR_A_QUESTION };
    let (mut listed, others): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|file| query.kind.takes(file.role));
    listed.truncate(places);
    listed.extend(
        others.into_iter().take(OTHER_KINDS_READ.max(10_usize.saturating_sub(listed.len()))),
    );
    Ok((corpus, listed))
}

fn list(query: &Query, corpus: &Corpus, sources: &Sources, file: search::Candidate) -> Listed {
    let (path, size) = (file.path, file.size as f32);
    let role = if sources.gave(&path) { Role::Derived } else { paths::role(&path) };
    let mut counts = vec![0.0; query.concepts.len()];
    query
        .meanings
        .iter()
        .zip(&file.counts)
        .for_each(|(&(concept, worth), &count)| counts[concept] += worth * count as f32);
    let length = 0.4 + 0.6 * size / corpus.mean_size;

    let mut signals = Signals::default();
    signals[Signal::Text] = saturated(&corpus.weight, &counts, 1.2 * length);
    signals[Signal::DenseText] = saturated(&corpus.weight, &counts, 6.0 * length);
    signals[Signal::TitleText] = saturated(&corpus.title_weight, &counts, 1.5 * length);
    signals[Signal::ProseText] = saturated(&corpus.prose_weight, &counts, 3.0 * length);
    signals[Signal::RareWords] = saturated(&corpus.rare_weight, &counts, 0.5 * length.sqrt());
    let in_title_and_text = (0..counts.len())
        .filter(|&concept| query.concepts[concept].in_title && counts[concept] >= 1.0);
    signals[Signal::RarestWord] = in_title_and_text
        .map(|concept| {
            corpus.relative_rarity(concept).powi(3) * query.concepts[concept].specificity()
        })
        .fold(0.0, f32::max);
    signals[Signal::Volume] = saturated(&corpus.title_weight, &counts, 10.0);
    signals[Signal::Coverage] = saturated(&corpus.title_weight, &counts, 0.1);
    signals[Signal::Size] = (size.clamp(300.0, 200_000.0) / 10_000.0).ln() / 3.0;
    signals[Signal::Header] = f32::from(paths::is_header(&path));
    signals[Signal::OtherKind] = OUT_OF_PLACE * f32::from(!query.kind.takes(role));
    signals[Signal::Derived] = f32::from(role == Role::Derived);
    let named = query.mentions.of_file(&path);
    (signals[Signal::NamedFile], signals[Signal::NamedModule], signals[Signal::StackFrame]) =
        (named.as_file, named.as_module, named.as_frame);

    let named = paths::naming(&path);
    let mut name = words::split(paths::stem(named));
    if role == Role::Test {
        name.retain(|word| !matches!(word.as_str(), "test" | "tests" | "spec"));
    }
    let (in_name, share) = meanings_in(query, &name);
    let (in_folders, _) = meanings_in(query, &words::split(paths::folder(named)));
    let in_title = |in_words: &[f32]| {
        query.title.iter().map(|&concept| in_words[concept]).sum::<f32>()
            / query.title.len().max(1) as f32
    };
    signals[Signal::NameWords] = dot(&corpus.title_weight, &in_name).sqrt();
    signals[Signal::NameCount] = in_title(&in_name).sqrt();
    signals[Signal::NameShare] = share * f32::from(signals[Signal::NameCount] > 0.0);
    signals[Signal::WholeName] = signals[Signal::NameShare].powi(4);
    signals[Signal::NameInBody] = share * dot(&corpus.weight, &in_name).sqrt();
    signals[Signal::NameLeads] = share
        * (1..)
            .zip(&query.title)
            .map(|(position, &concept)| in_name[concept] / position as f32)
            .fold(0.0, f32::max);
    signals[Signal::FolderWords] = dot(&corpus.title_weight, &in_folders).sqrt();
    signals[Signal::FolderInBody] = dot(&corpus.weight, &in_folders).sqrt();
    let rarest = |only_title: bool| {
        let concepts = query
            .concepts
            .iter()
            .enumerate()
            .filter(|(_, concept)| concept.in_title || !only_title);
        share
            * concepts
                .map(|(index, _)| in_name[index] * corpus.relative_rarity(index))
                .fold(0.0, f32::max)
    };
    (signals[Signal::NameRarity], signals[Signal::NameRarityInBody]) =
        (rarest(true), rarest(false));
    let in_path: Vec<_> =
        in_name.iter().zip(&in_folders).map(|(name, folders)| name.max(*folders)).collect();
    signals[Signal::PathInProse] = dot(&corpus.prose_weight, &in_path).sqrt();
    Listed { path, role, size, in_path, counts, signals }
}

/// How closely these words have each concept, and the share of the words that have any.
fn meanings_in(query: &Query, words: &[String]) -> (Vec<f32>, f32) {
    let mut closeness = vec![0.0_f32; query.concepts.len()];
    let mut is_meant = vec![0.0_f32; words.len()];
    let mut note = |concept: usize, worth: f32, run: std::ops::Range<usize>, part: f32| {
        closeness[concept] = closeness[concept].max(worth);
        is_meant[run].iter_mut().for_each(|meant| *meant = meant.max(part));
    };
    for (start, word) in words.iter().enumerate() {
        let mut joined = String::new();
        for (end, next) in words.iter().enumerate().skip(start).take(5) {
            joined.push_str(next);
            query.meanings_of(&joined).iter().for_each(|&(concept, worth)| {
                note(concept, worth_in_a_name(worth), start..end + 1, worth_in_a_name(worth))
            });
        }
        if word.len() < 3 || !query.meanings_of(word).is_empty() {
            continue;
        }
        // Names run words together (`urlparse`) and cut them short (`interp`).
        for cut in (3..word.len().saturating_sub(1)).filter(|&cut| word.is_char_boundary(cut)) {
            let (head, tail) = (query.meanings_of(&word[..cut]), query.meanings_of(&word[cut..]));
            let is_whole = !head.is_empty() && !tail.is_empty();
            let parts = head
                .iter()
                .filter(|_| is_whole || cut > 3)
                .chain(tail.iter().filter(|_| is_whole || word.len() - cut > 3));
            parts.filter(|&&(_, worth)| worth >= RELATIVE).for_each(|&(concept, _)| {
                note(
                    concept,
                    if is_whole { 0.9 } else { 0.6 },
                    start..start + 1,
                    if is_whole { 1.0 } else { 0.5 },
                )
            });
        }
        for &concept in query.title.iter().filter(|_| word.len() > 3) {
            if query.concepts[concept]
                .written
                .get(..word.len())
                .is_some_and(|head| head.eq_ignore_ascii_case(word))
            {
                note(concept, 0.6, start..start + 1, 0.7);
            }
        }
    }
    (closeness, is_meant.iter().sum::<f32>() / words.len().max(1) as f32)
}
