//! One investigation's use of the vectors: catch up with edits, then compare a text with every passage.

use std::sync::{Arc, Mutex};

use super::build::missing;
use super::catalog::Entry;
use super::embedder::{Embedded, Source};
use super::passages::with_identifiers_split;
use super::store::{self, Store};
use super::vectors::Question;
use super::{Meaning, locked};
use crate::capability::files::Filter;
use crate::capability::model::Patience;
use crate::capability::secrets::Secrets;
use crate::capability::syntax::Syntax;
use crate::capability::{Error, Result};
use crate::wit::meaning::{Neighbours, Passage, Place};
use crate::wit::types::{Scope, Span};

const LONGEST_TEXT: usize = 2000;
const MOST_PASSAGES: usize = 10_000;
/// A question catches up with ordinary edits. More is left to `sleuth index --meaning`.
const MOST_FILES_CUT: usize = 64;
const MOST_EMBEDDED: usize = 24;
const THREADS: usize = 4;
const REBUILD: &str = "run `sleuth index --meaning`";

#[derive(Default)]
pub(crate) struct Lookup {
    meaning: Option<Arc<Meaning>>,
    /// Plugins ask about one text several times. A failure holds for every text.
    last: Mutex<Option<Result<Arc<Comparison>>>>,
}

/// A text's similarity to every passage that has a vector.
struct Comparison {
    text: String,
    model: String,
    /// Sorted by path, with a value for each of the entry's passages.
    files: Vec<(String, Arc<Entry>, Vec<Option<f32>>)>,
    selected: usize,
}

impl Lookup {
    pub(crate) fn new(meaning: Option<Arc<Meaning>>) -> Self {
        Self { meaning, last: Mutex::default() }
    }

    /// Whether the texts that it is given go to a server.
    pub(crate) fn uses_server(&self) -> bool {
        self.meaning.as_ref().is_some_and(|it| matches!(it.source, Source::Server(_)))
    }

    pub(crate) fn near(
        &self,
        syntax: &Syntax<'_>,
        text: &str,
        scope: &Scope,
        limit: u32,
    ) -> Result<Neighbours> {
        let comparison = self.compare(syntax, text)?;
        let (filter, tree_files) =
            (Filter::new(syntax.tree, scope)?, syntax.tree.files(syntax.deadline)?);
        let mut found = Vec::new();
        for (file, (path, _, values)) in comparison.files.iter().enumerate() {
            let member = tree_files.binary_search_by(|it| (**it).cmp(path));
            if member.is_ok_and(|at| filter.accepts(&tree_files[at])) {
                found.extend(
                    values.iter().enumerate().filter_map(|(at, value)| Some(((*value)?, file, at))),
                );
            }
        }
        let nearest_first = |a: &(f32, usize, usize), b: &(f32, usize, usize)| {
            b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2)))
        };
        let limit = MOST_PASSAGES.min(limit as usize);
        if limit < found.len() {
            found.select_nth_unstable_by(limit, nearest_first);
            found.truncate(limit);
        }
        found.sort_unstable_by(nearest_first);

        let values =
            || comparison.files.iter().flat_map(|file| &file.2).flatten().map(|&it| f64::from(it));
        let count = values().count().max(1) as f64;
        let mean = values().sum::<f64>() / count;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        Ok(Neighbours {
            passages: found
                .into_iter()
                .filter_map(|(_, file, at)| comparison.passage(file, at))
                .collect(),
            model: comparison.model.clone(),
            mean: mean as f32,
            deviation: variance.sqrt() as f32,
            files: comparison.selected as u64,
            files_covered: comparison.covered() as u64,
        })
    }

    pub(crate) fn similarity(
        &self,
        syntax: &Syntax<'_>,
        text: &str,
        places: &[Place],
    ) -> Result<Vec<Option<Passage>>> {
        if places.len() > MOST_PASSAGES {
            return Err(Error::too_large(format!("one call takes at most {MOST_PASSAGES} places")));
        }
        let comparison = self.compare(syntax, text)?;
        let nearest = |place: &Place| {
            let path = syntax.tree.resolve(&place.path, syntax.deadline).ok()?;
            let file = comparison.files.binary_search_by(|file| file.0.as_str().cmp(&path)).ok()?;
            let (_, entry, values) = &comparison.files[file];
            let Span { start_line, end_line } = place.span;
            let within =
                entry.passages.iter().zip(values).enumerate().filter_map(|(at, (it, value))| {
                    let shared =
                        it.last_line.min(end_line).checked_sub(it.first_line.max(start_line))?;
                    let shorter = (it.last_line - it.first_line).min(end_line - start_line);
                    (2 * (shared + 1) > shorter).then_some((at, (*value)?))
                });
            comparison.passage(file, within.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };
        Ok(places.iter().map(nearest).collect())
    }

    fn compare(&self, syntax: &Syntax<'_>, text: &str) -> Result<Arc<Comparison>> {
        let Some(meaning) = self.meaning.as_ref().filter(|it| it.is_on(syntax.tree.root())) else {
            return Err(Error::unavailable(format!("search by meaning is not on here; {REBUILD}")));
        };
        let text = with_identifiers_split(&Secrets::Hidden.redact(text));
        let text = text[..text.floor_char_boundary(LONGEST_TEXT)].trim();
        if text.is_empty() {
            return Err(Error::invalid("the text to compare is empty"));
        }
        let mut last = locked(&self.last);
        if let Some(known) = &*last
            && known.as_ref().map_or(true, |known| known.text == text)
        {
            return known.clone();
        }
        let comparison = meaning.compare(syntax, text).map(Arc::new).map_err(|error| {
            let hint = error.hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"));
            let message = format!("search by meaning was not used: {error}{hint}");
            syntax.tree.warn(message.clone());
            Error::unavailable(message)
        });
        if let Ok(comparison) = &comparison
            && let (covered, all) = (comparison.covered(), comparison.selected)
            && covered < all
        {
            let share = 100 * covered / all;
            syntax.tree.warn(format!(
                "search by meaning covers {share}% of the files ({covered} of {all}); for the rest, {REBUILD}"
            ));
        }
        last.insert(comparison).clone()
    }
}

