//! `adaptive`, the default planner.
//!
//! It tries the surest way first: a tool whose phrases match the question, then a tool for pasted
//! text, then a file's or a definition's name. Whatever is left goes to ranked search. It knows
//! tools only by their descriptors.

mod essential;
mod follow_up;
mod general;
mod locate;
mod pasted;
mod ranked;
mod routes;
mod sought;

use sleuth_heuristics::question;
use sleuth_review_report as review;
use sleuth_sdk::{Conclusion, Descriptor, Investigation, Planner};

struct Adaptive;

impl Planner for Adaptive {
    fn descriptor() -> Descriptor {
        Descriptor::new("adaptive", "Routes a question to the tool that suits it, and otherwise ranks the code. The default.")
            .request("forge")
            .request("model")
    }

    async fn investigate(investigation: Investigation) -> Conclusion {
        let question =
            follow_up::resolve(&question::plain(&investigation.question), &investigation.earlier);
        if let Some(arguments) = review::requested(&investigation, &question) {
            return review::run(&investigation, arguments).await;
        }
        if let Some(conclusion) = routes::follow(&investigation, &question).await {
            return conclusion;
        }
        if let Some(conclusion) = pasted::explain(&investigation, &question).await {
            return conclusion;
        }
        if let Some(conclusion) = general::answer(&investigation, &question).await {
            return conclusion;
        }
        let found = locate::locate(&investigation, &question).await;
        if found.sufficient_evidence {
            locate::read_the_best(&investigation, found).await.explain()
        } else {
            found
        }
    }
}

sleuth_sdk::planner!(Adaptive);
