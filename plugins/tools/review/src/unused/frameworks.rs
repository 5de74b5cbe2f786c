//! The files that web frameworks load by their place, with no import.

use sleuth_sdk::syntax::DeclaredPackage;
use sleuth_text::scan::is_among;

/// A framework's package, and the files and folders at the top of a project, or of its `src` or
/// `app`, that it loads. A file's name is given up to its first dot.
const CONVENTIONS: &[(&str, &str)] = &[
    ("@remix-run/react", "entry root"),
    ("@react-router/dev", "entry root"),
    ("@sveltejs/kit", "hooks instrumentation params service-worker"),
    ("astro", "actions content"),
    ("expo", "App"),
    ("gatsby", "gatsby-browser gatsby-config gatsby-node gatsby-ssr html templates"),
    ("next", "instrumentation instrumentation-client mdx-components proxy"),
    (
        "nuxt",
        "components composables error layouts middleware modules plugins server shared stores utils",
    ),
    ("react-scripts", "setupProxy setupTests"),
];

/// Whether a framework that the package depends on loads this file.
pub fn loads(package: &DeclaredPackage, path: &str) -> bool {
    let Some(inner) =
        package.manifest.strip_suffix("package.json").and_then(|it| path.strip_prefix(it))
    else {
        return false;
    };
    let inner = inner.trim_start_matches("src/").trim_start_matches("app/");
    let first = inner.split(['/', '.']).next().unwrap_or_default();
    let is_used = |framework: &str| package.dependencies.iter().any(|(name, _)| name == framework);
    CONVENTIONS.iter().any(|&(framework, loaded)| is_among(first, loaded) && is_used(framework))
}
