//! A bare name: in the scopes around it, in the file's imports, and then in its package.

use sleuth_heuristics::paths;
use sleuth_sdk::syntax::Imported;

use super::{Meaning, Site};
use crate::{Graph, Language, Symbol};
use sleuth_heuristics::text::{first_word, is_among};

impl Graph {
    pub(super) fn lookup(&self, site: Site, name: &str) -> Option<Meaning> {
        let nested = self.in_enclosing_scopes(site, name).map(Meaning::Definition);
        nested.or_else(|| self.offered(site, name)).or_else(|| self.in_package(site, name))
    }

    fn in_enclosing_scopes(&self, site: Site, name: &str) -> Option<Symbol> {
        for (distance, scope) in site
            .file
            .around(site.line)
            .filter(|scope| scope.is_function() || scope.is_type())
            .enumerate()
        {
            let lines = scope.span.start_line..=scope.span.end_line;
            let mut inside = site
                .file
                .symbols()
                .filter(|inner| inner.name == name && lines.contains(&inner.line));
            let found = if scope.is_function() {
                inside.find(|inner| inner.is("local") && !inner.is_member())
            } else {
                // A Python class's body sees its members, though its methods do not.
                let is_body = distance == 0 && site.file.language == Language::Python;
                inside.find(|inner| {
                    is_body && inner.line < site.line && inner.owner_name() == Some(&scope.name)
                })
            };
            if found.is_some() {
                return found;
            }
        }
        site.file.language.has_implicit_receiver().then(|| self.member_of_self(site, name))?
    }

    /// What the top of the file binds to a name, by defining or importing it.
    pub(super) fn offered(&self, site: Site, name: &str) -> Option<Meaning> {
        let file = site.file;
        let is_scoped = matches!(file.language, Language::Python | Language::JavaScript);
        let defined = file.symbols().filter(|symbol| {
            symbol.name == name
                && !symbol.is_member()
                && !symbol.is("local")
                && (!is_scoped || symbol.container.is_none())
                && (file.language != Language::Rust || symbol.kind != "variant")
        });
        let defined =
            defined.min_by_key(|symbol| (symbol.is("declaration"), symbol.container.is_some()));
        // Of several imports of one name, a function's own is the last before the line.
        let imports =
            file.imports.iter().filter(|import| bound_name(file.language, import) == Some(name));
        let import =
            imports.min_by_key(|import| (import.line > site.line, site.line.abs_diff(import.line)));
        let is_in_scope = |import: &&Imported| {
            file.around(import.line)
                .next()
                .is_some_and(|scope| (import.line..=scope.span.end_line).contains(&site.line))
        };
        let imported = |import| self.follow_import(site.moved(file, site.line)?, import);
        if let Some(meaning) = import.filter(is_in_scope).and_then(imported) {
            return Some(meaning);
        }
        if let Some(symbol) = defined
            .clone()
            .filter(|symbol| symbol.kind != "module" || file.language != Language::Rust)
        {
            return Some(Meaning::Definition(symbol));
        }
        if let Some(meaning) = import.and_then(imported) {
            return Some(meaning);
        }
        if file.language == Language::Rust {
            if let [path] = self.modules.resolve(&file.path, name)[..] {
                return Some(Meaning::Module(vec![path.to_owned()]));
            } else if defined.is_some() {
                return Some(Meaning::Module(vec![file.path.clone()]));
            }
        }
        self.through_wildcards(site, name)
    }

    fn through_wildcards(&self, site: Site, name: &str) -> Option<Meaning> {
        let wildcards =
            site.file.imports.iter().filter(|import| import.name.as_deref() == Some("*"));
        let modules = wildcards
            .flat_map(|import| self.modules.resolve(&site.file.path, &site.file.module_of(import)));
        // Wildcards fan out, so each counts for several steps.
        let site = Site { depth: site.depth + 2, ..site };
        modules
            .filter(|path| *path != site.file.path)
            .find_map(|path| self.offered(site.moved(&self.file(path)?, 0)?, name))
    }

