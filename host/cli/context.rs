//! What every command starts from: the global options, the user's folders, and a host.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

use super::Exit;
use super::config::Config;
use super::interrupt::Interrupt;
use super::model::ModelOptions;
use super::terminal::{self, Streaming, Timeline};
use crate::capability::files::index::{self, Index};
use crate::facade::DEFAULT_PLANNER;
use crate::{Error, Host, InvestigationSession, Observer, Options, Request};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(super) struct GlobalOptions {
    /// The repository's root [default: the enclosing git work tree, else the current folder]
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub(super) root: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// The planner to use [default: the config file's, else adaptive]
    #[arg(long, value_name = "NAME", global = true)]
    pub(super) planner: Vec<String>,
    #[command(flatten)]
    pub(super) model: ModelOptions,
    /// Load this plugin for one run
    #[arg(long = "plugin", value_name = "FILE", global = true)]
    pub(super) plugins: Vec<PathBuf>,
    /// Grant these capabilities, without being asked, to the plugins named on this command line
    #[arg(long, value_name = "LIST", value_delimiter = ',', global = true)]
    pub(super) allow: Vec<String>,
    /// Let a plugin take the name and place of a built-in
    #[arg(long, global = true)]
    pub(super) replace_built_in: bool,
    /// Show each step's reason and each tool's raw report; with --json, include `steps`
    #[arg(short, long, global = true)]
    pub(super) verbose: bool,
    /// Store no session
    #[arg(long, global = true)]
    pub(super) no_save: bool,
    /// Let plugins read .env files, private keys and the like
    #[arg(long, global = true)]
    pub(super) secrets: bool,
    /// Read the files themselves, and neither use nor write the index
    #[arg(long, global = true)]
    pub(super) no_index: bool,
    /// How many threads scan files, 64 at most [default: one a processor, up to 12]
    #[arg(long, value_name = "N", global = true)]
    pub(super) threads: Option<NonZero<usize>>,
}

pub(super) struct Context {
    pub(super) options: GlobalOptions,
    pub(super) config: Config,
    /// `None` for a user with no home.
    pub(super) folders: Option<Xdg>,
    current_folder: Option<PathBuf>,
    interrupt: OnceLock<Interrupt>,
    /// The last investigation printed its answer while it ran.
    has_streamed: Arc<AtomicBool>,
}

impl Context {
    pub(super) fn new(options: GlobalOptions) -> anyhow::Result<Self> {
        let current_folder = std::env::current_dir().and_then(|folder| folder.canonicalize()).ok();
        let folders = Xdg::new().ok();
        let config = match &folders {
            Some(folders) => Config::read(&folders.config_dir().join("sleuth/config.toml"))?,
            None => Config::default(),
        };
        Ok(Self {
            options,
            config,
            folders,
            current_folder,
            interrupt: OnceLock::new(),
            has_streamed: Arc::default(),
        })
    }

    /// The planner that `--planner` names, else the config file. A host from here defaults to it.
    pub(super) fn planner(&self) -> &str {
        let chosen = self.options.planner.last().or(self.config.planner.as_ref());
        chosen.map_or(DEFAULT_PLANNER, String::as_str)
    }

    pub(super) fn root(&self) -> PathBuf {
        let here = self.current_folder.as_deref().unwrap_or(Path::new("."));
        let work_tree = || {
            here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(here).to_owned()
        };
        self.options.root.clone().unwrap_or_else(work_tree)
    }

    pub(super) fn host(&self) -> anyhow::Result<Host> {
        self.host_at(self.root())
    }

    pub(super) fn host_at(&self, root: PathBuf) -> anyhow::Result<Host> {
        let mut options = Options::new(root).show_secrets(self.options.secrets);
        options.current_folder = self.current_folder.clone();
        if let Some(folders) = &self.folders {
            options = options.cache_folder(folders.cache_dir().join("sleuth/compiled"));
        }
        if let Some(threads) = self.options.threads {
            options = options.threads(threads);
        }
        if let Some(model) = self.model()? {
            options = options.model(model);
        }
        let mut host = Host::open(options)?;
        self.add_plugins(&mut host)?;
        if let (Some(folders), false) = (&self.folders, self.options.no_index) {
            let location =
                index::Location::new(&folders.cache_dir().join("sleuth"), &host.location.root);
            host.location.index =
                Some(Arc::new(Index::new(location, Arc::new(host.catalog.languages.clone()))));
            host.meaning = self.meaning()?;
        }
        Ok(host)
    }

    /// Runs an investigation with the timeline showing and Ctrl-C cancelling it, and stores it.
    /// What comes back is for printing, so it has its `steps` only with `--verbose`.
    pub(super) fn investigate(
        &self,
        host: &Host,
        request: Request,
    ) -> anyhow::Result<InvestigationSession> {
        let observer: Arc<dyn Observer> = if self.options.json {
            Arc::new(())
        } else {
            let timeline = Timeline::new(self.options.verbose);
            Arc::new(Streaming::new(
                timeline,
                host.location.here.clone(),
                self.has_streamed.clone(),
            ))
        };
        let request = request.observer(observer);
        let mut session = self
            .watch_for_ctrl_c(true)?
            .during(|cancel| host.investigate(request.cancel(cancel)))?;
        self.save(&mut session);
        if !self.options.verbose {
            session.steps = Vec::new();
        }
        Ok(session)
    }

    /// The first call decides whether Ctrl-C can end the program.
    pub(super) fn watch_for_ctrl_c(&self, ends_program: bool) -> std::io::Result<&Interrupt> {
        if let Some(interrupt) = self.interrupt.get() {
            return Ok(interrupt);
        }
        let interrupt = Interrupt::watch(ends_program)?;
        Ok(self.interrupt.get_or_init(|| interrupt))
    }

    pub(super) fn data_folder(&self) -> Result<PathBuf, Error> {
        let folders = self.folders.as_ref().ok_or_else(|| {
            Error::new("there is no home folder to keep sessions and plugins in")
                .with_hint("set HOME")
        })?;
        Ok(folders.data_dir().join("sleuth"))
    }

    /// Where the prompt keeps its history, unless nothing is to be saved.
    pub(super) fn history_file(&self) -> Option<PathBuf> {
        if self.options.no_save {
            return None;
        }
        let folder = self.folders.as_ref()?.state_dir()?.join("sleuth");
        crate::disk::private_folder(&folder).ok().map(|()| folder.join("history"))
    }

    /// `--json` is a format too, so a command's `--format` must be left as it is.
    pub(super) fn check_format(&self, is_default: bool) -> Result<(), Error> {
        if self.options.json && !is_default {
            return Err(Error::new("--json and --format ask for different output")
                .with_hint("give only one of them"));
        }
        Ok(())
    }

    /// Answers the one request of this process, and prints the answer.
    pub(super) fn answer(&self, host: &Host, request: Request) -> anyhow::Result<Exit> {
        let exit = self.print(host, &self.investigate(host, request)?);
        self.tend_index(host);
        Ok(exit)
    }

    /// Prints a session as the options ask, and gives the exit status that it stands for.
    pub(super) fn print(&self, host: &Host, session: &InvestigationSession) -> Exit {
        if self.options.json {
            terminal::print_json(session);
        } else if self.has_streamed.load(Ordering::Relaxed) {
            terminal::end_stream(session);
        } else {
            terminal::print_answer(session, &host.location.here);
        }
        session.outcome.into()
    }
}
