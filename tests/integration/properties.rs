//! What holds for any question, and under load.

use std::fs;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sleuth::{Host, InvestigationSession, Options, Outcome, Request};

use crate::environment::{Environment, Run, shared_cache};

/// Pieces that steer a question to each tool, and pieces that trouble text handling.
const PIECES: &[&str] = &[
    "where is",
    "who calls",
    "how does",
    "tests for",
    "why is",
    "what changed since",
    "what depends on",
    "outline",
    "grep",
    "get to",
    "Basket",
    "total_price",
    "CommandRouter::dispatch",
    "shop/client.py",
    "retries",
    "replay",
    "defined",
    "it",
    "2+2",
    "File \"a/shop/client.py\", line 3, in send",
    "error: gave up after 5",
    "\n",
    "\r\n",
    "(",
    "[",
    "*",
    "\\",
    "{",
    "`",
    "“",
    "..",
    ":0",
    "::",
    "_",
    "größe",
    "İ",
    "登录",
    "🦀",
    "\u{feff}",
    "\0",
    "\x1b[2J",
];

fn host(environment: &Environment, threads: usize) -> Host {
    let options =
        Options::new(&environment.root).cache_folder(shared_cache().join("sleuth/compiled"));
    Host::open(options.threads(NonZero::new(threads).unwrap())).unwrap()
}

fn for_any_question(cases: u32, check: impl Fn(&str)) {
    let piece =
        prop_oneof![9 => prop::sample::select(PIECES).prop_map(str::to_owned), 1 => "\\PC{1,8}"];
    let question = (prop::collection::vec(piece, 1..6), prop::sample::select(&[" ", " ", ""][..]));
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&question, |(pieces, gap)| {
        let question = pieces.join(gap);
        prop_assume!(!question.trim_start_matches('\u{feff}').trim().is_empty());
        check(&question);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_question_gives_a_sound_session_on_any_number_of_threads() {
    let shop = Environment::fixture("shop");
    let (alone, together) = (host(&shop, 1), host(&shop, 5));
    for_any_question(150, |question| {
        for planner in ["adaptive", "classic"] {
            let ask = |host: &Host| {
                host.investigate(Request::question(question).planner(planner)).unwrap()
            };
            let session = ask(&alone);
            assert!(
                matches!(session.outcome, Outcome::Success | Outcome::InsufficientEvidence),
                "{:?}",
                session.error
            );
            assert!(
                session
                    .warnings
                    .iter()
                    .all(|warning| !warning.contains("stopped:") && !warning.contains("dropped")),
                "{:?}",
                session.warnings
            );
            assert!((0.0..=1.0).contains(&session.confidence) && !session.answer.is_empty());
            assert_eq!(session.steps, ask(&together).steps);
            assert_eq!(
                serde_json::from_str::<InvestigationSession>(
                    &serde_json::to_string(&session).unwrap()
                )
                .unwrap(),
                session
            );
        }
    });
}

#[test]
fn replay_of_a_built_in_planner_never_diverges() {
    let shop = Environment::fixture("shop");
    let (host, file) = (host(&shop, 2), shop.home().join("session.json"));
    let listed = shop.run(&["plugin", "list", "--json"]).json();
    let planners =
        listed["plugins"].as_array().unwrap().iter().filter(|plugin| plugin["kind"] == "planner");
    for planner in planners.map(|planner| planner["name"].as_str().unwrap()) {
        for_any_question(8, |question| {
            let session = host.investigate(Request::question(question).planner(planner)).unwrap();
            fs::write(&file, serde_json::to_vec(&session).unwrap()).unwrap();
            let run = shop.run(&["replay", file.to_str().unwrap()]);
            assert_eq!(run.status, 0, "{planner}: {run:?}");
        });
    }
}

#[test]
fn files_may_change_and_vanish_during_a_search() {
    let environment = Environment::with(&[("a.py", "def steady_needle():\n    pass\n")]);
    let (host, is_done) = (host(&environment, 3), AtomicBool::new(false));
    let sessions: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| {
            for round in (0..200_000).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                environment.write(
                    format!("busy/{}/{}.py", round % 3, round % 7),
                    "def needle(): 'é'\n".repeat(round % 50),
                );
                if round % 11 == 0 {
                    fs::remove_dir_all(environment.root.join("busy")).unwrap();
                }
            }
        });
        let questions = ["grep needle", "steady needle function", "where is steady_needle defined"];
        let sessions = questions
            .iter()
            .cycle()
            .take(30)
            .map(|&question| host.investigate(Request::question(question)))
            .collect();
        is_done.store(true, Ordering::Relaxed);
        sessions
    });
    for session in sessions.into_iter().map(Result::unwrap) {
        assert!(
            session.results.iter().any(|result| result.path.as_deref() == Some("a.py")),
            "{}: {:?}",
            session.answer,
            session.warnings
        );
    }
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    let environment = Environment::new();
    let script = environment.run(&["completions", "bash"]).stdout;
    assert!(
        script.contains("--planner")
            && Run::of(environment.command("bash").arg("-n"), script.as_bytes()).status == 0
    );
    assert!(environment.run(&["man"]).stdout.contains(".TH sleuth 1"));
    environment.run(&["man", "--into", "man1"]);
    assert!(environment.root.join("man1/sleuth-replay.1").exists());
}
