//! Code generated from the WIT package, and a few constructors for its records.

#![allow(missing_docs)]

pub mod capabilities {
    wit_bindgen::generate!({ path: "../../wit", world: "capabilities", additional_derives: [PartialEq] });
}

pub mod tool {
    wit_bindgen::generate!({
        path: "../../wit",
        world: "tool",
        pub_export_macro: true,
        export_macro_name: "export_tool",
        with: { "sleuth:plugin/log@1.0.0": crate::log },
    });
}

pub mod planner {
    wit_bindgen::generate!({
        path: "../../wit",
        world: "planner",
        pub_export_macro: true,
        export_macro_name: "export_planner",
        with: { "sleuth:plugin/log@1.0.0": crate::log },
    });
}

/// Sends a panic's message to the host, which shows it when the plugin traps.
pub(crate) fn log_panics() {
    // A native unit test has no host to log to.
    #[cfg(target_arch = "wasm32")]
    std::panic::set_hook(Box::new(|panic| {
        crate::log::write(&panic.to_string().replace('\n', " "))
    }));
}

impl crate::types::Scope {
    /// Every file.
    pub fn all() -> Self {
        Self { paths: Vec::new(), globs: Vec::new() }
    }

    /// The files that these globs match.
    pub fn globs(globs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { paths: Vec::new(), globs: globs.into_iter().map(Into::into).collect() }
    }

    /// These files, and all that lies in these folders.
    pub fn paths(paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), globs: Vec::new() }
    }
}

impl crate::types::Span {
    /// How many lines it has.
    pub fn lines(&self) -> u32 {
        self.end_line.saturating_add(1).saturating_sub(self.start_line)
    }

    /// Whether the line is one of them.
    pub fn contains(&self, line: u32) -> bool {
        (self.start_line..=self.end_line).contains(&line)
    }
}

impl crate::search::Pattern {
    /// A regular expression.
    pub fn regex(text: impl Into<String>) -> Self {
        Self { text: text.into(), options: Vec::new() }
    }

    /// Exactly this text.
    pub fn literal(text: impl Into<String>) -> Self {
        Self::regex(text).option("literal")
    }

    /// With one more option, such as `ignore-case` or `whole-word`.
    pub fn option(mut self, option: &str) -> Self {
        self.options.push(option.to_owned());
        self
    }
}

impl crate::search::Capture {
    /// The text of a group. Group 0 is the whole match.
    pub fn group(&self, number: usize) -> Option<&str> {
        self.groups.get(number)?.as_deref()
    }
}

impl crate::search::Captured {
    /// The number of the group that has this name.
    pub fn group_number(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.as_deref() == Some(name))
    }
}

impl crate::syntax::Request {
    /// Asks for definitions alone.
    pub fn definitions() -> Self {
        Self { parts: Vec::new(), names: Vec::new() }
    }

    /// Asks for definitions and imports.
    pub fn imports() -> Self {
        Self { parts: vec!["imports".to_owned()], names: Vec::new() }
    }
}

impl crate::syntax::Definition {
    /// Its name with its container, as `Session.save`.
    pub fn qualified_name(&self) -> String {
        match &self.container {
            Some(container) => format!("{container}.{}", self.name),
            None => self.name.clone(),
        }
    }

    /// Whether `traits` holds this one.
    pub fn is(&self, name: &str) -> bool {
        self.traits.iter().any(|known| known == name)
    }
}

impl crate::syntax::Imported {
    /// Whether `traits` holds this one.
    pub fn is(&self, name: &str) -> bool {
        self.traits.iter().any(|known| known == name)
    }
}

impl crate::git::Selection {
    /// The whole history of `HEAD`.
    pub fn all() -> Self {
        Self {
            revisions: Vec::new(),
            excluding: Vec::new(),
            paths: Vec::new(),
            author: None,
            message: None,
            since: None,
            before: None,
            options: Vec::new(),
        }
    }
}

impl crate::git::Commit {
    /// Whether `traits` holds this one.
    pub fn is(&self, name: &str) -> bool {
        self.traits.iter().any(|known| known == name)
    }
}
