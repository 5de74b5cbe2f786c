//! The user's stored sessions, and session files from elsewhere.

use std::path::Path;

use super::{Context, terminal};
use crate::session::{Store, read_whole_session};
use crate::{Error, InvestigationSession};

/// A session to inspect or replay.
pub(super) struct Opened {
    pub(super) session: InvestigationSession,
    /// It came from a file that anyone may have written, so nothing in it has been checked.
    pub(super) is_foreign: bool,
}

impl Context {
    pub(super) fn store(&self) -> Result<Store, Error> {
        Ok(Store::new(self.data_folder()?.join("sessions")))
    }

    /// A failure costs a warning, never the answer.
    pub(super) fn save(&self, session: &mut InvestigationSession) {
        if !self.options.no_save
            && let Err(error) =
                self.store().and_then(|store| store.save(session).map_err(Error::new))
        {
            session.warnings.push(format!("the session was not saved: {error}"));
        }
    }

    /// Opens a file, a stored session by its id or, given nothing, the latest.
    pub(super) fn open_session(&self, name: Option<&str>) -> Result<Opened, Error> {
        let stored = |session| Opened { session, is_foreign: false };
        match name {
            Some(file) if file.contains(['/', '.']) || Path::new(file).is_file() => {
                Ok(Opened { session: read_whole_session(Path::new(file))?, is_foreign: true })
            }
            Some(id) => self.store()?.find(id).map(stored),
            None => {
                self.store()?.latest(&self.root().canonicalize().unwrap_or_default()).map(stored)
            }
        }
    }
}

impl Opened {
    pub(super) fn warn_if_foreign(&self) {
        if self.is_foreign {
            terminal::print_warning(
                "this session comes from a file, so its evidence is unverified",
            );
        }
    }
}
