//! How terms are spread over the files, and which files are worth a closer look.

use std::borrow::Cow;

use crate::capability::files::{Filter, Tree};
use crate::capability::terms::TermMatcher;
use crate::capability::{Deadline, Result};
use crate::wit::search::{Candidate, Statistics, Term};
use crate::wit::types::Scope;

const MOST_CANDIDATES: u32 = 5000;
const FILES_A_LOT: usize = 1024;
/// A few data dumps would otherwise set the mean size.
const LARGEST_COUNTED_SIZE: u64 = 256 * 1024;
const SATURATION: f32 = 1.2;
const LENGTH_NORMALISATION: f32 = 0.5;
/// What a term in a file's name, or in its folders, adds. Its text can give at most 1.
const NAME_BONUS: f32 = 0.6;
const FOLDER_BONUS: f32 = 0.25;

/// A file that holds a term.
struct Matched<'a> {
    path: Cow<'a, str>,
    size: u64,
    /// Pairs of a term and its count in the text.
    counts: Cow<'a, [(u32, u32)]>,
    /// Pairs of a term and its bonus for standing in the path.
    bonuses: Vec<(u32, f32)>,
}

#[derive(Default)]
struct Tally<'a> {
    files: u64,
    bytes: u64,
    matched: Vec<Matched<'a>>,
}

impl<'a> Tally<'a> {
    fn add(
        &mut self,
        matcher: &TermMatcher,
        path: Cow<'a, str>,
        size: u64,
        counts: Cow<'a, [(u32, u32)]>,
    ) {
        self.files += 1;
        self.bytes += size.min(LARGEST_COUNTED_SIZE);
        let bonuses = path_bonuses(matcher, &path);
        if !counts.is_empty() || !bonuses.is_empty() {
            self.matched.push(Matched { path, size, counts, bonuses });
        }
    }
}

pub(crate) fn term_statistics(
    tree: &Tree,
    terms: &[Term],
    scope: &Scope,
    limit: u32,
    deadline: &Deadline,
) -> Result<Statistics> {
    let (matcher, filter) = (TermMatcher::new(terms)?, Filter::new(tree, scope)?);
    let indexed =
        tree.view(deadline)?.and_then(|view| Some((view, view.count_terms(terms, &matcher)?)));
    let (mut tallies, mut unread) = (Vec::new(), None);
    if let Some((view, counts)) = &indexed {
        let (counted, others): (Vec<_>, _) =
            (0..view.listing.paths.len() as u32).partition(|&at| counts.of(at).is_some());
        let lots: Vec<_> = counted.chunks(FILES_A_LOT).collect();
        tallies = tree.share_out(&lots, deadline, Tally::default, |tally, lot| {
            for &at in *lot {
                let path = &view.listing.paths[at as usize];
                if let Some((size, counts)) = view.text_size(at).zip(counts.of(at))
                    && filter.accepts(path)
                {
                    tally.add(&matcher, Cow::Borrowed(path), size.into(), counts.into());
                }
            }
        })?;
        unread = Some(others);
    }
    let new_state = || (Tally::default(), vec![0; terms.len()]);
    let states =
        tree.scan_among(unread, &filter, deadline, new_state, |(tally, counts), path, file| {
            let mut size = 0;
            let is_read = file.for_each_unmasked_piece(|text, _| {
                size += text.raw().len() as u64;
                matcher.find_outside_secrets(text, |term, _| counts[term as usize] += 1);
            });
            let counts = (0..)
                .zip(counts.iter_mut().map(std::mem::take))
                .filter(|&(_, count)| count > 0)
                .collect();
            if is_read {
                tally.add(&matcher, path.to_string().into(), size, counts);
            }
        })?;
    tallies.extend(states.into_iter().map(|(tally, _)| tally));
    Ok(summarise(terms, &tallies, limit.min(MOST_CANDIDATES) as usize))
}

fn summarise(terms: &[Term], tallies: &[Tally<'_>], limit: usize) -> Statistics {
    let files: u64 = tallies.iter().map(|tally| tally.files).sum();
    let bytes: u64 = tallies.iter().map(|tally| tally.bytes).sum();
    let mean_size = bytes.max(1) as f32 / files.max(1) as f32;
    let matched = || tallies.iter().flat_map(|tally| &tally.matched);
    let mut files_with_term = vec![0; terms.len()];
    matched()
        .flat_map(|file| &*file.counts)
        .for_each(|&(term, _)| files_with_term[term as usize] += 1);

    let rarity =
        |holders: u64| (1.0 + ((files - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln();
    let weights: Vec<f32> = terms
        .iter()
        .zip(&files_with_term)
        .map(|(term, &holders)| term.weight * rarity(holders))
        .collect();
    let mut ranked: Vec<_> =
        matched().map(|file| (score(file, &weights, mean_size), file)).collect();
    let best_first = |a: &(f32, &Matched<'_>), b: &(f32, &Matched<'_>)| {
        b.0.total_cmp(&a.0).then_with(|| a.1.path.cmp(&b.1.path))
    };
    let truncated = ranked.len() > limit;
    if truncated {
        ranked.select_nth_unstable_by(limit, best_first);
        ranked.truncate(limit);
    }
    ranked.sort_unstable_by(best_first);

    let candidates: Vec<_> = ranked
        .iter()
        .map(|(_, file)| {
            let mut counts = vec![0; terms.len()];
            file.counts.iter().for_each(|&(term, count)| counts[term as usize] = count);
            Candidate { path: file.path.to_string(), size: file.size, counts }
        })
        .collect();
    Statistics { files, mean_size, files_with_term, truncated, candidates }
}

fn path_bonuses(matcher: &TermMatcher, path: &str) -> Vec<(u32, f32)> {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let mut bonuses: Vec<(u32, f32)> = Vec::new();
    matcher.find(path, |term, at| {
        bonuses.retain(|&(known, _)| known != term);
        bonuses.push((term, if at >= name_start { NAME_BONUS } else { FOLDER_BONUS }));
    });
    bonuses
}

fn score(file: &Matched<'_>, weights: &[f32], mean_size: f32) -> f32 {
    let length = 1.0 - LENGTH_NORMALISATION + LENGTH_NORMALISATION * file.size as f32 / mean_size;
    let in_text = file
        .counts
        .iter()
        .map(|&(term, count)| (term, count as f32 / (count as f32 + SATURATION * length)));
    in_text
        .chain(file.bonuses.iter().copied())
        .map(|(term, share)| weights[term as usize] * share)
        .sum()
}
