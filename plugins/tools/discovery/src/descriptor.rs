//! How `discovery` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    const IT: &str = "[it|this|this project|this repo|this repository|the project|the repo|the app|the code|this codebase]";
    const PROJECT: &str = "(this|the) (project|repo|repository|codebase|code|library|package|app)";
    const HOW: &str = "how (do i|do you|do we|can i|should i|to)";
    let phrase = |topic: &str, reason: &str, wordings: &[&str]| {
        let mut phrase = Phrase::new(wordings).argument("topic", topic).reason(reason);
        phrase.say.iter_mut().for_each(|wording| {
            *wording = wording.replace("IT", IT).replace("PROJECT", PROJECT).replace("HOW", HOW)
        });
        phrase
    };
    let commands = "The README, the manifests and CI say which commands the project uses.";
    Descriptor::new("discovery", "Tells what the repository is, its parts, and how to build, test and run it.")
            .title("Surveying the repository")
            .role("describe-repository")
        .examples_from_json(include_str!("../examples.json"))
            .phrase(phrase("overview", "The README and the manifests describe the project as a whole.", &[
                "[give me|show me|i need] [an|a|the] [quick|short|project|high-level] (overview|tour) [of] IT",
                "what (is|does) (this|it) [do|about|for]",
                "what (is|does) PROJECT [do|about|for]",
                "(describe|summarize|summarise|explain|about) PROJECT",
                "how is PROJECT (organized|organised|structured|laid out)",
                "[what is|show me|explain|describe] [the] [project|repo|repository|folder|directory] (structure|layout|architecture) [of] IT",
                "(what|which) [programming] (language|languages) (is|are|does) IT (used|use|written in|in)",
                "where (do|should) i start",
            ]))
            .phrase(phrase("test", commands, &["HOW (run|execute) [all] [the] [unit] (tests|test suite) [locally]", "HOW test IT", "how are [the] tests run", "what is the test command"]))
            .phrase(phrase("build", commands, &["HOW (build|compile|install|set up) IT [locally|from source]", "how is IT (built|compiled|installed)", "what is the build command"]))
            .phrase(phrase("run", commands, &["HOW (run|start|launch) IT [locally]"]))
            .phrase(phrase("entry-points", "Manifests and the usual file names say where a program starts.", &[
                "(what|where) (is|are) the [main] (entry point|entry points|entrypoint) [of] IT",
                "where does (the program|the app|execution|it) start",
            ]))
            .phrase(phrase("dependencies", "A project's manifest declares its dependencies.", &[
                "(where|what|which) are [the|its|our] [project] dependencies [declared|listed|defined|specified] [of|for] IT",
                "(what|which) (dependencies|libraries|packages) does IT (have|use|need|depend on)",
                "what does IT depend on",
                "(list|show) [me] [the] dependencies",
            ]))
            .phrase(phrase("license", "The licence file states the terms.", &[
                "(what|which) (licence|license) (is|does|applies to|covers) IT [released|distributed|published] [under|use|have]",
                "(what|where) is [the|its] (licence|license) [file] [of|for] IT",
                "(how|under what terms) is IT licensed",
            ]))
}
