//! The host's side of the `syntax` interface.

use super::imports::{Guest, Reply};
use crate::capability::Result;
use crate::capability::syntax::{NodeImports, Sought, Syntax, packages};
use crate::wit::syntax::{
    self, DeclaredPackage, FileFacts, FileMentions, Language, Outline, Page, QueryMatches, Request,
};
use crate::wit::types::Scope;

impl Guest {
    fn serve_syntax<T>(&self, work: impl FnOnce(Syntax<'_>) -> Result<T>) -> Reply<T> {
        self.serve(|access, deadline| {
            work(Syntax { tree: &access.tree, languages: &access.languages, deadline })
        })
    }

    fn record_parsed<'a>(&mut self, outlines: impl Iterator<Item = &'a Outline>) {
        outlines.filter(|it| it.language.is_some()).for_each(|it| self.record_read(&it.path));
    }

    fn look_up(
        &mut self,
        sought: Sought,
        names: &[String],
        scope: &Scope,
        limit: u32,
    ) -> Reply<Page> {
        let page = self.serve_syntax(|syntax| syntax.look_up(sought, names, scope, limit))?;
        self.record_parsed(page.iter().flat_map(|page| &page.files).map(|file| &file.outline));
        Ok(page)
    }
}

impl syntax::Host for Guest {
    fn outlines(
        &mut self,
        paths: Vec<String>,
        request: Request,
        limit: u32,
    ) -> Reply<Vec<Outline>> {
        let outlines = self.serve_syntax(|syntax| syntax.outlines(&paths, &request, limit))?;
        self.record_parsed(outlines.iter().flatten());
        Ok(outlines)
    }

    fn languages(&mut self) -> Reply<Vec<Language>> {
        self.serve_syntax(|syntax| Ok(syntax.languages()))
    }

    fn facts(&mut self, paths: Vec<String>, request: Request, limit: u32) -> Reply<Vec<FileFacts>> {
        let facts = self.serve_syntax(|syntax| syntax.facts(&paths, &request, limit))?;
        self.record_parsed(facts.iter().flatten().map(|file| &file.outline));
        Ok(facts)
    }

    fn definitions_named(&mut self, names: Vec<String>, scope: Scope, limit: u32) -> Reply<Page> {
        self.look_up(Sought::Definitions, &names, &scope, limit)
    }

    fn references_to(&mut self, names: Vec<String>, scope: Scope, limit: u32) -> Reply<Page> {
        self.look_up(Sought::References, &names, &scope, limit)
    }

    fn importers_of(&mut self, names: Vec<String>, scope: Scope, limit: u32) -> Reply<Page> {
        self.look_up(Sought::Importers, &names, &scope, limit)
    }

    fn mentions(
        &mut self,
        names: Vec<String>,
        scope: Scope,
        limit: u32,
    ) -> Reply<Vec<FileMentions>> {
        self.serve_syntax(|syntax| syntax.mentions(&names, &scope, limit))
    }

    fn count_files(&mut self, names: Vec<String>) -> Reply<Vec<u32>> {
        self.serve_syntax(|syntax| syntax.count_files(&names))
    }

    fn packages(&mut self) -> Reply<Vec<DeclaredPackage>> {
        self.serve(|access, deadline| packages(&access.tree, deadline))
    }

    fn resolve_node_import(&mut self, importer: String, module: String) -> Reply<Option<String>> {
        self.serve(|access, deadline| {
            let imports =
                self.node_imports.get_or_init(|| NodeImports::new(&access.tree, deadline));
            Ok(imports.as_ref().map_err(Clone::clone)?.resolve(&importer, &module))
        })
    }

    fn query(
        &mut self,
        language: String,
        patterns: String,
        containing: Vec<String>,
        scope: Scope,
        limit: u32,
    ) -> Reply<QueryMatches> {
        self.serve_syntax(|syntax| syntax.query(&language, &patterns, &containing, &scope, limit))
    }
}
