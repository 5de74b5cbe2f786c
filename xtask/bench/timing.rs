//! Times two commands turn and turn about, so that a busy machine slows both alike.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use tempfile::TempDir;

pub struct Bench {
    sleuth: PathBuf,
    runs: usize,
    /// Stands in for the user's folders, and holds generated inputs.
    pub scratch: TempDir,
}

impl Bench {
    /// Prints the table's heading.
    pub fn start(sleuth: PathBuf, runs: usize) -> anyhow::Result<Self> {
        println!("| case | sleuth | peer | ratio | sleuth's peak memory |\n|---|--:|--:|--:|--:|");
        Ok(Self { sleuth, runs: runs.max(1), scratch: TempDir::new()? })
    }

    pub fn sleuth(&self, root: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.sleuth);
        for variable in ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            command.env(variable, self.scratch.path().join(variable));
        }
        command.args(["-C", "."]).args(arguments).current_dir(root);
        command
    }

    /// Prints one row.
    pub fn compare(&self, case: &str, mut ours: Command, peer: Command) -> anyhow::Result<()> {
        let times = self.medians(|| milliseconds(&mut ours).map(drop), peer)?;
        print_row(case, times, Some(self.time_and_memory(&ours)?.1));
        Ok(())
    }

    /// The same, for work that is not one whole process.
    pub fn compare_work(
        &self,
        case: &str,
        ours: impl FnMut() -> anyhow::Result<()>,
        peer: Command,
    ) -> anyhow::Result<()> {
        print_row(case, self.medians(ours, peer)?, None);
        Ok(())
    }

    /// The same, for a command that does its work only the first time.
    pub fn compare_once(&self, case: &str, ours: Command, peer: Command) -> anyhow::Result<()> {
        let (_, peer_time) = self.medians(|| Ok(()), peer)?;
        let (our_time, memory) = self.time_and_memory(&ours)?;
        print_row(case, (our_time, peer_time), Some(memory));
        Ok(())
    }

    fn medians(
        &self,
        mut ours: impl FnMut() -> anyhow::Result<()>,
        mut peer: Command,
    ) -> anyhow::Result<(f64, f64)> {
        let (mut our_times, mut peer_times) = (Vec::new(), Vec::new());
        // The first round warms the page cache and the compile cache.
        for _ in 0..=self.runs {
            let start = Instant::now();
            ours()?;
            our_times.push(start.elapsed().as_secs_f64() * 1000.0);
            peer_times.push(milliseconds(&mut peer)?);
        }
        Ok((median(&mut our_times[1..]), median(&mut peer_times[1..])))
    }

    /// Milliseconds, and the peak in MiB.
    fn time_and_memory(&self, command: &Command) -> anyhow::Result<(f64, u64)> {
        let report = self.scratch.path().join("memory");
        let mut timed = Command::new("/usr/bin/time");
        timed
            .args(["--quiet", "--format=%M", "--output"])
            .arg(&report)
            .arg(command.get_program())
            .args(command.get_args());
        timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let time =
            milliseconds(timed.current_dir(command.get_current_dir().unwrap_or(Path::new("."))))?;
        Ok((time, std::fs::read_to_string(report)?.trim().parse::<u64>()? / 1024))
    }
}

fn print_row(case: &str, (ours, peer): (f64, f64), memory_mib: Option<u64>) {
    let memory = memory_mib.map(|mib| format!("{mib} MiB ")).unwrap_or_default();
    println!("| {case} | {ours:.0} ms | {peer:.1} ms | {:.2}× | {memory}|", ours / peer);
}

pub fn milliseconds(command: &mut Command) -> anyhow::Result<f64> {
    let start = Instant::now();
    // Output is captured: some programs do less work when they see that it goes nowhere.
    let done =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {command:?}"))?;
    let elapsed = start.elapsed().as_secs_f64() * 1000.0;
    ensure!(
        done.status.code().is_some_and(|code| code != 2),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&done.stderr)
    );
    Ok(elapsed)
}

fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
