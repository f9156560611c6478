//! The resource tree: files by name, and objects by name in any script.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use shaderport_source::{Diagnostic, FileId, Files, Name, SourceMap};

use super::script::{self, Object};

/// Files are named without a folder, and found in any folder of the tree.
pub(super) struct Tree<'a> {
    files: &'a dyn Files,
    pub root: PathBuf,
    /// The root, the input's folder and the `-I` folders, each by its canonical path.
    folders: Vec<PathBuf>,
    /// By name in lower case. Listed only when a file is not beside the one that names it.
    listed: OnceLock<FxHashMap<String, Vec<PathBuf>>>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(input: &Path, options: &crate::Options, files: &'a dyn Files) -> Self {
        let own = folder_of(input);
        let own = files.canonical(own).unwrap_or_else(|_| own.to_owned());
        // OGRE's own layout is `materials/scripts` beside `materials/programs` and `materials/textures`.
        let project = if own.ends_with("materials/scripts") { folder_of(&own) } else { &own };
        let root = options.root.as_deref().unwrap_or(project).to_owned();
        let all = [&root, &own].into_iter().chain(&options.include_dirs);
        let mut folders: Vec<PathBuf> = Vec::new();
        for folder in all.filter_map(|folder| files.canonical(folder).ok()) {
            if !folders.iter().any(|known| folder.starts_with(known)) {
                folders.push(folder);
            }
        }
        Self { files, root, folders, listed: OnceLock::new() }
    }

    /// The file of that name nearest to `folder`. One of exactly that name wins over any that
    /// differs in case. Any folder in `written` is ignored, so a name cannot lead out of the tree.
    pub(super) fn find(&self, written: &str, folder: &Path) -> Option<PathBuf> {
        let name = file_name(written);
        let beside = folder.join(name);
        if self.files.is_file(&beside) && self.holds(&beside) {
            return Some(beside);
        }
        let folder = self.files.canonical(folder).ok()?;
        let found = self.listed().get(&name.to_lowercase())?.iter().filter(|path| self.holds(path));
        found
            .min_by_key(|path| (!path.ends_with(name), distance(&folder, folder_of(path))))
            .cloned()
    }

    /// How `path` is reached from `folder`.
    pub(super) fn relative(&self, path: &Path, folder: &Path) -> Option<PathBuf> {
        let (to, from) =
            (self.files.canonical(folder_of(path)).ok()?, self.files.canonical(folder).ok()?);
        let shared = shared_components(&from, &to);
        let up = from.components().skip(shared).map(|_| Component::ParentDir);
        Some(up.chain(to.components().skip(shared)).collect::<PathBuf>().join(path.file_name()?))
    }

    /// A link in the tree may point out of it.
    fn holds(&self, path: &Path) -> bool {
        let is_inside = |path: PathBuf| self.folders.iter().any(|folder| path.starts_with(folder));
        self.files.canonical(path).is_ok_and(is_inside)
    }

    fn listed(&self) -> &FxHashMap<String, Vec<PathBuf>> {
        self.listed.get_or_init(|| {
            let mut listed = FxHashMap::<_, Vec<_>>::default();
            for path in self.folders.iter().flat_map(|folder| self.files.list(folder)) {
                let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                listed.entry(name).or_default().push(path);
            }
            listed
        })
    }

    /// The nearest to `folder` first.
    fn scripts(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = self.files.canonical(folder).unwrap_or_default();
        let named = self.listed().iter().filter(|(name, _)| {
            [".material", ".program", ".os"].iter().any(|ending| name.ends_with(ending))
        });
        let mut paths: Vec<_> =
            named.flat_map(|(_, paths)| paths).filter(|path| self.holds(path)).cloned().collect();
        paths.sort_by_cached_key(|path| (distance(&folder, folder_of(path)), path.clone()));
        paths
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub(super) fn file_name(written: &str) -> &str {
    written.rsplit(['/', '\\']).next().unwrap_or(written)
}

fn shared_components(one: &Path, other: &Path) -> usize {
    one.components().zip(other.components()).take_while(|(a, b)| a == b).count()
}

/// The steps up, then the steps down.
fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let shared = shared_components(from, to);
    (from.components().count() - shared, to.components().count() - shared)
}

