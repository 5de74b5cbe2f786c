//! From a member of the file set to its masked text, unless it is huge, binary or secret.
//!
//! A large file comes in pieces of whole lines. Each is scanned while it is still in the
//! processor's cache, and a thread holds no more than one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Caveat, RepoPath, Tree};
use crate::capability::notebook;
use crate::capability::secrets::Unmasked;
use crate::capability::text::{Declared, Decoded};
use crate::capability::{Error, Result, text};

/// One line may be this long, so this bounds the memory of each thread of a scan.
const LARGEST_FILE_MIB: usize = 32;
/// Any file that could be a key comes in one piece.
const PIECE_BYTES: usize = 260 * 1024;

pub(super) fn secret(path: &str) -> Error {
    Error::denied(format!("{path} may hold secrets, so it is not read without --secrets"))
}

/// A file that a scan has reached, not yet read.
pub(crate) struct Unread<'a> {
    pub(super) tree: &'a Tree,
    pub(super) path: &'a RepoPath,
    pub(super) buffer: &'a mut Vec<u8>,
}

/// A file as the index may keep it.
pub(crate) enum Content {
    Text {
        text: String,
        is_lossy: bool,
    },
    Binary,
    /// It holds a secret, or reading it gives a warning, so each scan must read it itself.
    Special,
}

impl Unread<'_> {
    /// The whole masked text, unless the file was passed over.
    pub(crate) fn text(self) -> Option<String> {
        let mut text = String::new();
        self.for_each_piece(|piece, _| text.push_str(piece)).then_some(text)
    }

    /// Shows `visit` each piece of the masked text, and whether more follows. False if the file was
    /// passed over.
    pub(crate) fn for_each_piece(self, mut visit: impl FnMut(&str, bool)) -> bool {
        let secrets = self.tree.secrets();
        self.for_each_unmasked_piece(|text, has_more| visit(&secrets.mask(text.raw()), has_more))
    }

    /// The same, for a scan that saves time by masking only what it finds.
    pub(crate) fn for_each_unmasked_piece(self, mut visit: impl FnMut(Unmasked<'_>, bool)) -> bool {
        let Self { tree, path, buffer } = self;
        let read = tree.read_pieces(path, buffer, |text, has_more| {
            visit(Unmasked::new(text, tree.secrets()), has_more)
        });
        let Err(error) = read else { return true };
        match error.code.as_str() {
            "too-large" | "failed" => tree.warn(format!("skipped a file: {}", error.message)),
            "denied" => tree.warnings.note(Caveat::Secret, path),
            // It is binary or gone.
            _ => {}
        }
        false
    }
}

impl Tree {
    /// The file's whole text, masked.
    pub(crate) fn load(&self, path: &RepoPath) -> Result<String> {
        let mut whole = String::new();
        self.read_pieces(path, &mut Vec::new(), |piece, _| {
            let masked = self.secrets().mask(piece);
            if matches!(masked, Cow::Owned(_)) {
                self.warnings.note(Caveat::Masked, path);
            }
            whole.push_str(&masked);
        })?;
        if text::has_lone_carriage_return(&whole) {
            self.warnings.note(Caveat::LoneCarriageReturns, path);
        }
        Ok(whole)
    }

    pub(crate) fn content(&self, path: &RepoPath) -> Content {
        let (mut text, mut has_secret) = (String::new(), false);
        let read = self.read_pieces(path, &mut Vec::new(), |piece, _| {
            has_secret |= matches!(self.secrets().mask(piece), Cow::Owned(_));
            text.push_str(piece);
        });
        match read {
            _ if has_secret || self.declared_encoding(path).is_some() => Content::Special,
            Ok(()) => Content::Text { text, is_lossy: self.warnings.has(Caveat::NotUtf8, path) },
            Err(error)
                if error.code == "invalid" && !self.warnings.has(Caveat::HasNulBytes, path) =>
            {
                Content::Binary
            }
            Err(_) => Content::Special,
        }
    }

    pub(super) fn declared_encoding(&self, path: &RepoPath) -> Option<Declared> {
        self.encodings.read().expect("a scan does not panic").get(path).copied()
    }

