//! `translate` and `check`.

use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use clap::{Args, ValueHint};
use serde_json::json;
use shaderport::batch::{self, Translated};
use shaderport::{Error, Input, Options, Status, Target};

use super::depfile;
use super::source::{CompileArgs, ForceArgs, one_of};
use super::terminal::{self, Format, count};

#[derive(Args)]
pub(super) struct Translate {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// What to write [default: wgsl,glsl,essl,spirv,json]
    #[arg(long, value_name = "TARGETS", value_delimiter = ',', value_parser = target())]
    to: Vec<Target>,
    /// Also write a make rule that lists every file read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Args)]
pub(super) struct Check {
    /// Also report what these targets cannot express
    #[arg(long, value_name = "TARGETS", value_delimiter = ',', value_parser = target())]
    to: Vec<Target>,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Args)]
struct Inputs {
    /// Shaders, materials, effect.toml files or folders
    #[arg(value_name = "INPUT", required = true)]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Leave out the summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    compile: CompileArgs,
}

fn target() -> impl TypedValueParser<Value = Target> {
    one_of(Target::ALL.map(|target| (target.name(), target)))
}

impl Translate {
    pub(super) fn run(self) -> Result<Status, Error> {
        let targets = if self.to.is_empty() { Options::DEFAULT_TARGETS.into() } else { self.to };
        let mut all = self.inputs.translate(targets, Some(&self.output))?;
        let written = batch::write(&mut all, &self.output, self.force.overwrite());
        let (changed, unchanged) = (count(written.changed, "file"), written.unchanged);
        let summary =
            format!("; wrote {changed} to {}, {unchanged} unchanged", self.output.display());
        let status = self.inputs.report(&all, Some(&self.output), "Translated", &summary);
        if let Some(path) = self.depfile.filter(|_| status == Status::Fine) {
            depfile::write(&path, &all, &self.output, self.force.overwrite())?;
        }
        Ok(status)
    }
}

impl Check {
    pub(super) fn run(self) -> Result<Status, Error> {
        let all = self.inputs.translate(self.to, None)?;
        Ok(self.inputs.report(&all, None, "Passed", ""))
    }
}

impl Inputs {
    fn translate(
        &self,
        targets: Vec<Target>,
        output: Option<&Path>,
    ) -> Result<Vec<Translated>, Error> {
        let options = self.compile.options(targets)?;
        let inputs = Input::find(&self.paths, &options.source, output)?;
        let steps = inputs.len();
        let translate = |progress: batch::Progress| batch::translate(inputs, &options, progress);
        Ok(terminal::with_progress("Translating", steps, translate))
    }

    fn report(&self, all: &[Translated], output: Option<&Path>, done: &str, more: &str) -> Status {
        let status = all.iter().map(|one| one.translation.log.status).max().unwrap_or_default();
        if self.format == Format::Json {
            let inputs: Vec<_> = all.iter().map(|one| describe(one, output)).collect();
            terminal::print_json(&json!({ "status": status, "inputs": inputs }));
            return status;
        }
        let mut text: String = all.iter().map(|one| one.translation.log.render()).collect();
        if !self.quiet {
            let failed: Vec<_> =
                all.iter().filter(|one| one.translation.log.status != Status::Fine).collect();
            if all.len() > 1 {
                text.extend(
                    failed.iter().map(|one| format!("Failed: {}\n", one.input.path.display())),
                );
            }
            let total = count(all.len(), "input");
            text += &format!("{done} {} of {total}{more}\n", all.len() - failed.len());
        }
        terminal::tell(&text);
        status
    }
}

fn describe(one: &Translated, output: Option<&Path>) -> serde_json::Value {
    let log = &one.translation.log;
    let output = output.filter(|_| log.status != Status::Trouble);
    let files = output.into_iter().flat_map(|output| one.paths(output));
    json!({
        "input": one.input.path.display().to_string(),
        "status": log.status,
        "effects": one.translation.effects,
        "files": files.map(|path| path.display().to_string()).collect::<Vec<_>>(),
        "messages": log.messages,
    })
}
