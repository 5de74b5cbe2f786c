//! `sleuth index`

use std::time::{Duration, Instant};

use anyhow::Context as _;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use serde_json::json;

use crate::capability::files::index::{Index, State, Unusable, Update, WriteLock};
use crate::capability::{Cancel, Deadline};
use crate::cli::terminal::{self, DIM, Text};
use crate::cli::{Context, Exit, indexing, meaning};
use crate::{Error, Host};

const CHECK_LOCK_EVERY: Duration = Duration::from_millis(200);

/// Build or update this repository's index, which makes questions about a large one faster
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Also find code by meaning, from now on. Downloads a 24 MB model once
    #[arg(long, conflicts_with_all = ["status", "remove"])]
    meaning: bool,
    /// Say how much of the repository the index covers, and change nothing
    #[arg(long, conflicts_with = "remove")]
    status: bool,
    /// Delete the index
    #[arg(long)]
    remove: bool,
    /// Work at low priority, and not at all if another process is writing the index
    #[arg(long, hide = true, conflicts_with_all = ["status", "remove"])]
    background: bool,
    /// With more words, as in "index out of range", it is a question.
    #[arg(hide = true, conflicts_with_all = ["meaning", "status", "remove", "background"])]
    words: Vec<String>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    if !args.words.is_empty() {
        return super::ask::answer(context, format!("index {}", args.words.join(" ")));
    }
    if context.options.no_index {
        return Err(Error::new("`sleuth index` cannot do without the index")
            .with_hint("leave out --no-index")
            .into());
    }
    let host = context.host()?;
    let index = host.location.index.as_deref().ok_or_else(|| {
        Error::new("there is no home folder to keep an index in").with_hint("set HOME")
    })?;
    if args.background {
        indexing::update_quietly(index, &host.location, context.config.index)?;
        return Ok(Exit::Success);
    }
    context.watch_for_ctrl_c(true)?.during(|cancel| {
        let done = match args {
            Args { status: true, .. } => status(context, &host, index, &cancel),
            Args { remove: true, .. } => remove(context, index, &cancel),
            Args { meaning, .. } => build(context, &host, index, meaning, &cancel),
        };
        if cancel.is_cancelled() { Ok(Exit::Cancelled) } else { done }
    })
}

fn build(
    context: &Context,
    host: &Host,
    index: &Index,
    turn_on_meaning: bool,
    cancel: &Cancel,
) -> anyhow::Result<Exit> {
    let (lock, start) = (wait_for_lock(index, cancel)?, Instant::now());
    index.verify(&lock);
    let style =
        ProgressStyle::with_template("Indexing {bar:24} {bytes}/{total_bytes}, {eta} left")?;
    let bar = if context.options.json {
        ProgressBar::hidden()
    } else {
        ProgressBar::no_length().with_style(style)
    };
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let (most_bytes, deadline) =
        (context.config.index.most_bytes(), &Deadline::never(cancel.clone()));
    let updated = index.update(
        &lock,
        &Update { repository: &host.location, most_bytes, deadline, progress: &progress },
    );
    bar.finish_and_clear();
    let updated = updated.map_err(|error| Error::new(error.message))?;
    let (folder, bytes) = (index.location.folder(), index.location.bytes());
    if !context.options.json {
        let (added, files) = (HumanCount(updated.added as u64), HumanCount(updated.files as u64));
        let seconds = start.elapsed().as_secs_f32();
        let done = match updated.added {
            0 if !updated.is_full => format!("The index already covers all {files} files."),
            _ => format!("Indexed {added} of {files} files in {seconds:.1} s."),
        };
        Text::default().lines(&format!("{done} It takes {}.", HumanBytes(bytes))).print();
    }
    if updated.is_full {
        terminal::print_warning(&format!(
            "the cache is at its limit of {}, so the other files will be read directly; \
             `max_mib` under [index] in the config file raises it",
            HumanBytes(most_bytes)
        ));
    }
    if turn_on_meaning || meaning::is_on(host) {
        meaning::build(host, cancel)?;
    }
    let meaning = meaning::status(host)?;
    if context.options.json {
        terminal::print_json(&json!({
            "files": updated.files, "added": updated.added, "full": updated.is_full,
            "bytes": index.location.bytes(), "folder": folder.to_string_lossy(), "meaning": meaning,
        }));
    } else if let Some(meaning) = &meaning {
        Text::default().lines(&meaning::describe(meaning)).print();
    }
    Ok(Exit::Success)
}

