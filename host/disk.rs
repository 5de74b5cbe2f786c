//! How sleuth keeps its own files: private to the user, and whole or not there at all.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

/// Creates a folder that only the user can enter, or checks that nobody else can write to it.
pub(crate) fn private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    check_private(path)
}

/// Fails if someone other than the user can write to the folder.
pub(crate) fn check_private(#[cfg_attr(not(unix), expect(unused))] path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let metadata = path.metadata()?;
        if metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
            let message = format!("other users can write to {}", path.display());
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, message));
        }
    }
    Ok(())
}

/// Replaces the file in one step. Only the user can read it.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// A file that a user wrote, as text.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode(&std::fs::read(path)?))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
