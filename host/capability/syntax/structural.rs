//! Runs a plugin's own tree-sitter query over the files of one language.

use std::ops::ControlFlow;

use tree_sitter::{Query, QueryCursor, QueryCursorOptions, QueryCursorState, StreamingIterator};

use super::parse::Source;
use super::{Language, Sought, Syntax};
use crate::capability::{Error, Result};
use crate::wit::syntax::{Capture, QueryMatch, QueryMatches};
use crate::wit::types::{Scope, Span};

/// Compiling a query cannot be interrupted, and its time grows with its length.
const LONGEST_QUERY: usize = 16 * 1024;
const MOST_MATCHES: usize = 100_000;
const MOST_CAPTURES: usize = 64;
const LONGEST_CAPTURE: usize = 1000;
const FILES_AT_ONCE: usize = 32;

impl Syntax<'_> {
    pub(crate) fn query(
        &self,
        name: &str,
        patterns: &str,
        containing: &[String],
        scope: &Scope,
        limit: u32,
    ) -> Result<QueryMatches> {
        if patterns.len() > LONGEST_QUERY {
            return Err(Error::too_large(format!("a query has at most {LONGEST_QUERY} bytes")));
        }
        let queries = self.compile(name, patterns)?;
        let paths = self.files_with(containing, scope, Sought::References, Some(name))?;
        let limit = (limit as usize).min(MOST_MATCHES);
        let mut found =
            QueryMatches { matches: Vec::new(), remaining: Vec::new(), skipped: Vec::new() };
        for batch in paths.chunks(FILES_AT_ONCE) {
            if !found.remaining.is_empty() {
                found.remaining.extend_from_slice(batch);
                continue;
            }
            let room = limit - found.matches.len();
            let matched = self.tree.map_texts(batch, self.deadline, |path, text| {
                let language = self.languages.of_file(path, text)?;
                let (_, query) =
                    queries.iter().find(|(known, _)| std::ptr::eq(*known, language))?;
                match query {
                    Some(query) => {
                        run(query, &Source::new(language, path, text, self.deadline)?, room + 1)
                    }
                    None => Some(Vec::new()),
                }
            })?;
            self.deadline.check()?;
            for (path, matches) in batch.iter().zip(matched) {
                let Some(matches) = matches.flatten() else {
                    found.skipped.push(path.clone());
                    continue;
                };
                found.matches.extend(matches);
                if found.matches.len() > limit || !found.remaining.is_empty() {
                    found.matches.truncate(limit);
                    found.remaining.push(path.clone());
                }
            }
        }
        Ok(found)
    }

    /// The query for each grammar of a language. One that names JSX suits only one of TypeScript's.
    fn compile(&self, name: &str, patterns: &str) -> Result<Vec<(&Language, Option<Query>)>> {
        let (mut queries, mut fault) = (Vec::new(), format!("no language is named `{name:.80}`"));
        for language in self.languages.all().filter(|language| language.manifest.name == name) {
            let query = Query::new(language.grammar().map_err(Error::unavailable)?, patterns);
            if let Err(error) = &query {
                fault = format!("the query is not valid: {error}");
            }
            queries.push((language, query.ok()));
        }
        if queries.iter().all(|(_, query)| query.is_none()) {
            return Err(Error::invalid(fault));
        }
        Ok(queries)
    }
}

/// `None` if time ran out.
fn run(query: &Query, source: &Source<'_>, limit: usize) -> Option<Vec<QueryMatch>> {
    let (tree, code) = (source.parse()?, &*source.code);
    let mut progress = |_: &QueryCursorState| {
        if source.is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = QueryCursorOptions::new().progress_callback(&mut progress);
    let mut cursor = QueryCursor::new();
    let mut matches =
        cursor.matches_with_options(query, tree.root_node(), code.as_bytes(), options);
    let mut found = Vec::new();
    while found.len() < limit
        && let Some(matched) = matches.next()
    {
        let captures = matched.captures().iter().take(MOST_CAPTURES).map(|capture| {
            let (node, text) =
                (capture.node, code.get(capture.node.byte_range()).unwrap_or_default());
            let kept = &text[..text.floor_char_boundary(LONGEST_CAPTURE)];
            let start_line = node.start_position().row as u32 + 1;
            let end_line = start_line + text.trim_end_matches('\n').matches('\n').count() as u32;
            Capture {
                name: query.capture_names()[capture.index as usize].to_owned(),
                text: if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() },
                span: Span { start_line, end_line },
            }
        });
        let (path, pattern) = (source.path.to_owned(), matched.pattern_index as u32);
        found.push(QueryMatch { path, pattern, captures: captures.collect() });
    }
    (!source.is_late()).then_some(found)
}
