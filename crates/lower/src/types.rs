//! Types.

use naga::{Handle, TypeInner};
use rustc_hash::FxHashMap;
use shaderport_ir::layout::{self, Extent, Fields};
use shaderport_ir::{
    Access, BufferId, Dimension, ImageFormat, Packing, Program, Scalar, StructId, TextureClass,
    TextureType, Type, VariableId,
};
use shaderport_source::Span;

use crate::{Atomics, Lower, Lowering, refuse};

pub(crate) type TypeHandle = Handle<naga::Type>;

pub(crate) struct TypeTable {
    /// By type and by whether its integers are atomic.
    lowered: FxHashMap<(Type, bool), (TypeHandle, Extent)>,
    packings: FxHashMap<StructId, Packing>,
    atomics: Atomics,
}

impl TypeTable {
    pub(crate) fn new(program: &Program) -> Self {
        Self {
            lowered: FxHashMap::default(),
            packings: layout::struct_packings(program),
            atomics: Atomics::of(program),
        }
    }
}

impl Lowering<'_> {
    /// A type that is not a texture or sampler.
    pub(crate) fn ty(&mut self, ty: Type) -> TypeHandle {
        self.data_type(ty, false).0
    }

    pub(crate) fn variable_type(&mut self, id: VariableId) -> Lower<TypeHandle> {
        let variable = &self.program[id];
        Ok(match variable.ty {
            Type::Texture(ty) => self.intern(image(ty, variable.span)?),
            Type::Sampler { comparison } => self.intern(TypeInner::Sampler { comparison }),
            ty => self.data_type(ty, self.types.atomics.variable(id)).0,
        })
    }

    pub(crate) fn buffer_type(&mut self, id: BufferId) -> Lower<TypeHandle> {
        let buffer = &self.program[id];
        let Fields { offsets, size, .. } = layout::of_buffer(self.program, id);
        let mut members = Vec::with_capacity(offsets.len());
        for (&member, offset) in buffer.members.iter().zip(offsets) {
            let (name, ty) = (&self.program[member].name, self.variable_type(member)?);
            members.push(struct_member(name, ty, offset));
        }
        Ok(self.intern_struct(&buffer.name, members, size, buffer.span))
    }

    pub(crate) fn intern(&mut self, inner: TypeInner) -> TypeHandle {
        self.module.types.insert(naga::Type { name: None, inner }, naga::Span::UNDEFINED)
    }

    pub(crate) fn intern_struct(
        &mut self,
        name: &str,
        members: Vec<naga::StructMember>,
        size: u32,
        span: Span,
    ) -> TypeHandle {
        let inner = TypeInner::Struct { members, span: size };
        let span = self.spans.add(span).unwrap_or_default();
        self.module.types.insert(naga::Type { name: Some(name.into()), inner }, span)
    }

    /// The type with its size and its alignment in naga, which is std430's.
    fn data_type(&mut self, ty: Type, atomic: bool) -> (TypeHandle, Extent) {
        if let Some(&known) = self.types.lowered.get(&(ty, atomic)) {
            return known;
        }
        let types = &self.program.types;
        let lowered = match ty {
            Type::Struct(id) => self.struct_type(id),
            Type::Array(id) => {
                let (base, element) = self.data_type(types[id].element, atomic);
                let stride = element.size.next_multiple_of(element.align);
                let length = types[id].length.and_then(std::num::NonZeroU32::new);
                let size = length.map_or(naga::ArraySize::Dynamic, naga::ArraySize::Constant);
                let bytes = stride.saturating_mul(types[id].length.unwrap_or(1));
                let extent = Extent { size: bytes, ..element };
                (self.intern(TypeInner::Array { base, size, stride }), extent)
            }
            _ => {
                let extent = layout::extent(types, ty, Packing::Std430.into());
                (self.intern(numeric(ty, atomic)), extent)
            }
        };
        self.types.lowered.insert((ty, atomic), lowered);
        lowered
    }

    fn struct_type(&mut self, id: StructId) -> (TypeHandle, Extent) {
        let declared = &self.program[id];
        let lower_member = |(position, member): (u32, &shaderport_ir::Member)| {
            self.data_type(member.ty, self.types.atomics.member(id, position))
        };
        let lowered: Vec<_> = (0..).zip(&declared.members).map(lower_member).collect();
        let natural = layout::fields(lowered.iter().map(|&(_, extent)| (extent, None)), 4);
        let align = natural.align;
        let Fields { offsets, size, .. } = match self.types.packings.get(&id) {
            Some(&packing) => layout::of_struct(&self.program.types, id, packing.into()),
            None => natural,
        };
        let mut members: Vec<_> = (declared.members.iter().zip(lowered).zip(offsets))
            .map(|((member, (ty, _)), offset)| struct_member(&member.name, ty, offset))
            .collect();
        if members.is_empty() {
            members.push(struct_member("unused", self.ty(Type::UINT), 0));
        }
        let size = size.max(4);
        (self.intern_struct(&declared.name, members, size, declared.span), Extent { size, align })
    }
}