    /// Records a file's `working-tree-encoding`, which the walk finds before anything reads it.
    pub(super) fn declare_encoding(&self, path: &RepoPath, label: &str) {
        match Declared::for_label(label.as_bytes()) {
            Some(encoding) => {
                self.encodings
                    .write()
                    .expect("a scan does not panic")
                    .insert(path.clone(), encoding);
            }
            None => self.warn(format!(
                "{path} is read as UTF-8: its working-tree-encoding, `{label:.40}`, is not known"
            )),
        }
    }

    fn read_pieces(
        &self,
        path: &RepoPath,
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(&str, bool),
    ) -> Result<()> {
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => Error::not_found(format!("{path} no longer exists")),
            _ => Error::failed(format!("{path} cannot be read: {error}")),
        };
        let declared = self.declared_encoding(path);
        let file = open(&self.root().join(&**path)).map_err(unreadable)?;
        // A file that grows while it is read is cut off at the limit.
        let mut rest = (&file).take((LARGEST_FILE_MIB << 20) as u64);
        buffer.resize(PIECE_BYTES, 0);
        // A large allocation starts just past a page's start, and on some processors the kernel
        // copies to such an address far more slowly.
        let start = buffer.as_ptr().addr().wrapping_neg() % 64;
        let mut filled = fill(&mut rest, buffer, start).map_err(unreadable)?;
        let may_hold_nul = declared.is_some_and(|encoding| encoding.name().starts_with("UTF-"));
        if text::is_binary(&buffer[start..filled]) && !may_hold_nul {
            if text::resembles_text(&buffer[start..filled]) {
                self.warnings.note(Caveat::HasNulBytes, path);
            }
            return Err(Error::invalid(format!("{path} is a binary file")));
        }
        if filled == buffer.len() {
            let mib = file.metadata().map_err(unreadable)?.len().div_ceil(1 << 20);
            if mib > LARGEST_FILE_MIB as u64 {
                return Err(Error::too_large(format!(
                    "{path} is {mib} MiB, and files over {LARGEST_FILE_MIB} MiB are not read"
                )));
            }
        }
        let can_be_cut = declared.is_none()
            && !path.ends_with(".ipynb")
            && text::can_be_cut_at_newlines(&buffer[start..filled]);
        let mut is_first = true;
        loop {
            let has_more = filled == buffer.len();
            let end = if !has_more {
                Some(filled)
            } else if can_be_cut && !self.secrets().may_end_within_key(&buffer[start..]) {
                memchr::memrchr(b'\n', &buffer[start..]).map(|at| start + at + 1)
            } else {
                None
            };
            match end {
                Some(end) => {
                    let (bytes, is_whole) = (&buffer[start..end], is_first && !has_more);
                    let piece = if is_whole {
                        self.decode(path, bytes, declared)
                    } else {
                        text::decode_piece(bytes, is_first)
                    };
                    if is_whole && self.secrets().hides_text(path, &piece.text) {
                        return Err(secret(path));
                    }
                    if piece.is_lossy {
                        self.warnings.note(Caveat::NotUtf8, path);
                    }
                    visit(&piece.text, has_more);
                    if !has_more {
                        return Ok(());
                    }
                    buffer.copy_within(end.., start);
                    (filled, is_first) = (start + filled - end, false);
                }
                None => buffer.resize(2 * filled, 0),
            }
            filled = fill(&mut rest, buffer, filled).map_err(unreadable)?;
        }
    }

    /// A whole file's text. That of a notebook is its code.
    fn decode<'a>(&self, path: &str, bytes: &'a [u8], declared: Option<Declared>) -> Decoded<'a> {
        let as_declared = declared.and_then(|encoding| text::decode_declared(bytes, encoding));
        if let (Some(encoding), None) = (declared, &as_declared) {
            self.warn(format!(
                "{path} is read as UTF-8: it is not valid {}, its working-tree-encoding",
                encoding.name()
            ));
        }
        let Decoded { text, is_lossy } = as_declared.unwrap_or_else(|| text::decode(bytes));
        Decoded { text: notebook::code_of_file(path, &text).map_or(text, Cow::Owned), is_lossy }
    }
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // The file may have become a link or a FIFO since the walk.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        (rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK).bits().cast_signed(),
    );
    options.read(true).open(path)
}

/// Reads until the buffer is full or the file ends, and returns how much of the buffer is in use.
fn fill(file: &mut impl Read, buffer: &mut [u8], mut filled: usize) -> io::Result<usize> {
    while filled < buffer.len()
        && let read @ 1.. = file.read(&mut buffer[filled..])?
    {
        filled += read;
    }
    Ok(filled)
}
