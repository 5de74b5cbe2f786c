use sleuth_sdk::{fake, json};

use super::Search;

const FILES: [(&str, &str); 2] = [
    (
        "src/net.py",
        "def connect(host):\n    return open(host)\n\n\ndef retry_request(request):\n    sleep(1)\n    return send(request)\n",
    ),
    ("src/cart.py", "def total(items):\n    return sum(items)\n"),
];

#[test]
fn the_function_with_the_words_in_any_form_leads() {
    let report = fake::run::<Search>(FILES, json!({"query": "how are requests retried"})).unwrap();
    assert_eq!(report.results[0].symbol.as_deref(), Some("retry_request"));
}

#[test]
fn an_alien_topic_finds_nothing() {
    let report =
        fake::run::<Search>(FILES, json!({"query": "how are kubernetes pods scheduled"})).unwrap();
    assert!(report.results.is_empty());
}
