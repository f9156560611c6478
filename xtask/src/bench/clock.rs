//! Ways to time work that other load on the machine disturbs little. All give seconds.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::tools::find_program;

/// How often work in this process is repeated.
pub(super) const REPEATS: usize = 9;

/// The quickest of several runs, with the freeing of what it makes.
pub(super) fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        drop(black_box(work()));
        start.elapsed().as_secs_f64()
    };
    (0..REPEATS).map(once).fold(f64::INFINITY, f64::min)
}

/// What one run of a program took.
#[derive(Clone, Copy)]
pub(super) struct Spent {
    /// In the program and in the kernel.
    pub cpu: f64,
    pub wall: f64,
    pub succeeded: bool,
}

pub(super) fn process(command: &mut Command) -> Result<Spent> {
    let start = Instant::now();
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let ended = child.wait4()?;
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Spent { cpu, wall: start.elapsed().as_secs_f64(), succeeded: ended.status.success() })
}

/// The least of each time over several runs, all of which must succeed.
pub(super) fn best_of(runs: usize, mut command: impl FnMut() -> Result<Command>) -> Result<Spent> {
    let mut best = Spent { cpu: f64::INFINITY, wall: f64::INFINITY, succeeded: true };
    for _ in 0..runs {
        let mut command = command()?;
        let spent = process(&mut command)?;
        ensure!(spent.succeeded, "{command:?} failed");
        (best.cpu, best.wall) = (best.cpu.min(spent.cpu), best.wall.min(spent.wall));
    }
    Ok(best)
}

/// In megabytes. GNU time measures it, since a child of this large process would inherit its peak.
pub(super) fn peak_memory(command: &Command) -> Option<f64> {
    let mut time = Command::new(find_program("time")?);
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    time.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let report = String::from_utf8(time.output().ok()?.stderr).ok()?;
    Some(report.lines().last()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// A peer that is on the `PATH`.
pub(super) fn peer(name: &str) -> Result<Command> {
    find_program(name).map(Command::new).with_context(|| format!("{name} is not installed"))
}

/// With three digits.
pub(super) fn show(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        1e-3..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
