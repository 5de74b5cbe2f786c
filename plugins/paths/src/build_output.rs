//! JavaScript that was compiled from TypeScript and is kept beside it, which its path does not say.

use std::collections::BTreeSet;

use crate as paths;
use sleuth_text::scan::is_among;

/// The folders that tell a module's source from its builds.
const BUILD_FOLDERS: &str = "src lib build out dist es esm cjs types";

/// The TypeScript modules among some paths.
pub struct Sources(BTreeSet<String>);

impl Sources {
    pub fn among<'a>(all: impl Iterator<Item = &'a str>) -> Self {
        let is_source =
            |path: &&str| paths::language(path) == Some("TypeScript") && !paths::is_header(path);
        Self(all.filter(is_source).map(module).collect())
    }

    pub fn is_build_output(&self, path: &str) -> bool {
        let is_output = || match paths::language(path) {
            Some("TypeScript") => paths::is_header(path),
            language => language == Some("JavaScript"),
        };
        !self.0.is_empty() && is_output() && self.0.contains(&module(path))
    }
}

fn module(path: &str) -> String {
    let folders =
        paths::folder(path).split('/').filter(|it| !it.is_empty() && !is_among(it, BUILD_FOLDERS));
    folders.chain([paths::stem(path).trim_end_matches(".d")]).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_known_by_its_source() {
        let sources = Sources::among(["src/net/retry.ts", "src/index.ts"].into_iter());
        let built = ["net/retry.cjs", "lib/esm/net/retry.js", "src/net/retry.d.ts", "index.js"];
        assert!(built.iter().all(|path| sources.is_build_output(path)));
        let written = ["src/net/retry.ts", "scripts/index.js", "src/retry.js"];
        assert!(!written.iter().any(|path| sources.is_build_output(path)));
    }
}
