//! Types as the checker sees them, from their spelling.

use rustc_hash::FxHashMap;
use shaderport_ir::{self as ir, Expr, StructId, Type};
use shaderport_source::{Name, Notes, Span};
use shaderport_syntax::ast;

use crate::fault::{Checked, Fault, closest, fail};
use crate::function::OverloadId;
use crate::{Checker, Declared, ModuleId};

/// The most numbers that one type may hold. Only a buffer's member may come near it.
const MAX_TYPE_SIZE: u64 = 1 << 26;
/// The most numbers that a variable outside a storage buffer may hold.
const MAX_VARIABLE_SIZE: u64 = 1 << 16;
/// How deep structs and arrays may nest.
const MAX_TYPE_DEPTH: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ty {
    pub ir: Type,
    pub flavor: Flavor,
}

/// What matters to checking but not to the result. An array has its elements' flavour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flavor {
    #[default]
    Plain,
    /// A number as written, perhaps with a sign; in Cg, any sum of such numbers.
    Literal,
    Half,
    Fixed,
    /// Cg's `float1xN`, held as a vector.
    Row,
    /// Cg's `floatNx1`, held as a vector.
    Column,
    /// Cg's `boolRxC`, held as a matrix of zeros and ones.
    BoolMatrix,
    /// Cg's `intRxC`, held as a matrix of whole numbers.
    IntMatrix,
    /// Cg's bare `sampler`, whose use decides its dimension.
    AnySampler,
}

/// A checked expression.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub expr: Expr,
    pub flavor: Flavor,
}

pub(crate) struct StructInfo<'a> {
    pub members: Vec<MemberInfo<'a>>,
    pub positions: FxHashMap<Name, u32>,
    pub methods: Vec<OverloadId>,
    pub is_interface: bool,
    pub implements: Option<StructId>,
    extent: Extent,
}

pub(crate) struct MemberInfo<'a> {
    pub flavor: Flavor,
    pub declared: Declared<'a>,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    size: u64,
    depth: u32,
}

impl Flavor {
    /// What a matrix of this flavour really holds, if not floats.
    pub(crate) fn held_as_float(self) -> Option<ir::Scalar> {
        match self {
            Self::BoolMatrix => Some(ir::Scalar::Bool),
            Self::IntMatrix => Some(ir::Scalar::Int),
            _ => None,
        }
    }
}

impl From<Type> for Ty {
    fn from(ir: Type) -> Self {
        Self { ir, flavor: Flavor::Plain }
    }
}

impl From<Expr> for Typed {
    fn from(expr: Expr) -> Self {
        Self { expr, flavor: Flavor::Plain }
    }
}

impl Typed {
    pub(crate) fn ty(&self) -> Ty {
        Ty { ir: self.expr.ty, flavor: self.flavor }
    }
}

impl<'a> Checker<'a> {
    /// The type that `spec` names, declaring its struct if it holds one.
    pub(crate) fn resolve_type(
        &mut self,
        spec: &'a ast::TypeSpec,
        notes: Option<&Notes>,
    ) -> Checked<Ty> {
        let base = match &spec.base {
            ast::TypeBase::Struct(definition) => {
                let ty = self.define_struct(definition, spec.span, notes);
                match (&definition.name, ty) {
                    (Some(name), Err(fault)) => {
                        let kept = self.fault_for_later(&fault);
                        self.declare_type(name, Err(kept))?;
                        return Err(fault);
                    }
                    (_, ty) => ty?,
                }
            }
            ast::TypeBase::Named(name) => self.find_type(name, spec.span).unwrap_or_else(|| {
                let known = self
                    .module()
                    .types
                    .keys()
                    .map(Name::as_str)
                    .chain(self.dialect().common_types());
                Err(Fault::at(spec.span, format!("unknown type `{name}`"))
                    .help(closest(name, known)))
            })?,
        };
        self.with_dimensions(base, &spec.dimensions)
    }

    pub(crate) fn find_type(&mut self, name: &str, span: Span) -> Option<Checked<Ty>> {
        if let Some(local) = self.context.local_types.get(name) {
            return Some(local.clone());
        }
        let module = self.context.module;
        self.module_type(module, name).or_else(|| self.dialect().builtin_type(name, span)).or_else(
            || {
                let (outer, exposed) = self.exposed(name)?;
                self.module_type(outer, &exposed.name)
            },
        )
    }