    fn follow_import(&self, site: Site, import: &Imported) -> Option<Meaning> {
        let (from, language) = (&site.file.path, site.file.language);
        let mut module = site.file.module_of(import);
        if language == Language::Python && import.name.is_none() && import.alias.is_none() {
            module = first_word(&module).to_owned();
        }
        let paths: Vec<_> =
            self.modules.resolve(from, &module).into_iter().map(str::to_owned).collect();
        let Some(name) = &import.name else {
            return if paths.is_empty() {
                self.unresolved(site, import)
            } else {
                Some(Meaning::Module(paths))
            };
        };
        let inner = self.modules.resolve_within(from, &module, name);
        if matches!(language, Language::Java | Language::Php)
            && let Some(path) = inner
        {
            return self.offered(site.moved(&self.file(path)?, 0)?, name);
        }
        if let Some(path) = inner {
            return Some(Meaning::Module(vec![path.to_owned()]));
        }
        if paths.is_empty() {
            // Rust imports from enums and from modules that are themselves imported.
            let is_indirect = language == Language::Rust && first_word(&module) != name;
            let indirect = is_indirect.then(|| self.member_of_expression(site, &module, name));
            return indirect.flatten().or_else(|| self.unresolved(site, import));
        }
        if paths.contains(from) {
            return None;
        }
        self.member(site, &Meaning::Module(paths), name)
    }

    /// An import that leads to no file is foreign, unless it may be an alias of one that is here.
    fn unresolved(&self, site: Site, import: &Imported) -> Option<Meaning> {
        let module = &import.module;
        let may_be_ours = match site.file.language {
            Language::JavaScript | Language::Go => {
                module.contains('/') && self.modules.named(paths::stem(module)).next().is_some()
            }
            Language::Rust => is_among(first_word(module), "crate self super"),
            _ => false,
        };
        (!may_be_ours && !module.starts_with('.')).then_some(Meaning::Foreign)
    }

    /// What `export default` or `module.exports` is given.
    pub(super) fn default_export(&self, site: Site) -> Option<Meaning> {
        let file = site.file;
        (1..=file.total_lines).rev().find_map(|line| {
            let text = file.line(line);
            let value =
                text.strip_prefix("export default ").or(text.strip_prefix("module.exports = "))?;
            let declared = file.symbols().find(|symbol| symbol.line == line && !symbol.is_member());
            declared.map(Meaning::Definition).or_else(|| match value.starts_with('{') {
                true => Some(Meaning::Module(vec![file.path.clone()])),
                false => self
                    .offered(site.moved(file, line)?, first_word(value.trim_start_matches("new "))),
            })
        })
    }

    /// A name that needs no import.
    fn in_package(&self, site: Site, name: &str) -> Option<Meaning> {
        let (from, language) = (&site.file.path, site.file.language);
        match language {
            Language::Go => self.load(self.modules.siblings(from)),
            _ if language.has_global_names() => self.load(self.modules.named(name).take(8)),
            _ => return None,
        }
        let mut found = self.known(name);
        found.retain(|symbol| {
            let is_file_local = language == Language::C
                && symbol.is("private")
                && !paths::is_header(&symbol.file.path);
            symbol.file.language == language
                && !symbol.is_member()
                && !symbol.is("local")
                && !is_file_local
        });
        let is_beside = |symbol: &Symbol| paths::folder(&symbol.file.path) == paths::folder(from);
        if language == Language::Go || (language != Language::C && found.iter().any(is_beside)) {
            found.retain(is_beside);
        }
        let first = found.iter().min_by_key(|symbol| symbol.is("declaration"))?;
        let is_one = language == Language::Go || found.iter().all(|other| other.is_same_as(first));
        is_one.then(|| Meaning::Definition(first.clone()))
    }
}

/// The name by which a file knows what it imports.
fn bound_name(language: Language, import: &Imported) -> Option<&str> {
    let module = import.module.as_str();
    import.alias.as_deref().or(import.name.as_deref()).or(match language {
        Language::Python | Language::Rust => Some(first_word(module)),
        Language::Go => {
            let is_version = |part: &&str| {
                part.strip_prefix('v').is_some_and(|rest| rest.parse::<u32>().is_ok())
            };
            module.rsplit('/').find(|part| !is_version(part)).map(paths::module_name)
        }
        _ => None,
    })
}
