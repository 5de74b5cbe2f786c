//! Scenario files: one JSON object a line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Error, Outcome, disk};

/// Beside a scenario file, this names the folder within each corpus where questions are asked.
const CORPORA_FILE: &str = "corpora.json";

#[derive(Debug, Deserialize)]
pub(crate) struct Scenario {
    #[serde(default)]
    pub(crate) id: String,
    pub(crate) question: String,
    /// The folder to ask in, below the corpora's folder.
    #[serde(default)]
    corpus: PathBuf,
    /// The planner for this scenario, unless the command names one.
    pub(crate) planner: Option<String>,
    /// The files that answer it, for scoring. Empty if the right answer is "not found".
    pub(crate) relevant: Option<Vec<String>>,
    #[serde(default)]
    pub(crate) expect: Expectations,
    /// A data set's own keys, which are let be.
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
    /// From the corpora file.
    #[serde(skip)]
    root: PathBuf,
}

/// What must hold for the scenario to pass. A misspelt key would check nothing, so it is an error.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Expectations {
    pub(super) outcome: Option<Outcome>,
    /// Of the first result.
    pub(super) path: Option<String>,
    pub(super) line: Option<u32>,
    pub(super) symbol: Option<String>,
    /// The tools called, in order.
    pub(super) tools: Option<Vec<String>>,
    pub(super) answer_has: Vec<String>,
    pub(super) answer_lacks: Vec<String>,
}

impl Scenario {
    fn misspelt_key(&self) -> Option<(&str, &str)> {
        self.others.keys().find_map(|written| {
            let is_near = |key: &&str| strsim::osa_distance(&written.to_lowercase(), key) <= 2;
            let meant = ["corpus", "planner", "relevant", "expect"].into_iter().find(is_near)?;
            Some((written.as_str(), meant))
        })
    }

    pub(crate) fn folder(&self, corpora: &Path) -> PathBuf {
        corpora.join(&self.corpus).join(&self.root)
    }

    /// The relevant files that do not exist, and so could only count as misses.
    pub(crate) fn absent_files(&self, corpora: &Path) -> impl Iterator<Item = &String> {
        let folder = self.folder(corpora);
        self.relevant
            .iter()
            .flatten()
            .filter(move |path| folder.is_dir() && !folder.join(path).exists())
    }

    /// Makes it a question about the whole corpus. Relevant files that were named from its root
    /// are named from the corpus instead.
    pub(crate) fn widen(&mut self, corpora: &Path) {
        let root = std::mem::take(&mut self.root);
        for file in self.relevant.iter_mut().flatten() {
            if root != Path::new(".")
                && corpora.join(&self.corpus).join(&root).join(&*file).exists()
            {
                *file = root.join(&*file).to_string_lossy().into_owned();
            }
        }
    }
}

pub(crate) fn read_scenarios(file: &Path) -> Result<Vec<Scenario>, Error> {
    let text = disk::read_text(file)
        .map_err(|error| Error::new(format!("cannot read {}: {error}", file.display())))?;
    let roots = read_roots(&file.with_file_name(CORPORA_FILE))?;
    let mut scenarios = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let fault = |cause: &str| Error::new(format!("{}, line {number}: {cause}", file.display()));
        let mut scenario: Scenario = serde_json::from_str(line.trim()).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            fault(&cause).with_hint(
                r#"each line is a JSON object such as {"question": "…", "relevant": ["src/a.rs"]}"#,
            )
        })?;
        if let Some((written, meant)) = scenario.misspelt_key() {
            return Err(fault(&format!("`{written}` would check nothing"))
                .with_hint(format!("the key is `{meant}`")));
        }
        if scenario.question.trim().is_empty() {
            return Err(fault("the question is empty"));
        }
        for path in scenario.relevant.iter_mut().flatten().chain(&mut scenario.expect.path) {
            *path = path.replace('\\', "/").trim_start_matches("./").to_owned();
        }
        if scenario.id.is_empty() {
            scenario.id = format!("line {number}");
        }
        scenario.root =
            roots.get(&scenario.corpus).map(|corpus| corpus.root.clone()).unwrap_or_default();
        scenarios.push(scenario);
    }
    if scenarios.is_empty() {
        return Err(Error::new(format!("{} holds no scenarios", file.display())));
    }
    Ok(scenarios)
}

#[derive(Deserialize)]
struct Corpus {
    #[serde(default)]
    root: PathBuf,
}

fn read_roots(file: &Path) -> Result<BTreeMap<PathBuf, Corpus>, Error> {
    if !file.exists() {
        return Ok(BTreeMap::new());
    }
    let roots = disk::read_text(file).and_then(|text| Ok(serde_json::from_str(&text)?));
    roots.map_err(|error| Error::new(format!("cannot read {}: {error}", file.display())))
}
