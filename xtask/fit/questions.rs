//! Labelled questions, and the folder in which each is asked.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use serde::Deserialize;

use super::Args;
use crate::output;

/// It has either `repo`, `commit` and `places`, or `corpus` and `relevant`. With no place or
/// relevant file, the right answer is that there is none.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Question {
    pub question: String,
    pub repo: String,
    pub commit: String,
    pub places: Vec<Place>,
    pub corpus: String,
    pub relevant: Vec<String>,
    #[serde(skip)]
    pub set: String,
    /// The folder of the corpus that it is asked in.
    #[serde(skip)]
    pub root: String,
    /// The commit whose subject it is.
    #[serde(skip)]
    pub held_out: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Place {
    pub path: String,
    pub start: u32,
    pub end: u32,
}

#[derive(Deserialize)]
struct Corpus {
    root: String,
}

/// Names are left out, since the planner looks those up and does not rank them. A question on a
/// part of a corpus is asked of the whole too, where tests and documents are in the way.
pub fn read(file: &Path) -> anyhow::Result<Vec<Question>> {
    let text =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let corpora: BTreeMap<String, Corpus> = match fs::read(file.with_file_name("corpora.json")) {
        Ok(json) => serde_json::from_slice(&json).context("corpora.json is not valid")?,
        Err(_) => BTreeMap::new(),
    };
    let set = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut questions = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let question: Question = serde_json::from_str(line)
            .with_context(|| format!("{}, line {number}", file.display()))?;
        if is_lookup(&question.question) {
            continue;
        }
        let root = corpora.get(&question.corpus).map_or(".", |corpus| &corpus.root);
        if root != "." && !question.relevant.is_empty() {
            let relevant = question.relevant.iter().map(|path| format!("{root}/{path}")).collect();
            questions.push(Question { set: format!("{set}-whole"), relevant, ..question.clone() });
        }
        questions.push(Question { set: set.clone(), root: root.to_owned(), ..question });
    }
    Ok(questions)
}

/// Whether it is a name alone, or asks for the definition of one.
fn is_lookup(question: &str) -> bool {
    let words: Vec<_> = question.split_whitespace().collect();
    matches!(
        words[..],
        [_] | ["where", "is", _, "defined" | "implemented"]
            | ["where", "is", _, _, "defined"]
            | ["find", "the", "function", _]
    )
}

impl Question {
    /// The project's name, which is the same for its clone and for each of its releases.
    pub fn project(&self) -> String {
        let name = self.repo.rsplit_once('/').map_or(&*self.corpus, |(_, name)| name);
        name.trim_end_matches(|letter: char| letter.is_ascii_digit() || ".-".contains(letter))
            .to_owned()
    }

    /// Checks its commit out, if it has one.
    pub fn prepare_folder(&self, args: &Args) -> anyhow::Result<PathBuf> {
        if self.repo.is_empty() {
            let corpora = args.corpora.as_ref().context("these questions need --corpora")?;
            return Ok(corpora.join(&self.corpus).join(&self.root));
        }
        let name = self.repo.replace('/', "+");
        let folder = args.cache.join("checkouts").join(&name);
        if !folder.exists() {
            let clone = args.clones.as_ref().context("these questions need --clones")?.join(&name);
            output(Command::new("git").args(["clone", "-qns"]).arg(clone).arg(&folder))?;
        }
        // A clone may lack a few large files, which git reports as a failure.
        git(&folder, &["checkout", "-qf", &self.commit]).output()?;
        let head = output(&mut git(&folder, &["rev-parse", "HEAD"]))?;
        anyhow::ensure!(head.trim() == self.commit, "{} has no commit {}", self.repo, self.commit);
        Ok(folder)
    }
}

pub fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments);
    command
}
