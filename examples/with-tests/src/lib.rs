//! `with-tests`: a planner that finds the code for a question, and then the tests that use it.

use sleuth_sdk::{Citation, Conclusion, Descriptor, Investigation, Planner, json};

const MOST_TESTS: usize = 5;

struct WithTests;

impl Planner for WithTests {
    fn descriptor() -> Descriptor {
        Descriptor::new("with-tests", "Finds the code for a question, and the tests that use it.")
    }

    async fn investigate(investigation: Investigation) -> Conclusion {
        let reason = "The code has to be found before its tests can be.";
        let query = json!({ "query": investigation.question });
        let found = investigation.call_role(reason, "ranked-search", query).await;
        let (Some(code), true) = (found.results.first(), found.is_answered()) else {
            return Conclusion::insufficient("No code matches the question.");
        };

        let name = code.symbol.as_deref().and_then(|symbol| symbol.rsplit(['.', ':']).next());
        let reason = "A test of this code would name it, or else share the question's words.";
        let query = name.unwrap_or(&investigation.question);
        let arguments = json!({ "query": query, "kind": "tests" });
        let ranked = investigation.call_role(reason, "ranked-search", arguments).await;
        let tests: Vec<_> =
            ranked.results.into_iter().filter(is_in_a_test).take(MOST_TESTS).collect();

        let sentence = match tests.first() {
            Some(test) => {
                format!("The code is at {}, and is tested at {}.", code.place(), test.place())
            }
            None => format!("The code is at {}, and no test was found for it.", code.place()),
        };
        Conclusion::answer(sentence, found.confidence.unwrap_or(0.5))
            .reason("Both the code and its tests have been looked for.")
            .results([code.clone()])
            .results(tests)
            .show(1 + MOST_TESTS)
    }
}

/// The search puts tests first, but goes on to other files.
fn is_in_a_test(result: &Citation) -> bool {
    let path = result.path.as_deref().unwrap_or_default().to_lowercase();
    path.split(['/', '.', '_', '-']).any(|word| ["test", "tests", "spec"].contains(&word))
}

sleuth_sdk::planner!(WithTests);
