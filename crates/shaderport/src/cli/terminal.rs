//! What goes to the terminal. Results go to standard output, and all else to standard error.

use std::io::{self, Write};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use shaderport::batch::Progress;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    /// One JSON document on standard output
    Json,
}

/// A reader that has gone away, as `head` does, is no error.
pub(super) fn print(text: &str) {
    _ = io::stdout().write_all(text.as_bytes());
}

pub(super) fn print_json(value: &impl serde::Serialize) {
    print(&(serde_json::to_string_pretty(value).unwrap_or_default() + "\n"));
}

pub(super) fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Shows a bar while `work` runs, if it is long and a person is watching.
pub(super) fn with_progress<T>(doing: &str, steps: usize, work: impl FnOnce(Progress) -> T) -> T {
    if steps < 2 {
        return work(&|| {});
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(doing.to_owned())
        .with_finish(ProgressFinish::AndClear);
    work(&|| bar.inc(1))
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
