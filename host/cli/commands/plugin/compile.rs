//! `sleuth plugin compile`, the child process that `cli::compiler` starts. It is not for users.

use std::io::{self, Read, Write};
use std::thread;
use std::time::Duration;

use crate::cli::Exit;
use crate::sandbox;

/// Compile the component on standard input to standard output
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    seconds: u64,
    memory_mib: u64,
    /// Compile for every processor of this target triple
    #[arg(long)]
    target: Option<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        for (resource, most) in [(Resource::Data, args.memory_mib << 20), (Resource::Core, 0)] {
            let most = Some(getrlimit(resource).current.map_or(most, |now| now.min(most)));
            // Where the system has no such limit, the time limit still holds.
            let _ = setrlimit(resource, Rlimit { current: most, maximum: most });
        }
    }
    // The parent keeps the time. This is for when the parent has been killed.
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(args.seconds + 1));
        std::process::abort();
    });
    let mut component = Vec::new();
    io::stdin().read_to_end(&mut component)?;
    let mut stdout = io::stdout();
    stdout.write_all(&sandbox::precompile(&component, args.target.as_deref())?)?;
    stdout.flush()?;
    Ok(Exit::Success)
}