pub(crate) fn struct_member(name: &str, ty: TypeHandle, offset: u32) -> naga::StructMember {
    naga::StructMember { name: Some(name.into()), ty, binding: None, offset }
}

pub(crate) fn scalar(scalar: Scalar) -> naga::Scalar {
    match scalar {
        Scalar::Bool => naga::Scalar::BOOL,
        Scalar::Int => naga::Scalar::I32,
        Scalar::Uint => naga::Scalar::U32,
        Scalar::Float => naga::Scalar::F32,
    }
}

pub(crate) fn vector_size(width: u8) -> naga::VectorSize {
    match width {
        2 => naga::VectorSize::Bi,
        3 => naga::VectorSize::Tri,
        _ => naga::VectorSize::Quad,
    }
}

fn numeric(ty: Type, atomic: bool) -> TypeInner {
    let scalar = scalar(ty.scalar().unwrap_or(Scalar::Uint));
    match ty {
        Type::Vector(_, width) => TypeInner::Vector { size: vector_size(width), scalar },
        Type::Matrix { columns, rows } => {
            TypeInner::Matrix { columns: vector_size(columns), rows: vector_size(rows), scalar }
        }
        _ if atomic => TypeInner::Atomic(scalar),
        _ => TypeInner::Scalar(scalar),
    }
}

fn image(ty: TextureType, span: Span) -> Lower<TypeInner> {
    let dim = match ty.dimension {
        Dimension::D1 => naga::ImageDimension::D1,
        Dimension::D2 => naga::ImageDimension::D2,
        Dimension::Rectangle => return refuse(span, "a rectangle texture"),
        Dimension::D3 => naga::ImageDimension::D3,
        Dimension::Cube => naga::ImageDimension::Cube,
        Dimension::Buffer => return refuse(span, "a buffer texture"),
    };
    let multi = ty.multisampled;
    let class = match ty.class {
        TextureClass::Storage { .. } if multi => return refuse(span, "a multisampled image"),
        TextureClass::Storage { .. } if ty.dimension == Dimension::Cube => {
            return refuse(span, "a cube image");
        }
        TextureClass::Storage { format: None, .. } => {
            return refuse(span, "an image without a format");
        }
        TextureClass::Storage { format: Some(format), access } => {
            let access = match access {
                Access::Read => naga::StorageAccess::LOAD,
                Access::Write => naga::StorageAccess::STORE,
                Access::ReadWrite
                    if matches!(format, ImageFormat::R32Sint | ImageFormat::R32Uint) =>
                {
                    naga::StorageAccess::all()
                }
                Access::ReadWrite => naga::StorageAccess::LOAD | naga::StorageAccess::STORE,
            };
            naga::ImageClass::Storage { format: storage_format(format), access }
        }
        _ if ty.shadow => naga::ImageClass::Depth { multi },
        _ => naga::ImageClass::Sampled { kind: scalar(ty.texel).kind, multi },
    };
    Ok(TypeInner::Image { dim, arrayed: ty.arrayed, class })
}

fn storage_format(format: ImageFormat) -> naga::StorageFormat {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match format {
                $(ImageFormat::$name => naga::StorageFormat::$name),*
            }
        };
    }
    same_name! {
        Rgba32Float Rgba16Float Rg32Float Rg16Float Rg11b10Ufloat R32Float R16Float
        Rgba16Unorm Rgb10a2Unorm Rgba8Unorm Rg16Unorm Rg8Unorm R16Unorm R8Unorm
        Rgba16Snorm Rgba8Snorm Rg16Snorm Rg8Snorm R16Snorm R8Snorm
        Rgba32Sint Rgba16Sint Rgba8Sint Rg32Sint Rg16Sint Rg8Sint R32Sint R16Sint R8Sint
        Rgba32Uint Rgba16Uint Rgb10a2Uint Rgba8Uint Rg32Uint Rg16Uint Rg8Uint R32Uint R16Uint R8Uint
    }
}
