//! `sleuth eval`

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use serde_json::json;

use crate::cli::terminal::{self, BAD, BOLD, DIM, Text};
use crate::cli::{Context, Exit};
use crate::eval::{Scenario, Summary, Trial, read_scenarios};
use crate::words::first_words;
use crate::{Host, Request};

/// Score planners on a file of scenarios
///
/// Give --planner more than once to set planners side by side. The exit status is 1 if an
/// expectation does not hold.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// One JSON object a line. Each `corpus` is a folder below the root
    file: PathBuf,
    /// Ask in each whole corpus, leaving aside the `root` that corpora.json gives it
    #[arg(long)]
    whole: bool,
    /// How many of the worst misses to show
    #[arg(long, value_name = "N", default_value_t = 5)]
    misses: usize,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    evaluate(context, context.host()?, &args.file, args.whole, args.misses)
}

/// Runs the file's scenarios in the corpora below the host's root, and prints the figures.
pub(super) fn evaluate(
    context: &Context,
    mut host: Host,
    file: &Path,
    whole: bool,
    misses: usize,
) -> anyhow::Result<Exit> {
    let mut scenarios = read_scenarios(file)?;
    let corpora = host.location.root.clone();
    if whole {
        scenarios.iter_mut().for_each(|scenario| scenario.widen(&corpora));
    }
    for scenario in &scenarios {
        for path in scenario.absent_files(&corpora) {
            terminal::print_warning(&format!(
                "{}: the relevant file {path} does not exist",
                scenario.id
            ));
        }
    }
    let mut planners: Vec<_> =
        context.options.planner.iter().map(|name| Some(name.as_str())).collect();
    if planners.is_empty() {
        planners.push(None);
    }
    let bar = ProgressBar::new((scenarios.len() * planners.len()) as u64);
    let mut summaries = Vec::new();
    for planner in planners {
        let mut trial = |scenario: &Scenario| {
            host.move_to(&scenario.folder(&corpora))
                .map_err(|error| error.with_hint("-C names the folder that holds the corpora"))?;
            let name = planner.or(scenario.planner.as_deref()).unwrap_or(&host.default_planner);
            let session = host.investigate(Request::question(&scenario.question).planner(name))?;
            bar.inc(1);
            anyhow::Ok(Trial::new(scenario, &session))
        };
        let trials = scenarios.iter().map(&mut trial).collect::<anyhow::Result<_>>()?;
        summaries.push(Summary::new(planner.map(str::to_owned), trials));
    }
    drop(bar);

    if context.options.json {
        terminal::print_json(&json!({ "planners": summaries }));
    } else {
        let mut text = table(&summaries);
        summaries.iter().for_each(|summary| add_misses(&mut text, summary, misses));
        text.print();
    }
    Ok(if summaries.iter().any(|summary| summary.failed > 0) {
        Exit::Negative
    } else {
        Exit::Success
    })
}

fn table(summaries: &[Summary]) -> Text {
    type Figure = fn(&Summary) -> Option<f64>;
    let rows: [(&str, usize, Figure); 11] = [
        ("scenarios", 0, |summary| Some(summary.trials.len() as f64)),
        ("failed expectations", 0, |summary| Some(summary.failed as f64)),
        ("NDCG@10", 3, |summary| summary.ndcg_at_10),
        ("Acc@1", 3, |summary| summary.accuracy_at_1),
        ("Acc@5", 3, |summary| summary.accuracy_at_5),
        ("abstained, with an answer", 3, |summary| summary.answerable_refused),
        ("abstained, with none", 3, |summary| summary.absent_refused),
        ("calibration error", 3, |summary| summary.calibration_error),
        ("Brier score", 3, |summary| summary.brier_score),
        ("Brier score of a constant", 3, |summary| summary.constant_brier_score),
        ("mean time, ms", 0, |summary| summary.mean_ms),
    ];
    let mut text = Text::default();
    let names: String =
        summaries.iter().map(|summary| format!("{:>12}", summary.label())).collect();
    text.styled(BOLD, format!("{:26}{names}", "")).end_line();
    for (label, decimals, figure) in rows {
        let cells: String = summaries
            .iter()
            .filter_map(figure)
            .map(|value| format!("{value:>12.decimals$}"))
            .collect();
        if !cells.is_empty() {
            text.plain(format!("{label:26}{cells}")).end_line();
        }
    }
    text
}

fn add_misses(text: &mut Text, summary: &Summary, shown: usize) {
    let heading = |trial: &Trial| format!("{}: {}", trial.id, first_words(&trial.question, 90));
    let mut misses: Vec<_> =
        summary.trials.iter().filter(|trial| trial.shortfall() > 0.0).collect();
    misses.sort_by(|a, b| {
        b.shortfall().total_cmp(&a.shortfall()).then(b.confidence.total_cmp(&a.confidence))
    });
    if shown > 0 && !misses.is_empty() {
        text.end_line().styled(BOLD, format!("Worst misses of {}", summary.label())).end_line();
    }
    for trial in misses.into_iter().take(shown) {
        let wanted = trial
            .relevant
            .as_ref()
            .filter(|files| !files.is_empty())
            .map_or("nothing".into(), |files| files.join(", "));
        let rank = trial.rank.map_or(String::new(), |rank| format!(" (rank {rank})"));
        let got = trial.files.first().map_or("nothing", String::as_str);
        text.plain(format!("  {}", heading(trial))).end_line();
        text.styled(
            DIM,
            format!("    wanted {wanted}{rank}, got {got} at confidence {:.2}", trial.confidence),
        )
        .end_line();
    }
    for trial in summary.trials.iter().filter(|trial| !trial.failures.is_empty()) {
        text.end_line()
            .styled(BAD, "✗ ")
            .plain(format!("{} ({})", heading(trial), summary.label()))
            .end_line();
        for failure in &trial.failures {
            text.plain("    ").lines(failure);
        }
    }
}
