//! The library's way in: open a [`Host`] on a folder and give it a [`Request`].

mod goal;
mod settings;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value};

use self::goal::Goal;
use crate::capability::files::{Answer, Location, Tree};
use crate::capability::meaning::{Lookup, Meaning};
use crate::capability::secrets::Secrets;
use crate::engine::Investigation;
use crate::sandbox::{Access, Catalog, Limits, Manifest, Plugin, Runtime, Source};
use crate::session::{Call, Earlier, PluginKind};
use crate::{Cancel, Citation, Error, InvestigationSession, Model, Observer, Outcome};

pub(crate) const DEFAULT_PLANNER: &str = "adaptive";
pub(crate) const LONGEST_QUESTION: usize = 1 << 20;
/// More threads than this only contend for the file system.
const DEFAULT_THREADS: usize = 12;
const MOST_THREADS: usize = 64;
/// Follow-ups look no further back than this.
pub(crate) const EARLIER_QUESTIONS_KEPT: usize = 5;
const SECRET_IN_REQUEST: &str = "a secret in the request was replaced by •••, so it was not searched for, stored or sent; --secrets keeps it";

/// How to open a [`Host`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Options {
    root: PathBuf,
    pub(crate) current_folder: Option<PathBuf>,
    cache_folder: Option<PathBuf>,
    secrets: Secrets,
    threads: Option<NonZero<usize>>,
    model: Option<Model>,
}

impl Options {
    /// For the repository in `root`, with no cache and with secrets hidden.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            current_folder: None,
            cache_folder: None,
            secrets: Secrets::Hidden,
            threads: None,
            model: None,
        }
    }

    /// Keeps compiled plugins in this folder, which must be the user's alone. Without one, each
    /// host compiles the plugins that it uses.
    pub fn cache_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache_folder: Some(folder.into()), ..self }
    }

    /// Lets plugins read `.env` files, private keys and the like, and masks no secret values.
    pub fn show_secrets(self, show: bool) -> Self {
        Self { secrets: if show { Secrets::Shown } else { Secrets::Hidden }, ..self }
    }

    /// Lets planners that hold the `model` grant send questions and code to this model.
    pub fn model(self, model: Model) -> Self {
        Self { model: Some(model), ..self }
    }

    /// How many threads scan files, 64 at most. The default is one for each processor, up to twelve.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), ..self }
    }
}

/// What to investigate, and who is watching.
#[derive(Clone)]
#[must_use]
pub struct Request {
    goal: Goal,
    planner: Option<String>,
    earlier: Vec<Earlier>,
    observer: Arc<dyn Observer>,
    cancel: Cancel,
}

impl Request {
    /// A question for a planner.
    pub fn question(question: impl Into<String>) -> Self {
        Self::new(Goal::Question(question.into()))
    }

    /// One call of a tool, with no planner.
    pub fn tool(name: impl Into<String>, arguments: Map<String, Value>) -> Self {
        Self::new(Goal::Tool(name.into(), arguments))
    }

    /// What a session was asked, for the same planner or tool to answer again.
    pub(crate) fn repeating(session: &InvestigationSession) -> Result<Self, Error> {
        let first = session.steps.first().cloned().unwrap_or_default();
        if !session.planner.is_empty() {
            let earlier =
                serde_json::from_value(first.input["earlier"].clone()).unwrap_or_default();
            return Ok(Self { earlier, ..Self::question(&session.goal).planner(&session.planner) });
        }
        let call: Call = serde_json::from_value(first.step["calls"][0].clone())
            .map_err(|_| Error::new("this session records neither a planner nor a tool's call"))?;
        Ok(Self::tool(call.tool, call.arguments))
    }

    fn new(goal: Goal) -> Self {
        Self {
            goal,
            planner: None,
            earlier: Vec::new(),
            observer: Arc::new(()),
            cancel: Cancel::default(),
        }
    }

    /// Uses this planner in place of the default.
    pub fn planner(self, name: impl Into<String>) -> Self {
        Self { planner: Some(name.into()), ..self }
    }

    /// Makes it a follow-up to these investigations, oldest first.
    pub fn after(self, earlier: &[InvestigationSession]) -> Self {
        let kept = &earlier[earlier.len().saturating_sub(EARLIER_QUESTIONS_KEPT)..];
        Self { earlier: kept.iter().map(Earlier::from).collect(), ..self }
    }

    /// Sends events, and a planner's questions, to `observer`.
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    /// Lets another thread end the investigation.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }
}

/// The plugins, and a repository to run them on. Threads may share one.
pub struct Host {
    pub(crate) location: Location,
    pub(crate) catalog: Catalog,
    pub(crate) runtime: Runtime,
    pub(crate) default_planner: String,
    pub(crate) meaning: Option<Arc<Meaning>>,
    model: Option<Model>,
}