fn status(context: &Context, host: &Host, index: &Index, cancel: &Cancel) -> anyhow::Result<Exit> {
    let view = index.view(&host.location, &Deadline::never(cancel.clone()));
    let state = view
        .map_err(|error| Error::new(error.message))?
        .map_or_else(State::Unusable, |view| view.state());
    let (folder, bytes) = (index.location.folder(), index.location.bytes());
    let (name, sentence) = match state {
        State::Unusable(Unusable::Absent) => ("absent", "This repository has no index. `sleuth index` builds one.".to_owned()),
        State::Unusable(Unusable::Damaged) => ("damaged", "The index is damaged, so it is not used. `sleuth index` rebuilds it.".to_owned()),
        State::Unusable(Unusable::OtherVersion) => (
            "other-version",
            "The index was built by another version or with other languages, so it is not used. `sleuth index` rebuilds it.".to_owned(),
        ),
        State::Usable { files, missing: 0, .. } => ("usable", format!("The index covers all {} files.", HumanCount(files as u64))),
        State::Usable { files, missing, .. } => (
            "usable",
            format!(
                "The index covers {} of {} files. The others are new or changed, and are read directly.",
                HumanCount((files - missing) as u64),
                HumanCount(files as u64)
            ),
        ),
    };
    let meaning = meaning::status(host)?;
    if context.options.json {
        let mut status = json!({ "state": name, "bytes": bytes, "folder": folder.to_string_lossy(), "meaning": meaning });
        if let State::Usable { files, missing, .. } = state {
            (status["files"], status["indexed"]) = (files.into(), (files - missing).into());
        }
        terminal::print_json(&status);
    } else {
        let mut text = Text::default();
        text.lines(&sentence);
        if let Some(meaning) = &meaning {
            text.lines(&meaning::describe(meaning));
        }
        if bytes > 0 {
            text.styled(DIM, format!("{} in {}", HumanBytes(bytes), folder.display())).end_line();
        }
        text.print();
    }
    Ok(if matches!(state, State::Usable { .. }) { Exit::Success } else { Exit::Negative })
}

fn remove(context: &Context, index: &Index, cancel: &Cancel) -> anyhow::Result<Exit> {
    let (folder, bytes) = (index.location.folder(), index.location.bytes());
    let existed = folder.exists();
    if existed {
        let removed = index.location.remove(wait_for_lock(index, cancel)?);
        removed.with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    if context.options.json {
        terminal::print_json(&json!({ "removed": existed, "bytes": bytes }));
    } else if existed {
        Text::default()
            .lines(&format!("Removed the index, which took {}.", HumanBytes(bytes)))
            .print();
    } else {
        Text::default().lines("This repository has no index.").print();
    }
    Ok(Exit::Success)
}

fn wait_for_lock(index: &Index, cancel: &Cancel) -> anyhow::Result<WriteLock> {
    let cause = || format!("cannot keep an index in {}", index.location.folder().display());
    let mut has_said = false;
    loop {
        if let Some(lock) = index.location.try_lock().with_context(cause)? {
            return Ok(lock);
        }
        anyhow::ensure!(!cancel.is_cancelled(), "cancelled");
        if !std::mem::replace(&mut has_said, true) {
            Text::default()
                .lines("Waiting for another sleuth, which is writing this index…")
                .eprint();
        }
        std::thread::sleep(CHECK_LOCK_EVERY);
    }
}
