//! The project's own functions that read the variable whose name they are given.

use sleuth_text::scan::{any_of, first_word, has_word};

use super::is_assigned;
use crate::framework::{Framework, Rule};
use crate::scan::Scan;
use crate::site::Site;
use crate::source::{Binding, Shape};

/// The rule for the function around a read, if the name is one of that function's parameters.
pub fn wrapper(site: &Site) -> Option<Rule> {
    let source = site.source;
    let position = |expression: &str| match source.binding(expression, site.offset())? {
        Binding::Parameter { function, position } => Some((function, position)),
        Binding::Definition(_) => None,
    };
    if site.call.has_key {
        return None;
    }
    let name = site.first(&site.rule.name)?;
    let (function, at) = position(crate::expression::bare(name))?;
    // An anonymous function goes by the variable that holds it.
    let holder = source.around(source.definitions[function].range.start).find(|&outer| {
        outer == function && !source.name(outer).is_empty()
            || source.definitions[outer].detail.start == source.definitions[function].range.start
                && source.definitions[outer].shape == Shape::Variable
    })?;
    let call = crate::expression::name_parts(source.name(holder)).pop()?;
    // Calls of a name such as `get` are mostly of something else.
    let mentions_env = call.to_lowercase().contains("env");
    let is_distinct = mentions_env || sleuth_text::words::split(call).len() > 1;
    let parameters = source.parameters(function);
    let skipped =
        usize::from(parameters.first().is_some_and(|it| has_word(it, "self") || *it == "cls"));
    let is_default =
        |it: &&str| ["def", "fallback"].iter().any(|word| it.to_lowercase().contains(word));
    let default = parameters.iter().position(is_default).filter(|&other| other > at);
    let default = default.map(|at| format!("{} {}", at - skipped, first_word(parameters[at])));
    let name = at.checked_sub(skipped)?.to_string();
    is_distinct.then(|| Rule {
        call: call.to_owned(),
        name,
        default: default.unwrap_or_default(),
        upper_case: !mentions_env,
        ..Rule::default()
    })
}

/// Those that have no rule yet, as a framework.
pub fn wrappers(scan: &Scan) -> Framework {
    let known = || scan.family.frameworks.iter().flat_map(|framework| &framework.rules);
    let mut rules: Vec<_> =
        scan.sites().iter().filter(|site| !is_assigned(site)).filter_map(wrapper).collect();
    rules.retain(|rule| !known().any(|other| other.call == rule.call));
    let prefilter = format!(r"\b{}\b", any_of(rules.iter().map(|rule| &rule.call)));
    Framework { prefilter, rules, ..Framework::default() }
}
