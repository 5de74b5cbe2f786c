//! Finds what a qualified name means when its qualifier does not hold the definition itself.

use sleuth_paths as paths;
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_text::question;
use sleuth_text::scan::escaped;

use crate::lookup::{self, Found, Name};

const MOST_SUPERTYPES: usize = 12;
const MOST_PACKAGE_FILES: u32 = 2000;

/// Those of `namesakes` that the qualifier inherits, or exports as a package.
pub fn among(qualifier: &str, namesakes: Vec<Found>) -> Result<Vec<Found>> {
    let (members, free): (Vec<_>, Vec<_>) =
        namesakes.into_iter().partition(|found| found.definition.container.is_some());
    if qualifier.starts_with(char::is_uppercase) {
        inherited(qualifier, members)
    } else {
        in_package(qualifier, free)
    }
}

/// The members of the nearest supertype that has any.
fn inherited(subtype: &str, mut members: Vec<Found>) -> Result<Vec<Found>> {
    let mut types = vec![subtype.to_owned()];
    for next in 0..MOST_SUPERTYPES {
        let Some(name) = types.get(next).and_then(|name| Name::new(name)) else { break };
        let belongs = |member: &Found| {
            let container = member.definition.container.as_deref().unwrap_or_default();
            question::name_parts(container).next_back() == Some(name.last)
        };
        if members.iter().any(belongs) {
            members.retain(belongs);
            return Ok(members);
        }
        let found = lookup::definitions(&name.unqualified(), &[])?;
        types.extend(found.into_iter().take(1).flat_map(|found| found.definition.bases));
    }
    Ok(Vec::new())
}

/// A package's name need not be in its paths: a manifest or a `package` line may give it.
fn in_package(package: &str, mut definitions: Vec<Found>) -> Result<Vec<Found>> {
    let name = escaped(package).replace('_', "[-_]");
    let pattern = format!(r#"^package {name}$|^\s*"?name"?\s*[=:]\s*"(?:@[\w-]+/)?{name}""#);
    let hits = search::grep(&Pattern::regex(pattern), &Scope::all(), 1, MOST_PACKAGE_FILES)?.hits;
    definitions.retain(|found| {
        hits.iter().any(|hit| {
            hit.path == found.path
                || (paths::is_manifest(&hit.path)
                    && paths::is_within(&found.path, paths::folder(&hit.path)))
        })
    });
    Ok(definitions)
}