    fn module_type(&mut self, module: ModuleId, name: &str) -> Option<Checked<Ty>> {
        self.reach(module, name);
        self.modules[module.0].types.get(name).cloned()
    }

    pub(crate) fn declare_type(&mut self, name: &ast::Ident, ty: Checked<Ty>) -> Checked<()> {
        let is_new = if self.context.function.is_some() {
            self.context.local_types.declare(name.name.clone(), ty)
        } else {
            !matches!(self.module_mut().types.insert(name.name.clone(), ty), Some(Ok(_)))
        };
        if is_new {
            Ok(())
        } else {
            fail(name.span, format!("the type `{}` is already declared", name.name))
        }
    }

    pub(crate) fn with_dimensions(
        &mut self,
        element: Ty,
        dimensions: &'a [ast::Dimension],
    ) -> Checked<Ty> {
        let mut ty = element.ir;
        for dimension in dimensions.iter().rev() {
            let length = dimension.size.as_ref().map(|size| self.array_length(size)).transpose()?;
            ty = self.array_type(ty, length, dimension.span)?;
        }
        Ok(Ty { ir: ty, ..element })
    }

    pub(crate) fn array_type(
        &mut self,
        element: Type,
        length: Option<u32>,
        span: Span,
    ) -> Checked<Type> {
        if element == Type::Void {
            return fail(span, "an array cannot hold `void`");
        }
        let ty = self.program.types.array_of(element, length);
        within_limits(self.extent(ty), span)?;
        Ok(ty)
    }

    fn array_length(&mut self, size: &'a ast::Expr) -> Checked<u32> {
        match self.constant_integer(size)? {
            length @ 1.. => Ok(length as u32),
            _ => fail(size.span, "an array's size must be greater than zero"),
        }
    }

    /// Whether the type is an array that lacks a size at some level.
    pub(crate) fn is_unsized(&self, ty: Type) -> bool {
        let Type::Array(id) = ty else { return false };
        self.program.types[id].length.is_none() || self.is_unsized(self.program.types[id].element)
    }

    pub(crate) fn check_variable_type(&self, ty: Type, name: &ast::Ident) -> Checked<()> {
        if ty == Type::Void {
            return fail(name.span, format!("`{}` cannot be `void`", name.name));
        }
        if self.extent(ty).size > MAX_VARIABLE_SIZE {
            return fail(
                name.span,
                format!("`{}` is over the limit of {MAX_VARIABLE_SIZE} numbers", name.name),
            );
        }
        Ok(())
    }

    fn extent(&self, ty: Type) -> Extent {
        match ty {
            Type::Struct(id) => self.structs.get(&id).map(|info| info.extent).unwrap_or_default(),
            Type::Array(id) => {
                let array = self.program.types[id];
                let Extent { size, depth } = self.extent(array.element);
                Extent {
                    size: size.max(1) * u64::from(array.length.unwrap_or(1)),
                    depth: depth + 1,
                }
            }
            _ => Extent { size: self.program.types.components(ty).max(1) as u64, depth: 0 },
        }
    }

    /// The struct that this definition only repeats, where the dialect allows that.
    fn same_struct(&self, definition: &ast::Struct, members: &[ir::Member]) -> Option<Ty> {
        let may_repeat = self.dialect().allows_repeated_structs() && definition.methods.is_empty();
        let name =
            definition.name.as_ref().filter(|_| may_repeat && self.context.function.is_none())?;
        let earlier = *self.module().types.get(&name.name)?.as_ref().ok()?;
        let Type::Struct(id) = earlier.ir else { return None };
        let shape = |member: &ir::Member| (member.name.clone(), member.ty);
        self.program.types[id]
            .members
            .iter()
            .map(shape)
            .eq(members.iter().map(shape))
            .then_some(earlier)
    }

