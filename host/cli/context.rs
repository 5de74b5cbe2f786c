//! What every command starts from: the global options, the user's folders, and a host.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;
use signal_hook::consts::SIGINT;

use super::Exit;
use super::config::Config;
use super::terminal::{self, Timeline};
use crate::facade::DEFAULT_PLANNER;
use crate::{Cancel, Host, InvestigationSession, Options, Request};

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
    /// Let plugins read .env files, private keys and the like
    #[arg(long, global = true)]
    pub(super) secrets: bool,
    /// How many threads scan files [default: one a processor, up to 12]
    #[arg(long, value_name = "N", global = true)]
    pub(super) threads: Option<NonZero<usize>>,
}

pub(super) struct Context {
    pub(super) options: GlobalOptions,
    pub(super) config: Config,
    /// `None` for a user with no home.
    pub(super) folders: Option<Xdg>,
    current_folder: Option<PathBuf>,
}

impl Context {
    pub(super) fn new(options: GlobalOptions) -> anyhow::Result<Self> {
        let current_folder = std::env::current_dir().and_then(|folder| folder.canonicalize()).ok();
        let folders = Xdg::new().ok();
        let config = match &folders {
            Some(folders) => Config::read(&folders.config_dir().join("sleuth/config.toml"))?,
            None => Config::default(),
        };
        Ok(Self { options, config, folders, current_folder })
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
        let mut host = Host::open(options)?;
        self.add_plugins(&mut host)?;
        Ok(host)
    }

    /// Runs an investigation with the timeline showing and Ctrl-C cancelling it.
    pub(super) fn investigate(
        &self,
        host: &Host,
        request: Request,
    ) -> anyhow::Result<InvestigationSession> {
        let interrupted = Arc::new(AtomicBool::new(false));
        // A second Ctrl-C ends the process, should the first not be enough.
        let handlers = [
            signal_hook::flag::register_conditional_shutdown(
                SIGINT,
                Exit::Cancelled as i32,
                interrupted.clone(),
            )?,
            signal_hook::flag::register(SIGINT, interrupted.clone())?,
        ];
        let mut request = request.cancel(Cancel::from(interrupted));
        if !self.options.json {
            request = request.observer(Arc::new(Timeline::new(self.options.verbose)));
        }
        let session = host.investigate(request);
        for handler in handlers {
            signal_hook::low_level::unregister(handler);
        }
        Ok(session?)
    }

    /// Prints a session as the options ask, and gives the exit status that it stands for.
    pub(super) fn print(&self, host: &Host, session: &InvestigationSession) -> Exit {
        match (self.options.json, self.options.verbose) {
            (true, true) => terminal::print_json(session),
            (true, false) => {
                terminal::print_json(&InvestigationSession { steps: Vec::new(), ..session.clone() })
            }
            (false, _) => terminal::print_answer(session, &host.location.here),
        }
        session.outcome.into()
    }
}
