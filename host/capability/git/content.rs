//! The text of a version of a file. Every operation reads text here, so secret files are withheld once.

use std::io::Read;

use gix::bstr::ByteSlice;
use gix::objs::Kind;
use gix::objs::tree::EntryKind;

use super::delta::Version;
use super::failed;
use super::reader::Reader;
use super::rule_files::RuleFile;
use crate::capability::warnings::Caveat;
use crate::capability::{Result, text};

pub(super) const LARGEST_FILE_MIB: u64 = 16;
pub(super) const LARGEST_FILE: u64 = LARGEST_FILE_MIB << 20;

/// Why a version's text is not to be had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Withheld {
    Secret,
    Binary,
    TooLarge,
    Submodule,
    Missing,
}

impl Withheld {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Secret => "secret",
            Self::Binary => "binary",
            Self::TooLarge => "too-large",
            Self::Submodule => "submodule",
            Self::Missing => "missing",
        }
    }
}

pub(super) type Content = std::result::Result<String, Withheld>;

impl Reader<'_> {
    /// The text before masking, so that a change to a secret is still a change. The caller masks
    /// whatever it quotes or counts.
    pub(super) fn unmasked_content(&self, version: &Version) -> Result<Content> {
        let bytes = match self.bytes(version)? {
            Ok(bytes) if text::is_binary(&bytes) => return Ok(Err(Withheld::Binary)),
            Ok(bytes) => bytes,
            Err(withheld) => return Ok(Err(withheld)),
        };
        let decoded = text::decode(&bytes);
        if self.view.secrets.hides_text(&version.path.to_str_lossy(), &decoded.text) {
            return Ok(Err(Withheld::Secret));
        }
        if decoded.is_lossy {
            self.view.warnings.note(Caveat::NotUtf8, &self.view.shown(version.path.as_ref()));
        }
        Ok(Ok(decoded.text.into_owned()))
    }

    /// Whether both versions can be read, and are the same.
    pub(super) fn are_same(&self, old: &Version, new: &Version) -> Result<bool> {
        Ok(matches!((self.bytes(old)?, self.bytes(new)?), (Ok(old), Ok(new)) if old == new))
    }

    fn bytes(&self, version: &Version) -> Result<std::result::Result<Vec<u8>, Withheld>> {
        if self.view.hides_path(version.path.as_ref()) {
            return Ok(Err(Withheld::Secret));
        }
        if version.kind == EntryKind::Commit {
            return Ok(Err(Withheld::Submodule));
        }
        let mut bytes = Vec::new();
        match version.id {
            Some(id) if id.is_empty_blob() => {}
            Some(id) if self.read_packed(&id, &mut bytes) == Some(Kind::Blob) => {}
            Some(id) => {
                match self.repository.try_find_header(id).map_err(failed("cannot read history"))? {
                    None => return Ok(Err(Withheld::Missing)),
                    Some(header) if header.size() > LARGEST_FILE => {
                        return Ok(Err(Withheld::TooLarge));
                    }
                    Some(_) => drop(self.object(id, Kind::Blob, &mut bytes)?),
                }
            }
            None => {
                if let Err(withheld) = self.read_disk(version, &mut bytes)? {
                    return Ok(Err(withheld));
                }
            }
        }
        Ok(Ok(bytes))
    }

    /// Reads a file as git would store it: a link as its target, and line ends converted.
    fn read_disk(
        &self,
        version: &Version,
        bytes: &mut Vec<u8>,
    ) -> Result<std::result::Result<(), Withheld>> {
        let doing = format!("cannot read {}", self.view.shown(version.path.as_ref()));
        let relative = gix::path::from_bstr(version.path.as_bstr()).map_err(failed(&doing))?;
        let path = self.git.work_tree.join(&relative);
        let is_direct =
            path.parent().is_some_and(|it| it.canonicalize().is_ok_and(|real| real == it));
        let metadata = path.symlink_metadata().map_err(failed(&doing))?;
        if !is_direct || !(metadata.is_file() || metadata.is_symlink()) {
            return Ok(Err(Withheld::Binary));
        }
        if metadata.is_symlink() {
            let target = path.read_link().map_err(failed(&doing))?;
            bytes.extend_from_slice(target.as_os_str().as_encoded_bytes());
        } else if metadata.len() > LARGEST_FILE {
            return Ok(Err(Withheld::TooLarge));
        } else {
            self.check_rule_files(RuleFile::Attributes, [version.path.as_ref()])?;
            let file = std::fs::File::open(&path).map_err(failed(&doing))?;
            let (mut pipeline, index) = self
                .repository
                .filter_pipeline(None)
                .map_err(failed("cannot read git's index or attributes"))?;
            let mut converted =
                pipeline.convert_to_git(file, &relative, &index).map_err(failed(&doing))?;
            converted.read_to_end(bytes).map_err(failed(&doing))?;
        }
        Ok(Ok(()))
    }
}
