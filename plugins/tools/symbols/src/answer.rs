//! Lays out the definitions that were found, and says how sure the first is.

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, files};
use sleuth_text::prose::count;
use sleuth_text::question;

use crate::definitions::{Found, Lookup, MOST_HITS, MOST_RESULTS, Name, RE_EXPORT};
use crate::outline;

/// Even the only definition of a name is sometimes not the place that was wanted.
const MOST_CONFIDENCE: f32 = 0.98;

impl Lookup {
    pub fn report(self, name: &Name<'_>) -> Report {
        let best = &self.definitions[0];
        // Overloads in one file are one answer, so each other file counts once.
        let mut rivals: Vec<&Found> = Vec::new();
        for found in &self.definitions {
            if found.path != best.path && rivals.iter().all(|rival| rival.path != found.path) {
                rivals.push(found);
            }
        }
        let odds: f32 = rivals.iter().map(|rival| (rival.log_odds - best.log_odds).exp()).sum();
        let others = match self.definitions.len() - 1 {
            0 => String::new(),
            others => format!(", and in {}", count(others, "other place")),
        };
        let defined = [best]
            .into_iter()
            .chain(rivals.iter().copied())
            .chain(self.definitions[1..].iter().filter(|found| found.path == best.path));
        let defined: Vec<_> = defined
            .take(MOST_RESULTS)
            .map(|found| outline::cite(&found.path, &found.definition))
            .collect();
        let uses = self.uses.iter().map(|hit| {
            Citation::line(&hit.path, hit.line)
                .highlight(hit.line, hit.column)
                .data("resolved", false)
                .data("use", "text")
        });
        let verb = if best.definition.kind == RE_EXPORT {
            "comes from elsewhere, and is re-exported"
        } else {
            "is defined"
        };
        let cell =
            outline::cell(&best.path, best.definition.line).map(|cell| format!(", in cell {cell}"));
        let place = defined[0].place() + &cell.unwrap_or_default();
        let (headline, certainty) = if has_unknown_root(name, best) {
            let qualifiers =
                name.written.rsplit_once(name.last).map_or("", |(qualifiers, _)| qualifiers);
            let (qualifiers, last) = (qualifiers.trim_end_matches(['.', ':']), name.last);
            (
                format!(
                    "Nothing here is named `{qualifiers}`, but a `{last}` {verb} at {place}{others}."
                ),
                0.5,
            )
        } else {
            (format!("`{}` {verb} at {place}{others}.", name.written), MOST_CONFIDENCE)
        };
        Report::new(format!("{} ({})", count(self.definitions.len(), "definition"), best.path))
            .headline(headline)
            .evidence(format!(
                "{} defines the {} `{}`",
                best.path,
                best.definition.kind,
                best.definition.qualified_name()
            ))
            .confidence(f64::from(certainty / (1.0 + odds)))
            .data("definitions", defined.len())
            .results(defined.into_iter().chain(uses))
    }
}

/// Whether the name starts with a module or a package that nothing here is named for.
fn has_unknown_root(name: &Name<'_>, best: &Found) -> bool {
    let root = question::name_parts(name.written).next().unwrap_or_default();
    let is_root = |part: &str| part.replace('-', "_").eq_ignore_ascii_case(root);
    let is_in_a_path = || {
        let listing =
            files::paths(&Scope::all(), &[root.replace('_', "-"), root.to_owned()], MOST_HITS);
        listing.is_ok_and(|it| it.paths.iter().any(|path| path.split(['/', '.']).any(is_root)))
    };
    name.qualifier.is_some()
        && best.definition.container.is_none()
        && !matches!(root, "crate" | "self" | "super")
        && !is_in_a_path()
}
