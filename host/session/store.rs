//! Sessions on disk: one JSON file each, named by its id, which sorts by time.
//!
//! There is no index to lock or to lose. Saving is one rename, and listing reads only the files
//! that it shows. The tools' descriptors are kept apart, as [`tool_lists`] describes.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::{FORMAT_VERSION, InvestigationSession, tool_lists};
use crate::{Error, disk};

const LARGEST_FILE_MIB: u64 = 256;
/// How far back to look for a session about the current repository.
const RECENT: usize = 200;
/// A list of tools that was used this recently may belong to a session that is being saved.
const SAVING_TIME: Duration = Duration::from_secs(60);

pub(crate) struct Store {
    folder: PathBuf,
}

impl Store {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The session is left as it was.
    pub(crate) fn save(&self, session: &mut InvestigationSession) -> io::Result<()> {
        disk::private_folder(&self.folder)?;
        let lists = tool_lists::take(&mut session.steps);
        let saved = (lists.iter()).try_for_each(|list| list.write(&self.folder)).and_then(|()| {
            disk::write_atomically(&self.file(&session.id), &serde_json::to_vec(session)?)
        });
        let mut lists = lists.into_iter();
        tool_lists::restore(&mut session.steps, |_| lists.next().map(|list| list.value));
        saved
    }

    /// Newest first.
    pub(crate) fn ids(&self) -> Result<Vec<String>, Error> {
        let entries = match self.folder.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| {
                Error::new(format!("cannot read {}: {error}", self.folder.display()))
            })?,
        };
        let id = |entry: std::fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned())
        };
        let mut ids: Vec<_> = entries.flatten().filter_map(id).collect();
        ids.sort_unstable_by(|a, b| b.cmp(a));
        Ok(ids)
    }

    pub(crate) fn file(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    /// The session with this id, or with the only id that starts or ends so.
    pub(crate) fn find(&self, part: &str) -> Result<InvestigationSession, Error> {
        let mut ids = self.ids()?;
        ids.retain(|id| id.starts_with(part) || id.ends_with(part));
        let hint = "`sleuth sessions` lists them";
        match ids.as_slice() {
            [id] => read_whole_session(&self.file(id)),
            [] => Err(Error::new(format!("there is no session `{part}`")).with_hint(hint)),
            _ => Err(Error::new(format!("`{part}` could be any of {} sessions", ids.len()))
                .with_hint(hint)),
        }
    }

    /// The newest sound session about `root` or, if none is recent, about anything.
    pub(crate) fn latest(&self, root: &Path) -> Result<InvestigationSession, Error> {
        let ids = self.ids()?;
        let recent = || ids.iter().take(RECENT).filter_map(|id| read_session(&self.file(id)).ok());
        (recent().find(|session| Path::new(&session.root) == root).or_else(|| recent().next()))
            .map(|session| with_tool_lists(session, &self.folder))
            .ok_or_else(|| {
                Error::new("there is no stored session").with_hint("ask a question first")
            })
    }

    pub(crate) fn remove(&self, id: &str) -> io::Result<()> {
        std::fs::remove_file(self.file(id))
    }

    /// Deletes the lists of tools that no session refers to.
    pub(crate) fn remove_unused_tool_lists(&self) -> anyhow::Result<()> {
        let is_idle = |file: &PathBuf| {
            let age = file.metadata().and_then(|it| it.modified()).map(|time| time.elapsed());
            file.extension().is_some_and(|ending| ending == tool_lists::EXTENSION)
                && matches!(age, Ok(Ok(age)) if age > SAVING_TIME)
        };
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        let mut unused: Vec<_> = files.map(|entry| entry.path()).filter(is_idle).collect();
        for id in self.ids()? {
            if unused.is_empty() {
                break;
            }
            // Searching the bytes also respects a session that this version cannot parse.
            let Ok(session) = std::fs::read(self.file(&id)) else { return Ok(()) };
            unused.retain(|file| {
                let digest = file.file_stem().unwrap_or_default().as_encoded_bytes();
                memchr::memmem::find(&session, digest).is_none()
            });
        }
        Ok(unused.iter().try_for_each(std::fs::remove_file)?)
    }
}

/// Reads a session file with the lists of tools that lie beside it, which replay needs.
pub(crate) fn read_whole_session(file: &Path) -> Result<InvestigationSession, Error> {
    Ok(with_tool_lists(read_session(file)?, file.parent().unwrap_or(Path::new("."))))
}

fn with_tool_lists(mut session: InvestigationSession, folder: &Path) -> InvestigationSession {
    let mut room = LARGEST_FILE_MIB << 20;
    tool_lists::restore(&mut session.steps, |digest| tool_lists::read(folder, digest, &mut room));
    session
}

/// Reads a session file, which may come from anyone.
pub(crate) fn read_session(file: &Path) -> Result<InvestigationSession, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let name = file.display();
    match file.metadata() {
        Ok(found) if !found.is_file() => return Err(Error::new(format!("{name} is not a file"))),
        Ok(found) if found.len() > LARGEST_FILE_MIB << 20 => {
            return Err(Error::new(format!(
                "{name} is over a session's limit of {LARGEST_FILE_MIB} MiB"
            )));
        }
        _ => {}
    }
    let text = disk::read_text(file)
        .map_err(|error| Error::new(format!("cannot read {name}: {error}")))?;
    let damaged = |error| Error::new(format!("{name} is damaged, or is not a session: {error}"));
    let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
    if version > FORMAT_VERSION {
        return Err(Error::new(format!(
            "{name} was written by a newer sleuth, in format {version}"
        ))
        .with_hint("upgrade sleuth to open it"));
    }
    let session: InvestigationSession = serde_json::from_str(&text).map_err(damaged)?;
    if session.id.is_empty() {
        return Err(Error::new(format!("{name} is not a session: it has no id")));
    }
    Ok(session)
}
