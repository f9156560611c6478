//! Buffers, resources and other globals.

use naga::{AddressSpace, Handle, ResourceBinding, StorageAccess};
use shaderport_ir::{
    Access, BufferId, BufferKind, Expr, ExprKind, Number, Resource, Storage, Type, VariableId,
    evaluate,
};
use shaderport_source::Span;

use crate::types::TypeHandle;
use crate::{Lower, Lowering, Resources};

pub(crate) type GlobalHandle = Handle<naga::GlobalVariable>;

/// Where an OpenGL module's textures and placeholder samplers are bound, clear of any real group.
const TEXTURE_GROUP: u32 = u32::MAX - 1;
const PLACEHOLDER_GROUP: u32 = u32::MAX;

/// What a global has become. A constant that is not here is spelled out where it is used.
#[derive(Clone, Copy)]
pub(crate) enum Global {
    Variable(GlobalHandle),
    /// A private variable that each entry point sets to its initialiser.
    Computed(GlobalHandle),
    Member(GlobalHandle, u32),
    /// A texture, image or sampler, with the sampler of a combined texture.
    Resource(GlobalHandle, Option<GlobalHandle>),
}

impl Lowering<'_> {
    pub(crate) fn declare_globals(&mut self) -> Lower<()> {
        let program = self.program;
        for (id, _) in program.buffers.iter().filter(|(_, buffer)| !buffer.members.is_empty()) {
            self.declare_buffer(id)?;
        }
        for (id, variable) in program.globals() {
            let global = match &variable.storage {
                Storage::Uniform(_) => continue,
                Storage::Resource(resource) => self.declare_resource(id, resource)?,
                // An array in memory can be indexed without being copied first.
                Storage::Constant
                    if variable.constant.is_some() && !matches!(variable.ty, Type::Array(_)) =>
                {
                    continue;
                }
                Storage::Workgroup => {
                    Global::Variable(self.declare_variable(id, AddressSpace::WorkGroup, None)?)
                }
                _ => self.declare_private(id)?,
            };
            self.globals.insert(id, global);
        }
        Ok(())
    }

    /// The sampler that every texture of an OpenGL module is read through.
    pub(crate) fn placeholder_sampler(&mut self, comparison: bool) -> GlobalHandle {
        let index = usize::from(comparison);
        let handle = self.placeholders[index].unwrap_or_else(|| {
            self.declare_sampler("sampler", comparison, PLACEHOLDER_GROUP, Some(index as u32))
        });
        *self.placeholders[index].insert(handle)
    }

    fn declare_buffer(&mut self, id: BufferId) -> Lower<()> {
        let buffer = &self.program[id];
        let space = match buffer.kind {
            BufferKind::PushConstant if self.resources == Resources::Vulkan => {
                AddressSpace::Immediate
            }
            BufferKind::Loose | BufferKind::Uniform | BufferKind::PushConstant => {
                AddressSpace::Uniform
            }
            BufferKind::Storage(Access::Read) => {
                AddressSpace::Storage { access: StorageAccess::LOAD }
            }
            BufferKind::Storage(_) => {
                AddressSpace::Storage { access: StorageAccess::LOAD | StorageAccess::STORE }
            }
        };
        let ty = self.buffer_type(id)?;
        let name = buffer.instance.as_ref().unwrap_or(&buffer.name);
        let binding = buffer.binding.filter(|_| space != AddressSpace::Immediate);
        let global = naga::GlobalVariable {
            binding: slot(buffer.group, binding),
            ..global_variable(name, space, ty)
        };
        let handle = self.append(global, buffer.span);
        for (position, &member) in (0..).zip(&buffer.members) {
            self.globals.insert(member, Global::Member(handle, position));
        }
        Ok(())
    }

    fn declare_resource(&mut self, id: VariableId, resource: &Resource) -> Lower<Global> {
        let variable = &self.program[id];
        let global = naga::GlobalVariable {
            binding: match self.resources {
                Resources::Vulkan => slot(resource.group, resource.binding),
                // A texture that is read through two samplers is two globals with one binding.
                Resources::OpenGl => slot(TEXTURE_GROUP, Some(id.index() as u32)),
            },
            ..global_variable(&variable.name, AddressSpace::Handle, self.variable_type(id)?)
        };
        let handle = self.append(global, variable.span);
        let sampler = match variable.ty {
            Type::Texture(ty) if ty.has_sampler() && self.resources == Resources::Vulkan => {
                let name = format!("{}_sampler", variable.name);
                Some(self.declare_sampler(
                    &name,
                    ty.shadow,
                    resource.group,
                    resource.sampler_binding,
                ))
            }
            _ => None,
        };
        Ok(Global::Resource(handle, sampler))
    }

    fn declare_sampler(
        &mut self,
        name: &str,
        comparison: bool,
        group: u32,
        binding: Option<u32>,
    ) -> GlobalHandle {
        let ty = self.intern(naga::TypeInner::Sampler { comparison });
        let global = global_variable(name, AddressSpace::Handle, ty);
        self.append(naga::GlobalVariable { binding: slot(group, binding), ..global }, Span::NONE)
    }

    /// Stage inputs and outputs are private too, and the entry points copy them.
    fn declare_private(&mut self, id: VariableId) -> Lower<Global> {
        let (program, variable) = (self.program, &self.program[id]);
        let is_finite = |number: &Number| number.to_f64().is_finite();
        let value = (variable.constant.clone())
            .or_else(|| evaluate(program, variable.initializer.as_ref()?))
            .filter(|value| value.iter().all(is_finite));
        let init = value
            .map(|value| self.constant(&Expr::from_value(&program.types, variable.ty, &value)));
        let handle = self.declare_variable(id, AddressSpace::Private, init)?;
        if init.is_none() && variable.initializer.is_some() {
            return Ok(Global::Computed(handle));
        }
        if let Storage::Override { id } = variable.storage {
            self.overrides.push((handle, id));
        }
        Ok(Global::Variable(handle))
    }

    fn declare_variable(
        &mut self,
        id: VariableId,
        space: AddressSpace,
        init: Option<Handle<naga::Expression>>,
    ) -> Lower<GlobalHandle> {
        let variable = &self.program[id];
        let global = global_variable(&variable.name, space, self.variable_type(id)?);
        Ok(self.append(naga::GlobalVariable { init, ..global }, variable.span))
    }

    /// Of literals and constructors alone.
    fn constant(&mut self, value: &Expr) -> Handle<naga::Expression> {
        let expression = match &value.kind {
            ExprKind::Literal(literal) => naga::Expression::Literal(self::literal(literal.value)),
            _ => {
                let mut components = Vec::new();
                value.operands(|part| components.push(self.constant(part)));
                naga::Expression::Compose { ty: self.ty(value.ty), components }
            }
        };
        self.module.global_expressions.append(expression, naga::Span::UNDEFINED)
    }

    fn append(&mut self, global: naga::GlobalVariable, span: Span) -> GlobalHandle {
        self.module.global_variables.append(global, self.spans.add(span).unwrap_or_default())
    }
}

pub(crate) fn literal(number: Number) -> naga::Literal {
    match number {
        Number::Bool(value) => naga::Literal::Bool(value),
        Number::Int(value) => naga::Literal::I32(value),
        Number::Uint(value) => naga::Literal::U32(value),
        Number::Float(value) => naga::Literal::F32(value),
    }
}

fn slot(group: u32, binding: Option<u32>) -> Option<ResourceBinding> {
    binding.map(|binding| ResourceBinding { group, binding })
}

fn global_variable(name: &str, space: AddressSpace, ty: TypeHandle) -> naga::GlobalVariable {
    naga::GlobalVariable {
        name: Some(name.into()),
        space,
        binding: None,
        ty,
        init: None,
        memory_decorations: naga::MemoryDecorations::empty(),
    }
}