    fn define_struct(
        &mut self,
        definition: &'a ast::Struct,
        span: Span,
        notes: Option<&Notes>,
    ) -> Checked<Ty> {
        let mut info = StructInfo {
            members: Vec::new(),
            positions: FxHashMap::default(),
            methods: Vec::new(),
            is_interface: definition.is_interface,
            implements: definition
                .implements
                .as_ref()
                .map(|name| self.interface(name))
                .transpose()?,
            extent: Extent::default(),
        };
        let mut members = Vec::new();
        for (declared, ty, notes) in self.members(&definition.members)? {
            let name = &declared.declarator.name;
            if ty.ir == Type::Void || self.is_unsized(ty.ir) {
                return fail(
                    name.span,
                    format!("the member `{}` needs a type with a size", name.name),
                );
            }
            if info.positions.insert(name.name.clone(), members.len() as u32).is_some() {
                return fail(name.span, format!("the member `{}` is already declared", name.name));
            }
            let Extent { size, depth } = self.extent(ty.ir);
            info.extent = Extent {
                size: info.extent.size + size.max(1),
                depth: info.extent.depth.max(depth + 1),
            };
            info.members.push(MemberInfo { flavor: ty.flavor, declared });
            members.push(ir::Member { name: name.name.clone(), ty: ty.ir, span: name.span, notes });
        }
        within_limits(info.extent, span)?;
        if members.is_empty() {
            if !self.dialect().allows_empty_structs() {
                return fail(span, "a struct needs at least one member");
            }
            // No target has empty structs.
            let notes = Notes::default();
            members.push(ir::Member {
                name: "unused".into(),
                ty: Type::FLOAT,
                span: Span::NONE,
                notes,
            });
        }
        if let Some(earlier) = self.same_struct(definition, &members) {
            return Ok(earlier);
        }
        let name = definition.name.as_ref().map_or("Unnamed".into(), |name| name.name.clone());
        let notes = notes.cloned().unwrap_or_default();
        let id = self.program.types.structs.add(ir::Struct { name, members, span, notes });
        self.structs.insert(id, info);
        let ty = Ty::from(Type::Struct(id));
        if let Some(name) = &definition.name {
            self.declare_type(name, Ok(ty))?;
        }
        let methods = definition
            .methods
            .iter()
            .map(|method| self.add_overload(method, Notes::default(), Some(id)));
        let methods = methods.collect::<Checked<_>>()?;
        self.structs.entry(id).and_modify(|info| info.methods = methods);
        Ok(ty)
    }

    /// Each name that a struct's or block's body declares.
    pub(crate) fn members(
        &mut self,
        members: &'a [ast::Member],
    ) -> Checked<Vec<(Declared<'a>, Ty, Notes)>> {
        let mut all = Vec::new();
        for ast::Member { declaration, notes } in members {
            let base = self.resolve_type(&declaration.ty, None)?;
            let mut notes = notes.clone();
            for declarator in &declaration.declarators {
                let declared = Declared {
                    qualifiers: &declaration.qualifiers,
                    ty: &declaration.ty,
                    declarator,
                };
                all.push((
                    declared,
                    self.with_dimensions(base, &declarator.dimensions)?,
                    std::mem::take(&mut notes),
                ));
            }
        }
        Ok(all)
    }

    fn interface(&mut self, name: &ast::Ident) -> Checked<StructId> {
        match self.find_type(&name.name, name.span).transpose()? {
            Some(Ty { ir: Type::Struct(id), .. }) if self.is_interface(Type::Struct(id)) => Ok(id),
            _ => fail(name.span, format!("`{}` is not an interface", name.name)),
        }
    }

    pub(crate) fn is_interface(&self, ty: Type) -> bool {
        matches!(ty, Type::Struct(id) if self.structs.get(&id).is_some_and(|info| info.is_interface))
    }

    /// The type as the user's language spells it.
    pub(crate) fn type_name(&self, ty: Type) -> String {
        let (mut element, mut brackets) = (ty, String::new());
        while let Type::Array(id) = element {
            let array = self.program.types[id];
            brackets += &array.length.map_or("[]".into(), |length| format!("[{length}]"));
            element = array.element;
        }
        match element {
            Type::Struct(id) => format!("{}{brackets}", self.program[id].name),
            _ => self.dialect().type_name(element) + &brackets,
        }
    }

    /// `float, vec2`, for messages.
    pub(crate) fn type_list(&self, values: &[Typed]) -> String {
        values.iter().map(|value| self.type_name(value.expr.ty)).collect::<Vec<_>>().join(", ")
    }
}

fn within_limits(extent: Extent, span: Span) -> Checked<()> {
    if extent.size > MAX_TYPE_SIZE {
        return fail(span, format!("this type is over the limit of {MAX_TYPE_SIZE} numbers"));
    }
    if extent.depth > MAX_TYPE_DEPTH {
        return fail(
            span,
            format!("this type is over the limit of {MAX_TYPE_DEPTH} nested structs and arrays"),
        );
    }
    Ok(())
}
