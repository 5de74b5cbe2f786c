//! Lays out a path as numbered steps, each with the line that makes the call.

use sleuth_code_graph::Symbol;
use sleuth_graph_report::layout;
use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::count;

use crate::dispatch::Site;
use crate::walk::{Node, Walk};

const CALLEES_SHOWN: usize = 16;
const SITES_SHOWN: usize = 4;
const UNTYPED: &str = "Calls on values whose type is not declared were not followed.";

#[derive(Default)]
struct Steps {
    rows: Vec<String>,
    results: Vec<Citation>,
}

impl Steps {
    fn along(path: &[&Node]) -> Self {
        let mut steps = Self::default();
        for (caller, callee) in path.iter().zip(&path[1..]) {
            let Some(edge) = &callee.edge else { continue };
            let doubt = edge.doubt.map(|doubt| format!("  ({doubt})")).unwrap_or_default();
            steps.add(
                &caller.function,
                edge.line,
                &format!("→ {}{doubt}", callee.function.label()),
            );
        }
        steps
    }

    fn add(&mut self, function: &Symbol, line: u32, what: &str) {
        let (path, number) = (&function.file.path, self.rows.len() + 1);
        self.rows.push(format!(
            "{number}. {path}:{line}  {} {what}\n{}",
            function.label(),
            layout::quoted(function.file.line(line))
        ));
        self.results.push(Citation::line(path, line).symbol(function.qualified_name()).note(what));
    }

    fn add_site(&mut self, walk: &Walk, site: &Site) {
        self.add(
            &walk.nodes[site.node].function,
            site.line,
            &format!("calls whatever `{}` holds", site.holder),
        );
    }

    fn report(self, headline: String, confidence: f64) -> Report {
        Report::new(count(self.results.len(), "step"))
            .status(Status::Answered)
            .headline(headline)
            .text(self.rows.join("\n"))
            .confidence(confidence)
            .results(self.results)
    }
}

pub fn path(walk: &Walk, end: usize) -> Report {
    let path = walk.path_to(end);
    let (start, goal) = (&path[0].function, &walk.nodes[end].function);
    let mut steps = Steps::along(&path);
    steps.add(goal, goal.line, "is reached");
    let is_sure =
        path.iter().filter_map(|node| node.edge.as_ref()).all(|edge| edge.doubt.is_none());
    let verb = if is_sure { "reaches" } else { "may reach" };
    let headline = format!(
        "`{}` {verb} `{}` in {}.",
        start.label(),
        goal.label(),
        count(path.len() - 1, "call")
    );
    steps.report(headline, if is_sure { 0.9 } else { 0.6 })
}

pub fn to_dispatch(walk: &Walk, site: &Site) -> Report {
    let path = walk.path_to(site.node);
    let mut steps = Steps::along(&path);
    steps.add_site(walk, site);
    steps.rows.push(format!(
        "\nRun-time dispatch ends the path here. To go on, ask: where is {} used",
        site.holder
    ));
    let headline = format!(
        "From `{}`, the likeliest path takes {} to `{}`, which calls whatever `{}` holds at run time.",
        path[0].function.label(),
        count(path.len() - 1, "call"),
        walk.nodes[site.node].function.label(),
        site.holder
    );
    steps.report(headline, 0.6)
}

pub fn no_path(walk: &Walk, goal: &Symbol, is_cut_short: bool) -> Report {
    let mut steps = Steps::default();
    walk.sites.iter().take(SITES_SHOWN).for_each(|site| steps.add_site(walk, site));
    if !steps.rows.is_empty() {
        steps.rows.insert(
            0,
            "Run-time dispatch ends the search at these calls, so one of them may lead there:"
                .to_owned(),
        );
    }
    steps.rows.push(UNTYPED.to_owned());
    if is_cut_short {
        let arguments = sleuth_sdk::json!({ "from": walk.nodes[0].function.label(), "to": goal.label(), "exhaustive": true });
        steps.rows.push(format!(
            "The search was kept quick. For all of it:\n  sleuth tool flow '{arguments}'"
        ));
    }
    let extent = if walk.is_complete() { "the" } else { "the nearest" };
    let headline = format!(
        "No path of calls was found from `{}` to `{}`, among {extent} {} that it reaches.",
        walk.nodes[0].function.label(),
        goal.label(),
        count(walk.nodes.len() - 1, "function")
    );
    Report::new("no path")
        .status(Status::NotFound)
        .headline(headline)
        .text(steps.rows.join("\n"))
        .results(steps.results)
}

pub fn callees(walk: &Walk) -> Report {
    let mut steps = Steps::default();
    let mut calls: Vec<_> =
        walk.nodes.iter().filter_map(|node| Some((node.edge.as_ref()?, &node.function))).collect();
    calls.sort_by_key(|(edge, _)| (edge.from, edge.line));
    for (number, (edge, callee)) in (1..).zip(&calls) {
        let caller = &walk.nodes[edge.from].function;
        let call = Citation::line(&caller.file.path, edge.line).symbol(caller.qualified_name());
        if number <= CALLEES_SHOWN {
            let doubt = edge.doubt.map(|doubt| format!(", {doubt}")).unwrap_or_default();
            steps.rows.push(format!(
                "{number}. {}  {}  ({}{doubt})",
                call.place(),
                callee.label(),
                callee.place()
            ));
        }
        steps.results.extend([call, callee.citation()]);
    }
    steps.rows.extend(layout::remainder(
        calls.iter().skip(CALLEES_SHOWN).map(|(_, callee)| callee.file.path.as_str()),
    ));
    for site in walk.sites.iter().take(SITES_SHOWN) {
        let call = Citation::line(&walk.nodes[site.node].function.file.path, site.line);
        steps.rows.push(format!("Chosen at run time: `{}` at {}", site.holder, call.place()));
        steps.results.push(call);
    }
    steps.rows.push(UNTYPED.to_owned());
    let start = &walk.nodes[0].function;
    steps.results.push(start.citation());
    let (others, summary) = (walk.nodes.len() - calls.len() - 1, count(calls.len(), "function"));
    let with = if others > 0 {
        format!(", with {} that you may mean,", count(others, "other"))
    } else {
        String::new()
    };
    let mut report = steps.report(
        format!(
            "`{}` ({}){with} calls {summary} of this repository.",
            start.label(),
            start.place()
        ),
        0.85,
    );
    report.summary = summary;
    report
}
