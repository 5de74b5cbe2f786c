//! `sleuth replay`

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::capability::files::Tree;
use crate::cli::sessions::Opened;
use crate::cli::terminal::{self, BAD, BOLD, DIM, GOOD, Text, Timeline, WARNING};
use crate::cli::{Context, Exit};
use crate::engine::{self, Divergence, Fate, Rechecked};
use crate::sandbox::Catalog;
use crate::session::lacks_tool_list;
use crate::words::first_words;
use crate::{Error, InvestigationSession, Observer, Request};

const PLACES_COMPARED: usize = 3;

/// Run a session's planner again on what the tools reported then
///
/// It needs no repository and no network. The exit status is 1 if the planner takes other steps.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A session's id, the start or end of one, or a file [default: the latest]
    id: Option<String>,
    /// Ask again on today's files, and say what has become of the evidence. With --planner, which
    /// implies this, set the two planners side by side
    #[arg(long)]
    live: bool,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let opened = context.open_session(args.id.as_deref())?;
    opened.warn_if_foreign();
    if args.live || !context.options.planner.is_empty() {
        ask_again(context, &opened)
    } else {
        from_the_record(context, &opened)
    }
}

fn from_the_record(context: &Context, opened: &Opened) -> anyhow::Result<Exit> {
    let session = &opened.session;
    if session.steps.is_empty() {
        let error = Error::new("this session has no record of its steps");
        return Err(error
            .with_hint("`sleuth inspect ID --json` writes a session with them")
            .into());
    }
    if lacks_tool_list(&session.steps) {
        return Err(Error::new(
            "this session's list of tools is missing from the folder of its file",
        )
        .with_hint("to move a session whole, write it with `sleuth inspect ID --json`")
        .into());
    }
    let host = context.host()?;
    let changed = changed_planners(&host.catalog, session);
    let timeline = Timeline::new(context.options.verbose);
    let observer: &dyn Observer = if context.options.json { &() } else { &timeline };
    let divergence = engine::replay(&host.runtime, &host.catalog, session, observer)?;

    if context.options.json {
        terminal::print_json(&json!({
            "id": session.id, "planner": session.planner, "planner_changed": !changed.is_empty(),
            "from_store": !opened.is_foreign, "diverged": divergence.is_some(), "divergence": divergence,
        }));
    } else {
        let mut text = Text::default();
        if let Some(divergence) = &divergence {
            add_divergence(&mut text, divergence, changed.contains(&divergence.planner.as_str()));
        } else if !session.planner.is_empty() {
            text.styled(GOOD, "✓ ")
                .lines(&format!("Planner `{}` took the same steps.", session.planner));
        } else {
            text.styled(GOOD, "✓ ").lines("One tool was called, with no planner to run again.");
        }
        if divergence.is_none() {
            for planner in changed {
                text.lines(&format!("Planner `{planner}` has changed since."));
            }
        }
        text.styled(DIM, if opened.is_foreign { "Recorded, unverified: " } else { "Recorded: " })
            .lines(&session.conclusion)
            .print();
    }
    Ok(if divergence.is_some() { Exit::Negative } else { Exit::Success })
}

/// Those of the session's planners that are not today what they were then.
fn changed_planners<'s>(catalog: &Catalog, session: &'s InvestigationSession) -> Vec<&'s str> {
    let recorded = |name: &str| session.plugin_digests.get(&format!("planner/{name}"));
    let ran = session.plugin_digests.keys().filter_map(|key| key.strip_prefix("planner/"));
    let names: BTreeSet<_> = ran.chain([session.planner.as_str()]).collect();
    let has_changed = |name: &&str| {
        catalog.planner_named(name).is_some_and(|now| recorded(name) != Some(&now.manifest.digest))
    };
    names.into_iter().filter(has_changed).collect()
}

fn add_divergence(text: &mut Text, divergence: &Divergence, has_changed: bool) {
    let Divergence { planner, step, at, recorded, replayed } = divergence;
    text.lines(&if has_changed {
        format!("Planner `{planner}` has changed since this session, and now decides otherwise.")
    } else {
        format!("Planner `{planner}` has not changed since, so the record may have.")
    });
    text.styled(BAD, "✗ ").lines(&format!("Step {step} differs, at {at}"));
    for (label, step) in [("recorded", recorded), ("replayed", replayed)] {
        let value = step.pointer(at).unwrap_or(&Value::Null).to_string();
        text.styled(DIM, format!("  {label}  ")).lines(&first_words(&value, 200));
    }
}

fn ask_again(context: &Context, opened: &Opened) -> anyhow::Result<Exit> {
    let before = &opened.session;
    // A file must not choose which folder is read.
    let root = if opened.is_foreign || context.options.root.is_some() {
        context.root()
    } else {
        before.root.clone().into()
    };
    let host = context.host_at(root)?;
    let mut request = Request::repeating(before)?;
    if let Some(planner) = context.options.planner.last() {
        request = request.planner(planner);
    }
    let now = context.investigate(&host, request)?;
    let evidence = engine::recheck(&Tree::new(host.location.clone()), before);
    if context.options.json {
        terminal::print_json(&json!({ "id": before.id, "places": evidence, "session": now }));
        return Ok(now.outcome.into());
    }
    let exit = context.print(&host, &now);
    let mut text = Text::default();
    add_evidence(&mut text, &evidence);
    if now.planner != before.planner {
        add_comparison(&mut text, before, &now);
    }
    text.print();
    Ok(exit)
}

fn add_evidence(text: &mut Text, evidence: &[Rechecked]) {
    if !evidence.is_empty() {
        text.end_line().styled(BOLD, "The recorded evidence, today").end_line();
    }
    for Rechecked { fate, was, now, symbol } in evidence {
        let (style, label) = match fate {
            Fate::Holds => (GOOD, "holds"),
            Fate::Moved => (WARNING, "moved"),
            Fate::Changed => (WARNING, "changed"),
            Fate::Gone => (BAD, "gone"),
        };
        let now =
            now.as_ref().filter(|&now| now != was).map_or(String::new(), |now| format!(" → {now}"));
        let symbol = symbol.as_ref().map_or(String::new(), |symbol| format!("  {symbol}"));
        text.styled(style, format!("  {label:<8}"))
            .plain(format!("{was}{now}"))
            .styled(DIM, symbol)
            .end_line();
    }
}

fn add_comparison(text: &mut Text, before: &InvestigationSession, now: &InvestigationSession) {
    let column = |session: &InvestigationSession| {
        let mut tools: Vec<_> = session.tools_used.iter().map(|used| used.tool.as_str()).collect();
        tools.dedup();
        let places = (0..PLACES_COMPARED)
            .map(|rank| session.results.get(rank).map_or("--".to_owned(), |result| result.place()));
        let figures = [
            session.outcome.words().to_owned(),
            format!("{:.2}", session.confidence),
            format!("{} ms", session.duration_ms),
            tools.join(", "),
        ];
        figures.into_iter().chain(places).collect::<Vec<_>>()
    };
    let (left, right) = (column(before), column(now));
    let heading = format!("{} (recorded)", before.planner);
    let width = left.iter().chain([&heading]).map(|cell| cell.chars().count()).max().unwrap_or(0);
    text.end_line()
        .styled(BOLD, format!("{:12}{heading:width$}  {} (now)", "", now.planner))
        .end_line();
    let labels = ["outcome", "confidence", "duration", "tools", "results", "", ""];
    for ((label, left), right) in labels.into_iter().zip(left).zip(right) {
        text.styled(DIM, format!("{label:12}")).plain(format!("{left:width$}  {right}")).end_line();
    }
}
