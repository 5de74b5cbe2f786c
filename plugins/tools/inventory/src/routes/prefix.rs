//! What the routers and groups around a route add to it.

use crate::constants::Text;
use crate::site::Site;
use crate::source::Shape;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prefix {
    pub path: String,
    pub is_computed: bool,
    /// Something mounts it.
    pub is_mounted: bool,
    /// It lies on a router that needs a mount and has none.
    pub lacks_mount: bool,
    /// It takes the place of the next router's own prefix.
    pub replaces_next: bool,
    /// The resource whose block this is.
    pub resource: Option<Resource>,
    pub controller: String,
    /// What stands before the controller's name.
    pub module: String,
    /// The members of resources within it leave out the resources around them.
    pub is_shallow: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Resource {
    pub collection: String,
    pub member: String,
    /// The path before the outermost resource.
    pub outside: String,
}

impl Prefix {
    pub fn joined(&self, piece: &Text, site: &Site) -> Self {
        let is_root = site.rule.is_absolute
            || site.rule.slash_is_root
                && (piece.text.starts_with('/') || piece.text.starts_with("~/"));
        let before = if is_root { "" } else { &self.path };
        let path = if site.framework.concatenates && self.resource.is_none() {
            format!("{before}{}", piece.text.trim_start_matches('^').trim_end_matches('$'))
        } else {
            join(before, piece.text.trim_start_matches('~'))
        };
        Self {
            path,
            is_computed: self.is_computed || piece.is_computed,
            replaces_next: false,
            ..self.clone()
        }
    }

    /// Within a resource, `member` and `collection` choose the path that routes start from. REST
    /// framework writes them `detail=True` and `detail=False`.
    pub fn at_level(&self, level: Option<&str>) -> Self {
        let path = match (level, &self.resource) {
            (Some("member" | "True"), Some(resource)) => &resource.member,
            (Some("collection" | "False"), Some(resource)) => &resource.collection,
            _ => &self.path,
        };
        Self {
            path: path.clone(),
            is_shallow: self.is_shallow || level == Some("shallow"),
            ..self.clone()
        }
    }

    /// The path as the framework lists it.
    pub fn finished(&self, site: &Site) -> String {
        let mut path = self.path.clone();
        if !site.framework.format_suffix.is_empty() {
            path = path
                .trim_end_matches(&site.framework.format_suffix)
                .replace("/(", "(/")
                .replace("(//", "(/");
            if path.starts_with('(') && !path.starts_with("(/") {
                path.insert(1, '/');
            }
        }
        if site.framework.trims_slash {
            path.truncate(path.trim_end_matches('/').len());
        }
        if let Some(subject) = site.subject() {
            // ASP.NET fills these in.
            let class =
                site.source.enclosing(site.offset(), Shape::Class).map(|it| site.source.name(it));
            path = path
                .replace("[controller]", class.unwrap_or_default().trim_end_matches("Controller"));
            path = path.replace("[action]", site.source.name(subject).trim_end_matches("Async"));
        }
        if path.starts_with(['/', '*']) || path.starts_with("(/") {
            path
        } else {
            format!("/{path}")
        }
    }
}

/// With one `/` between the two.
pub fn join(before: &str, after: &str) -> String {
    match after {
        "" => before.to_owned(),
        _ if after.starts_with("(/") || before.is_empty() => format!("{before}{after}"),
        _ => format!("{}/{}", before.trim_end_matches('/'), after.trim_start_matches('/')),
    }
}