pub(super) struct Script {
    pub path: PathBuf,
    pub top: Object,
    /// The positions of its top-level objects.
    by_name: FxHashMap<Name, Vec<usize>>,
}

impl Script {
    pub(super) fn parse(path: &Path, text: &str, file: FileId) -> Result<Rc<Self>, Diagnostic> {
        let top = script::parse(text, file)?;
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, object) in top.children.iter().enumerate() {
            by_name.entry(object.name().into()).or_default().push(index);
        }
        Ok(Rc::new(Self { path: path.to_owned(), top, by_name }))
    }

    fn find(self: &Rc<Self>, class: &str, name: &str) -> Option<Found> {
        let has_class = |index: &&usize| self.top.children[**index].class.text == class;
        let index = *self.by_name.get(name)?.iter().find(has_class)?;
        Some(Found { script: self.clone(), index })
    }
}

/// A top-level object, as it is written.
#[derive(Clone)]
pub(super) struct Found {
    pub script: Rc<Script>,
    pub index: usize,
}

impl Found {
    pub(super) fn object(&self) -> &Object {
        &self.script.top.children[self.index]
    }
}

/// After this many searches of a script's text, parsing it is the quicker way.
const MAX_TEXT_SEARCHES: u32 = 200;

enum Reading {
    Unread,
    /// Most scripts never mention what is looked for, and are not parsed. With the number of searches.
    Text(Arc<str>, u32),
    Parsed(Rc<Script>),
    Broken,
}

/// The scripts that one input can draw on.
pub(super) struct Library<'a> {
    pub tree: &'a Tree<'a>,
    input: Rc<Script>,
    readings: FxHashMap<PathBuf, Reading>,
    nearest_first: Option<Rc<[PathBuf]>>,
    elsewhere: FxHashMap<(Name, Name), Option<Found>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(tree: &'a Tree<'a>, input: Rc<Script>) -> Self {
        Self {
            tree,
            input,
            readings: FxHashMap::default(),
            nearest_first: None,
            elsewhere: FxHashMap::default(),
        }
    }

    /// An object that `from` names: its own, one that it imports, the input's, or the nearest other.
    pub(super) fn find(
        &mut self,
        class: &str,
        name: &str,
        from: &Rc<Script>,
        sources: &mut SourceMap,
    ) -> Option<Found> {
        if let Some(own) = from.find(class, name) {
            return Some(own);
        }
        let imports = from.top.properties.iter().filter(|line| line.name.text == "import");
        for import in imports.filter(|import| ["*", name].contains(&import.word(0))) {
            let path = self.tree.find(import.word(2), folder_of(&from.path));
            if let Some(found) = path.and_then(|path| self.search(&path, class, name, sources)) {
                return Some(found);
            }
        }
        let key = (Name::from(class), Name::from(name));
        if let Some(known) =
            self.input.find(class, name).map(Some).or_else(|| self.elsewhere.get(&key).cloned())
        {
            return known;
        }
        let list = || self.tree.scripts(folder_of(&self.input.path)).into();
        let paths = self.nearest_first.get_or_insert_with(list).clone();
        let found = paths.iter().find_map(|path| self.search(path, class, name, sources));
        self.elsewhere.insert(key, found.clone());
        found
    }

    fn search(
        &mut self,
        path: &Path,
        class: &str,
        name: &str,
        sources: &mut SourceMap,
    ) -> Option<Found> {
        let reading = self.readings.entry(path.to_owned()).or_insert(Reading::Unread);
        if let Reading::Unread = reading {
            *reading = self
                .tree
                .files
                .read(path)
                .map_or(Reading::Broken, |text| Reading::Text(text.into(), 0));
        }
        if let Reading::Text(text, searches) = reading {
            *searches += 1;
            if *searches <= MAX_TEXT_SEARCHES && !text.contains(name) {
                return None;
            }
            let file = sources.add(path, text.clone());
            *reading = Script::parse(path, text, file).map_or(Reading::Broken, Reading::Parsed);
        }
        if let Reading::Parsed(script) = reading { script.find(class, name) } else { None }
    }
}