impl Comparison {
    fn covered(&self) -> usize {
        self.files.iter().filter(|(.., values)| !values.contains(&None)).count()
    }

    fn passage(&self, file: usize, position: usize) -> Option<Passage> {
        let (path, entry, values) = &self.files[file];
        let listed = entry.passages[position];
        let span = Span { start_line: listed.first_line, end_line: listed.last_line };
        Some(Passage { path: path.clone(), span, similarity: values[position]? })
    }
}

impl Meaning {
    fn compare(
        &self,
        syntax: &Syntax<'_>,
        text: &str,
    ) -> std::result::Result<Comparison, crate::Error> {
        // A slow server must leave the plugin time for the answer that needs no vectors.
        let syntax = &Syntax { deadline: &syntax.deadline.share(0.5), ..*syntax };
        let (embedder, root) = (self.embedder()?, syntax.tree.root());
        let embed =
            |texts: &[&str]| embedder.embed(texts, THREADS, Patience::Short, syntax.deadline);
        let question = embed(&[text])?;
        let (folder, selected) = (self.folder(root), self.selection.files(syntax)?);

        let mut store = locked(&self.store);
        store.refresh(&folder);
        check_model(&store, &question)?;
        if !store.catalog.outdated(&selected, self.selection, root).is_empty() {
            // The store is a cache, so a question is answered whether or not it can be written.
            let lock = store::try_lock(&folder).ok().flatten();
            store.refresh(&folder);
            let outdated = store.catalog.outdated(&selected, self.selection, root);
            let mut changed = store.catalog.confirm(outdated, syntax)?;
            changed.truncate(MOST_FILES_CUT);
            let passages = store.catalog.cut(&changed, self.selection, syntax)?;
            if let Some(lock) = &lock {
                let _ = store.save_catalog(lock);
            }
            let (keys, texts): (Vec<_>, Vec<_>) =
                missing(&passages, &store.vectors).into_iter().unzip();
            if (1..=MOST_EMBEDDED).contains(&texts.len()) {
                let new = embed(&texts)?;
                check_model(&store, &new)?;
                let _ = store.add(keys.into_iter().zip(new.vectors).collect(), lock.as_ref());
            }
            check_model(&store, &question)?;
        }
        let model = question.identity.name;
        let question = Question::new(&question.vectors[0]);
        let compared = |(path, entry): (&String, &Arc<Entry>)| {
            let values =
                entry.passages.iter().map(|it| store.vectors.similarity(&it.key, &question));
            (path.clone(), entry.clone(), values.collect())
        };
        let files = store.catalog.files.iter().map(compared).collect();
        Ok(Comparison { text: text.to_owned(), model, files, selected: selected.len() })
    }
}

fn check_model(store: &Store, embedded: &Embedded) -> std::result::Result<(), crate::Error> {
    let cause = match (&store.identity, &embedded.identity) {
        (Some(old), new) if old.is_same_model(new) => return Ok(()),
        (Some(old), new) if old.name == new.name => {
            format!("the model `{}` has changed since it made the vectors", new.name)
        }
        (Some(old), new) => {
            format!("the vectors are from `{}`, and the model is now `{}`", old.name, new.name)
        }
        (None, _) => "the record of which model made the vectors is damaged".to_owned(),
    };
    Err(crate::Error::new(cause).with_hint(REBUILD))
}
