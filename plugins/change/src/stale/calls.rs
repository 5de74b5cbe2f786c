//! Calls that were written for an old signature.

use sleuth_code_graph::{Basis, Graph, Language, Symbol};
use sleuth_sdk::Result;
use sleuth_text::scan::last_word;

use super::Stale;
use super::names::{Candidate, unresolved};
use crate::edits::Side;
use crate::on_disk::on_disk;
use crate::signature::{self, Call, Signature};

/// The calls that the old signature accepted and the new one does not.
pub fn misfits(
    graph: &Graph,
    old: Side<'_>,
    new: Side<'_>,
    is_applied: bool,
) -> Result<Vec<Stale>> {
    let (Some(before), Some(after)) = (old.signature(), new.signature()) else {
        return Ok(Vec::new());
    };
    if !after.differs_from(&before) {
        return Ok(Vec::new());
    }
    let called = if is_applied { new } else { old };
    let Some(symbol) = on_disk(graph, called.path, called.definition()) else {
        return Ok(Vec::new());
    };
    let mut current = overloads(&symbol);
    if !is_applied {
        current.retain(|it| it.differs_from(&before));
        current.push(after);
    }
    refused_calls(graph, old, &symbol, &before, &current)
}

pub fn lost_overload(graph: &Graph, old: Side<'_>, symbol: &Symbol) -> Result<Vec<Stale>> {
    let Some(before) = old.signature() else { return Ok(Vec::new()) };
    refused_calls(graph, old, symbol, &before, &overloads(symbol))
}

fn overloads(symbol: &Symbol) -> Vec<Signature> {
    let file = &symbol.file;
    let all = file.symbols().filter(|it| it.is_same_as(symbol));
    all.filter_map(|it| Signature::of(&it, file.language, |line| file.line(line))).collect()
}

fn refused_calls(
    graph: &Graph,
    old: Side<'_>,
    symbol: &Symbol,
    before: &Signature,
    current: &[Signature],
) -> Result<Vec<Stale>> {
    let Some(after) = current.last() else { return Ok(Vec::new()) };
    let owner = if symbol.is_constructor() { graph.owner(symbol) } else { None };
    let targets: Vec<_> = [symbol.clone()].into_iter().chain(owner).collect();
    let mut found = Vec::new();
    let uses = graph.uses(&targets)?.found.into_iter();
    let uses = uses.map(|it| Candidate {
        is_sure: it.basis != Basis::NameOnly,
        file: it.file,
        reference: it.reference,
    });
    let mut calls: Vec<_> = uses.collect();
    if symbol.file.rules.has("fixed-arity") {
        calls.extend(unresolved(graph, old)?);
    }
    for Candidate { file, reference, is_sure } in calls {
        let Some(mut arguments) = reference.argument_count() else { continue };
        let receiver = reference.receiver.as_deref().map(last_word);
        let is_class_method = symbol.is("decorated") && file.language == Language::Python;
        if after.has_receiver
            && !is_class_method
            && receiver.is_some()
            && receiver == symbol.owner_name()
        {
            arguments = arguments.saturating_sub(1);
        }
        let line = |line| file.line(line);
        let keywords = signature::keywords(&reference.name, reference.line, file.language, line);
        let call = Call { arguments, keywords };
        if before.objection(&call).is_some()
            || current.iter().any(|it| it.objection(&call).is_none())
        {
            continue;
        }
        // JavaScript functions often leave their last parameters optional without saying so.
        let may_omit = symbol.file.rules.name() == "javascript" && after.is_short_of(&call);
        let objection = after.objection(&call).unwrap_or_default();
        found.push(Stale {
            file: file.clone(),
            line: reference.line,
            fault: format!("{objection}, but the signature is now `{}{}`", symbol.name, after.text),
            is_sure: is_sure && !may_omit,
            is_linked: is_sure,
        });
    }
    Ok(found)
}
