//! What is used without being named, as its own file shows: by a decorator, a macro or a runtime.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use sleuth_code_graph::{File, Language, Symbol};
use sleuth_paths as paths;
use sleuth_text::scan::{first_word, has_word, is_among};

use crate::source::read;

/// Names that a runtime, a serialiser or a server looks for.
const HOOKS: &str = "main Main init constructor initialize application app urlpatterns handler lambda_handler \
    serialVersionUID serialPersistentFields readObject writeObject readResolve writeReplace readObjectNoData \
    method_missing respond_to_missing? initialize_copy inherited included extended prepended method_added \
    _asdict _start";
const ALLOWANCES: &[&str] =
    &["dead_code", "allow(unused)", "nolint:unused", "lint:ignore U1000", "no-unused-vars"];
const PLAIN_DERIVES: &str =
    "derive Clone Copy Debug Default Eq Error Hash Ord PartialEq PartialOrd Serialize";

/// Judges the definitions of one file.
#[derive(Default)]
pub struct FileExemptions {
    macro_arguments: OnceCell<BTreeSet<String>>,
}

impl FileExemptions {
    /// By its name and traits alone, with no need to read the file.
    pub fn is_marked(symbol: &Symbol) -> bool {
        let (name, language) = (symbol.name.as_str(), symbol.file.language);
        let is_magic = name.starts_with("__")
            && (name.ends_with("__") || language != Language::Python)
            || (language == Language::Python && name.starts_with('_') && name.ends_with('_'));
        // In Rust, a leading `_` says that a thing is unused on purpose.
        let is_meant = name.starts_with('_') && language == Language::Rust;
        // In C, taking one out renumbers the rest.
        let is_numbered =
            symbol.kind == "variant" && matches!(language, Language::C | Language::CSharp);
        is_magic
            || is_meant
            || is_numbered
            || symbol
                .traits
                .iter()
                .any(|mark| matches!(&**mark, "test" | "override" | "declaration" | "decorated"))
            || name.starts_with("pytest_")
    }

    pub fn cover(&self, symbol: &Symbol) -> bool {
        let (file, language) = (&symbol.file, symbol.file.language);
        let is_covered_by_kind = match symbol.kind.as_str() {
            "variant" => is_built_from_data(symbol),
            "struct" | "enum" | "type" | "class" if language == Language::C => {
                is_used_through_its_parts(symbol)
            }
            // One that is nested adds to a type that is declared elsewhere.
            "interface" if language == Language::JavaScript => {
                file.line(symbol.line).starts_with([' ', '\t', 'd'])
            }
            // Taking one out of a run of `iota` renumbers the rest.
            "constant" if language == Language::Go && is_counted_by_iota(symbol) => true,
            "method" | "class" => false,
            "function" => is_passed_on(symbol),
            "macro" => language == Language::C && is_read_by_headers(symbol),
            _ => is_read_from_outside(symbol),
        };
        is_covered_by_kind
            || is_among(&symbol.name, HOOKS)
            || is_allowed_by_a_linter(symbol)
            || (language == Language::C && self.may_be_pasted(symbol))
            || (language == Language::JavaScript
                && !symbol.is("local")
                && file.line(symbol.line).contains("export default"))
    }

    /// A macro from outside may make `speed_show` of `ATTRIBUTE(speed)`.
    fn may_be_pasted(&self, symbol: &Symbol) -> bool {
        let stem = symbol.name.rsplit_once('_').map_or("", |(stem, _)| stem);
        !stem.is_empty()
            && self.macro_arguments.get_or_init(|| macro_arguments(&symbol.file)).contains(stem)
    }
}

fn is_counted_by_iota(constant: &Symbol) -> bool {
    let code = constant.file.line(constant.line).split("//").next().unwrap_or_default();
    !code.contains('=') || has_word(code, "iota")
}

