//! The wordings of each operation, for planners that match words exactly, as 1.0.0's do.
//!
//! Each is anchored at both ends of the question, so "where is the diff algorithm implemented" and
//! "how is the status computed" stay questions about code.

use sleuth_sdk::Phrase;

/// Short names for the parts that many wordings share.
const PARTS: &[(&str, &str)] = &[
    (
        "<show>",
        "[show|list|give|summarize|summarise|describe|what is|what are|what was|what were|which is] [me]",
    ),
    ("<latest>", "(last|latest|most recent|newest|previous|current|head)"),
    (
        "<here>",
        "[here|now|right now|currently|so far|in this repo|of this repo|of the repo|in this repository|of this repository|in git]",
    ),
    (
        "<changed>",
        "(changed|happened|landed|committed|merged|modified|updated|touched|done|shipped|been happening|going on|new|different)",
    ),
    (
        "<did>",
        "(do|change|commit|work on|touch|done|changed|committed|worked on|been working on|been doing|working on)",
    ),
    (
        "<wrote>",
        "(wrote|authored|created|added|implemented|introduced|made|built|is the author of|is responsible for|is to blame for)",
    ),
    ("<added>", "(added|introduced|created|written|committed|landed|merged|released|shipped)"),
    ("<removed>", "(removed|deleted|dropped|renamed|taken out)"),
    (
        "<so>",
        "(like this|like that|this way|that way|the way it is|the way they are|as it is|here|there|needed|necessary|so|weird|odd)",
    ),
    ("<release>", "(release|version|tag)"),
];

const HISTORY: &str = "Git history is the authoritative source for what changed and when.";
const CHECKOUT: &str =
    "Git is the authoritative source for the state of the work tree, which the log does not show.";
const DIFF: &str = "Git is the authoritative source for changed lines, which a text search cannot tell from the rest.";
const REFERENCES: &str = "Git is the authoritative source for branches and tags.";
const AUTHORS: &str = "Git history is the authoritative source for who wrote and changed the code.";
const REASONS: &str = "Git history is the authoritative source for why code is as it is: blame leads to the commit's message.";
const ORIGINS: &str = "Git history is the authoritative source for when something came or went, and tags say which release has it.";

