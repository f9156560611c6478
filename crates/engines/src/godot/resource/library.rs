//! The resources of the files that have been read, and the references between them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shaderport_source::{Failed, FileId, Span};

use super::text::{self, Data, Section, Value};
use crate::godot::kind::Version;
use crate::godot::project::Project;
use crate::job::Job;

pub(super) struct Document {
    folder: PathBuf,
    pub sections: Vec<Section>,
    /// Positions in `sections` by id.
    inner: FxHashMap<String, usize>,
    outer: FxHashMap<String, usize>,
}

impl Document {
    fn heading(&self) -> Option<&Section> {
        self.sections.iter().find(|section| section.kind.starts_with("gd_"))
    }

    pub(super) fn version(&self) -> Option<Version> {
        let format = self.heading()?.attributes.get("format")?.number()?;
        Some(if format >= 3.0 { Version::Godot4 } else { Version::Godot3 })
    }

    /// The first node that names each inner resource, by the resource's id.
    pub(super) fn users(&self) -> FxHashMap<String, &str> {
        let mut users = FxHashMap::default();
        for node in self.sections.iter().filter(|section| section.kind == "node") {
            let ids = node.properties.values().filter_map(|value| reference(value, "SubResource"));
            for (id, name) in ids.zip(node.attribute("name").into_iter().cycle()) {
                users.entry(id).or_insert(name);
            }
        }
        users
    }
}

fn reference(value: &Value, kind: &str) -> Option<String> {
    match &value.data {
        Data::Call(name, arguments) if name == kind => arguments.first()?.id(),
        _ => None,
    }
}

/// A file's main resource, or one inside it.
#[derive(Clone)]
pub(super) struct Resource {
    document: Rc<Document>,
    position: usize,
}

impl Resource {
    pub(super) fn all(document: &Rc<Document>) -> impl Iterator<Item = Self> {
        let sections = document.sections.iter().enumerate();
        let resources =
            sections.filter(|(_, it)| it.kind == "resource" || it.kind == "sub_resource");
        resources.map(|(position, _)| Self { document: Rc::clone(document), position })
    }

    pub(super) fn section(&self) -> &Section {
        &self.document.sections[self.position]
    }

    pub(super) fn class(&self) -> &str {
        let of_file = || self.document.heading()?.attribute("type");
        self.section().attribute("type").or_else(of_file).unwrap_or_default()
    }

    pub(super) fn id(&self) -> String {
        self.section().attributes.get("id").and_then(Value::id).unwrap_or_else(|| "main".to_owned())
    }

    pub(super) fn property(&self, name: &str) -> Option<&Value> {
        self.section().properties.get(name).filter(|value| value.data != Data::Null)
    }

    /// The resource of the same file that a property names.
    pub(super) fn inner(&self, property: &str) -> Option<Self> {
        self.sibling(self.property(property)?)
    }

    fn sibling(&self, value: &Value) -> Option<Self> {
        let position = *self.document.inner.get(&reference(value, "SubResource")?)?;
        Some(Self { position, ..self.clone() })
    }
}

/// What a property refers to.
pub(super) enum Target {
    Nothing,
    Resource(Resource),
    /// A file that is not in the text format.
    File(PathBuf),
}

pub(super) struct Library<'a> {
    pub project: &'a Project,
    files: FxHashMap<PathBuf, FileId>,
    documents: FxHashMap<FileId, Rc<Document>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, files: FxHashMap::default(), documents: FxHashMap::default() }
    }

    pub(super) fn read(
        &mut self,
        job: &mut Job,
        path: &Path,
        named_at: Span,
    ) -> Result<FileId, Failed> {
        if !self.files.contains_key(path) {
            self.files.insert(path.to_owned(), job.read(path, named_at)?);
        }
        Ok(self.files[path])
    }

    pub(super) fn parse(&mut self, job: &mut Job, file: FileId) -> Result<Rc<Document>, Failed> {
        if let Some(known) = self.documents.get(&file) {
            return Ok(Rc::clone(known));
        }
        let text = job.sources.text(file).cloned().unwrap_or_default();
        let sections = text::parse(&text, file).map_err(|error| job.diagnostics.fail(error))?;
        let by_id = |kind: &str| {
            let of_kind = sections.iter().enumerate().filter(|(_, section)| section.kind == kind);
            of_kind.filter_map(|(at, it)| Some((it.attributes.get("id")?.id()?, at))).collect()
        };
        let (inner, outer) = (by_id("sub_resource"), by_id("ext_resource"));
        let folder = job.sources.path(file).and_then(Path::parent).unwrap_or(Path::new("")).into();
        let document = Rc::new(Document { folder, sections, inner, outer });
        self.documents.insert(file, Rc::clone(&document));
        Ok(document)
    }

    /// What `value`, a property of `from`, refers to.
    pub(super) fn follow(
        &mut self,
        job: &mut Job,
        from: &Resource,
        value: &Value,
    ) -> Result<Target, Failed> {
        if value.data == Data::Null {
            return Ok(Target::Nothing);
        }
        if let Some(sibling) = from.sibling(value) {
            return Ok(Target::Resource(sibling));
        }
        let document = &from.document;
        let position = reference(value, "ExtResource").and_then(|id| document.outer.get(&id));
        let path = position.and_then(|at| document.sections[*at].attributes.get("path"));
        let Some((name, span)) = path.and_then(|path| Some((path.text()?, path.span))) else {
            return Err(job.diagnostics.error(value.span, "this names no resource of the file"));
        };
        self.open(job, &document.folder, name, span)
    }

    /// The file that a resource in `folder` calls `name`.
    pub(super) fn open(
        &mut self,
        job: &mut Job,
        folder: &Path,
        name: &str,
        span: Span,
    ) -> Result<Target, Failed> {
        let path = self.project.resolve(folder, name);
        job.check_reachable(&path, span)?;
        if path.extension().is_none_or(|ending| ending != "tres") {
            return Ok(Target::File(path));
        }
        let file = self.read(job, &path, span)?;
        let main =
            Resource::all(&self.parse(job, file)?).find(|it| it.section().kind == "resource");
        Ok(main.map_or(Target::Nothing, Target::Resource))
    }

    /// The resource that a property of `from` names, if it is in the text format.
    pub(super) fn part(
        &mut self,
        job: &mut Job,
        from: &Resource,
        property: &str,
    ) -> Result<Option<Resource>, Failed> {
        let Some(value) = from.property(property) else { return Ok(None) };
        match self.follow(job, from, value)? {
            Target::Resource(resource) => Ok(Some(resource)),
            Target::Nothing => Ok(None),
            Target::File(_) => Err(job
                .diagnostics
                .error(value.span, "this is a binary resource, which cannot be read")),
        }
    }
}
