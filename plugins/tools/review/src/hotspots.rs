//! Files that are both large and often changed, which is where faults gather.

use sleuth_heuristics::prose::count;
use sleuth_sdk::Citation;
use sleuth_sdk::git::{self, Selection};

use crate::finding::{Finding, Risk};
use crate::survey::Survey;

const COMMITS_COUNTED: u32 = 1000;
const FEWEST_COMMITS: u32 = 5;
const FEWEST_LINES: u32 = 200;
const MOST_HOTSPOTS: usize = 5;

/// The error says why there is no history to go by.
pub fn findings(survey: &Survey) -> Result<Vec<Finding>, String> {
    let totals = git::activity(&Selection::all(), &["files".to_owned()], COMMITS_COUNTED, 5000)
        .map_err(|error| error.message)?;
    let mut files: Vec<_> = totals
        .files
        .iter()
        .filter_map(|churn| {
            let lines = survey.length_of(&churn.path)?;
            (churn.commits >= FEWEST_COMMITS && lines >= FEWEST_LINES).then_some((
                churn.commits as usize * lines as usize,
                lines,
                churn,
            ))
        })
        .collect();
    files.sort_by_key(|&(score, ..)| std::cmp::Reverse(score));
    let finding = |&(score, lines, churn): &(usize, u32, &git::Churn)| Finding {
        rule: "hotspot",
        title: format!("Hotspot {}", churn.path),
        risk: Risk::graded(score, 10_000, 50_000),
        place: Citation::file(&churn.path).data("commits", churn.commits).data("lines", lines),
        evidence: vec![format!(
            "{}  {lines} lines, changed in {} of the last {} by {}",
            churn.path,
            churn.commits,
            count(totals.commits, "commit"),
            count(churn.authors, "author")
        )],
        next_step: "split off the part that keeps changing, and test it well".to_owned(),
    };
    Ok(files.iter().take(MOST_HOTSPOTS).map(finding).collect())
}