impl Host {
    /// Opens a host with the built-in plugins. Nothing is scanned or compiled yet.
    pub fn open(options: Options) -> Result<Self, Error> {
        let processors =
            || std::thread::available_parallelism().map_or(1, NonZero::get).min(DEFAULT_THREADS);
        if let Some(threads) = options.threads.filter(|threads| threads.get() > MOST_THREADS) {
            return Err(Error::new(format!(
                "{threads} threads are over the limit of {MOST_THREADS}"
            ))
            .with_hint("more threads than processors do not scan faster"));
        }
        let root = canonical_folder(&options.root)?;
        let here = options
            .current_folder
            .and_then(|folder| Some(folder.strip_prefix(&root).ok()?.to_owned()));
        Ok(Self {
            location: Location {
                root,
                here: here.unwrap_or_default(),
                secrets: options.secrets,
                threads: options.threads.map_or_else(processors, NonZero::get),
                index: None,
            },
            catalog: Catalog::built_in(),
            runtime: Runtime::new(options.cache_folder.as_deref())?,
            default_planner: DEFAULT_PLANNER.to_owned(),
            meaning: None,
            model: options.model.map(|model| model.secrets(options.secrets)),
        })
    }

    /// Adds a tool or a planner, given as a wasm component, and returns its name.
    ///
    /// `grants` names the capabilities that it may use, such as `files`; for any others that it
    /// needs, [`Observer::grant`] is asked. It is compiled in this process, with no limit on the
    /// time that takes. A plugin that imports WASI must not be run from an async task.
    pub fn add_plugin(&mut self, component: &[u8], grants: &[&str]) -> Result<String, Error> {
        let unusable = |error: Error| error.about("the component is not a usable plugin");
        let manifest =
            Manifest::of(component, &self.runtime, Limits::default()).map_err(unusable)?;
        let name = manifest.descriptor.name.clone();
        let grants = grants.iter().map(|&grant| grant.to_owned()).collect();
        let plugin = Plugin::new(manifest, Source::Loaded(component.to_vec()), grants);
        self.catalog.add(plugin, false).map_err(unusable)?;
        Ok(name)
    }

    /// Turns to another repository, keeping the plugins that are loaded.
    pub(crate) fn move_to(&mut self, root: &Path) -> Result<(), Error> {
        (self.location.root, self.location.here) = (canonical_folder(root)?, PathBuf::new());
        self.location.index =
            self.location.index.as_ref().map(|it| Arc::new(it.beside(&self.location.root)));
        Ok(())
    }

    /// Runs one investigation, on the files as they are now.
    ///
    /// An error means that it could not start. Whatever goes wrong later is in the session.
    pub fn investigate(&self, request: Request) -> Result<InvestigationSession, Error> {
        let tree = Arc::new(Tree::new(self.location.clone()));
        let access = Access {
            tree: Arc::clone(&tree),
            languages: self.catalog.languages.clone(),
            meaning: Arc::new(Lookup::new(self.meaning.clone())),
            observer: request.observer,
        };
        let begin = |goal| {
            Investigation::new(
                &self.catalog,
                &self.runtime,
                self.model.as_ref(),
                access,
                request.cancel,
                goal,
            )
        };
        let (goal, held_secrets) = request.goal.checked()?.redacted(self.location.secrets);
        let mut session = match goal {
            Goal::Question(question) => {
                let planner = self.catalog.get(
                    PluginKind::Planner,
                    request.planner.as_deref().unwrap_or(&self.default_planner),
                )?;
                begin(question).run(planner, request.earlier)
            }
            Goal::Tool(name, arguments) => {
                let tool = self.catalog.get(PluginKind::Tool, &name)?;
                begin(name).run_tool(tool, arguments)
            }
        };
        if held_secrets {
            session.warnings.push(SECRET_IN_REQUEST.to_owned());
        }
        let caveats = tree.caveats(&answer_of(&session));
        session.warnings.extend(caveats);
        tree.finish();
        Ok(session)
    }
}

fn answer_of(session: &InvestigationSession) -> Answer<'_> {
    let has_stars = |result: &&Citation| {
        let lines = result.highlights.iter().map(|highlight| &highlight.text);
        lines.chain(&result.snippet).any(|text| text.contains("***"))
    };
    let cited = session.results.iter().filter_map(|result| result.path.as_deref());
    Answer {
        is_found: session.outcome != Outcome::InsufficientEvidence,
        asks_beyond_ascii: session.goal.contains(|it: char| it.is_alphabetic() && !it.is_ascii()),
        used: cited.chain(session.files_examined.iter().map(String::as_str)).collect(),
        starred: session
            .results
            .iter()
            .filter(has_stars)
            .filter_map(|it| it.path.as_deref())
            .collect(),
    }
}

fn canonical_folder(folder: &Path) -> Result<PathBuf, Error> {
    let root = folder.canonicalize().and_then(|root| root.read_dir().map(|_| root));
    root.map_err(|error| {
        Error::new(format!("cannot open the folder {}: {error}", folder.display()))
            .with_hint("name the folder that holds the repository")
    })
}
