//! A definition with its file.

use std::ops::Deref;
use std::rc::Rc;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Citation;
use sleuth_sdk::syntax::{Definition, Details, TermId};
use sleuth_text::scan::is_among;

use crate::{File, Imports};

#[derive(Clone)]
pub struct Symbol {
    pub file: Rc<File>,
    pub(crate) index: usize,
}

impl Deref for Symbol {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.file.definitions[self.index]
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        if self.file.is_excerpt || other.file.is_excerpt {
            return self.span == other.span
                && self.name == other.name
                && self.file.path == other.file.path;
        }
        self.index == other.index && Rc::ptr_eq(&self.file, &other.file)
    }
}

impl Symbol {
    pub fn is_function(&self) -> bool {
        matches!(self.kind.as_str(), "function" | "method")
    }

    pub fn is_type(&self) -> bool {
        matches!(self.kind.as_str(), "class" | "struct" | "interface" | "trait" | "enum" | "type")
    }

    /// Whether it is reached through a type or a value, and not by its name alone.
    pub fn is_member(&self) -> bool {
        match self.kind.as_str() {
            "method" | "field" => true,
            "function" => false,
            _ => self.container.is_some() && self.file.rules.imports() == Imports::Python,
        }
    }

    /// Whether other files can import it. In Go, those of its own package can use all that it has.
    pub fn is_offered(&self) -> bool {
        let is_hidden = self.is("private") && self.file.rules.imports() != Imports::Go;
        let is_part = self.is_member() || matches!(self.kind.as_str(), "variant" | "module");
        !(is_hidden || is_part || self.is("local") || self.is("test"))
    }

    /// Whether no other file can name it.
    pub(crate) fn is_confined(&self) -> bool {
        let is_c_macro = self.kind == "macro" && self.file.rules.has("separate-declarations");
        let is_file_private = (self.is("private") || is_c_macro)
            && self.file.rules.has_global_names()
            && !self.is_member()
            && !paths::is_header(&self.file.path);
        self.is("local") && !self.is_member() || is_file_private
    }

    pub fn is_constructor(&self) -> bool {
        let has_name_of_type =
            self.file.rules.has("implicit-receiver") && self.owner_name() == Some(&self.name);
        self.kind == "method"
            && (has_name_of_type || self.file.rules.lists("constructors", &self.name))
    }

    pub fn is_in_tests(&self) -> bool {
        self.is("test") || self.file.role == Role::Test
    }

    /// Whether naming it, with no brackets, runs it.
    pub fn runs_when_read(&self) -> bool {
        self.is("property") || self.is_function() && self.file.rules.has("calls-without-brackets")
    }

    /// The name of the type or module directly around it.
    pub fn owner_name(&self) -> Option<&str> {
        self.container.as_deref()?.rsplit('.').next()
    }

    pub(crate) fn details(&self) -> Option<&Details> {
        self.file.details.get(self.index)
    }

    /// The definition directly around it.
    pub fn parent(&self) -> Option<Self> {
        self.file.symbol(self.details()?.parent)
    }

    /// The package, modules and types that it lies in, joined by `.`.
    pub(crate) fn namespace(&self) -> String {
        let parts = self.file.package.iter().chain(&self.container);
        parts.map(String::as_str).collect::<Vec<_>>().join(".")
    }

    pub(crate) fn full_name(&self) -> String {
        let name =
            format!("{}.{}", self.namespace(), self.name).replace("::", ".").replace('\\', ".");
        name.trim_start_matches('.').to_owned()
    }

    /// The types of its parameters, if it is a function.
    pub(crate) fn parameters(&self) -> Option<&[TermId]> {
        self.file.terms.parts(self.details()?.value, "function")?.get(1..)
    }

    /// False only where the language would refuse a call with this many arguments.
    pub(crate) fn takes(&self, arguments: Option<usize>) -> bool {
        let (Some(arguments), Some(parameters)) = (arguments, self.parameters()) else {
            return true;
        };
        let count = |kinds: &str| {
            let terms = parameters.iter().filter_map(|&parameter| self.file.terms.get(parameter));
            terms.filter(|term| is_among(&term.kind, kinds)).count()
        };
        let required = parameters.len() - count("optional variadic");
        let receiver = usize::from(self.is("extension"));
        !self.file.rules.has("fixed-arity")
            || arguments + receiver >= required
                && (arguments <= parameters.len() || count("variadic") > 0)
    }

    /// Whether both stand for one thing: overloads, a declaration and its body, or parts of a class.
    pub fn is_same_as(&self, other: &Self) -> bool {
        if self == other || self.name != other.name || self.container != other.container {
            return self == other;
        }
        let (rules, either) = (self.file.rules, |name| self.is(name) || other.is(name));
        if Rc::ptr_eq(&self.file, &other.file) {
            let is_apart =
                rules.has("fields-apart-from-methods") && self.is_function() != other.is_function();
            return !either("local") && !either("anonymous") && !is_apart;
        }
        let is_shared = self.file.language == other.file.language
            && self.file.package == other.file.package
            && !self.is_confined()
            && !other.is_confined();
        let is_reopened =
            rules.has("open-types") && (self.container.is_some() || !self.is_function());
        // A header's `static` function is not the body of another file's declaration.
        let has_same_linkage =
            self.container.is_some() || self.is("private") == other.is("private");
        let is_declared =
            rules.has("separate-declarations") && either("declaration") && has_same_linkage;
        is_shared && (is_reopened || is_declared)
    }

    /// `Type.method`, without the namespaces around it.
    pub fn label(&self) -> String {
        self.owner_name()
            .map_or_else(|| self.name.clone(), |owner| format!("{owner}.{}", self.name))
    }

    /// `path:line`
    pub fn place(&self) -> String {
        self.file.place(self.line)
    }

    pub fn citation(&self) -> Citation {
        let citation =
            Citation::lines(&self.file.path, self.line, self.span.end_line.max(self.line))
                .symbol(self.qualified_name())
                .data("definition", self.kind.as_str());
        self.file
            .cell(self.line)
            .into_iter()
            .fold(citation, |citation, cell| citation.data("cell", cell))
    }
}
