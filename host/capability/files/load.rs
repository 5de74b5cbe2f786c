//! From a member of the file set to its text, unless it is huge, binary or secret.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};

use super::{RepoPath, Tree};
use crate::capability::{Error, Result, text};

/// Each thread holds one file at a time, so this bounds a scan's memory.
const LARGEST_FILE_MIB: u64 = 32;
/// Of a file larger than this, the start is read first, in case it is binary.
const READ_AT_ONCE: u64 = 256 * 1024;

pub(super) fn secret(path: &str) -> Error {
    Error::denied(format!("{path} may hold secrets, so it is not read without --secrets"))
}

impl Tree {
    /// The file's text. `buffer` is working space that a caller can reuse.
    pub(crate) fn load<'b>(
        &self,
        path: &RepoPath,
        buffer: &'b mut Vec<u8>,
    ) -> Result<Cow<'b, str>> {
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => Error::not_found(format!("{path} no longer exists")),
            _ => Error::failed(format!("{path} cannot be read: {error}")),
        };
        let binary = || Error::invalid(format!("{path} is a binary file"));
        let mut file = self.open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        buffer.clear();
        if size > READ_AT_ONCE {
            append(&mut file, text::SNIFFED_BYTES as u64, buffer).map_err(unreadable)?;
            if text::is_binary(buffer) {
                return Err(binary());
            }
        }
        if size > LARGEST_FILE_MIB << 20 {
            return Err(Error::too_large(format!(
                "{path} is {} MiB, and files over {LARGEST_FILE_MIB} MiB are not read",
                size.div_ceil(1 << 20)
            )));
        }
        append(&mut file, size - buffer.len() as u64, buffer).map_err(unreadable)?;
        let text = text::decode(buffer).ok_or_else(binary)?;
        if self.secrets().hides_text(path, &text) {
            return Err(secret(path));
        }
        Ok(text)
    }

    /// As [`Tree::load`], for a scan. Binary, secret and vanished files are passed over in silence.
    pub(super) fn load_or_warn<'b>(
        &self,
        path: &RepoPath,
        buffer: &'b mut Vec<u8>,
    ) -> Option<Cow<'b, str>> {
        self.load(path, buffer)
            .inspect_err(|error| {
                if matches!(error.code.as_str(), "too-large" | "failed") {
                    self.warn(format!("skipped a file: {}", error.message));
                }
            })
            .ok()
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

/// Reads up to `count` more bytes: fewer if the file has shrunk.
fn append(file: &mut File, count: u64, buffer: &mut Vec<u8>) -> io::Result<()> {
    let mut filled = buffer.len();
    buffer.resize(filled + count as usize, 0);
    while filled < buffer.len() {
        match file.read(&mut buffer[filled..])? {
            0 => buffer.truncate(filled),
            read => filled += read,
        }
    }
    Ok(())
}