/// An operation, its reason and its wordings. One that ends in `{scope?}` may do without it.
type Entry = (&'static str, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const DIRECT: &[Entry] = &[
    ("last", HISTORY, &[
        "<show> [the|our] <latest> [git] (commit|change) [message|hash|id|about] {scope?}",
        "(what|which files) (changed|was changed|were changed|is|was|happened) in the <latest> commit",
        "what did the <latest> commit (do|change|touch)",
        "(who made|who did|who wrote|who authored|when was|when is) the <latest> (commit|change) [made] {scope?}",
        "what (was|did we) [just|last] (committed|commit) [last]",
        "who (committed last|last committed)",
        "git (show|log -1)",
    ]),
    ("first", HISTORY, &[
        "<show> [the] [very] (first|initial|oldest|earliest) commit {scope?}",
        "(when was|who made) the [very] (first|initial) commit [made] {scope?}",
        "(how old is|who started|who created) (this|the) (repo|repository|project)",
        "when (was|did) (this|the) (repo|repository|project) (created|started|start|begin)",
    ]),
    ("log", HISTORY, &[
        "(what|which files|what files|anything) [has|have|was|were|is|got|has anything] [been] <changed> {scope}",
        "(has|did) anything (changed|change|happen|happened) {scope}",
        "what [has] changed in {scope} [recently|lately]",
        "what (is new|is been happening|has been happening|has been going on|happened)",
        "<show> [the|all] (recent|latest|last few|newest) (commits|changes|history|activity|work) {scope?}",
        "<show> [the] (last|latest|past|most recent|recent) {subject} (commits|changes) {scope?}",
        "<show> [the|all] (git log|git history|commit log|commit history|commits) {scope?}",
        "<show> [the] [git|commit] (history|activity) (of|for|in) {scope}",
        "[show|list|what are|what were] [me] [the|all] changes {scope}",
        "(what|which|any|find|were there any|are there any) (commits|changes) [went|landed|happened] {scope}",
        "what (did|have) (we|people) <did> {scope}",
        "what (did|has|is) {author} <did> {scope?}",
        "how (has|did) {scope} (changed|change|evolved|evolve) [over time]",
    ]),
    ("count", HISTORY, &["how many commits [does|do we have] {scope?}"]),
    ("show", HISTORY, &[
        "<show> [the] (commit|revision) {subject}",
        "(git show|explain commit) {subject}",
        "what (did|does) commit {subject} (do|change|touch)",
        "what (changed|happened|is|was) in commit {subject}",
    ]),
    ("status", CHECKOUT, &[
        "<show> [the|my] [current] (git|repo|repository|working tree|work tree|worktree|working directory|working copy) (status|state) <here>",
        "(what is|show|show me) [the|my] [current] status <here>",
        "is (the|my|this) (repo|repository|tree|working tree|work tree|worktree|working directory|working copy|checkout) (clean|dirty)",
        "(what|which) files (are|have i|did i) [currently] (modified|changed|dirty|untracked|uncommitted|edited|change|modify|touched|touch|conflicted|in conflict) <here>",
        "<show> [the|my|all] (modified|changed|dirty|untracked|uncommitted|conflicted) files <here>",
        "(do i have|are there|is there|any|anything) [any|anything] (uncommitted|untracked|unstaged|to commit|merge conflicts) [changes|files|work] <here>",
    ]),
    ("diff", DIFF, &[
        "<show> [all] [the|my] (uncommitted|local|pending|current|unsaved|working tree|outstanding) (changes|work|edits|diff|modifications) {scope?}",
        "<show> (my|our) (changes|edits|diff) {scope?}",
        "what (have i|did i|did i just) (changed|change|modified|modify|edited|edit) [locally] <here>",
        "what (changed|has changed|is changed|is uncommitted|is not committed|have i not committed) [locally|yet|since the last commit|since my last commit]",
        "what (changes|files) (are|have) (uncommitted|not committed|not been committed) [yet]",
        "[show|what is] [me] [the] [git] diff",
        "[show|what is] [me] [the] [git] diff (of|for|in|between|since|against) {subject}",
        "(git diff|compare) {subject}",
    ]),
    ("staged", DIFF, &[
        "<show> [the|my] staged [changes|files|diff] {scope?}",
        "(what|which) (have i|did i|files are|changes are) (staged|stage) [for commit]",
        "what (am i about to|will i) commit",
        "git diff (--staged|--cached)",
    ]),
    ("unstaged", DIFF, &["<show> [the|my] unstaged [changes|files|diff] {scope?}"]),
    ("unpushed", HISTORY, &[
        "(show|list|what are|do i have|are there|any) [me] [my|the|any] unpushed (commits|changes|work)",
        "(what|which commits|what commits) (have i not|haven't i|is not|are not|has not been|have not been) pushed [yet]",
        "(unpushed commits|have i pushed everything|is everything pushed|do i need to push)",
    ]),
    ("current-branch", REFERENCES, &[
        "(what|which) [git] branch (am i|are we|is this|is it|is checked out|is active|is this repo) [currently] [on|in] <here>",
        "(on|in) (what|which) branch (am i|are we)",
        "<show> [the] [name of the] (current|my|my current|active|checked out) [git] branch [name]",
        "(am i|are we|is my branch|is this branch) (ahead|behind|up to date|ahead of the remote|behind the remote|up to date with the remote)",
    ]),
    ("branches", REFERENCES, &[
        "(show|list|what are) [me] [all] [the|my|our] [git|local|remote] branches <here>",
        "(what|which|how many) [git] branches (are there|exist|do i have|do we have) <here>",
        "git (branch|branches)",
    ]),
    ("tags", REFERENCES, &[
        "(show|list|what are) [me] [all] [the] (git tags|tags|releases) <here>",
        "(what|which|how many) (git tags|tags|releases) (are there|exist|do we have) <here>",
        "<show> [the] (last|latest|most recent|newest) (release|tag|git tag) <here>",
        "when was the (last|latest|most recent) release",
        "git (tag|tags)",
    ]),
    ("contributors", AUTHORS, &[
        "<show> [the] [top|main|most active|biggest] (contributors|committers) {scope?}",
        "who (are|is) the [top|main|most active|biggest] (contributors|contributor|authors|committers|committer) {scope?}",
        "who (contributes|contributed|has contributed|commits|committed|has committed|made the most commits) [the most|most] {scope?}",
        "who (knows|understands) [the most|most] [about] {scope} [best|the best|well|most|the most]",
        "who (works|worked|has worked|has been working|is working) [the most|most] on {scope} [most|the most]",
        "who (is the expert on|is an expert on|are the experts on|maintains|changed|modified|touched|edited|has changed|has touched) {scope}",
        "who (should|can|do) i (ask|talk to) about {scope}",
        "who (wrote|made|built) (this|the) (repo|repository|project|codebase)",
    ]),
    ("churn", HISTORY, &[
        "(what|which) (files|file) (change|changes|changed|are changed|get changed|have changed|has changed|are modified) (most|the most) [often|frequently] {scope?}",
        "<show> [the] most (changed|modified|frequently changed|edited) files {scope?}",
    ]),
    ("released", ORIGINS, &[
        "(what|which) <release> [first] (contains|has|includes|included|shipped|holds) [commit] {subject}",
        "(is|was|has) commit {subject} [been] (released|in a release) [yet]",
    ]),
    ("removed", ORIGINS, &[
        "(when|why) (was|were|did) {subject} [get] <removed>",
        "(when|why) did (we|they|you) (remove|delete|drop|rename) {subject}",
        "(who|which commit|what commit|which release|which version) <removed> {subject}",
        "when did {subject} (disappear|go away)",
    ]),
];

