//! The versions of a file that blame passes lines through, and the one that it starts from.

use std::rc::Rc;

use gix::ObjectId;
use gix::bstr::BString;
use gix::objs::tree::EntryKind;

use super::moves::Sources;
use crate::capability::git::content::{LARGEST_FILE_MIB, Withheld};
use crate::capability::git::delta::Version;
use crate::capability::git::reader::{Node, Reader, missing};
use crate::capability::git::trail::Trail;
use crate::capability::{Error, Result};

/// A line's number in the blamed text and in a suspect's, both from 0.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) blamed: u32,
    pub(super) own: u32,
}

/// A commit's version of the file, and the lines that it may have written.
pub(super) struct Suspect {
    pub(super) node: Node,
    pub(super) trail: Trail,
    pub(super) text: Option<Rc<String>>,
    pub(super) lines: Vec<Line>,
}

impl Reader<'_> {
    /// The text to blame, and its newest committed version if it has one.
    pub(super) fn starting_point(
        &self,
        path: &str,
        revision: Option<&str>,
    ) -> Result<(String, Option<Suspect>)> {
        let name = self.view.resolve(path)?;
        let tip =
            revision.map_or_else(|| self.head(), |revision| self.resolve(revision).map(Some))?;
        let mut first =
            tip.map(|id| self.suspect(self.node(id)?, name.clone())).transpose()?.flatten();
        let version = if let Some(revision) = revision {
            let absent = || Error::not_found(format!("there is no file {path} in {revision}"));
            first.as_ref().ok_or_else(absent)?.version()
        } else {
            if first.is_none() {
                // Untracked files may be ignored ones, of which even the length is not to be told.
                let staged = self.staged(self.head_tree()?, &self.view.resolve_all(&[])?)?;
                let untracked =
                    || Error::not_found(format!("{path} is not a file that git tracks"));
                let delta =
                    staged.into_iter().find(|it| it.path() == name).ok_or_else(untracked)?;
                if let (Some(id), Some(old)) = (tip, delta.old) {
                    first = self.suspect(self.node(id)?, old.path)?;
                }
            }
            Version { path: name, kind: EntryKind::Blob, id: None }
        };
        let text = self.unmasked_content(&version)?.map_err(|withheld| match withheld {
            Withheld::Secret => {
                Error::denied(format!("{path} holds secrets; --secrets lifts the filter"))
            }
            Withheld::TooLarge => Error::too_large(format!(
                "{path} is over {LARGEST_FILE_MIB} MiB, the limit for blame"
            )),
            Withheld::Missing => missing(gix::objs::Kind::Blob),
            Withheld::Binary | Withheld::Submodule => {
                Error::invalid(format!("{path} is not a text file"))
            }
        })?;
        Ok((text, first))
    }

    pub(super) fn suspect(&self, node: Node, path: BString) -> Result<Option<Suspect>> {
        let trail = self.trail(node.tree, path)?;
        Ok(Suspect::new(node, trail))
    }
}

impl Suspect {
    pub(super) fn new(node: Node, trail: Trail) -> Option<Self> {
        let is_file = trail.entry.is_some_and(|entry| !entry.is_folder());
        is_file.then_some(Self { node, trail, text: None, lines: Vec::new() })
    }

    fn version(&self) -> Version {
        Version::stored(self.trail.path.clone(), self.trail.entry.expect("a suspect has the file"))
    }

    pub(super) fn blob(&self) -> Option<ObjectId> {
        self.trail.entry.map(|entry| entry.id)
    }

    /// A version that is secret or not text reads as empty, so no line is traced into it.
    pub(super) fn text(&mut self, reader: &Reader<'_>) -> Result<Rc<String>> {
        if let Some(text) = &self.text {
            return Ok(Rc::clone(text));
        }
        let text = match reader.unmasked_content(&self.version())? {
            Err(Withheld::Missing) => return Err(missing(gix::objs::Kind::Blob)),
            content => content.unwrap_or_default(),
        };
        Ok(Rc::clone(self.text.insert(Rc::new(text))))
    }

    /// Gives `earlier` the lines that have a source in it.
    pub(super) fn pass(&mut self, sources: &Sources, earlier: &mut Self) {
        self.lines.retain(|line| {
            let source = sources.get(&line.own);
            earlier.lines.extend(source.map(|&own| Line { own, ..*line }));
            source.is_none()
        });
    }
}
