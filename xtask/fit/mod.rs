//! `cargo xtask fit`: the weights of the `search` tool, and how well they carry to other repositories.
//!
//! The tool is run once on each question and reports the signals of every candidate. All the rest
//! is arithmetic on those.

mod cases;
mod commits;
mod figures;
mod fusion;
mod models;
mod questions;
mod softmax;
mod tables;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use self::cases::{Case, Mode};
use self::models::{Folds, Models, Verdict};
use self::questions::Question;
use self::tables::Tables;

/// Fit the weights of the `search` tool, and report cross-validated figures
#[derive(clap::Args)]
pub struct Args {
    /// Files of labelled questions, as docs/benchmarks.md describes
    sets: Vec<PathBuf>,
    /// Then fit the weights with meaning on, to these files. `--write` and `--ablate` apply to those alone
    #[arg(long, value_name = "SET", num_args = 1..)]
    with_meaning: Vec<PathBuf>,
    /// The folder that holds a clone of each repository, as OWNER+NAME
    #[arg(long, value_name = "DIR")]
    clones: Option<PathBuf>,
    /// The folder that holds each corpus
    #[arg(long, value_name = "DIR")]
    corpora: Option<PathBuf>,
    /// Also learn from the subjects of this many commits of each repository that has questions
    #[arg(long, value_name = "N", default_value_t = 25)]
    commits: usize,
    /// Keep the checkouts and each set's signals here. A set whose signals are there is not run again
    #[arg(long, value_name = "DIR", default_value = "target/fit")]
    cache: PathBuf,
    /// Also report what leaving out each signal costs
    #[arg(long)]
    ablate: bool,
    /// Store the weights in the tool's source
    #[arg(long)]
    write: bool,
    /// The program to run, with any options
    #[arg(last = true, default_value = "target/release/sleuth")]
    sleuth: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(!args.sets.is_empty(), "name at least one file of questions");
    let (cases, is_last) = (gather(&args.sets, Mode::Words, &args)?, args.with_meaning.is_empty());
    let lexical = fit("weights.rs", &cases, is_last, &args)?;
    if !is_last {
        let cases = gather(&args.with_meaning, Mode::Meaning, &args)?;
        let cases: Vec<_> = cases.into_iter().map(|case| fusion::stack(case, &lexical)).collect();
        println!("\nWith meaning:\n");
        fit("fused.rs", &cases, true, &args)?;
    }
    Ok(())
}

/// Fits the tables in one file of the tool. The options apply only to the last that is fitted.
fn fit(file: &str, cases: &[Case], is_last: bool, args: &Args) -> anyhow::Result<Folds> {
    let table_path = crate::checkout().join("plugins/tools/search/src").join(file);
    let tables = Tables::parse(&fs::read_to_string(&table_path)?)?;
    ensure!(
        cases.iter().all(|case| case.fits(&tables)),
        "the signals are not those of {file}: rebuild sleuth, and empty {}",
        args.cache.display()
    );

    let whole = Models::fit(&tables, &cases.iter().collect::<Vec<_>>(), None);
    let (judged, folds) = models::cross_validate(&tables, cases, &whole);
    figures::print(&tables, &judged);
    if args.ablate && is_last {
        figures::print_ablations(&tables, cases, &whole);
    }
    if args.write && is_last {
        let verdict = Verdict::fit(&judged.iter().collect::<Vec<_>>());
        ensure!(
            !verdict.absence.is_empty(),
            "the sets must have short questions too, some on absent things"
        );
        fs::write(table_path, tables.rewritten(&whole, &verdict)?)?;
    }
    Ok(folds)
}

fn gather(sets: &[PathBuf], mode: Mode, args: &Args) -> anyhow::Result<Vec<Case>> {
    fs::create_dir_all(&args.cache)?;
    let cached = |name: &str, questions: &dyn Fn() -> anyhow::Result<Vec<Question>>| {
        let suffix = if mode == Mode::Meaning { ".meaning" } else { "" };
        let path = args.cache.join(format!("{name}{suffix}.json"));
        if !path.exists() {
            eprintln!("asking the questions of {name}");
            fs::write(&path, serde_json::to_vec(&cases::ask_all(&questions()?, mode, args)?)?)?;
        }
        let cases: Vec<Case> = serde_json::from_slice(&fs::read(&path)?)
            .with_context(|| format!("{} is damaged; remove it", path.display()))?;
        anyhow::Ok(cases)
    };
    let (mut cases, mut all) = (Vec::new(), Vec::new());
    for set in sets {
        let questions = questions::read(set)?;
        let name = set.file_stem().unwrap_or_default().to_string_lossy();
        cases.extend(cached(&name, &|| Ok(questions.clone()))?);
        all.extend(questions);
    }
    if args.commits > 0 && mode == Mode::Words {
        cases.extend(cached(commits::SET, &|| commits::questions(&all, args))?);
    }
    Ok(cases)
}
