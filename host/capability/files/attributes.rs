//! The encodings that git's attributes declare for files on disk.

use std::path::Path;
use std::sync::Arc;

use gix::attrs::Search;
use gix::attrs::search::{MetadataCollection, Outcome};
use gix::bstr::{BString, ByteSlice};
use gix::glob::pattern::Case;

use super::work_tree::WorkTree;

const ATTRIBUTE: &str = "working-tree-encoding";

pub(super) struct AttributeFile {
    /// From the top of the work tree, with `/` after each name.
    pub(super) folder: BString,
    pub(super) text: Vec<u8>,
}

pub(super) struct Encodings {
    patterns: Search,
    names: MetadataCollection,
}

impl Encodings {
    /// For the `.gitattributes` files on the way to a folder, outermost first. `None` if no
    /// encoding is declared, as in nearly every repository, which then pays nothing for each file.
    pub(super) fn new(work_tree: &WorkTree, files: &[Arc<AttributeFile>]) -> Option<Self> {
        let all = || {
            let in_tree = files.iter().map(Arc::as_ref);
            work_tree.user_attributes.iter().chain(in_tree).chain(&work_tree.info_attributes)
        };
        if !all().any(|file| file.text.contains_str(ATTRIBUTE)) {
            return None;
        }
        let (mut patterns, mut names) = (Search::default(), MetadataCollection::default());
        for AttributeFile { folder, text } in all() {
            let source = gix::path::from_bstr(folder.as_bstr()).ok()?.join(".gitattributes");
            let allows_macros = folder.is_empty();
            patterns
                .add_patterns_buffer(text, source, Some(Path::new("")), &mut names, allows_macros)
                .ok()?;
        }
        Some(Self { patterns, names })
    }

    /// The label of the encoding of the file at git's `path`.
    pub(super) fn of(&self, path: &[u8], case: Case) -> Option<String> {
        let mut outcome = Outcome::default();
        outcome.initialize_with_selection(&self.names, [ATTRIBUTE]);
        self.patterns.pattern_matching_relative_path(
            path.as_bstr(),
            case,
            Some(false),
            &mut outcome,
        );
        let label = outcome.iter_selected().next()?.assignment.state.as_bstr()?.to_string();
        (!label.is_empty()).then_some(label)
    }
}
