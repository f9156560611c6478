//! Many inputs on every backend.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::OnceLock;

use super::{Progress, drop_parts, map};
use crate::draw::{Compared, Drawable, Plan, SceneEdits};
use crate::gpu::Devices;
use crate::{Error, Input, Log, Options, Status};

/// An input, compiled for drawing.
#[derive(Clone, Debug)]
pub struct Opened {
    pub input: Input,
    pub drawables: Vec<Drawable>,
    pub log: Log,
}

/// One of several equal shares of a run. It parses from `I/N`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

/// Compiles the inputs, leaving out what [`translate`](super::translate) leaves out.
pub fn open(inputs: Vec<Input>, options: &Options, edits: &SceneEdits) -> Vec<Opened> {
    let mut all = map(inputs, |input| {
        let mut log = Log::default();
        Opened { drawables: Drawable::open(&input, options, edits, &mut log), input, log }
    });
    drop_parts(&mut all, |one| (&one.input, &one.log));
    all.retain(|one| !one.drawables.is_empty() || one.log.status != Status::Fine);
    all
}

/// Compares every drawable; an input with errors is a failed comparison. A backend that cannot
/// start ends the run.
pub fn compare(
    all: &[Opened],
    devices: &Devices,
    plan: &Plan,
    progress: Progress,
) -> Result<Vec<Compared>, Error> {
    let stopped = OnceLock::new();
    let compare_one = |one: &Opened| {
        let mut compared = Vec::new();
        if one.log.status != Status::Fine {
            let errors = one.log.messages.iter().filter(|message| message.is_error);
            let errors = errors.map(|error| error.rendered.as_str()).collect();
            compared.push(Compared::failed(one.input.name(), errors, one.log.status));
        }
        let each = map(one.drawables.iter().collect(), |drawable| {
            let result = stopped.get().is_none().then(|| drawable.compare(devices, plan))?;
            result.map_err(|error| stopped.set(error)).ok()
        });
        compared.extend(each.into_iter().flatten().flatten());
        progress();
        compared
    };
    let compared = map(all.iter().collect(), compare_one);
    stopped.into_inner().map_or_else(|| Ok(compared.into_iter().flatten().collect()), Err)
}

impl Opened {
    /// Every file that the inputs and their comparisons read.
    pub fn files_read<'a>(
        all: &'a [Self],
        compared: &'a [Compared],
    ) -> impl Iterator<Item = &'a PathBuf> {
        let sources = all.iter().flat_map(|one| &one.log.files_read);
        sources.chain(compared.iter().flat_map(|one| &one.files_read))
    }
}

impl Shard {
    pub fn select<T>(self, all: Vec<T>) -> Vec<T> {
        all.into_iter().skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("a shard is I/N, with I from 1 to N"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn shards_share_out_everything_once() {
        let share = |text: &str| text.parse::<Shard>().unwrap().select((0..5).collect());
        assert_eq!([share("1/2"), share("2/2")], [vec![0, 2, 4], vec![1, 3]]);
        assert!(["0/2", "3/2", "1", "1/0"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
