//! `sleuth review`

mod findings;
mod sarif;

use self::findings::{Risk, findings, risk};
use self::sarif::sarif;
use crate::capability::Deadline;
use crate::capability::files::Tree;
use crate::cli::terminal::{self, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Limits;
use crate::wit::types::Scope;
use crate::{Cancel, Error, Host, InvestigationSession, Outcome, Request};

const PLANNER: &str = "review";

/// Report unused code, untested source, import cycles and hotspots
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Report only on this folder, given from the root or, with ./ or ../, from here
    folder: Option<String>,
    /// Report only what is new since this branch forked from REF, uncommitted work included
    #[arg(long, value_name = "REF")]
    since: Option<String>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Exit with 1 if a finding has this risk or a higher one
    #[arg(long, value_name = "RISK", value_enum)]
    fail_on: Option<Risk>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The worst findings, and a summary of the rest
    Text,
    /// Every finding, as SARIF 2.1.0
    Sarif,
    /// The graph of modules, with cycles marked
    Mermaid,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    context.check_format(args.format == Format::Text)?;
    let host = context.host()?;
    // A mistake in a CI job's settings must not pass for a finding, or for none.
    let folder = args.folder.map(|folder| Tree::new(host.location.clone()).locate(&folder));
    let folder = folder.transpose().map_err(|error| {
        Error::new(error.message).with_hint("name a folder of the repository, from its root")
    })?;
    args.since.iter().try_for_each(|since| check_revision(&host, since))?;
    let question = match (folder.filter(|folder| !folder.is_empty()), &args.since) {
        (None, None) => "review the architecture".to_owned(),
        (Some(folder), None) => format!("review the folder {folder}/"),
        (None, Some(since)) => format!("review the changes since {since}"),
        (Some(folder), Some(since)) => {
            format!("review the folder {folder}/ for changes since {since}")
        }
    };
    let planner = context.options.planner.last().map_or(PLANNER, String::as_str);
    let session = context.investigate(&host, Request::question(question).planner(planner))?;
    let has_report = matches!(session.outcome, Outcome::Success | Outcome::InsufficientEvidence);
    match args.format {
        Format::Sarif if has_report => {
            print_warnings(&session);
            let has_placeless = findings(&session).any(|finding| finding.path.is_none());
            let front_page = if has_placeless { front_page(&host) } else { None };
            terminal::print_json(&sarif(&session, front_page.as_deref()));
        }
        Format::Mermaid if has_report => {
            print_warnings(&session);
            let diagrams =
                session.results.iter().filter_map(|result| result.data.get("mermaid")?.as_str());
            diagrams.for_each(|diagram| Text::default().lines(diagram).print());
        }
        _ => _ = context.print(&host, &session),
    }
    let is_met =
        args.fail_on.is_some_and(|least| findings(&session).any(|finding| risk(finding) >= least));
    Ok(Exit::from(session.outcome).max(if is_met { Exit::Negative } else { Exit::Success }))
}

fn check_revision(host: &Host, since: &str) -> Result<(), Error> {
    let tree = Tree::new(host.location.clone());
    let git = tree.git().map_err(|error| Error::new(error.message))?;
    let deadline = Deadline::after(Limits::default().time, Cancel::default());
    git.merge_base(since, "HEAD", &deadline).map(drop).map_err(|error| {
        Error::new(error.message).with_hint(
            "name a branch, tag or commit; in CI, fetch the whole history and name one such as `origin/main`",
        )
    })
}

/// The file that stands for the whole repository: its README, or else the first near the root.
fn front_page(host: &Host) -> Option<String> {
    let (tree, everything) =
        (Tree::new(host.location.clone()), Scope { paths: vec![], globs: vec![] });
    let deadline = Deadline::after(Limits::default().time, Cancel::default());
    let paths = tree.list(&everything, &[], u32::MAX, &deadline).ok()?.paths;
    paths.into_iter().min_by_key(|path| {
        (
            !path.to_lowercase().starts_with("readme"),
            path.starts_with('.'),
            path.matches('/').count(),
        )
    })
}

fn print_warnings(session: &InvestigationSession) {
    session.warnings.iter().for_each(|warning| terminal::print_warning(warning));
}
