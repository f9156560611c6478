//! An entry's parameters and result, and a file's globals, taken apart into what each part is bound to.

use shaderport_check::Checker;
use shaderport_ir::{Direction, Interpolation, SamplerState, Sampling, Type, VariableId};
use shaderport_source::{Diagnostic, Name, Notes, Span};
use shaderport_syntax::ast::{self, Qualifier};

use super::semantic::{Binding, Semantic};
use super::states;

/// The most parts that all of a program's inputs, outputs and uniforms may have.
const MAX_LEAVES: usize = 4096;

/// A parameter, a global or a result.
pub(super) struct Root {
    /// `None` for the result.
    pub variable: Option<VariableId>,
    pub is_global: bool,
    pub direction: Direction,
    pub shape: Shape,
}

pub(super) enum Shape {
    /// An index into the leaves.
    Leaf(usize),
    /// The members of a struct, the elements of an array or the rows of a matrix.
    Parts(Type, Vec<Shape>),
}

impl Shape {
    /// The indices of its leaves, which are consecutive.
    pub(super) fn leaves(&self) -> std::ops::Range<usize> {
        match self {
            Self::Leaf(index) => *index..index + 1,
            Self::Parts(_, parts) => {
                let mut filled = parts.iter().map(Self::leaves).filter(|leaves| !leaves.is_empty());
                let first = filled.next().unwrap_or(0..0);
                first.start..filled.next_back().map_or(first.end, |last| last.end)
            }
        }
    }
}

/// One uniform or sampler, or one scalar or vector that is passed between stages.
#[derive(Clone)]
pub(super) struct Leaf {
    /// As a host names it: `lights[0].color`.
    pub path: String,
    /// The last name in the path, with any indices after it.
    pub name: Name,
    pub ty: Type,
    pub source_type: Name,
    pub span: Span,
    pub notes: Notes,
    pub is_uniform: bool,
    pub binding: Binding,
    pub sampler: Option<SamplerState>,
}

/// How something was declared.
pub(super) struct Written<'a> {
    pub qualifiers: &'a ast::Qualifiers,
    pub ty: &'a ast::TypeSpec,
    pub annotations: &'a [ast::Annotation],
    pub value: Option<&'a ast::Expr>,
}

impl<'a> Written<'a> {
    pub(super) fn new(
        qualifiers: &'a ast::Qualifiers,
        ty: &'a ast::TypeSpec,
        declarator: &'a ast::Declarator,
    ) -> Self {
        let (annotations, value) = (&declarator.annotations[..], declarator.value.as_ref());
        Self { qualifiers, ty, annotations, value }
    }

    fn source_type(&self) -> Name {
        match &self.ty.base {
            ast::TypeBase::Named(name) => name.clone(),
            ast::TypeBase::Struct(definition) => {
                definition.name.as_ref().map_or_else(Name::default, |name| name.name.clone())
            }
        }
    }
}

/// The semantic and the unit that the next part takes, if it has none of its own.
#[derive(Default)]
struct Next {
    semantic: Option<Semantic>,
    unit: Option<u32>,
}

pub(super) struct Flattener<'a, 'c> {
    pub checker: &'a Checker<'c>,
    pub leaves: &'a mut Vec<Leaf>,
}

impl Flattener<'_, '_> {
    /// `whole` stands for all of the variable, and says whether it is a uniform by default.
    pub(super) fn root(&mut self, whole: Leaf, written: &Written) -> Result<Shape, Diagnostic> {
        self.declared(whole, written, &mut Next::default())
    }

