//! The trait that a fake host implements, and the capability modules that call it.

use super::{Reply, current, in_memory, unavailable};
use crate::bindings::capabilities::sleuth::plugin as generated;

use crate::{Report, Value, types};

macro_rules! capabilities {
    ($($module:ident {
        $($function:ident($($name:ident: $type:ty),*) -> $result:ty $(= |$host:ident| $default:expr)?;)*
    })*) => {
        /// Answers a tool's calls in a test. Each method is the capability function of that name.
        ///
        /// By default, listing, reading, `grep` and the term functions work on [`files`](Self::files),
        /// no language is parsed, and everything else fails as `unavailable`.
        #[allow(missing_docs, unused_variables, unreachable_code)]
        pub trait Host {
            /// The path and the text of each file in the repository.
            fn files(&self) -> &[(&str, &str)] {
                &[]
            }

            /// What the user's config gives the tool, with the defaults filled in.
            fn settings(&self) -> Value {
                Value::Object(Default::default())
            }

            /// Another tool's report, for a call by its name or by its role.
            fn call_tool(&self, name_or_role: &str, arguments: Value) -> Reply<Report> {
                Err(unavailable(name_or_role))
            }

            $($(fn $function(&self, $($name: $type),*) -> Reply<$result> {
                $(let $host = self; return $default;)?
                Err(unavailable(stringify!($function)))
            })*)*
        }

        $(#[allow(missing_docs, unused_imports)]
        pub mod $module {
            pub use generated::$module::*;

            use super::*;

            $(pub fn $function($($name: $type),*) -> Reply<$result> {
                current().$function($($name),*)
            })*
        })*
    };
}

capabilities! {
    files {
        paths(scope: &types::Scope, containing: &[String], limit: u32) -> files::Listing
            = |host| in_memory::paths(host.files(), scope, containing, limit);
        read(path: &str, lines: Option<types::Span>, limit: u32) -> files::Excerpt
            = |host| in_memory::read(host.files(), path, lines, limit);
        time_left() -> u32
            = |host| Ok(u32::MAX);
        effort_so_far() -> files::Effort
            = |host| Ok(files::Effort { files_scanned: 0, lines_parsed: 0 });
    }
    search {
        grep(pattern: &search::Pattern, scope: &types::Scope, per_file: u32, limit: u32) -> search::Hits
            = |host| in_memory::grep(host.files(), pattern, scope, per_file, limit);
        captures(pattern: &search::Pattern, scope: &types::Scope, per_file: u32, limit: u32) -> search::Captured;
        term_statistics(terms: &[search::Term], scope: &types::Scope, limit: u32) -> search::Statistics
            = |host| in_memory::term_statistics(host.files(), terms, scope, limit);
        term_passages(terms: &[search::Term], paths: &[String], window_lines: u32, limit: u32) -> Vec<search::Passages>
            = |host| Ok(in_memory::term_passages(host.files(), terms, paths, limit));
        names_like(name: &str, distance: u32, scope: &types::Scope, limit: u32) -> search::SimilarNames
            = |host| Ok(search::SimilarNames { names: Vec::new(), truncated: false });
    }
    syntax {
        outlines(paths: &[String], request: &syntax::Request, limit: u32) -> Vec<syntax::Outline>
            = |host| Ok(in_memory::facts(host.files(), paths).map(|it| it.outline).collect());
        languages() -> Vec<syntax::Language>
            = |host| Ok(Vec::new());
        facts(paths: &[String], request: &syntax::Request, limit: u32) -> Vec<syntax::FileFacts>
            = |host| Ok(in_memory::facts(host.files(), paths).collect());
        facts_of_text(path: &str, text: &str, request: &syntax::Request, limit: u32) -> syntax::FileFacts
            = |host| Ok(in_memory::unparsed(path, text));
        definitions_named(names: &[String], scope: &types::Scope, limit: u32) -> syntax::Page
            = |host| Ok(in_memory::empty_page());
        references_to(names: &[String], scope: &types::Scope, limit: u32) -> syntax::Page
            = |host| Ok(in_memory::empty_page());
        importers_of(names: &[String], scope: &types::Scope, limit: u32) -> syntax::Page
            = |host| Ok(in_memory::empty_page());
        mentions(names: &[String], scope: &types::Scope, limit: u32) -> Vec<syntax::FileMentions>;
        count_files(names: &[String]) -> Vec<u32>;
        packages() -> Vec<syntax::DeclaredPackage>
            = |host| Ok(Vec::new());
        resolve_node_import(importer: &str, module: &str) -> Option<String>;
        query(language: &str, patterns: &str, containing: &[String], scope: &types::Scope, limit: u32) -> syntax::QueryMatches;
    }
    meaning {
        near(text: &str, scope: &types::Scope, limit: u32) -> meaning::Neighbours;
        similarity(text: &str, places: &[meaning::Place]) -> Vec<Option<meaning::Passage>>;
    }
    programs {
        find(containing: &str, limit: u32) -> programs::Found;
    }
    git {
        now() -> git::Moment;
        log(selection: &git::Selection, limit: u32) -> git::Commits;
        activity(selection: &git::Selection, options: &[String], depth: u32, limit: u32) -> git::Totals;
        show(revision: &str, paths: &[String], lines: u32, limit: u32) -> git::Shown;
        diff(comparison: &git::Comparison, lines: u32, limit: u32) -> git::Changes;
        merge_base(one: &str, other: &str) -> String;
        texts(paths: &[String], revision: &str, limit: u32) -> Vec<Option<String>>;
        co_changes(paths: &[String], revision: &str, depth: u32, limit: u32) -> Vec<Vec<String>>;
        head() -> git::Checkout;
        status(limit: u32) -> git::PendingPaths;
        blame(path: &str, lines: Option<types::Span>, revision: Option<&str>, options: &[String], limit: u32) -> git::Attributions;
        blame_since(path: &str, since: i64, options: &[String], limit: u32) -> git::Attributions;
        merges_of(revision: &str, limit: u32) -> Vec<git::Commit>;
        references(kinds: &[String], containing: Option<&str>, limit: u32) -> git::FoundReferences;
        string_changes(text: &str, selection: &git::Selection, options: &[String], limit: u32) -> git::FoundStringChanges;
        search_messages(terms: &[git::MessageTerm], depth: u32, limit: u32) -> Vec<git::MatchingCommit>;
    }
    forge {
        items(kind: &str, state: &str, options: &[String], limit: u32) -> forge::FoundItems;
        view_item(kind: &str, number: u64, limit: u32) -> forge::ItemDetails;
        view_change(number: u64, limit: u32) -> forge::ProposedChange;
        runs(options: &[String], limit: u32) -> forge::FoundRuns;
        view_run(id: u64, limit: u32) -> forge::RunDetails;
        failure_log(id: u64, limit: u32) -> forge::LogLines;
    }
    ui {
        progress(label: &str, done: u64, total: Option<u64>) -> ()
            = |host| Ok(());
        note(text: &str) -> ()
            = |host| Ok(());
    }
}
