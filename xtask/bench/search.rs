//! Searching, beside ripgrep.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::ensure;
use serde_json::{Value, json};

use super::Args;
use super::timing::Bench;
use crate::output;

/// A capital in each keeps sleuth's smart case from finding more than ripgrep's default does.
const PATTERNS: &[&str] = &["PM_RESUME", r"[A-Z]+_SUSPEND_\w+\(", r"EXPORT_SYMBOL\(tcp_"];

const BUG_REPORT: &str = "Filtering on an annotation drops the GROUP BY clause of a subquery
When a queryset that was annotated with an aggregate is sliced and then passed to filter() as the right-hand side
of an exact lookup, the generated SQL groups by the primary key instead of the columns given to values():

    latest = Order.objects.values('customer').annotate(newest=Max('id')).values('newest')
    Order.objects.filter(id=latest[:1])

I expected the inner query to keep its grouping. It seems that the lookup clears the select clause and adds the
primary key without checking whether fields were already selected. This happens on PostgreSQL and SQLite, and worked
in the previous release. Printing the query before and after the call shows the difference. A workaround is to wrap
the queryset in Subquery, but the documentation suggests that both forms should behave in the same way.";

pub fn run(bench: &Bench, args: &Args) -> anyhow::Result<()> {
    let ripgrep = |root: &Path, arguments: &[&str]| {
        let mut command = Command::new(&args.ripgrep);
        command.args(arguments).arg(".").current_dir(root);
        command
    };
    let ask = |case: &str, root: &Path, question: &str, peer: &[&str]| {
        bench.compare(case, bench.sleuth(root, &["ask", question]), ripgrep(root, peer))
    };
    if let Some(linux) = &args.linux {
        for pattern in PATTERNS {
            let arguments = json!({ "pattern": pattern, "limit": 10_000 }).to_string();
            check_same_lines(
                bench.sleuth(linux, &["--json", "tool", "grep", &arguments]),
                ripgrep(linux, &["-n", pattern]),
            )?;
            let ours = bench.sleuth(linux, &["tool", "grep", &arguments]);
            bench.compare(
                &format!("Linux: grep `{pattern}`"),
                ours,
                ripgrep(linux, &["-n", pattern]),
            )?;
        }
        ask(
            "Linux: where a name is defined",
            linux,
            "where is tcp_retransmit_skb defined",
            &["-n", "-w", "tcp_retransmit_skb"],
        )?;
        ask(
            "Linux: prose, on TCP",
            linux,
            "how is the congestion window reduced after packet loss",
            &["-c", "-i", "congestion|window|reduced|packet|loss"],
        )?;
        ask(
            "Linux: prose, on memory",
            linux,
            "how are dirty pages written back to disk",
            &["-c", "-i", "dirty|pages|written|back|disk"],
        )?;
    }
    if let Some(django) = &args.django {
        let one_word = ["-c", "-i", "annotation"];
        ask("Django: a bug report", django, BUG_REPORT, &one_word)?;
        let tenfold = bench.scratch.path().join("tenfold");
        std::fs::create_dir(&tenfold)?;
        for copy in 0..10 {
            output(Command::new("cp").arg("-r").arg(django).arg(tenfold.join(copy.to_string())))?;
        }
        ask("ten copies of Django: a bug report", &tenfold, BUG_REPORT, &one_word)?;
    }
    if let Some(flask) = &args.flask {
        ask(
            "flask: prose",
            flask,
            "how are sessions signed and stored in a cookie",
            &["-n", "session"],
        )?;
        ask(
            "flask: where a name is defined",
            flask,
            "where is Blueprint defined",
            &["-n", "Blueprint"],
        )?;
        ask("flask: a bug report", flask, BUG_REPORT, &["-n", "annotation"])?;
    }
    Ok(())
}

fn check_same_lines(mut ours: Command, mut ripgrep: Command) -> anyhow::Result<()> {
    let session: Value = serde_json::from_str(&output(&mut ours)?)?;
    let place = |result: &Value| {
        format!("./{}:{}", result["path"].as_str().unwrap_or_default(), result["start_line"])
    };
    let found: BTreeSet<_> =
        session["results"].as_array().into_iter().flatten().map(place).collect();
    let expected: BTreeSet<_> = output(&mut ripgrep)?
        .lines()
        .map(|line| line.splitn(3, ':').take(2).collect::<Vec<_>>().join(":"))
        .collect();
    ensure!(
        found == expected,
        "sleuth and ripgrep differ in {:?}",
        found.symmetric_difference(&expected).collect::<Vec<_>>()
    );
    Ok(())
}
