//! `review`: runs every tool that has the role `review-rule`. It never asks a model.

use sleuth_review_report as review;
use sleuth_sdk::{Conclusion, Descriptor, Investigation, Planner, json};

struct Review;

impl Planner for Review {
    fn descriptor() -> Descriptor {
        Descriptor::new(
            "review",
            "Runs every review rule, and reports their findings, worst first.",
        )
    }

    async fn investigate(investigation: Investigation) -> Conclusion {
        let arguments = review::requested(&investigation, &investigation.question);
        review::run(&investigation, arguments.unwrap_or_else(|| json!({}))).await
    }
}

sleuth_sdk::planner!(Review);
