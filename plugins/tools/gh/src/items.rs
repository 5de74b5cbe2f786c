//! Pull requests and issues.

use sleuth_sdk::Citation;
use sleuth_sdk::forge::{self, Item};
use sleuth_text::prose::count;

use crate::{Answer, Arguments, DEFAULT_LIMIT, Outcome, State, ci, day, quoted};

const BODY_BYTES: u32 = 4000;
const BODY_LINES: usize = 20;

pub fn many(kind: &str, arguments: &Arguments) -> Outcome {
    let (state, adjective) = match arguments.state.unwrap_or(State::Open) {
        State::Open => ("open", "open "),
        State::Closed => ("closed", "closed "),
        State::Merged => ("merged", "merged "),
        State::All => ("all", ""),
    };
    let filters =
        [(arguments.mine, "mine", " by you"), (arguments.assigned, "assigned", " assigned to you")];
    let chosen = || filters.iter().filter(|(is_chosen, ..)| *is_chosen);
    let options: Vec<_> = chosen().map(|(_, option, _)| (*option).to_owned()).collect();
    let found =
        forge::items(kind, state, &options, arguments.limit.unwrap_or(DEFAULT_LIMIT).max(1))?;
    let noun = format!("{adjective}{}", kind.replace('-', " "));
    let whose: String = chosen().map(|(.., words)| *words).collect();
    let items = count(found.items.len(), &noun);
    let mut answer = Answer::new(match found.items.len() {
        0 => format!("{} has no {noun}s{whose}.", found.project),
        _ if found.truncated => {
            format!("{} has more than {items}{whose}; these are the newest.", found.project)
        }
        _ => format!("{} has {items}{whose}.", found.project),
    });
    answer.paragraph(
        found.items.iter().map(|item| {
            format!("#{}  {}  ({})", item.number, item.title, item_details(item, state))
        }),
    );
    answer.results.extend(found.items.iter().map(|item| citation(kind, item)));
    Ok(answer)
}

pub fn one(kind: &str, number: u64) -> Outcome {
    let details = forge::view_item(kind, number, BODY_BYTES)?;
    let item = &details.item;
    let noun = if kind == "issue" { "Issue" } else { "Pull request" };
    let state = if item.state == "draft" { "a draft" } else { &item.state };
    let mut answer = Answer::new(format!("{noun} #{number}, \"{}\", is {state}.", item.title));
    answer.paragraph([item_details(item, &item.state), item.url.clone()]);
    let is_cut = details.truncated || details.body.lines().nth(BODY_LINES).is_some();
    answer
        .paragraph(details.body.lines().take(BODY_LINES).chain(is_cut.then_some("…")).map(quoted));
    if kind != "issue" {
        let passed = details.checks.iter().filter(|check| check.state == "success").count();
        let tally = match details.checks.len() {
            0 => "It has no checks, which is no evidence that it passes.".to_owned(),
            checks => format!("{passed} of {} passed.", count(checks, "check")),
        };
        let others = details.checks.iter().filter(|check| check.state != "success");
        answer.paragraph([tally].into_iter().chain(others.take(BODY_LINES).map(ci::check_row)));
    }
    answer.results.push(citation(kind, item));
    Ok(answer)
}

/// Who, when and with what labels; and the state, unless it is the one that is `understood`.
fn item_details(item: &Item, understood: &str) -> String {
    let state = (item.state != understood).then(|| item.state.clone());
    let author = (!item.author.is_empty()).then(|| format!("by {}", item.author));
    let parts = state.into_iter().chain(author).chain([format!("updated {}", day(&item.updated))]);
    parts.chain(item.labels.iter().cloned()).collect::<Vec<_>>().join(", ")
}

fn citation(kind: &str, item: &Item) -> Citation {
    Citation::new(kind)
        .data("number", item.number)
        .data("title", &*item.title)
        .data("state", &*item.state)
        .data("author", &*item.author)
        .data("url", &*item.url)
}
