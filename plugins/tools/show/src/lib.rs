//! `show`: a whole definition, with the comment and decorators above it.

mod answer;
mod descriptor;
mod heading;
mod indirect;
mod lookup;
mod source;
mod target;
#[cfg(test)]
mod tests;

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Descriptor, Report, Result, Status, Tool, search};
use sleuth_text::prose::{self, shortened};

use crate::lookup::Name;
use crate::target::Target;

const NAMES_OFFERED: u32 = 4;
const LONGEST_NAME: usize = 100;

struct Show;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// `save`, `Session.save`, `PATH:LINE` or `PATH#NAME`.
    name: String,
}

impl Tool for Show {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let written = arguments.name.trim().trim_matches(['`', '"', '\'', '‘', '’', '“', '”']);
        match Target::parse(written)? {
            Target::Line { paths, line } => answer::at_line(&paths, line),
            Target::Name { name, paths } => match &lookup::definitions(&name, &paths)?[..] {
                [] => near_miss_report(&name, &paths),
                [best, others @ ..] => answer::definition(best, others),
            },
            Target::Nothing { cause } => Ok(not_applicable(cause)),
        }
    }
}

fn near_miss_report(name: &Name<'_>, paths: &[String]) -> Result<Report> {
    let written = shortened(name.written, LONGEST_NAME);
    if let [path, ..] = paths {
        return Ok(not_applicable(format!("{path} does not define `{written}`.")));
    }
    let report = not_applicable(format!("Found no definition of `{written}`."));
    let mut offered = Vec::new();
    if let Some(qualifier) = name.qualifier() {
        let namesakes = lookup::definitions(&name.unqualified(), &[])?;
        offered.extend(namesakes.iter().map(|found| found.definition.qualified_name()));
        if !namesakes.is_empty()
            && let [best, others @ ..] = &indirect::among(qualifier, namesakes)?[..]
        {
            return answer::definition(best, others);
        }
    }
    if offered.is_empty() && name.last.len() <= LONGEST_NAME {
        let distance = (name.last.chars().count() as u32 / 5).min(2);
        let similar = search::names_like(name.last, distance, &Scope::all(), NAMES_OFFERED)?;
        offered.extend(similar.names.into_iter().map(|it| it.name).filter(|it| it != name.last));
    }
    offered.dedup();
    offered.truncate(NAMES_OFFERED as usize);
    Ok(if offered.is_empty() { report } else { report.text(prose::nearest(&offered)) })
}

fn not_applicable(headline: String) -> Report {
    Report::new("no such definition").status(Status::NotApplicable).headline(headline)
}

sleuth_sdk::tool!(Show);
