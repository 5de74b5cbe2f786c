//! From a member of the file set to its text, unless it is huge, binary or secret.
//!
//! A large file comes in pieces of whole lines. Each is scanned while it is still in the
//! processor's cache, and a thread holds no more than one.

use std::fs::File;
use std::io::{self, Read};

use super::{RepoPath, Tree};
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

impl Unread<'_> {
    /// Shows `visit` each piece of the text, and whether more follows. False if the file was passed
    /// over: in silence if it is binary, secret or gone, and otherwise with a warning.
    pub(crate) fn for_each_piece(self, visit: impl FnMut(&str, bool)) -> bool {
        let read = self.tree.read_pieces(self.path, self.buffer, visit);
        if let Err(error) = &read
            && matches!(error.code.as_str(), "too-large" | "failed")
        {
            self.tree.warn(format!("skipped a file: {}", error.message));
        }
        read.is_ok()
    }
}

impl Tree {
    /// The file's whole text.
    pub(crate) fn load(&self, path: &RepoPath) -> Result<String> {
        let mut whole = String::new();
        self.read_pieces(path, &mut Vec::new(), |piece, _| whole.push_str(piece))?;
        Ok(whole)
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
        let file = self.open(path).map_err(unreadable)?;
        // A file that grows while it is read is cut off at the limit.
        let mut rest = (&file).take((LARGEST_FILE_MIB << 20) as u64);
        buffer.resize(PIECE_BYTES, 0);
        // A large allocation starts just past a page's start, and on some processors the kernel
        // copies to such an address far more slowly.
        let start = buffer.as_ptr().addr().wrapping_neg() % 64;
        let mut filled = fill(&mut rest, buffer, start).map_err(unreadable)?;
        if text::is_binary(&buffer[start..filled]) {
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
        let can_be_cut = text::can_be_cut_at_newlines(&buffer[start..filled]);
        let mut is_first = true;
        loop {
            let has_more = filled == buffer.len();
            let end = if has_more {
                memchr::memrchr(b'\n', &buffer[start..])
                    .filter(|_| can_be_cut)
                    .map(|at| start + at + 1)
            } else {
                Some(filled)
            };
            match end {
                Some(end) => {
                    let piece = text::decode_piece(&buffer[start..end], is_first);
                    if is_first && !has_more && self.secrets().hides_text(path, &piece) {
                        return Err(secret(path));
                    }
                    visit(&self.secrets().mask(&piece), has_more);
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

    fn open(&self, path: &RepoPath) -> io::Result<File> {
        let mut options = File::options();
        // The file may have become a link or a FIFO since the walk.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            (rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK).bits().cast_signed(),
        );
        options.read(true).open(self.root().join(&**path))
    }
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
