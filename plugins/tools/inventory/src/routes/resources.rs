//! One call that stands for all the routes of a resource, as in Rails and Laravel.

use sleuth_text::scan::is_among;

use super::prefix::{Prefix, Resource, join};
use super::routers::Routers;
use super::{Route, handler_name};
use crate::expression::{elements, literal, unquoted};
use crate::site::Site;
use crate::source::Shape;

/// The prefixes within the resource's block, for each name that the call gives.
pub fn prefixes<'a>(site: &Site<'a>, routers: &Routers<'a>) -> Vec<Prefix> {
    let (rule, mut inner) = (site.rule, Vec::new());
    for outer in routers.prefixes(site) {
        let outer = outer.at_level(site.first("on").map(unquoted));
        for written in routers.paths(site) {
            // `photos.comments` lies within `photos`.
            let mut names: Vec<_> = written.text.split('.').collect();
            let name = names.pop().unwrap_or_default();
            let within =
                |path: String, name: &&str| join(&join(&path, name), &filled(&rule.nested, name));
            let start = names.iter().fold(outer.path.clone(), within);
            let segment = site.first("path").map_or(name, unquoted);
            let collection = join(&start, segment);
            let outside = outer.resource.as_ref().map_or(&outer.path, |it| &it.outside).clone();
            let is_shallow = site.first("shallow").map_or(outer.is_shallow, |it| it == "true");
            let base = if is_shallow && !rule.parameter.is_empty() {
                join(&outside, segment)
            } else {
                collection.clone()
            };
            let key = attribute(site, routers).or(site.first(&rule.name)).map_or("", unquoted);
            let under = |pattern: &str| join(&base, &filled(&pattern.replace('@', key), name));
            let plural = if rule.parameter.is_empty() && !name.ends_with('s') {
                format!("{name}s")
            } else {
                name.to_owned()
            };
            let module =
                site.first("module").map(|it| format!("{}/", unquoted(it))).unwrap_or_default();
            inner.push(Prefix {
                path: under(&rule.nested),
                is_computed: outer.is_computed || written.is_computed,
                resource: Some(Resource { member: under(&rule.parameter), collection, outside }),
                controller: site.first(&rule.handler).map_or(plural, controller_name),
                module: format!("{}{module}", outer.module),
                is_shallow,
                ..outer.clone()
            });
        }
    }
    inner
}

/// What the handler's class calls the parameter, if it says.
fn attribute<'a>(site: &Site<'a>, routers: &Routers<'a>) -> Option<&'a str> {
    site.rule.parameter_attributes.split_whitespace().find_map(|name| {
        let class =
            *routers.names.targets(site.file, site.first(&site.rule.handler)?, 0).first()?;
        let source = &routers.sources[class.file];
        let found = source
            .members(class.definition?, Shape::Variable)
            .find(|&at| source.name(at) == name)?;
        Some(source.at(&source.definitions[found].detail))
    })
}

pub fn routes<'a>(site: &Site<'a>, routers: &Routers<'a>) -> Vec<Route> {
    let listed = |selectors: &'a str| {
        site.first(selectors)
            .map(|list| elements(list).into_iter().map(unquoted).collect::<Vec<_>>())
    };
    let (only, except) = (listed("only .only"), listed("except .except"));
    let mut routes = Vec::new();
    for prefix in prefixes(site, routers) {
        let Some(resource) = &prefix.resource else { continue };
        for line in &site.framework.actions {
            let [action, methods, path] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
            if is_among(action, &site.rule.omits)
                || only.as_ref().is_some_and(|only| !only.contains(&action))
                || except.as_ref().is_some_and(|except| except.contains(&action))
            {
                continue;
            }
            let path = match path.strip_prefix("/@") {
                Some(rest) => join(&resource.member, rest),
                None => join(&resource.collection, path),
            };
            let handler = match site.framework.action_separator.as_str() {
                "" => prefix.controller.clone(),
                separator => format!("{}{}{separator}{action}", prefix.module, prefix.controller),
            };
            routes.extend(methods.split(',').map(|method| Route {
                method: method.to_owned(),
                path: Prefix { path: path.clone(), ..Prefix::default() }.finished(site),
                handler: handler.clone(),
                place: site.citation(),
                framework: site.framework.name.clone(),
            }));
        }
    }
    routes
}

/// The handler of a single route, as `controller#action`. What it leaves out comes from around it.
pub fn action(site: &Site, prefix: &Prefix, written: Option<&str>, path: &str) -> String {
    let separator = &site.framework.action_separator;
    let own = |key| site.first(key).map(unquoted);
    let controller = own("controller").unwrap_or(&prefix.controller);
    let (controller, action) = match written.map(elements).as_deref() {
        Some(&[class, method]) => (controller_name(class), unquoted(method)),
        Some(&[single]) if literal(single).is_none() && !single.starts_with(':') => {
            return handler_name(single).trim_end_matches("::class").to_owned();
        }
        Some(&[single]) => match unquoted(single).split_once(separator) {
            Some((controller, action)) => (controller.to_owned(), action),
            None => (controller.to_owned(), unquoted(single)),
        },
        Some(_) => return String::new(),
        None => match (own("action"), path.trim_matches('/').rsplit_once('/')) {
            (Some(action), _) => (controller.to_owned(), action),
            (None, Some((first, last))) => (first.to_owned(), last),
            (None, None) => (controller.to_owned(), path.trim_matches('/')),
        },
    };
    match controller.strip_prefix('/') {
        _ if controller.is_empty() => action.to_owned(),
        Some(absolute) => format!("{absolute}{separator}{action}"),
        None => format!("{}{controller}{separator}{action}", prefix.module),
    }
}

pub fn controller_name(written: &str) -> String {
    unquoted(written).trim_end_matches("::class").rsplit('\\').next().unwrap_or_default().to_owned()
}

/// The pattern with the resource's singular name for `%`.
fn filled(pattern: &str, name: &str) -> String {
    let name = name.rsplit('/').next().unwrap_or(name).replace('-', "_");
    let endings = [
        ("ies", "y"),
        ("sses", "ss"),
        ("uses", "us"),
        ("xes", "x"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("people", "person"),
        ("ss", "ss"),
        ("news", "news"),
        ("s", ""),
    ];
    let singular = endings
        .iter()
        .find_map(|(plural, one)| Some(format!("{}{one}", name.strip_suffix(plural)?)));
    pattern.replace('%', &singular.unwrap_or(name))
}
