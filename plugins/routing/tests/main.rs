//! The router, on the built-ins' own examples.

mod labelled;

use sleuth_routing::{Facts, Router};
use sleuth_sdk::{Descriptor, Examples, Value, json};

/// The tool and arguments of the best reading.
fn call(router: &Router<'_>, question: &str) -> Value {
    let best = labelled::read(router, question).remove(0);
    json!([best.tool.name, best.arguments])
}

#[test]
fn most_questions_are_understood_and_few_searches_stray() {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    // A sample, since this runs unoptimised.
    let questions = labelled::questions().into_iter().step_by(3);
    let (searches, needs): (Vec<_>, Vec<_>) =
        questions.partition(|(label, _)| label.split(' ').next() == Some("search"));
    for (questions, floor) in [(needs, 0.92), (searches, 0.95)] {
        let is_missed = |(label, question): &&(&str, &str)| {
            !labelled::is_right(label, &labelled::read(&router, question)[0])
        };
        let missed: Vec<_> = questions.iter().filter(is_missed).collect();
        assert!(1.0 - missed.len() as f32 / questions.len() as f32 >= floor, "{missed:#?}");
    }
}

#[test]
fn the_first_example_of_each_need_reaches_it() {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    for tool in &tools {
        for examples in &tool.examples {
            let best = router.read(&examples.ask[0], &Facts::default()).remove(0);
            assert_eq!(best.tool.name, tool.name, "{}", examples.ask[0]);
            assert!(best.is_fallback || best.restated == examples.ask[0], "{}", best.restated);
        }
    }
}

#[test]
fn markup_typos_politeness_and_context_change_nothing() {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    for question in [
        "who calls apply_discount",
        "Who calls `apply_discount()`?",
        "who cals apply_discount",
        "Hi! Could you please tell me who calls apply_discount? Thanks",
        "I am tidying up the checkout. What calls apply_discount?",
        "I keep tripping over apply_discount, who calls it",
    ] {
        assert_eq!(
            call(&router, question),
            json!(["uses", { "name": "apply_discount", "calls": true }]),
            "{question}"
        );
    }
}

#[test]
fn a_word_is_what_the_repository_has_by_that_name() {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    for (question, arguments) in [
        ("what has Grace been up to", json!({ "operation": "log", "author": "Grace" })),
        ("commits on master", json!({ "operation": "log", "scope": "on master" })),
        (
            "what changed in shop last week",
            json!({ "operation": "log", "scope": "last week", "path": "shop" }),
        ),
        ("show my last five commits", json!({ "operation": "log", "limit": 5, "author": "me" })),
        ("who wrote main", json!({ "operation": "blame", "subject": "main" })),
    ] {
        assert_eq!(call(&router, question), json!(["git", arguments]), "{question}");
    }
}

#[test]
fn each_name_goes_where_the_examples_put_it() {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    for question in
        ["how does place_order reach cart_total", "how is cart_total reached from place_order"]
    {
        assert_eq!(
            call(&router, question),
            json!(["flow", { "from": "place_order", "to": "cart_total" }])
        );
    }
}

#[test]
fn a_new_tool_with_a_few_examples_is_reached_and_takes_nothing_else() {
    let ask = [
        "which feature flags are there",
        "list the feature flags",
        "what toggles exist",
        "show the flags in {path}",
        "which feature toggles does {path} check",
        "all feature switches",
        "what is behind a feature flag",
    ];
    let mut tools =
        vec![Descriptor::new("flags", "").examples(Examples::new(&ask).argument("path", "{path}"))];
    tools.extend(labelled::tools());
    let router = Router::new(&tools);
    for question in [
        "feature flags?",
        "could you show me all our feature toggles",
        "what feature flags do we have",
    ] {
        assert_eq!(call(&router, question), json!(["flags", {}]), "{question}");
    }
    assert_eq!(
        call(&router, "any feature flags in shop/cart.py"),
        json!(["flags", { "path": "shop/cart.py" }])
    );
    for question in
        ["how are command line flags parsed", "where does it toggle dark mode", "list the tags"]
    {
        assert_ne!(call(&router, question)[0], "flags", "{question}");
    }
}

#[test]
fn odd_input_is_read_or_not_but_never_panics() {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    for question in [
        "",
        "?",
        "`",
        "\"",
        "—",
        "( ) '",
        "`git ",
        "2+",
        "é— İ's",
        "the a",
        "who calls İ(ß",
        "{symbol} {x} and",
        "-> 1 +",
    ] {
        assert!(router.read(question, &Facts::default()).len() <= 8);
        assert!(!sleuth_routing::parts(question).is_empty());
    }
}
