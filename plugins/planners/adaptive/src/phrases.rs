//! Reaches the tools that have phrases and no examples, as every tool written for 1.0.0 has.

use sleuth_review_report as review;
use sleuth_sdk::{Conclusion, Investigation, Route};

use crate::{locate, readings};

const MOST_ROUTES_TRIED: usize = 3;

#[derive(Default)]
pub struct Matching {
    /// No other tool's phrase spells out as much of the question, so these go before any example.
    pub first: Vec<Route>,
    /// These are tried only before a search.
    pub later: Vec<Route>,
}

pub fn matching(investigation: &Investigation, question: &str) -> Matching {
    let tools =
        || investigation.tools.iter().filter(|tool| tool.examples.is_empty() && !tool.built_in);
    if tools().all(|tool| tool.phrases.is_empty()) {
        return Matching::default();
    }
    let has_only_phrases = |route: &Route| tools().any(|tool| tool.name == route.call.tool);
    let mut first = investigation.routes(question);
    first.truncate(MOST_ROUTES_TRIED);
    let mut later =
        first.split_off(first.iter().take_while(|route| has_only_phrases(route)).count());
    later.retain(has_only_phrases);
    Matching { first, later }
}

/// `None` if the tools find that the question is not theirs after all.
pub async fn follow(investigation: &Investigation, routes: &mut [Route]) -> Option<Conclusion> {
    for Route { call, reason, locate, .. } in routes {
        let tool = investigation.tools.iter().find(|tool| tool.name == call.tool)?;
        let texts = call
            .arguments
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(_, value)| value.as_str());
        let reading =
            format!("a question for `{}` {}", call.tool, texts.collect::<Vec<_>>().join(" "));
        let mut certainty = 1.0;
        if let Some(argument) = locate {
            match locate::add_place(investigation, call, argument, None).await {
                Ok(chance) => certainty = chance,
                Err(not_found) => return Some(*not_found),
            }
        }
        let concluded = match tool.has_role(review::ROLE) {
            true => Ok(review::run(investigation, call.arguments.clone()).await),
            false => readings::conclusion_or_refusal(
                investigation,
                investigation.call(reason, call.clone()).await,
            ),
        };
        if let Ok(mut conclusion) = concluded {
            conclusion.confidence *= certainty;
            conclusion.reading = Some(reading.trim_end().to_owned());
            return Some(conclusion);
        }
    }
    None
}
