//! Routes that a file declares by its place, as in Next.js.

use sleuth_paths as paths;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result, files};
use sleuth_text::scan::{escaped, is_among};

use super::prefix::join;
use super::{METHODS, Route};
use crate::framework::{Framework, Pages};
use crate::scan::{Area, MOST_HITS};

pub fn routes(framework: &Framework, area: &Area) -> Result<Vec<Route>> {
    let mut routes = Vec::new();
    if framework.pages.is_empty() {
        return Ok(routes);
    }
    let dependency = Pattern::regex(format!(r#""{}"\s*:"#, escaped(&framework.dependency)));
    let manifests = search::grep(&dependency, &Scope::globs(["package.json"]), 1, MOST_HITS)?.hits;
    for manifest in manifests.iter().filter(|hit| area.counts(&hit.path)) {
        let package = paths::folder(&manifest.path);
        let sources = Scope {
            paths: Vec::from_iter((!package.is_empty()).then(|| package.to_owned())),
            ..Scope::globs(["*.js", "*.jsx", "*.ts", "*.tsx", "*.mdx"])
        };
        for path in files::paths(&sources, &[], MOST_HITS)?.paths {
            let inner = path[package.len()..].trim_start_matches('/');
            let inner = inner.strip_prefix("src/").unwrap_or(inner);
            let mut found =
                framework.pages.iter().filter_map(|pages| Some((pages, address(pages, inner)?)));
            let Some((pages, address)) = found.next() else { continue };
            routes.extend(handlers(pages, &path)?.into_iter().map(|(method, place)| Route {
                handler: if pages.method.is_some() {
                    "default export".to_owned()
                } else {
                    method.clone()
                },
                method,
                path: address.clone(),
                place,
                framework: framework.name.clone(),
            }));
        }
    }
    Ok(routes)
}

fn address(pages: &Pages, path: &str) -> Option<String> {
    let inner = path.strip_prefix(&pages.folder)?.strip_prefix('/')?;
    let mut parts: Vec<_> = paths::folder(inner).split('/').collect();
    match (&pages.file, paths::stem(inner)) {
        (Some(file), stem) if file != stem => return None,
        (Some(_), _) | (None, "index") => {}
        (None, stem) if stem.ends_with(".test") || stem.ends_with(".d") => return None,
        (None, stem) => parts.push(stem),
    }
    if parts.iter().any(|part| part.starts_with('_')) {
        return None;
    }
    // Groups and slots are no part of the address.
    parts.retain(|part| !part.is_empty() && !part.starts_with('@') && !part.ends_with(')'));
    let address = join(&pages.prefix, &parts.join("/"));
    Some(format!("/{}", address.trim_start_matches('/')))
}

/// Each method that a file serves, and where.
fn handlers(pages: &Pages, path: &str) -> Result<Vec<(String, Citation)>> {
    let text = files::read(path, None, 1 << 20)?.text;
    let mut handlers = Vec::new();
    let mut is_in_list = false;
    for (number, line) in (1..).zip(text.lines()) {
        match &pages.method {
            Some(method) if line.contains("export default") => {
                return Ok(vec![(method.clone(), Citation::line(path, number))]);
            }
            None if is_in_list || line.starts_with("export ") => {
                let declared = line.split(['(', '=', '<']).next().unwrap_or_default();
                is_in_list = (is_in_list || line.starts_with("export {")) && !line.contains('}');
                let methods =
                    sleuth_text::words::identifiers(declared).filter(|it| is_among(it, METHODS));
                handlers.extend(methods.map(|method| {
                    (method.to_owned(), Citation::line(path, number).symbol(method))
                }));
            }
            _ => {}
        }
    }
    handlers.extend(pages.method.clone().map(|method| (method, Citation::file(path))));
    Ok(handlers)
}
