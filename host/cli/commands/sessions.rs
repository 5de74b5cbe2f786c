//! `sleuth sessions`

use std::path::Path;

use anyhow::Context as _;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use crate::cli::terminal::{self, BAD, DIM, GOOD, Text, WARNING};
use crate::cli::{Context, Exit};
use crate::session::read_session;
use crate::words::first_words;
use crate::{InvestigationSession, Outcome};

pub(in crate::cli) const LISTED: usize = 20;

/// List stored sessions, newest first
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = LISTED)]
    limit: usize,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Delete stored sessions. Nothing else ever does
    Prune(Prune),
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Prune {
    /// Delete those older than this many days
    #[arg(long, value_name = "DAYS")]
    older_than: Option<u16>,
    /// Keep the newest N, whatever their age
    #[arg(long, value_name = "N")]
    keep: Option<usize>,
    /// Delete them all
    #[arg(long, conflicts_with_all = ["older_than", "keep"])]
    all: bool,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    match args.action {
        Some(Action::Prune(rule)) => prune(context, rule),
        None => list(context, args.limit),
    }
}

pub(in crate::cli) fn list(context: &Context, limit: usize) -> anyhow::Result<Exit> {
    let store = context.store()?;
    let ids = store.ids()?;
    let (mut text, mut entries, mut warnings) = (Text::default(), Vec::new(), Vec::new());
    for file in ids.iter().map(|id| store.file(id)).take(limit) {
        match read_session(&file) {
            Ok(session) => {
                add_row(&mut text, &session);
                let InvestigationSession {
                    id,
                    started_at,
                    root,
                    planner,
                    goal,
                    conclusion,
                    outcome,
                    confidence,
                    ..
                } = session;
                entries.push(json!({
                    "id": id, "started_at": started_at, "root": root, "planner": planner, "goal": goal,
                    "conclusion": conclusion, "outcome": outcome, "confidence": confidence, "file": file.to_string_lossy(),
                }));
            }
            Err(error) => warnings.push(error.message),
        }
    }
    if context.options.json {
        terminal::print_json(
            &json!({ "total": ids.len(), "sessions": entries, "warnings": warnings }),
        );
        return Ok(Exit::Success);
    }
    warnings.iter().for_each(|warning| terminal::print_warning(warning));
    if ids.is_empty() {
        text.lines("No session is stored yet.");
    } else if ids.len() > limit {
        text.styled(DIM, format!("and {} older; --limit shows more", ids.len() - limit)).end_line();
    }
    text.print();
    Ok(Exit::Success)
}

fn add_row(text: &mut Text, session: &InvestigationSession) {
    let (style, mark) = match session.outcome {
        Outcome::Success => (GOOD, "✓"),
        Outcome::InsufficientEvidence => (WARNING, "?"),
        Outcome::Cancelled => (DIM, "-"),
        Outcome::Rejected | Outcome::Error => (BAD, "✗"),
    };
    let repository = Path::new(&session.root).file_name().unwrap_or_default().to_string_lossy();
    text.styled(DIM, &session.id).styled(style, format!(" {mark} "));
    text.styled(DIM, format!("{:<10} ", first_words(&repository, 10)))
        .plain(first_words(&session.goal, 42))
        .end_line();
}

fn prune(context: &Context, rule: Prune) -> anyhow::Result<Exit> {
    let store = context.store()?;
    let ids = store.ids()?;
    let age = SignedDuration::from_hours(24 * i64::from(rule.older_than.unwrap_or(0)));
    let oldest_kept = crate::session::id_prefix(Timestamp::now() - age);
    let doomed: Vec<_> = ids
        .iter()
        .skip(rule.keep.unwrap_or(0))
        .filter(|&id| rule.older_than.is_none() || *id < oldest_kept)
        .collect();
    for id in &doomed {
        store.remove(id).with_context(|| format!("cannot delete {}", store.file(id).display()))?;
    }
    store.remove_unused_tool_lists().context("cannot delete an unused list of tools")?;
    let (deleted, kept) = (doomed.len(), ids.len() - doomed.len());
    if context.options.json {
        terminal::print_json(&json!({ "deleted": deleted, "kept": kept }));
    } else {
        Text::default().lines(&format!("Deleted {deleted}, and kept {kept}.")).print();
    }
    Ok(Exit::Success)
}
