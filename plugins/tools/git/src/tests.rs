use sleuth_sdk::{fake, git, json};

use super::Git;

struct OneCommit;

impl fake::Host for OneCommit {
    fn now(&self) -> fake::Reply<git::Moment> {
        Ok(git::Moment { seconds: 1_767_323_045, text: "2026-01-02T03:04:05+00:00".into() })
    }

    fn log(&self, _: &git::Selection, _: u32) -> fake::Reply<git::Commits> {
        let author = git::Person { name: "Ada".into(), email: "ada@shop.example".into() };
        let commit = git::Commit {
            id: "abc1234".repeat(6),
            short_id: "abc1234".into(),
            parents: Vec::new(),
            committer: author.clone(),
            author,
            authored: self.now()?,
            committed: self.now()?,
            subject: "Round prices".into(),
            body: String::new(),
            traits: Vec::new(),
        };
        Ok(git::Commits { commits: vec![commit], stop: None })
    }
}

#[test]
fn the_log_gives_each_commit_with_its_day_and_author() {
    let text = fake::run::<Git>(OneCommit, json!({"operation": "log"})).unwrap().text.unwrap();
    assert!(
        ["abc1234", "2026-01-02", "Ada", "Round prices"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}
