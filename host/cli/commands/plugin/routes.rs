//! For `plugin check`: where questions go once a tool is installed, and whose examples it collides with.

use serde::Serialize;

use crate::Host;
use crate::cli::terminal::{BOLD, DIM, Text};
use crate::engine::{Route, dry_run};
use crate::facade::DEFAULT_PLANNER;
use crate::sandbox::{Catalog, Manifest};
use crate::session::PluginKind;

/// Of each thing that another tool does, this many examples are tried.
const TRIED_OF_OTHERS: usize = 6;
const COLLISIONS_SHOWN: usize = 20;

#[derive(Serialize)]
pub(super) struct Routes {
    faults: Vec<String>,
    collisions: Vec<Collision>,
    /// Where the sample questions go.
    samples: Vec<Route>,
}

/// An example that two tools would claim.
#[derive(Serialize)]
struct Collision {
    example: String,
    /// The tool whose example it is.
    owner: String,
    rival: String,
    /// The tool that gets the question.
    winner: String,
}

/// With no questions of the author's, the samples are the first example of each thing that it does.
pub(super) fn survey(host: &Host, tool: &Manifest, questions: &[String]) -> anyhow::Result<Routes> {
    let (name, built_ins) = (&tool.descriptor.name, Catalog::built_in());
    let planner = built_ins.get(PluginKind::Planner, DEFAULT_PLANNER)?;
    let others = || host.catalog.of_kind(PluginKind::Tool).filter(|other| other.name() != name);
    let route = |with: Option<&Manifest>, questions: &[String]| {
        let others = others().map(|other| (&other.manifest, other.is_built_in()));
        dry_run(
            &host.runtime,
            planner,
            with.map(|tool| (tool, false)).into_iter().chain(others),
            questions,
        )
    };

    let own = tool.descriptor.examples().unwrap_or_default();
    let examples: Vec<_> = own.iter().flat_map(|need| need.ask.clone()).collect();
    let mut collisions = Vec::new();
    for (before, after) in route(None, &examples)?.into_iter().zip(route(Some(tool), &examples)?) {
        let winner = after.tool.unwrap_or_else(|| "search".to_owned());
        let claimant = if before.is_clear { before.tool } else { None };
        if let Some(rival) = if winner == *name { claimant } else { Some(winner.clone()) } {
            collisions.push(Collision {
                example: after.question,
                owner: name.clone(),
                rival,
                winner,
            });
        }
    }

    let (mut owners, mut theirs) = (Vec::new(), Vec::new());
    let searches = (&planner.manifest.descriptor, "search");
    for (descriptor, owner) in
        others().map(|it| (&it.manifest.descriptor, it.name())).chain([searches])
    {
        for need in descriptor.examples().unwrap_or_default() {
            let step = need.ask.len().div_ceil(TRIED_OF_OTHERS);
            theirs.extend(need.ask.into_iter().step_by(step));
            owners.resize(theirs.len(), owner);
        }
    }
    for (route, owner) in route(Some(tool), &theirs)?.into_iter().zip(owners) {
        if route.tool.as_ref() == Some(name) && !examples.contains(&route.question) {
            let (owner, rival, winner) = (owner.to_owned(), name.clone(), name.clone());
            collisions.push(Collision { example: route.question, owner, rival, winner });
        }
    }

    let firsts: Vec<_> = own.iter().map(|need| need.ask[0].clone()).collect();
    let samples = route(Some(tool), if questions.is_empty() { &firsts } else { questions })?;
    Ok(Routes { faults: tool.descriptor.faults_in_examples(), collisions, samples })
}

impl Routes {
    pub(super) fn add_to(&self, text: &mut Text) {
        let heading = |text: &mut Text, is_empty: bool, words: &str| {
            if !is_empty {
                text.styled(BOLD, words).end_line();
            }
        };
        heading(text, self.faults.is_empty(), "Mistakes in its examples:");
        for fault in &self.faults {
            text.plain(format!("  {fault}")).end_line();
        }
        heading(text, self.collisions.is_empty(), "Examples that collide:");
        for Collision { example, owner, rival, winner } in
            self.collisions.iter().take(COLLISIONS_SHOWN)
        {
            let outcome =
                format!("  (an example of `{owner}` that suits `{rival}`; it goes to `{winner}`)");
            text.plain(format!("  {example}")).styled(DIM, outcome).end_line();
        }
        if let more @ 1.. = self.collisions.len().saturating_sub(COLLISIONS_SHOWN) {
            text.styled(DIM, format!("  and {more} more, which --json lists")).end_line();
        }
        heading(text, self.samples.is_empty(), "Where questions go:");
        for Route { question, tool, arguments, reading, .. } in &self.samples {
            let call = match tool {
                Some(tool) => format!("{tool} {}", serde_json::json!(arguments)),
                None => reading.clone(),
            };
            text.plain(format!("  {question}")).styled(DIM, format!("  → {call}")).end_line();
        }
    }
}
