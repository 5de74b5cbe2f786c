//! Runs the tool on each question, and labels the candidates that it reports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::thread;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Args;
use super::questions::Question;
use super::tables::Tables;
use crate::output;

/// What the tool ranks by.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Words,
    /// Words and meaning together.
    Meaning,
}

/// What the tool took the text for. Each form has weights of its own.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Form {
    #[default]
    Topic,
    Question,
    Report,
}

impl Form {
    pub const ALL: [Self; 3] = [Self::Topic, Self::Question, Self::Report];
}

/// One question, with its candidates.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    pub set: String,
    pub project: String,
    pub form: Form,
    /// Its label names places, and not only files.
    pub has_places: bool,
    /// How many files are right, among the candidates or not. Zero for something absent.
    pub right_files: usize,
    pub files: Vec<File>,
    pub places: Vec<Place>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct File {
    path: String,
    pub signals: Vec<f32>,
    /// The signals with meaning on.
    pub fused: Vec<f32>,
    pub is_right: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// The position of its file.
    pub file: usize,
    /// The first and last line that would be cited.
    lines: (u32, u32),
    pub signals: Vec<f32>,
    /// The signals of absence, were this place the first.
    pub absence: Vec<f32>,
    /// The same two with meaning on.
    pub fused: Vec<f32>,
    pub fused_absence: Vec<f32>,
    pub is_right: bool,
}

impl Case {
    /// Whether it has a value for each signal of the tables.
    pub fn fits(&self, tables: &Tables) -> bool {
        self.files.iter().all(|file| file.signals.len() == tables.file.len())
            && self.places.iter().all(|place| place.signals.len() == tables.place.len())
    }
}

/// A project's questions share a checkout, so each project goes to one thread.
pub fn ask_all(questions: &[Question], mode: Mode, args: &Args) -> anyhow::Result<Vec<Case>> {
    let mut projects: BTreeMap<String, Vec<&Question>> = BTreeMap::new();
    for question in questions {
        projects.entry(question.project()).or_default().push(question);
    }
    let waiting = Mutex::new(projects.into_values());
    let next = || waiting.lock().ok()?.next();
    let work = || {
        let mut cases = Vec::new();
        while let Some(questions) = next() {
            for same in questions
                .chunk_by(|a, b| (&a.commit, &a.corpus, &a.root) == (&b.commit, &b.corpus, &b.root))
            {
                let folder = same[0].prepare_folder(args)?;
                if mode == Mode::Meaning {
                    output(sleuth(args, &folder).args(["index", "--meaning"]))?;
                }
                for question in same {
                    let mut command = sleuth(args, &folder);
                    if mode == Mode::Words {
                        command.arg("--no-index");
                    }
                    cases.push(ask(question, command)?);
                }
            }
        }
        anyhow::Ok(cases)
    };
    let threads = thread::available_parallelism()?.get();
    let done = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("a worker panicked"))
            .collect::<anyhow::Result<Vec<_>>>()
    })?;
    let mut cases: Vec<_> = done.into_iter().flatten().collect();
    cases.sort_by(|a, b| a.project.cmp(&b.project));
    Ok(cases)
}

fn sleuth(args: &Args, folder: &Path) -> Command {
    let mut command = Command::new(&args.sleuth[0]);
    command.args(&args.sleuth[1..]).arg("-C").arg(folder);
    command
}

fn ask(question: &Question, mut sleuth: Command) -> anyhow::Result<Case> {
    let mut arguments = json!({ "query": question.question, "unstable_signals": true, "limit": 1 });
    if let Some(id) = &question.held_out {
        arguments["unstable_held_out"] = json!(id);
    }
    let done = sleuth
        .args(["--no-save", "--json", "-v", "tool", "search", &arguments.to_string()])
        .output()
        .with_context(|| format!("cannot run {}", sleuth.get_program().display()))?;
    let failure = || {
        format!("no signals for {:?}: {}", question.question, String::from_utf8_lossy(&done.stderr))
    };
    let mut session: Value = serde_json::from_slice(&done.stdout).with_context(failure)?;
    let signals = session.pointer_mut("/steps/1/input/reports/0/data/unstable_signals");
    let mut case: Case = serde_json::from_value(signals.with_context(failure)?.take())?;

    let of_places = question.places.iter().map(|place| &place.path);
    let right: BTreeSet<_> = of_places.chain(&question.relevant).collect();
    (case.set, case.project) = (question.set.clone(), question.project());
    (case.has_places, case.right_files) = (!question.repo.is_empty(), right.len());
    case.files.iter_mut().for_each(|file| file.is_right = right.contains(&file.path));
    for place in &mut case.places {
        let (file, (start, end)) = (&case.files[place.file], place.lines);
        let mut labels = question.places.iter().filter(|label| label.path == file.path);
        place.is_right = if case.has_places {
            labels.any(|label| start <= label.end && end >= label.start)
        } else {
            file.is_right
        };
    }
    Ok(case)
}