    fn declared(
        &mut self,
        mut leaf: Leaf,
        written: &Written,
        inherited: &mut Next,
    ) -> Result<Shape, Diagnostic> {
        let has = |word| written.qualifiers.has(word);
        let outer = std::mem::replace(&mut leaf.binding, Binding::of(written.annotations));
        let binding = &mut leaf.binding;
        leaf.is_uniform = (leaf.is_uniform || has(Qualifier::Uniform)) && !has(Qualifier::Varying);
        leaf.source_type = written.source_type();
        leaf.sampler = written.value.and_then(states::sampler);
        if has(Qualifier::Flat) {
            binding.interpolation = Interpolation::Flat;
        } else if has(Qualifier::NoPerspective) {
            binding.interpolation = Interpolation::Linear;
        } else if binding.interpolation == Interpolation::default() {
            binding.interpolation = outer.interpolation;
        }
        if has(Qualifier::Centroid) || outer.sampling == Sampling::Centroid {
            binding.sampling = Sampling::Centroid;
        }
        let mut own = Next { semantic: binding.semantic.take(), unit: binding.unit.take() };
        let has_own = own.semantic.is_some() || own.unit.is_some();
        self.shape(leaf, if has_own { &mut own } else { inherited })
    }

    fn shape(&mut self, mut leaf: Leaf, next: &mut Next) -> Result<Shape, Diagnostic> {
        if self.leaves.len() >= MAX_LEAVES {
            let reason = format!(
                "the program is over the limit of {MAX_LEAVES} uniforms, inputs and outputs"
            );
            return Err(Diagnostic::error(leaf.span, reason));
        }
        let (program, ty) = (self.checker.program(), leaf.ty);
        leaf.is_uniform |= ty.is_opaque();
        let is_whole = match ty {
            Type::Struct(_) | Type::Array(_) | Type::Matrix { .. } => {
                leaf.is_uniform && self.is_plain(ty)
            }
            _ => true,
        };
        if is_whole {
            return Ok(self.leaf(leaf, next));
        }
        let mut parts = Vec::new();
        if let Type::Struct(id) = ty {
            for (index, member) in program[id].members.iter().enumerate() {
                let part = Leaf {
                    path: format!("{}.{}", leaf.path, member.name),
                    name: member.name.clone(),
                    ty: member.ty,
                    span: member.span,
                    notes: Notes::default(),
                    ..leaf.clone()
                };
                parts.push(match self.checker.declared_member(id, index) {
                    Some(declared) => {
                        let written =
                            Written::new(declared.qualifiers, declared.ty, declared.declarator);
                        self.declared(part, &written, next)?
                    }
                    None => self.shape(part, next)?,
                });
            }
        } else if let Some(element) = program.types.element(ty) {
            let Some(length) = program.types.length(ty) else {
                return Err(Diagnostic::error(leaf.span, "this array needs a size"));
            };
            for index in 0..length {
                let (path, name) =
                    (format!("{}[{index}]", leaf.path), format!("{}{index}", leaf.name));
                let notes =
                    if index == 0 { std::mem::take(&mut leaf.notes) } else { Notes::default() };
                let part = Leaf { path, name: name.into(), ty: element, notes, ..leaf.clone() };
                parts.push(self.shape(part, next)?);
            }
        }
        Ok(Shape::Parts(ty, parts))
    }

    /// Whether a uniform of this type holds only numbers that are set by name.
    fn is_plain(&self, ty: Type) -> bool {
        let program = self.checker.program();
        !program.types.contains(ty, &|part| match part {
            Type::Struct(id) => (0..program[id].members.len())
                .filter_map(|index| self.checker.declared_member(id, index))
                .any(|member| {
                    member.qualifiers.has(Qualifier::Varying)
                        || Binding::of(&member.declarator.annotations).host.is_some()
                }),
            other => other.is_opaque(),
        })
    }

    fn leaf(&mut self, mut leaf: Leaf, next: &mut Next) -> Shape {
        if leaf.ty.is_opaque() {
            leaf.binding.unit = next.unit;
            next.unit = next.unit.map(|unit| unit + 1);
        } else if let Some(semantic) = next.semantic.as_mut().filter(|_| !leaf.is_uniform) {
            leaf.binding.semantic = Some(semantic.clone());
            semantic.index += 1;
        }
        self.leaves.push(leaf);
        Shape::Leaf(self.leaves.len() - 1)
    }
}
