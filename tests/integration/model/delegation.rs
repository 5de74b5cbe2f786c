//! A delegate has the model only if the planner that called it does.

use serde_json::json;

use super::{QUESTION, Reply, Server, repository, run};
use crate::plugins::fixture::Fixture;

#[test]
fn a_delegate_that_holds_the_model_cannot_lend_it() {
    let (environment, server) = (repository(), Server::start(vec![Reply::text("It sums.")]));
    let prompt = json!({ "messages": [{ "role": "user", "text": "Say something." }] });
    let helper = Fixture::planner().with("name", "helper").with("requests", ["model"]);
    environment.install(
        &helper.first_step(json!({ "action": "ask_model", "reason": "", "prompt": prompt })),
    );
    let explained = json!({ "action": "conclude", "sufficient_evidence": true, "explain": true });
    let caller = Fixture::planner()
        .first_step(json!({ "action": "delegate", "reason": "", "planner": "helper" }))
        .reply(explained);
    let ask =
        || run(&environment, &server, &["--json", "-v", "--planner", "unruly", QUESTION]).json();

    environment.install(&caller);
    let session = ask();
    assert_eq!(session["steps"][0]["delegated"][0]["input"]["has_model"], false);
    assert_eq!(session["warnings"], json!(["planner `unruly` was not granted `model`"]));
    assert_eq!(server.requests().len(), 0);

    environment.install(&caller.with("requests", ["model"]));
    assert_eq!(ask()["steps"][0]["delegated"][1]["input"]["text"], "It sums.");
    assert_eq!(server.requests().len(), 2);
}
