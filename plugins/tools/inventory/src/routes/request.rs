//! The route that serves one request, and the definition of its handler.

use sleuth_code_graph::{Graph, Symbol};
use sleuth_sdk::Result;
use sleuth_text::prose::count;
use sleuth_text::scan::is_among;
use sleuth_text::words::{folded, identifiers};

use super::pattern::{Fit, fit};
use super::{ANY, METHODS, Route};
use crate::listing::{Gaps, Listing};

pub fn answer(request: &str, routes: &[Route], mut gaps: Gaps) -> Result<Listing> {
    let (method, written) = match request.split_once(' ') {
        Some((method, path)) => (Some(method.to_uppercase()), path.trim()),
        None if is_among(request, METHODS) => (Some(request.to_owned()), ""),
        None => (None, request),
    };
    let path = written
        .split_once("://")
        .map_or(written, |(_, rest)| rest.find('/').map_or("/", |at| &rest[at..]));
    let path = path.split(['?', '#']).next().unwrap_or_default();
    let takes_method = |route: &&Route| {
        method.as_ref().is_none_or(|it| *it == route.method || route.method == ANY)
    };
    let entries = |routes: &[&Route]| routes.iter().map(|route| route.entry()).collect();
    let candidates = if path.is_empty() { &[] } else { routes };
    let mut fitting: Vec<(Fit, &Route)> =
        candidates.iter().filter_map(|route| Some((fit(&route.path, path)?, route))).collect();
    fitting.sort_by_key(|&(fit, route)| (std::cmp::Reverse(fit), route.method == ANY));
    let best_fit = fitting.iter().find(|(_, route)| takes_method(route)).map(|&(fit, _)| fit);
    let (served, others): (Vec<_>, Vec<_>) =
        fitting.iter().map(|&(_, route)| route).partition(takes_method);
    let Some(best) = served.first() else {
        let is_near = |route: &&Route| {
            let rests = route.path.match_indices('/').map(|(at, _)| &route.path[at..]);
            route.path.contains(path)
                || rests
                    .filter(|rest| rest[1..].starts_with(char::is_alphabetic))
                    .any(|rest| fit(rest, path).is_some())
        };
        let near: Vec<_> = routes.iter().filter(takes_method).filter(is_near).collect();
        let none = format!("None of the {} serves {request}", count(routes.len(), "route"));
        return Ok(match (&others[..], &near[..]) {
            ([], []) => Listing::new(none, Vec::new(), gaps),
            (_, _) if !path.starts_with('/') && others.is_empty() => Listing::new(
                format!("Routes that match {request}: {} of {}", near.len(), routes.len()),
                entries(&near),
                gaps,
            ),
            ([], near) => Listing::new(
                format!("{none}; its path is part of {}", count(near.len(), "other")),
                entries(near),
                gaps,
            ),
            (others, _) => Listing::new(
                format!("{none}; its path has routes for other methods"),
                entries(others),
                gaps,
            ),
        });
    };
    let equals = fitting
        .iter()
        .filter(|&&(fit, route)| Some(fit) == best_fit && takes_method(&route))
        .count();
    gaps.keep_at(&best.place);
    let definition = definition(best)?;
    let place = definition.as_ref().map_or(best.place.place(), Symbol::place);
    let headline = match best.handler.as_str() {
        _ if method.is_none() && equals > 1 => format!("{path} has {}", count(equals, "route")),
        "" => format!("{request} is handled at {place}"),
        handler => format!("{request} is handled by `{handler}` at {place}"),
    };
    let mut listing = Listing::new(headline, entries(&served), gaps);
    if let Some(definition) = definition {
        listing.cited.push(std::mem::replace(
            &mut listing.entries[0].citation,
            definition.citation().note("the handler"),
        ));
    }
    if served.len() > equals {
        listing.notes.push("The most specific route is first. A framework that goes by the order of declaration may pick another.".to_owned());
    }
    Ok(listing)
}

/// None if the route stands on its handler, or if several definitions fit equally well.
fn definition(route: &Route) -> Result<Option<Symbol>> {
    let mut qualifiers: Vec<_> = identifiers(&route.handler).collect();
    let (Some(name), Some(path), None) = (qualifiers.pop(), &route.place.path, &route.place.symbol)
    else {
        return Ok(None);
    };
    let graph = Graph::open(false)?;
    let (parsed, _) = graph.references(std::slice::from_ref(path), &[name.to_owned()])?;
    for (file, references) in &parsed {
        let later =
            references.iter().filter(|reference| Some(reference.line) >= route.place.start_line);
        let mut meant =
            later.take(1).filter_map(|reference| graph.meaning(file, reference).definition());
        if let Some(symbol) = meant.find(|symbol| symbol.kind != "field") {
            return Ok(Some(symbol));
        }
    }
    // A controller is named in a string, or reached through a value of unknown type.
    let mut candidates = graph.definitions(name)?;
    candidates.retain(|symbol| {
        !symbol.is_in_tests()
            && symbol.file.language
                == parsed.first().map_or(symbol.file.language, |it| it.0.language)
    });
    let score = |symbol: &Symbol| {
        let around =
            format!("{} {}", symbol.file.path, symbol.container.as_deref().unwrap_or_default());
        let words: Vec<_> =
            identifiers(&around).map(|word| folded(word).replace("controller", "")).collect();
        let named = qualifiers
            .iter()
            .filter(|it| words.contains(&folded(it).replace("controller", "")))
            .count();
        (named, std::cmp::Reverse(symbol.file.path.matches('/').count()))
    };
    let best = candidates.iter().map(score).max();
    let is_only = candidates.len() == 1 && !route.handler.contains(['#', '@']);
    candidates.retain(|symbol| Some(score(symbol)) == best && (is_only || score(symbol).0 > 0));
    Ok(if candidates.len() == 1 { candidates.pop() } else { None })
}
