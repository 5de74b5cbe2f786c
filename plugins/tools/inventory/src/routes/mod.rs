//! HTTP routes, each with its method, its full path and its handler.

mod imports;
mod mounts;
mod names;
mod pages;
mod pattern;
mod prefix;
mod receivers;
mod request;
mod resources;
mod routers;

use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::{count, shortened};
use sleuth_text::scan::{first_word, is_among};

use self::prefix::Prefix;
use self::routers::Routers;
use crate::constants::{Constants, Text};
use crate::expression::{
    bracketed, elements, flattened, leading_name, literal, name_parts, split, unquoted,
};
use crate::framework::{Inventory, Kind};
use crate::listing::{self, Entry, Gaps, Listing};
use crate::scan::{Area, Scan};
use crate::site::Site;
use crate::source::Shape;

const METHODS: &str = "GET POST PUT PATCH DELETE HEAD OPTIONS TRACE CONNECT WEBSOCKET";
const ANY: &str = "ANY";

#[derive(Clone, PartialEq)]
pub struct Route {
    method: String,
    path: String,
    /// As written, or empty if it has no name.
    handler: String,
    /// The declaration, which for a decorator is all of the handler.
    place: Citation,
    framework: String,
}

impl Route {
    fn citation(&self) -> Citation {
        let noted = self.place.clone().note(format!("{} {}", self.method, self.path));
        noted
            .data("method", &*self.method)
            .data("route", &*self.path)
            .data("handler", &*self.handler)
    }

    fn entry(&self) -> Entry {
        let handler = if self.handler.is_empty() { "(inline)" } else { &self.handler };
        let columns = vec![
            self.method.clone(),
            self.path.clone(),
            shortened(handler, 48),
            self.place.place(),
        ];
        Entry { columns, citation: self.citation() }
    }
}

pub fn list(area: &Area, request: Option<&str>) -> Result<Listing> {
    let (mut gaps, mut routes) = (Gaps::default(), Vec::new());
    let constants = Constants::default();
    // What mounts a folder's routes may lie outside it.
    let whole = Area {
        path: area.path.clone().filter(|path| !Area::default().counts(&format!("{path}/a.c"))),
    };
    for scan in Scan::all(Inventory::Routes, &whole, &mut gaps)? {
        let sites = scan.sites();
        if !sites.is_empty() {
            let routers = Routers::new(&scan.sources, &sites, &constants, &mut gaps)?;
            for site in &sites {
                match site.rule.kind {
                    Kind::Route => routes.extend(declared(site, &routers, &mut gaps)),
                    Kind::Resources => routes.extend(resources::routes(site, &routers)),
                    Kind::Unseen => gaps.add(&site.rule.note, site.citation()),
                    _ => {}
                }
            }
        }
        for framework in &scan.family.frameworks {
            routes.extend(pages::routes(framework, &whole)?);
        }
    }
    let within =
        |path: &str| sleuth_paths::is_within(path, area.path.as_deref().unwrap_or_default());
    routes.retain(|route| route.place.path.as_deref().is_some_and(within));
    gaps.keep(within);
    let mut seen = std::collections::BTreeSet::new();
    routes.retain(|route| {
        seen.insert((route.method.clone(), route.path.clone(), route.place.place()))
    });
    if routes.is_empty() {
        let mut listing = Listing::new("No HTTP routes were found".to_owned(), Vec::new(), gaps);
        listing.notes.push(crate::known_frameworks(Inventory::Routes)?);
        return Ok(listing);
    }
    if let Some(request) = request {
        return request::answer(request, &routes, gaps);
    }
    routes.sort_by(|a, b| a.path.cmp(&b.path));
    let frameworks = listing::frameworks(routes.iter().map(|route| route.framework.as_str()));
    let headline = format!("The code declares {}{frameworks}", count(routes.len(), "HTTP route"));
    Ok(Listing::new(headline, routes.iter().map(Route::entry).collect(), gaps))
}