#[rustfmt::skip]
const BY_THE_USER: &[Entry] = &[
    ("last", HISTORY, &["[show|what is|what was|when was] [me] my <latest> commit", "(what|when) did i [just|last] commit [last]"]),
    ("log", HISTORY, &["[show|list|what are|what were] [me] my [recent|latest] commits {scope?}"]),
];

/// Each is tried on the words as they stand, and then with the code that the planner finds for them.
#[rustfmt::skip]
const DIRECT_THEN_LOCATED: &[Entry] = &[
    ("added", ORIGINS, &[
        "when (was|were|did) {subject} [first|get] <added> <here>",
        "when did (we|they|you|i) [first] (add|introduce|create|write|start using) {subject}",
        "(when|in which commit|in which release|in which version) did {subject} [first] (appear|land|ship|arrive)",
        "(what|which) (commit|release|version|tag) [first] (added|introduced|created|shipped|has|had|contains|included) {subject}",
        "[in] (what|which) (commit|release|version) (was|were) {subject} [first] <added> [in]",
        "(since when|since which version|since what version) (does|has|is) {subject} (exist|existed|available|been there|been available)",
        "how (old is|long have we had) {subject}",
    ]),
    ("blame", AUTHORS, &["who [originally|first] <wrote> {subject}", "(git blame|author of|show blame for|show the blame for) {subject}"]),
    ("why", REASONS, &[
        "why (is|are|was|were) {subject} [written|done|implemented|designed|built|structured] <so>",
        "why (does|do) {subject} (exist|look like this|look like that|work like this|work this way|look the way it does)",
        "why (was|were) {subject} (added|introduced|changed|written|created|rewritten)",
        "why (did|do) (we|they|you) (add|introduce|change|have|need) {subject}",
        "what is the (reason|rationale|story|history|motivation) (behind|for) {subject}",
    ]),
    ("last-changed", HISTORY, &[
        "when (was|were|did) {subject} [last] (changed|change|modified|updated|touched|edited) [last]",
        "who (last|most recently) (changed|modified|touched|edited|updated|worked on) {subject}",
        "who (changed|modified|touched|edited) {subject} (last|most recently)",
    ]),
];

/// For code that is named where a path or a date could stand, once the direct reading has failed.
/// To come second, each must spell out no more words than its direct counterpart.
#[rustfmt::skip]
const LOCATED: &[Entry] = &[
    ("contributors", AUTHORS, &[
        "who (knows|understands) [the most|most] [about] {subject} [best|the best|well|most|the most]",
        "who (is the expert on|maintains|changed|modified|touched|works on|worked on) {subject}",
        "who (should|can|do) i (ask|talk to) about {subject}",
    ]),
    ("last-changed", HISTORY, &[
        "what [has] changed in {subject} [recently|lately]",
        "(show|what is) [me] the [git|commit] history of {subject}",
        "how (has|did) {subject} (changed|evolved|evolve) [over time]",
    ]),
];

/// Of phrases that fit a question equally well, the planner tries the earlier first.
pub fn all() -> Vec<Phrase> {
    let located = |entry| phrase(entry).locate("subject");
    let mut phrases: Vec<_> = DIRECT.iter().chain(DIRECT_THEN_LOCATED).map(phrase).collect();
    phrases.extend(BY_THE_USER.iter().map(|entry| phrase(entry).argument("author", "me")));
    phrases.extend(DIRECT_THEN_LOCATED.iter().chain(LOCATED).map(located));
    phrases
}

fn phrase(&(operation, reason, wordings): &Entry) -> Phrase {
    let mut spelt_out = Vec::new();
    for wording in wordings {
        let wording =
            PARTS.iter().fold((*wording).to_owned(), |text, (name, part)| text.replace(name, part));
        match wording.strip_suffix(" {scope?}") {
            Some(bare) => spelt_out.extend([bare.to_owned(), format!("{bare} {{scope}}")]),
            None => spelt_out.push(wording),
        }
    }
    Phrase::new(&spelt_out.iter().map(String::as_str).collect::<Vec<_>>())
        .argument("operation", operation)
        .reason(reason)
}
