use sleuth_sdk::{fake, forge, json};

use super::Gh;

struct OnePullRequest;

impl fake::Host for OnePullRequest {
    fn items(
        &self,
        kind: &str,
        state: &str,
        _: &[String],
        _: u32,
    ) -> fake::Reply<forge::FoundItems> {
        assert_eq!((kind, state), ("pull-request", "open"));
        let item = forge::Item {
            number: 7,
            title: "Round prices".into(),
            state: "open".into(),
            author: "ada".into(),
            updated: "2026-01-02T03:04:05Z".into(),
            labels: Vec::new(),
            branch: None,
            url: "https://forge.example/shop/pull/7".into(),
        };
        Ok(forge::FoundItems { project: "acme/shop".into(), items: vec![item], truncated: false })
    }
}

#[test]
fn open_pull_requests_are_listed_by_default() {
    let text = fake::run::<Gh>(OnePullRequest, json!({"operation": "pull-requests"}))
        .unwrap()
        .text
        .unwrap();
    assert!(text.contains("#7") && text.contains("Round prices"), "{text}");
}