fn declared<'a>(site: &Site<'a>, routers: &Routers<'a>, gaps: &mut Gaps) -> Vec<Route> {
    let (source, rule) = (site.source, site.rule);
    let (mut routes, mut place) = (Vec::new(), site.citation());
    if let Some(subject) = site.subject() {
        place.end_line = Some(source.line(source.definitions[subject].range.end - 1));
        place = place.symbol(source.name(subject)).quote(3);
    }
    for mut path in routers.paths(site) {
        let mut methods = methods(site, routers);
        // Go writes `GET /users`.
        if let Some((method, rest)) =
            path.text.split_once(' ').filter(|(it, _)| is_among(it, METHODS))
        {
            (methods, path.text) = (vec![method.to_owned()], rest.trim().to_owned());
        }
        if !is_route(site, &path, routers) {
            continue;
        }
        path.text += &rule.suffix;
        for prefix in routers.prefixes(site) {
            let prefix = prefix.at_level(site.first(&rule.level).map(unquoted));
            if rule.needs_resource && prefix.resource.is_none() {
                gaps.add(
                    "the actions of a class that no router was found to register",
                    site.citation(),
                );
                continue;
            }
            let full = prefix.joined(&path, site);
            if rule.needs_path && full.path.is_empty() {
                gaps.add("routes by convention", site.citation());
                continue;
            }
            if full.is_computed {
                gaps.add(
                    "parts of paths that are computed, shown as ‹…› or at their first value",
                    site.citation(),
                );
            }
            if full.lacks_mount {
                gaps.add(
                    "the prefix of routes on a router whose mount was not found",
                    site.citation(),
                );
            }
            let (path, handler) = (full.finished(site), handler(site, &prefix, &path.text));
            routes.extend(methods.iter().map(|method| Route {
                method: method.clone(),
                path: path.clone(),
                handler: handler.clone(),
                place: place.clone(),
                framework: site.framework.name.clone(),
            }));
        }
    }
    routes
}

/// Clients, caches and maps have a `get` too.
fn is_route<'a>(site: &Site<'a>, path: &Text, routers: &Routers<'a>) -> bool {
    let framework = site.framework;
    if framework.receivers.is_empty() {
        return true;
    }
    let is_on_router = site.receiver().is_some_and(|receiver| routers.is_router(site, receiver));
    if framework.needs_receiver {
        let ends_in_options = site.first("last").is_some_and(|it| it.starts_with('{'))
            && site.first("handler").is_none();
        is_on_router
            && !ends_in_options
            && (path.text.is_empty() || path.text.starts_with(['/', '*', '‹']))
    } else {
        is_on_router || path.text.starts_with('/')
    }
}

fn methods<'a>(site: &Site<'a>, routers: &Routers<'a>) -> Vec<String> {
    let of_selector = |selector: &'a str| -> Vec<String> {
        if selector == "$class" {
            return methods_of_class(site, routers);
        }
        let lists = site
            .selected(selector)
            .into_iter()
            .map(|it| routers.constants.followed(site.source, it));
        let words = lists.flat_map(elements).flat_map(sleuth_text::words::split);
        words.map(|word| word.to_uppercase()).filter(|word| is_among(word, METHODS)).collect()
    };
    let mut found = site.rule.method.split_whitespace().map(of_selector);
    found.find(|methods| !methods.is_empty()).unwrap_or_else(|| vec![ANY.to_owned()])
}

/// A class that serves a route has a function for each method.
fn methods_of_class<'a>(site: &Site<'a>, routers: &Routers<'a>) -> Vec<String> {
    let names: Vec<_> = match site.subject() {
        Some(class) if site.source.definitions[class].shape == Shape::Class => site
            .source
            .members(class, Shape::Function)
            .map(|at| site.source.name(at).to_owned())
            .collect(),
        Some(_) => Vec::new(),
        None => {
            let view = site
                .first(&site.rule.handler)
                .map(|it| routers.constants.followed(site.source, it));
            let class = name_parts(leading_name(view.unwrap_or_default()))
                .into_iter()
                .rfind(|it| it.starts_with(char::is_uppercase));
            class.map(names::methods_of).unwrap_or_default()
        }
    };
    names
        .into_iter()
        .map(|name| name.to_uppercase())
        .filter(|name| is_among(name, METHODS))
        .collect()
}

fn handler(site: &Site, prefix: &Prefix, path: &str) -> String {
    if let Some(subject) = site.subject() {
        let class = site.source.enclosing(site.offset(), Shape::Class).filter(|&it| it != subject);
        let names: Vec<_> =
            class.into_iter().chain([subject]).map(|it| site.source.name(it)).collect();
        return names.join(".");
    }
    let written = site.first(&site.rule.handler);
    if site.framework.action_separator.is_empty() {
        return written.map(handler_name).unwrap_or_default();
    }
    resources::action(site, prefix, written, path)
}

/// Without what wraps it, as in `login_required(views.profile)`. Empty for a function written in place.
fn handler_name(expression: &str) -> String {
    let name = leading_name(expression);
    let is_inline = expression.starts_with(['(', '|'])
        || is_among(first_word(expression), "function func async lambda move fn static")
        || split(expression, "=>").len() > 1;
    if is_inline {
        return String::new();
    }
    let arguments =
        expression.strip_prefix(name).and_then(bracketed).map(|(inner, _)| split(inner, ","));
    match arguments.unwrap_or_default().last() {
        _ if name.ends_with("as_view") => name.trim_end_matches(".as_view").to_owned(),
        Some(inner)
            if literal(inner).is_none()
                && leading_name(inner).contains(['.', ':'])
                && crate::expression::pair(inner).is_none() =>
        {
            handler_name(inner)
        }
        _ if name.is_empty() => flattened(unquoted(expression)),
        _ => name.to_owned(),
    }
}
