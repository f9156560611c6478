//! The choices that a program is made from. Any list of choices gives a valid program, and 0 is
//! always the simplest, so a program is shrunk by editing its list.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct Choices {
    made: Vec<u32>,
    /// The choices of each statement and expression.
    parts: Vec<Range<usize>>,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Random(u64),
    /// Zeros follow.
    Replay(Vec<u32>),
}

impl Default for Source {
    fn default() -> Self {
        Self::Replay(Vec::new())
    }
}

impl Choices {
    pub(super) fn from_seed(seed: u64) -> Self {
        Self { source: Source::Random(seed), ..Self::default() }
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        let raw = match &mut self.source {
            Source::Random(state) => {
                // Knuth's 64-bit linear congruential generator, whose upper half is the good one.
                *state = (*state ^ (*state >> 29))
                    .wrapping_mul(6364136223846793005)
                    .wrapping_add(1442695040888963407);
                (*state >> 32) as u32
            }
            Source::Replay(list) => list.get(self.made.len()).copied().unwrap_or(0),
        };
        let choice = raw % limit as u32;
        self.made.push(choice);
        choice as usize
    }

    pub(super) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub(super) fn position(&self) -> usize {
        self.made.len()
    }

    /// Marks the choices since `start` as one part.
    pub(super) fn close(&mut self, start: usize) {
        self.parts.push(start..self.made.len());
    }

    /// Finds the shortest text that `build` gives and that still `fails`, in at most `attempts`.
    pub(super) fn shrink(
        mut self,
        build: impl Fn(&mut Self) -> String,
        mut fails: impl FnMut(&str) -> bool,
        mut attempts: usize,
    ) -> String {
        let mut best = build(&mut self);
        let mut seen = std::collections::HashSet::new();
        loop {
            let smaller = self.edits().find_map(|list| {
                let mut choices = Self { source: Source::Replay(list), ..Self::default() };
                let text = (attempts > 0).then(|| build(&mut choices))?;
                let is_new = text.len() < best.len() && seen.insert(text.clone());
                attempts -= usize::from(is_new);
                (is_new && fails(&text)).then_some((choices, text))
            });
            let Some(smaller) = smaller else { return best };
            (self, best) = smaller;
        }
    }

    /// Each part, largest first: left out, made simplest, or replaced by a part of its own.
    fn edits(&self) -> impl Iterator<Item = Vec<u32>> {
        let mut parts = self.parts.clone();
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        parts.clone().into_iter().flat_map(move |part| {
            let is_inside = |it: &&Range<usize>| it.start > part.start && it.end <= part.end;
            let inner = parts.iter().filter(is_inside).take(3).map(|it| &self.made[it.clone()]);
            let fillings: Vec<&[u32]> = [&[][..], &[0], &[0, 0]].into_iter().chain(inner).collect();
            let (before, after) = (&self.made[..part.start], &self.made[part.end..]);
            fillings.into_iter().map(move |filling| [before, filling, after].concat())
        })
    }
}
