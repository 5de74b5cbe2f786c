//! Keeps the index up to date without being asked: on a thread of the prompt or the MCP server, or
//! in a process that a one-shot question leaves behind.

use std::num::NonZero;
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::Deserialize;

use super::Context;
use super::terminal::{DIM, Text};
use crate::capability::files::Location;
use crate::capability::files::index::{Index, State, Unusable, Update};
use crate::capability::{Cancel, Deadline};
use crate::{Error, Host};

/// Edits come in bursts, and a short run of the prompt needs no index.
const PAUSE: Duration = Duration::from_secs(1);
const PAUSE_AFTER_A_FAILURE: Duration = Duration::from_secs(600);
/// Reading less than this directly costs a question too little to start a process for.
const MISSING_BYTES_WORTH_A_PROCESS: u64 = 4 << 20;
/// A question that reads or parses more than this takes about half a second on two cores.
const MANY_FILES: u64 = 30_000;
const MANY_LINES: u64 = 60_000;

/// The config file's `[index]`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of settings")]
pub(super) struct IndexSettings {
    /// For all repositories together.
    max_mib: NonZero<u32>,
    background: bool,
}

impl Default for IndexSettings {
    fn default() -> Self {
        const { Self { max_mib: NonZero::new(10_240).unwrap(), background: true } }
    }
}

impl IndexSettings {
    pub(super) fn most_bytes(self) -> u64 {
        u64::from(self.max_mib.get()) << 20
    }
}

impl Context {
    /// For a host that will answer many questions.
    pub(super) fn keep_index_current(&self, host: &mut Host) {
        let Some(index) = host.location.index.take() else { return };
        let index = Arc::new(index.watching());
        let (repository, settings) = (host.location.clone(), self.config.index);
        host.location.index = Some(index.clone());
        let home = self
            .folders
            .as_ref()
            .and_then(|xdg| etcetera::BaseStrategy::home_dir(xdg).canonicalize().ok());
        let is_too_wide = repository.root.parent().is_none()
            || home.is_some_and(|it| it.starts_with(&repository.root));
        if !settings.background || is_too_wide {
            return;
        }
        let (wake, woken) = mpsc::sync_channel(1);
        index.listen(move |state| {
            if !matches!(state, State::Usable { missing: 0, .. }) {
                _ = wake.try_send(());
            }
        });
        // The thread ends with the process, which is safe at any moment.
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(PAUSE);
                if !update_quietly(&index, &repository, settings).unwrap_or(false) {
                    std::thread::sleep(PAUSE_AFTER_A_FAILURE);
                }
                if woken.recv().is_err() {
                    return;
                }
            }
        });
    }

    /// After a one-shot question: mends an index that needs it, or says that one would help.
    pub(super) fn tend_index(&self, host: &Host) {
        let Some((state, effort)) = host.location.index.as_ref().and_then(|it| it.last_use())
        else {
            return;
        };
        let is_worth_updating = match state {
            State::Unusable(cause) => cause != Unusable::Absent,
            State::Usable { missing_bytes, .. } => missing_bytes > MISSING_BYTES_WORTH_A_PROCESS,
        };
        let is_updating =
            is_worth_updating && self.config.index.background && start_update(host).is_ok();
        let was_slow = effort.files_scanned > MANY_FILES || effort.lines_parsed > MANY_LINES;
        if was_slow
            && !is_updating
            && !self.options.json
            && (is_worth_updating || state == State::Unusable(Unusable::Absent))
        {
            let hint = "hint: `sleuth index` makes questions about this repository faster";
            Text::default().styled(DIM, hint).end_line().eprint();
        }
    }
}

/// Lowers the calling thread's priority for good. False if the cache has no room for all the files.
pub(super) fn update_quietly(
    index: &Index,
    repository: &Location,
    settings: IndexSettings,
) -> anyhow::Result<bool> {
    // Elsewhere this would slow the whole process, and its answers.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    let Some(lock) = index.location.try_lock()? else { return Ok(true) };
    let (most_bytes, deadline) = (settings.most_bytes(), &Deadline::never(Cancel::default()));
    let updated =
        index.update(&lock, &Update { repository, most_bytes, deadline, progress: &|_, _| {} });
    Ok(!updated.map_err(|error| Error::new(error.message))?.is_full)
}

fn start_update(host: &Host) -> std::io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("-C").arg(&host.location.root).args(["index", "--background"]);
    // A Ctrl-C for whatever the terminal runs next must not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(drop)
}
