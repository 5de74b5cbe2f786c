//! Why code is as it is: what a comment there says, and then the commits that wrote it.

use sleuth_sdk::git::Commit;
use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, files};
use sleuth_text::prose::{self, count, shortened};

use crate::answer::{Answer, Failure, Outcome, mention};
use crate::blame::Origins;
use crate::comments::{self, Comment};
use crate::place::Place;
use crate::snapshot::LARGEST_FILE;
use crate::{lineage, origin};

const OTHER_COMMITS_QUOTED: usize = 3;
const LONGEST_COMMENT: usize = 500;
/// A comment about a whole file is among its first lines.
const HEADING: Span = Span { start_line: 1, end_line: 30 };

pub fn why(mut place: Place) -> Outcome<Answer> {
    let text =
        files::read(&place.path, None, LARGEST_FILE).map(|file| file.text).unwrap_or_default();
    let lines = place.lines.unwrap_or(HEADING);
    let comments = comments::at(&place.path, &text, lines, place.symbol.is_some());
    let origins = match Origins::of(&mut place) {
        // A comment is an answer even where there is no history to read.
        Err(Failure::NotFound(sentence)) if !comments.is_empty() => {
            let mut answer = from_comments(&place, &comments);
            answer.say(sentence);
            cite_comments(&mut answer, &place, &comments);
            answer.confidence = 0.7;
            return Ok(answer);
        }
        origins => origins?,
    };
    let added = match place.lines {
        Some(_) => lineage::of(&place).ok().flatten().map(|it| it.commit),
        None => origin::first_commit(&place.path).ok(),
    };
    let main = main_commit(&place, &origins, added.as_ref());
    let source = format!("{} comes from commit {}.", place.label(), mention(main));
    let mut answer = if comments.is_empty() {
        Answer::new(source)
    } else {
        let mut answer = from_comments(&place, &comments);
        answer.say(source);
        answer
    };
    if main.body.is_empty() {
        answer.say("Its message says no more than that.");
    }
    answer.explain_commit(main);
    let written = origins.lines_from(main);
    if written < origins.total {
        answer.say(format!("That commit wrote {written} of its {} lines.", origins.total));
    }
    quote_other_commits(&mut answer, &origins, main, added.as_ref(), comments.first());
    cite_comments(&mut answer, &place, &comments);
    answer.confidence = 0.85;
    Ok(origins.finish(answer, &place))
}

/// The commit that added the code, unless so little of that is left that another explains more.
fn main_commit<'a>(place: &Place, origins: &'a Origins, added: Option<&'a Commit>) -> &'a Commit {
    match added {
        Some(added) if place.lines.is_none() || origins.lines_from(added) * 4 >= origins.total => {
            added
        }
        _ => origins.ranked()[0].0,
    }
}

fn from_comments(place: &Place, comments: &[Comment]) -> Answer {
    let (first, text) = (&comments[0], shortened(&comments[0].text, LONGEST_COMMENT));
    let at = |comment: &Comment| format!("{}:{}", place.path, comment.span.start_line);
    let mut answer = Answer::new(format!("A comment at {} says: \"{text}\"", at(first)));
    for comment in &comments[1..] {
        let text = prose::quoted(&shortened(&comment.text, LONGEST_COMMENT));
        answer.paragraph([format!("Another, at {}:", at(comment)), text]);
    }
    answer
}

fn cite_comments(answer: &mut Answer, place: &Place, comments: &[Comment]) {
    for Comment { span, .. } in comments {
        answer.cite(Citation::lines(&place.path, span.start_line, span.end_line).note("a comment"));
    }
}

fn quote_other_commits(
    answer: &mut Answer,
    origins: &Origins,
    main: &Commit,
    added: Option<&Commit>,
    comment: Option<&Comment>,
) {
    let commenter = comment.and_then(|comment| origins.commit_of(comment.span.start_line));
    // A small late change is often the very oddity that prompted the question.
    let notable = [
        (commenter, "wrote the comment"),
        (added, "first added it"),
        (Some(origins.newest()), "the latest change"),
    ];
    let notable = notable.into_iter().filter_map(|(commit, role)| Some((commit?, Some(role))));
    let ranked = origins.ranked();
    let mut quoted = vec![main];
    for (commit, role) in notable.chain(ranked.iter().map(|(commit, _)| (*commit, None))) {
        if quoted.len() <= OTHER_COMMITS_QUOTED && !quoted.contains(&commit) {
            let role = role.map_or(String::new(), |role| format!(", {role}"));
            answer.quote_commit(
                commit,
                &format!("  ({}{role})", count(origins.lines_from(commit), "line")),
            );
            quoted.push(commit);
        }
    }
    let others = ranked.iter().filter(|(commit, _)| !quoted.contains(commit)).count();
    if others > 0 {
        answer.say(format!("The other lines come from {}.", count(others, "more commit")));
    }
}
