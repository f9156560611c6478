//! Nested scopes with lookup in constant time.

use rustc_hash::FxHashMap;
use shaderport_source::Name;

pub(crate) struct Scopes<T> {
    innermost: FxHashMap<Name, usize>,
    entries: Vec<Entry<T>>,
    starts: Vec<usize>,
}

struct Entry<T> {
    name: Name,
    value: T,
    hides: Option<usize>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Self { innermost: FxHashMap::default(), entries: Vec::new(), starts: Vec::new() }
    }
}

impl<T> Scopes<T> {
    pub(crate) fn open(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub(crate) fn close(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        for entry in self.entries.drain(start..).rev() {
            match entry.hides {
                Some(hidden) => self.innermost.insert(entry.name, hidden),
                None => self.innermost.remove(&entry.name),
            };
        }
    }

    /// Returns whether the name is new to the innermost scope.
    pub(crate) fn declare(&mut self, name: Name, value: T) -> bool {
        let hides = self.innermost.insert(name.clone(), self.entries.len());
        self.entries.push(Entry { name, value, hides });
        hides.is_none_or(|hidden| hidden < self.starts.last().copied().unwrap_or(0))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.innermost.get(name).map(|index| &self.entries[*index].value)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.innermost.keys().map(Name::as_str)
    }
}
