//! How terms are spread over the files, and which files are worth a closer look.

use super::terms::TermMatcher;
use crate::capability::files::{Filter, RepoPath, Tree};
use crate::capability::{Deadline, Result};
use crate::wit::search::{Candidate, Statistics, Term};
use crate::wit::types::Scope;

const MOST_CANDIDATES: u32 = 5000;
/// A few data dumps would otherwise set the mean size.
const LARGEST_COUNTED_SIZE: u64 = 256 * 1024;
const SATURATION: f32 = 1.2;
const LENGTH_NORMALISATION: f32 = 0.5;
/// What a term in a file's name, or in its folders, adds. Its text can give at most 1.
const NAME_BONUS: f32 = 0.6;
const FOLDER_BONUS: f32 = 0.25;

/// A file that holds a term.
struct Matched {
    path: RepoPath,
    size: u64,
    /// Pairs of a term and its count in the text.
    counts: Vec<(u32, u32)>,
    /// Pairs of a term and its bonus for standing in the path.
    bonuses: Vec<(u32, f32)>,
}

#[derive(Default)]
struct Tally {
    files: u64,
    bytes: u64,
    matched: Vec<Matched>,
}

pub(crate) fn term_statistics(
    tree: &Tree,
    terms: &[Term],
    scope: &Scope,
    limit: u32,
    deadline: &Deadline,
) -> Result<Statistics> {
    let matcher = TermMatcher::new(terms)?;
    let new_state = || (Tally::default(), vec![0; terms.len()]);
    let states = tree.scan(
        &Filter::new(tree, scope)?,
        deadline,
        new_state,
        |(tally, counts), path, file| {
            let mut size = 0;
            let is_read = file.for_each_unmasked_piece(|text, _| {
                size += text.raw().len() as u64;
                matcher.find_outside_secrets(text, |term, _| counts[term as usize] += 1);
            });
            if !is_read {
                return counts.fill(0);
            }
            tally.files += 1;
            tally.bytes += size.min(LARGEST_COUNTED_SIZE);
            let counts: Vec<_> = (0..)
                .zip(counts.iter_mut().map(std::mem::take))
                .filter(|&(_, count)| count > 0)
                .collect();
            let bonuses = path_bonuses(&matcher, path);
            if !counts.is_empty() || !bonuses.is_empty() {
                tally.matched.push(Matched { path: path.clone(), size, counts, bonuses });
            }
        },
    )?;

    let files: u64 = states.iter().map(|(tally, _)| tally.files).sum();
    let bytes: u64 = states.iter().map(|(tally, _)| tally.bytes).sum();
    let mean_size = bytes.max(1) as f32 / files.max(1) as f32;
    let matched = || states.iter().flat_map(|(tally, _)| &tally.matched);
    let mut files_with_term = vec![0; terms.len()];
    matched()
        .flat_map(|file| &file.counts)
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
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.path.cmp(&b.1.path)));

    let candidates: Vec<_> = (ranked.iter().take(limit.min(MOST_CANDIDATES) as usize))
        .map(|(_, file)| {
            let mut counts = vec![0; terms.len()];
            file.counts.iter().for_each(|&(term, count)| counts[term as usize] = count);
            Candidate { path: file.path.to_string(), size: file.size, counts }
        })
        .collect();
    Ok(Statistics {
        files,
        mean_size,
        files_with_term,
        truncated: candidates.len() < ranked.len(),
        candidates,
    })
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

fn score(file: &Matched, weights: &[f32], mean_size: f32) -> f32 {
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
