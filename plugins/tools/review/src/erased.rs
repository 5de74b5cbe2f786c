//! Imports that TypeScript erases, because nothing but a type is made of them.

use std::collections::BTreeSet;

use sleuth_code_graph::File;
use sleuth_sdk::Result;
use sleuth_sdk::syntax::{self, Imported, Request};

use crate::survey::Survey;

/// The files that `file` imports, and does not load when it runs.
pub fn imports_of<'a>(survey: &'a Survey, file: &File) -> Result<BTreeSet<&'a str>> {
    if !file.rules.has("erases-type-imports") {
        return Ok(BTreeSet::new());
    }
    let bound = |import: &Imported| import.alias.clone().or(import.name.clone());
    let names = file.imports.iter().filter_map(bound).collect();
    let request = Request { parts: vec!["references".to_owned()], names };
    let outlines = syntax::outlines(std::slice::from_ref(&file.path), &request, u32::MAX)?;
    let references = || outlines.iter().flat_map(|outline| &outline.references);

    let (mut erased, mut loaded) = (BTreeSet::new(), BTreeSet::new());
    for import in
        file.imports.iter().filter(|import| !import.is("type-only") && !import.is("local"))
    {
        let (name, targets) = (bound(import), survey.modules.imported(file, import));
        let target = targets.first().and_then(|path| survey.position(path));
        let defined = target.into_iter().flat_map(|target| &survey.files[target].definitions);
        let mut defined = defined
            .filter(|it| it.container.is_none() && Some(&it.name) == import.name.as_ref())
            .peekable();
        let is_type =
            defined.peek().is_some() && defined.all(|it| matches!(&*it.kind, "interface" | "type"));
        // A class needs the class that it extends, though the name stands where a type does.
        let is_base = |name: &String| {
            let mut bases = file
                .definitions
                .iter()
                .filter(|it| it.kind == "class")
                .filter_map(|it| it.bases.first());
            bases.any(|base| base.split('.').next() == Some(name))
        };
        let is_value = |name: &String| {
            references().any(|it| it.name == *name && it.kind != "type" && it.receiver.is_none())
        };
        let is_needed = !is_type
            && (import.is("re-export") || name.is_none_or(|it| is_value(&it) || is_base(&it)));
        if is_needed { &mut loaded } else { &mut erased }.extend(targets);
    }
    Ok(&erased - &loaded)
}
