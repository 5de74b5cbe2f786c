//! The wordings that call for GitHub, for planners that match words exactly, as 1.0.0's do.
//!
//! A match goes out to the network, so each wording spans the whole question and its only slot is
//! a number: "where is CI configured" and "what issues does the parser have" match none.

use sleuth_sdk::Phrase;

const PULL_REQUESTS: &str = "(pull requests|prs|pull-requests)";
const ISSUES: &str = "(issues|github issues|bug reports|tickets)";
const CI: &str = "(ci|the ci|our ci|my ci|the ci build|the ci run|the ci pipeline|the pipeline|github actions|the github actions|the workflow|the checks|ci checks|the ci checks|the last ci run|the latest ci run)";
const SHOW: &str = "[show|list|what are|are there|do we have|do i have] [me] [all|any] [the]";
const HERE: &str = "[here|now|right now|currently|recently|lately|on github|in this repo|for this repo|on this branch|on my branch]";

const ITEMS_REASON: &str = "GitHub is the authoritative source for pull requests and issues, and the question asks for them.";
const CI_REASON: &str =
    "GitHub is the authoritative source for CI runs, and the question asks about them.";

pub fn all() -> Vec<Phrase> {
    let mut phrases = vec![phrase(
        "ci",
        CI_REASON,
        &[
            format!(
                "[why] (is|are|was|did|does|has) {CI} [still] (failing|fail|failed|red|broken|break|not passing|passing|pass|passed|green|ok|succeed|running|done|finished) {HERE}"
            ),
            format!(
                "[what is|show|show me|check] [the] (ci|github actions|pipeline) (status|state|results|runs|failures) {HERE}"
            ),
            format!("(what is|show|show me|check) the (status|state|result) of {CI} {HERE}"),
            format!(
                "(what|which job|which jobs|which step|which tests|which test|which checks) [is|are] (failed|failing|broke|broken|fails|fail) [in|on] {CI} {HERE}"
            ),
            format!(
                "why (is|are|did|does|do) [the|my] (build|tests|test|job) (failing|fail|red|broken) (in|on) {CI}"
            ),
            format!("(why is the build|is the build) (red|green) {HERE}"),
            format!("(show|list) [me] [the] [recent|latest|last] (ci|workflow) runs {HERE}"),
            format!("what is wrong with {CI}"),
            "(show|why did|what happened in) [me] (ci run|workflow run) {number} [fail]".to_owned(),
        ],
    )];
    for (operation, noun, singular, states) in [
        ("pull-requests", PULL_REQUESTS, "(pull request|pr)", &["open", "closed", "merged"][..]),
        ("issues", ISSUES, "(issue|github issue)", &["open", "closed"]),
    ] {
        let items = |wordings: &[String]| phrase(operation, ITEMS_REASON, wordings);
        for state in states {
            let wordings = [
                format!(
                    "(what|which|how many) {noun} (are|were|have been|got) [still|currently|recently] {state} {HERE}"
                ),
                format!("{SHOW} [recent|recently|latest] {state} {noun} {HERE}"),
                format!("(what|which|how many) {state} {noun} [are there|do we have|exist] {HERE}"),
            ];
            phrases.push(items(&wordings).argument("state", *state));
        }
        phrases.extend([
            items(&[
                format!("(show|list) [me] [all] [the] [recent|latest] {noun} {HERE}"),
                format!("[show|what is|describe|summarize|summarise|explain|what is the status of|what is in] [me] {singular} {{number}} [about]"),
                format!("(is|was|why is|why did|what does|who opened) {singular} {{number}} [open|closed|merged|failing|fail|passing|green|do|change|say]"),
            ]),
            items(&[format!("{SHOW} my [open] {noun} {HERE}")]).argument("mine", true),
            items(&[format!("[what|which|show|list] [me] [the] [open] {noun} [are] assigned to me")]).argument("assigned", true),
        ]);
    }
    phrases
}

fn phrase(operation: &str, reason: &str, wordings: &[String]) -> Phrase {
    Phrase::new(&wordings.iter().map(String::as_str).collect::<Vec<_>>())
        .argument("operation", operation)
        .reason(reason)
}
