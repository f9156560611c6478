//! Inheritance and variables: from an object as it is written to the object that it stands for.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shaderport_source::{Diagnostic, Failed, Name, Span};

use super::library::{Found, Library, Script};
use super::script::{Object, Word};
use crate::job::Job;

/// How far bases of bases, and the objects in them, may go.
const MAX_DEPTH: usize = 64;
/// How many lines and words inheritance and variables may add to one object.
const MAX_WORK: usize = 200_000;

type Variables = FxHashMap<Name, Vec<Word>>;

pub(super) fn resolve(
    found: &Found,
    library: &mut Library,
    job: &mut Job,
) -> Result<Object, Failed> {
    let mut resolver = Resolver { library, job, work: 0 };
    let mut object = found.object().clone();
    let outcome = resolver.inherit(&mut object, &found.script, 0);
    let outcome =
        outcome.and_then(|()| resolver.substitute(&mut object, &[&found.script.top.variables]));
    outcome.map(|()| object).map_err(|error| job.diagnostics.fail(error))
}

struct Resolver<'r, 'l, 'j> {
    library: &'r mut Library<'l>,
    job: &'r mut Job<'j>,
    work: usize,
}

impl Resolver<'_, '_, '_> {
    fn spend(&mut self, work: usize, span: Span) -> Result<(), Diagnostic> {
        self.work += work;
        if self.work <= MAX_WORK {
            return Ok(());
        }
        Err(Diagnostic::error(
            span,
            format!("with its bases and variables, this is over the limit of {MAX_WORK} words"),
        ))
    }

    fn inherit(
        &mut self,
        object: &mut Object,
        script: &Rc<Script>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(Diagnostic::error(
                object.span(),
                "this inherits from itself, or through too many bases",
            ));
        }
        self.spend(size(object), object.span())?;
        for child in &mut object.children {
            self.inherit(child, script, depth + 1)?;
        }
        for name in std::mem::take(&mut object.bases) {
            let class = &object.class.text;
            let found = self.library.find(class, &name.text, script, &mut self.job.sources);
            let missing = || {
                Diagnostic::error(
                    name.span,
                    format!("there is no {class} `{}` to inherit from", name.text),
                )
            };
            let found = found.ok_or_else(|| missing().with_help(super::ROOT_HELP))?;
            let mut base = found.object().clone();
            self.inherit(&mut base, &found.script, depth + 1)?;
            self.overlay(base, object)?;
        }
        Ok(())
    }

    /// Lays `object` over `base`. Their children are paired by name, and else in order.
    fn overlay(&mut self, base: Object, object: &mut Object) -> Result<(), Diagnostic> {
        self.spend(size(&base) + base.children.len() * object.children.len(), object.span())?;
        for (name, value) in base.variables {
            object.variables.entry(name).or_insert(value);
        }
        object.properties.splice(0..0, base.properties);
        let own = std::mem::take(&mut object.children);
        let partners = partners(&base.children, &own);
        let mut unplaced = own
            .iter()
            .enumerate()
            .filter(|(index, _)| !partners.contains(&Some(*index)))
            .peekable();
        for (inherited, partner) in base.children.into_iter().zip(&partners) {
            let Some(partner) = *partner else {
                object.children.push(inherited);
                continue;
            };
            while let Some((_, earlier)) = unplaced.next_if(|(index, _)| *index < partner) {
                object.children.push(earlier.clone());
            }
            let mut child = own[partner].clone();
            if child.name().contains('*') || child.name.is_none() {
                child.name.clone_from(&inherited.name);
            }
            self.overlay(inherited, &mut child)?;
            object.children.push(child);
        }
        object.children.extend(unplaced.map(|(_, later)| later.clone()));
        Ok(())
    }

    /// Replaces each `$name` by the innermost value that `set` gave it.
    fn substitute(&mut self, object: &mut Object, outer: &[&Variables]) -> Result<(), Diagnostic> {
        let own = std::mem::take(&mut object.variables);
        let scopes = [&[&own], outer].concat();
        for property in &mut object.properties {
            property.values = self.expand(std::mem::take(&mut property.values), &scopes, 0)?;
        }
        object.name =
            self.expand(object.name.take().into_iter().collect(), &scopes, 0)?.into_iter().next();
        object.children.iter_mut().try_for_each(|child| self.substitute(child, &scopes))
    }

    fn expand(
        &mut self,
        words: Vec<Word>,
        scopes: &[&Variables],
        depth: usize,
    ) -> Result<Vec<Word>, Diagnostic> {
        let mut expanded = Vec::with_capacity(words.len());
        for word in words {
            if !word.text.starts_with('$') {
                expanded.push(word);
                continue;
            }
            match scopes.iter().find_map(|scope| scope.get(&word.text)) {
                Some(_) if depth > MAX_DEPTH => {
                    return Err(Diagnostic::error(
                        word.span,
                        format!("`{}` is set to itself", word.text),
                    ));
                }
                Some(value) => {
                    self.spend(value.len(), word.span)?;
                    expanded.extend(self.expand(value.clone(), scopes, depth + 1)?);
                }
                None => {
                    self.job.diagnostics.warn(word.span, format!("`{}` is never set", word.text))
                }
            }
        }
        Ok(expanded)
    }
}

fn size(object: &Object) -> usize {
    let words = object.properties.iter().map(|property| property.values.len() + 1);
    1 + words.chain(object.variables.values().map(Vec::len)).sum::<usize>()
}

/// For each inherited child, the position of the own child that overrides it.
fn partners(inherited: &[Object], own: &[Object]) -> Vec<Option<usize>> {
    let by_name = |base: &Object| {
        let is_named_so =
            |child: &Object| child.name.is_some() && matches(child.name(), base.name());
        own.iter().position(|child| child.class.text == base.class.text && is_named_so(child))
    };
    let mut partners: Vec<_> = inherited.iter().map(by_name).collect();
    let mut earliest = 0;
    for (index, child) in own.iter().enumerate() {
        if let Some(named) = partners.iter().rposition(|partner| *partner == Some(index)) {
            earliest = earliest.max(named);
            continue;
        }
        let is_free = |at: &usize| {
            partners[*at].is_none()
                && inherited[*at].name.is_none()
                && inherited[*at].class.text == child.class.text
        };
        if let Some(free) = (earliest..inherited.len()).find(is_free) {
            partners[free] = Some(index);
        }
    }
    partners
}

/// Whether `name` fits a pattern in which `*` stands for anything.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    let after = |inner, part| str::split_once(inner, part).map(|(_, after)| after);
    inner.and_then(|inner| middle.split('*').try_fold(inner, after)).is_some()
}
