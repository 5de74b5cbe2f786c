//! Variables that a library reads into the fields of a class or a struct.

use sleuth_sdk::Citation;
use sleuth_text::scan::{has_word, is_among};

use super::Read;
use crate::expression::{bracketed, flattened, literal, pair, split};
use crate::source::{Shape, Source};

/// The fields of the classes that derive from `base`.
pub fn settings(source: &Source, base: &str) -> Vec<Read> {
    let mut reads = Vec::new();
    let mut bases = vec![base];
    for (class, definition) in source.definitions.iter().enumerate() {
        let text = source.at(&(definition.name.end..definition.range.end));
        let derives = |(written, _): (&str, &str)| bases.iter().any(|base| has_word(written, base));
        if base.is_empty()
            || definition.shape != Shape::Class
            || !bracketed(text).is_some_and(derives)
        {
            continue;
        }
        bases.push(source.name(class));
        let prefix = text
            .split_once("env_prefix")
            .and_then(|(_, rest)| literal(rest.trim_start_matches([' ', '='])));
        for field in source.members(class, Shape::Variable) {
            let (name, start) = (source.name(field), source.definitions[field].range.start);
            let is_typed = source.code[source.definitions[field].name.end..].starts_with(':');
            if !is_typed
                || name.starts_with('_')
                || name == "model_config"
                || source.around(start).nth(1) != Some(class)
            {
                continue;
            }
            let value = source.at(&source.definitions[field].detail);
            let options =
                value.strip_prefix("Field").and_then(bracketed).map(|(inner, _)| split(inner, ","));
            let option = |keys: &str| {
                options
                    .iter()
                    .flatten()
                    .filter_map(|it| pair(it))
                    .find(|(key, _)| is_among(key, keys))
                    .map(|(_, value)| value)
            };
            let default = match &options {
                Some(options) => {
                    option("default").or(options.first().copied().filter(|it| pair(it).is_none()))
                }
                None => Some(value),
            };
            let alias = option("env alias validation_alias")
                .and_then(literal)
                .map(|it| it.content.to_owned());
            let name = alias.unwrap_or_else(|| {
                format!("{}{name}", prefix.as_ref().map_or("", |it| it.content))
            });
            reads.push(Read {
                name: name.to_uppercase(),
                default: default.filter(|it| !matches!(*it, "" | "...")).map(flattened),
                note: String::new(),
                place: Citation::line(&source.path, source.line(start)).symbol(source.name(class)),
            });
        }
    }
    reads
}

/// The fields whose tag has one of `keys`.
pub fn tagged(source: &Source, keys: &str) -> Vec<Read> {
    let fields = source.definitions.iter().filter(|definition| definition.shape == Shape::Field);
    let read = |field: &crate::source::Definition| {
        let tag = source.at(&field.detail);
        let value = |keys: &str| {
            let mut entries = split(tag.trim_matches('`'), " ").into_iter().filter_map(pair);
            entries.find(|(key, _)| is_among(key, keys)).map(|(_, value)| value)
        };
        let name = literal(value(keys)?)?.content.split(',').next()?;
        (name.len() > 1).then(|| Read {
            name: name.to_owned(),
            default: value("default envDefault env-default").map(str::to_owned),
            note: String::new(),
            place: Citation::line(&source.path, source.line(field.range.start)),
        })
    };
    fields.filter_map(read).collect()
}