/// Whoever told the language's own linter to let it be has already decided to keep it.
fn is_allowed_by_a_linter(symbol: &Symbol) -> bool {
    let (file, first) = (&symbol.file, symbol.span.start_line);
    let allows = |line: &str| ALLOWANCES.iter().any(|allowance| line.contains(allowance));
    if file.language != Language::Rust {
        return allows(file.line(symbol.line)) || allows(file.line(first - 1));
    }
    // In Rust the attribute may be on the `impl` or the module around it, or on the file.
    let is_outermost = |line: &u32| file.line(*line).starts_with(char::is_alphabetic);
    let outermost = (1..=first).rev().find(is_outermost).unwrap_or(first);
    let attributes = (1..outermost)
        .rev()
        .map(|line| file.line(line))
        .take_while(|it| it.starts_with(['#', '/']));
    let of_the_file = (1..first).map(|line| file.line(line)).filter(|it| it.starts_with("#!["));
    attributes.chain(of_the_file).any(allows)
}

/// The lines of attributes or decorators directly above a definition.
fn decorators(symbol: &Symbol) -> impl Iterator<Item = &str> {
    let above = (1..symbol.span.start_line).rev().map(|line| symbol.file.line(line).trim());
    above
        .take_while(|line| line.starts_with(['@', '#', ')']) || line.starts_with("///"))
        .filter(|line| !line.starts_with("///"))
}

/// Whether a variant may be made from a number or by derived code.
fn is_built_from_data(variant: &Symbol) -> bool {
    let Some(owner) = variant.file.around(variant.line).find(|outer| outer.kind == "enum") else {
        return true;
    };
    let is_distinctive = |line: &str| {
        let derives_more = has_word(line, "derive")
            && sleuth_text::words::identifiers(line).any(|word| !is_among(word, PLAIN_DERIVES));
        derives_more || has_word(line, "repr") || line.starts_with([')', '@'])
    };
    decorators(&owner).any(is_distinctive)
}

/// A named function expression is used where it stands.
fn is_passed_on(function: &Symbol) -> bool {
    let file = &function.file;
    let opens = |text: &str| {
        is_among(first_word(text.trim_start()), "function async export const let var declare")
    };
    let is_argument =
        || file.line(function.line - 1).trim_end().ends_with(['(', ',', '=', '&', '?', ':']);
    match file.language {
        Language::JavaScript => {
            !opens(file.line(function.line))
                || is_argument()
                || (function.is("local")
                    && !file.line(function.line).contains(&format!("function {}", function.name)))
        }
        Language::Rust => has_word(file.line(function.line), "extern"),
        Language::C => {
            (function.span.start_line..=function.line)
                .any(|line| file.line(line).contains("__attribute__"))
                || function.name.starts_with("operator")
        }
        _ => false,
    }
}

/// The words that stand first in a call of a macro, as `speed` does in `ATTRIBUTE(speed)`.
fn macro_arguments(file: &File) -> BTreeSet<String> {
    let text = read(&file.path);
    let calls = text.match_indices('(').filter(|(at, _)| text[..*at].ends_with(char::is_uppercase));
    calls.map(|(at, _)| first_word(&text[at + 1..]).to_owned()).collect()
}

/// A C type may declare a variable after its brace, and an enum's values need no type name.
fn is_used_through_its_parts(symbol: &Symbol) -> bool {
    let (file, span) = (&symbol.file, symbol.span);
    let declares_a_variable = !file.line(span.end_line).contains("};")
        && !has_word(file.line(span.start_line), "typedef");
    declares_a_variable
        || file.definitions.iter().any(|value| value.kind == "variant" && span.contains(value.line))
}

/// `#define _GNU_SOURCE` and its kind configure what is included after them.
fn is_read_by_headers(definition: &Symbol) -> bool {
    let file = &definition.file;
    paths::is_header(&file.path)
        || definition.name.starts_with('_')
        || file.imports.iter().any(|import| import.line > definition.line)
}

/// Frameworks read a Python module's public variables, and C's linker keeps what is marked for it.
fn is_read_from_outside(symbol: &Symbol) -> bool {
    let line = symbol.file.line(symbol.line);
    let is_public_variable = symbol.kind == "variable"
        && !symbol.is("private")
        && symbol.file.language == Language::Python;
    let is_marked = line.contains("__attribute__")
        || line.contains("USED")
        || (symbol.kind == "variable" && line.contains('('));
    (is_public_variable && !super::surface::is_private_module(&symbol.file.path))
        || (symbol.file.language == Language::C && is_marked)
}
