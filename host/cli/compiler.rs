//! Has a child process compile a plugin.
//!
//! The compiler cannot be interrupted, and a small component can be made to cost it any amount of
//! time and memory. A process can be limited and killed.

use std::io::{self, Read, Write};
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::config::CompileLimits;
use crate::sandbox::Compiler;
use crate::{Cancel, Error};

const CHECK_EVERY: Duration = Duration::from_millis(5);
const HINT: &str = "the limits are `seconds` and `memory_mib` under [compile] in the config file";

pub(super) fn in_a_child_process(limits: CompileLimits) -> Compiler {
    Box::new(move |component, cancel| {
        let _spinner = spinner(component.len());
        let CompileLimits { seconds, memory_mib } = limits;
        let ended = run_child(component, limits, cancel).map_err(|error| {
            Error::new(format!("cannot start a process to compile it: {error}"))
        })?;
        let Some(Output { status, stdout, stderr }) = ended else {
            let cause = format!("compiling it went past the time limit of {seconds}s");
            return Err(Error::new(cause).with_hint(HINT));
        };
        if status.success() {
            return Ok(stdout);
        }
        let said = String::from_utf8_lossy(&stderr);
        let cause = match said.strip_prefix("error: ") {
            _ if said.contains("alloc") || said.contains("out of memory") => {
                format!("compiling it went past the memory limit of {memory_mib} MiB")
            }
            Some(cause) => return Err(Error::new(cause.trim_end())),
            None => format!("the compiler, limited to {memory_mib} MiB, ended with {status}"),
        };
        Err(Error::new(cause).with_hint(HINT))
    })
}

/// `None` if it had to be stopped.
fn run_child(
    component: &[u8],
    limits: CompileLimits,
    cancel: &Cancel,
) -> io::Result<Option<Output>> {
    let mut child = Command::new(std::env::current_exe()?)
        .args(["plugin", "compile", &limits.seconds.to_string(), &limits.memory_mib.to_string()])
        .env("NO_COLOR", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let deadline = Instant::now() + Duration::from_secs(limits.seconds.get().into());
    thread::scope(|scope| {
        // If this fails the child has ended, and its status says why.
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(component)));
        let (stdout, stderr) = (scope.spawn(|| read_all(stdout)), scope.spawn(|| read_all(stderr)));
        while !stdout.is_finished() {
            if cancel.is_cancelled() || Instant::now() > deadline {
                return child.kill().and_then(|()| child.wait()).map(|_| None);
            }
            thread::sleep(CHECK_EVERY);
        }
        let [stdout, stderr] =
            [stdout, stderr].map(|reader| reader.join().expect("reading a pipe does not panic"));
        Ok(Some(Output { status: child.wait()?, stdout: stdout?, stderr: stderr? }))
    })
}

fn read_all(pipe: Option<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.map(|mut pipe| pipe.read_to_end(&mut bytes)).transpose()?;
    Ok(bytes)
}

/// It draws nothing unless stderr is a terminal, and is cleared when dropped.
fn spinner(bytes: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} Compiling a plugin of {total_bytes}… {elapsed}");
    let spinner = ProgressBar::new(bytes as u64).with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
