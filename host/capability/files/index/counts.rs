//! How often terms occur in each indexed file.
//!
//! A form matches one word, or several in a row. The index counts single words and pairs. For a
//! longer run it can only say which files have all of its pairs, and those are read.

use std::collections::BTreeSet;

use foldhash::HashMap;
use tantivy::DocId;
use tantivy::postings::TermInfo;

use super::clue::Clue;
use super::document::Mark;
use super::store::Postings;
use super::tokens::{JOINTS, LONGEST_KEY};
use super::view::{Position, View, common, in_order};
use crate::capability::terms::TermMatcher;
use crate::wit::search::Term;

pub(crate) struct Counts {
    /// For each file, pairs of a term and its count, in the order of the terms.
    by_file: Vec<Vec<(u32, u32)>>,
    must_be_read: Vec<bool>,
}

impl Counts {
    /// `None` for a file that must be read to tell.
    pub(crate) fn of(&self, position: Position) -> Option<&[(u32, u32)]> {
        (!self.must_be_read[position as usize]).then(|| &*self.by_file[position as usize])
    }
}

impl View {
    /// `None` if a form is too long to be in the index.
    pub(crate) fn count_terms(&self, terms: &[Term], matcher: &TermMatcher) -> Option<Counts> {
        let forms: Vec<_> = terms.iter().map(joined_forms).collect();
        if forms.iter().flatten().any(|form| form.len() > LONGEST_KEY) {
            return None;
        }
        let files = self.listing.paths.len();
        let mut counts =
            Counts { by_file: vec![Vec::new(); files], must_be_read: vec![false; files] };
        let mut unsure = self.unindexed().to_vec();
        if terms.iter().flat_map(|term| &term.forms).any(|form| !form.is_ascii()) {
            unsure.extend(self.holders(&Clue::Marked(Mark::BeyondAscii))?);
        }
        let parts = self.map_parts(|part| {
            let words = &part.segment.words;
            let (mut own, mut unsure) = (vec![Vec::new(); part.segment.documents()], Vec::new());
            for (term, forms) in (0..).zip(&forms) {
                let mut add = |document: DocId, count: u32| {
                    let counts: &mut Vec<(u32, u32)> = &mut own[document as usize];
                    match counts.last_mut() {
                        Some((last, sum)) if *last == term => *sum += count,
                        _ => counts.push((term, count)),
                    }
                };
                for form in forms {
                    words.for_each(form.as_bytes(), &mut add);
                    for cut in 1..form.len() {
                        let (first, second) = form.split_at(cut);
                        for (joint, found) in pairs(words, first, second) {
                            if matcher.counts_pair(term, first, joint, second) {
                                words.for_each_of(&found, &mut add);
                            }
                        }
                    }
                    unsure.extend(with_longer_runs(words, form));
                }
            }
            let own = (0..).zip(own).filter_map(|(it, counts)| Some((part.position(it)?, counts)));
            (
                own.collect::<Vec<_>>(),
                Vec::from_iter(unsure.into_iter().filter_map(|it| part.position(it))),
            )
        });
        for (own, also_unsure) in parts {
            own.into_iter().for_each(|(position, own)| counts.by_file[position as usize] = own);
            unsure.extend(also_unsure);
        }
        unsure.into_iter().for_each(|position| counts.must_be_read[position as usize] = true);
        Some(counts)
    }
}

/// The letters and digits of each ASCII form, in lower case.
fn joined_forms(term: &Term) -> BTreeSet<String> {
    let joined = |form: &String| form.replace(|it: char| !it.is_ascii_alphanumeric(), "");
    let forms = term.forms.iter().filter(|form| form.is_ascii()).map(joined);
    forms.filter(|form| form.len() > 1).map(|form| form.to_ascii_lowercase()).collect()
}

/// Each way in which these two words are joined somewhere, as a text would have it.
fn pairs<'a>(
    words: &'a Postings,
    first: &str,
    second: &str,
) -> impl Iterator<Item = (Option<char>, TermInfo)> + use<'a> {
    let (mut key, cut) = ([first, " ", second].concat().into_bytes(), first.len());
    JOINTS.into_iter().filter_map(move |joint| {
        key[cut] = joint;
        Some(((joint != b'+').then_some(joint.into()), words.find(&key)?))
    })
}

/// The documents that have all the pairs of some way to cut the form into three words or more.
fn with_longer_runs(words: &Postings, form: &str) -> Vec<DocId> {
    let mut cuts = Cuts { words, form, endings: HashMap::default() };
    let mut found = Vec::new();
    for first in 1..form.len() {
        if !cuts.is_word(0, first) {
            continue;
        }
        for second in first + 1..form.len() {
            found.extend(cuts.through(0, first, second));
        }
    }
    found
}

struct Cuts<'a> {
    words: &'a Postings,
    form: &'a str,
    /// By the start and end of a word of the form, the documents that have pairs from it to the last.
    endings: HashMap<(usize, usize), Vec<DocId>>,
}

impl Cuts<'_> {
    /// The documents that have the two words between these offsets as a pair, and the pairs after them.
    fn through(&mut self, start: usize, middle: usize, end: usize) -> Vec<DocId> {
        if !self.is_word(middle, end) {
            return Vec::new();
        }
        let found: Vec<_> =
            pairs(self.words, &self.form[start..middle], &self.form[middle..end]).collect();
        if found.is_empty() {
            return Vec::new();
        }
        let later = (end < self.form.len()).then(|| self.ending(middle, end));
        if later.as_ref().is_some_and(Vec::is_empty) {
            return Vec::new();
        }
        let mut documents = Vec::new();
        for (_, found) in &found {
            self.words.for_each_of(found, |document, _| documents.push(document));
        }
        later.into_iter().fold(documents, common)
    }

    /// One look-up here spares three for a pair. Words of one letter are not in the index.
    fn is_word(&self, start: usize, end: usize) -> bool {
        end - start == 1 || self.words.find(&self.form.as_bytes()[start..end]).is_some()
    }

    fn ending(&mut self, start: usize, end: usize) -> Vec<DocId> {
        if !self.endings.contains_key(&(start, end)) {
            let ends = end + 1..=self.form.len();
            let documents = ends.flat_map(|next| self.through(start, end, next)).collect();
            self.endings.insert((start, end), in_order(documents));
        }
        self.endings[&(start, end)].clone()
    }
}
