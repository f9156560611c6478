//! Where things lie: bytes in a buffer, by the std140 and std430 rules, and locations between stages.

use rustc_hash::FxHashMap;

use crate::{
    BufferId, BufferKind, Dimension, Packing, Program, Scalar, Stage, StructId, TextureClass,
    TextureType, Type, Types, VariableId,
};

/// The bytes of a `vec4`, to which std140 rounds arrays and structs.
const VEC4_BYTES: u32 = 16;

/// How one member of a buffer, with all that is in it, is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    pub row_major: bool,
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
}

/// The members of a struct or buffer, laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields {
    pub offsets: Vec<u32>,
    pub size: u32,
    pub align: u32,
}

/// A scalar or vector inside a stage input or output. It takes one location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// The members, elements and column that lead to it, for [`crate::Expr::part`].
    pub path: Vec<u32>,
    pub ty: Type,
}

impl From<Packing> for Rules {
    fn from(packing: Packing) -> Self {
        Self { packing, row_major: false }
    }
}

impl Rules {
    /// Those of a member of a buffer.
    pub fn of(program: &Program, member: VariableId) -> Self {
        program[member].storage.uniform().map_or(Packing::Std430.into(), |uniform| Self {
            packing: program[uniform.buffer].packing,
            row_major: uniform.row_major,
        })
    }

    fn aggregate_align(self, align: u32) -> u32 {
        if self.packing == Packing::Std140 { align.max(VEC4_BYTES) } else { align }
    }
}

/// An array whose buffer decides counts one element.
pub fn extent(types: &Types, ty: Type, rules: Rules) -> Extent {
    match ty {
        Type::Void | Type::Texture(_) | Type::Sampler { .. } => Extent { size: 0, align: 1 },
        Type::Scalar(_) => vector_extent(1),
        Type::Vector(_, width) => vector_extent(width),
        Type::Matrix { columns, rows } => {
            let stride = matrix_stride(columns, rows, rules);
            let count = if rules.row_major { rows } else { columns };
            Extent { size: stride * u32::from(count), align: stride }
        }
        Type::Array(id) => {
            let element = element_extent(types, types[id].element, rules);
            Extent { size: element.size.saturating_mul(types[id].length.unwrap_or(1)), ..element }
        }
        Type::Struct(id) => {
            let Fields { size, align, .. } = of_struct(types, id, rules);
            Extent { size, align }
        }
    }
}

/// Bytes from one `element` of an array to the next.
pub fn array_stride(types: &Types, element: Type, rules: Rules) -> u32 {
    element_extent(types, element, rules).size
}

/// Bytes from one column to the next, or from one row where the rules are row-major.
pub fn matrix_stride(columns: u8, rows: u8, rules: Rules) -> u32 {
    rules.aggregate_align(vector_extent(if rules.row_major { columns } else { rows }).align)
}

pub fn of_struct(types: &Types, id: StructId, rules: Rules) -> Fields {
    let members = types[id].members.iter().map(|member| (extent(types, member.ty, rules), None));
    fields(members, rules.aggregate_align(1))
}

/// A storage buffer's size is not rounded to a `vec4`, as that would lengthen its last array.
pub fn of_buffer(program: &Program, id: BufferId) -> Fields {
    let buffer = &program[id];
    let members = buffer.members.iter().map(|&member| {
        let declared = program[member].storage.uniform().and_then(|uniform| uniform.offset);
        (extent(&program.types, program[member].ty, Rules::of(program, member)), declared)
    });
    let is_uniform = matches!(buffer.kind, BufferKind::Loose | BufferKind::Uniform);
    fields(members, if is_uniform { VEC4_BYTES } else { 1 })
}

/// Lays members out in order, each at its declared offset if it has one.
pub fn fields(members: impl Iterator<Item = (Extent, Option<u32>)>, least_align: u32) -> Fields {
    let (mut end, mut align) = (0, least_align);
    let place = |(member, declared): (Extent, Option<u32>)| {
        let offset = round_up(declared.unwrap_or(end), member.align);
        end = end.max(offset.saturating_add(member.size));
        align = align.max(member.align);
        offset
    };
    let offsets = members.map(place).collect();
    Fields { offsets, size: round_up(end, align), align }
}

/// The packing of each struct that is in a buffer; the first buffer's, if there are several.
pub fn struct_packings(program: &Program) -> FxHashMap<StructId, Packing> {
    let mut packings = FxHashMap::default();
    for (_, buffer) in program.buffers.iter() {
        let mut pending: Vec<Type> = buffer.members.iter().map(|&id| program[id].ty).collect();
        while let Some(ty) = pending.pop() {
            if let Type::Struct(id) = program.types.innermost(ty)
                && !packings.contains_key(&id)
            {
                packings.insert(id, buffer.packing);
                pending.extend(program[id].members.iter().map(|member| member.ty));
            }
        }
    }
    packings
}

/// How many locations a stage input or output takes.
pub fn locations(types: &Types, ty: Type) -> u32 {
    match ty {
        Type::Matrix { columns, .. } => columns.into(),
        Type::Array(id) => {
            locations(types, types[id].element).saturating_mul(types[id].length.unwrap_or(1))
        }
        Type::Struct(id) => {
            let members = types[id].members.iter();
            members.fold(0, |sum, member| sum.saturating_add(locations(types, member.ty)))
        }
        _ => 1,
    }
}

/// What is at each location of a stage input or output, in order.
pub fn leaves(types: &Types, ty: Type) -> Vec<Leaf> {
    let parts: Vec<Type> = match ty {
        Type::Struct(id) => types[id].members.iter().map(|member| member.ty).collect(),
        Type::Matrix { .. } | Type::Array(_) => {
            let length = types.length(ty).unwrap_or(1) as usize;
            types.element(ty).into_iter().cycle().take(length).collect()
        }
        _ => return vec![Leaf { path: Vec::new(), ty }],
    };
    let inside = |(position, part)| {
        leaves(types, part).into_iter().map(move |mut leaf| {
            leaf.path.insert(0, position);
            leaf
        })
    };
    (0..).zip(parts).flat_map(inside).collect()
}

impl Program {
    /// The lowest binding of `group` that no buffer, texture or sampler has.
    pub fn free_binding(&self, group: u32) -> u32 {
        let buffers = self.buffers.iter().map(|(_, buffer)| (buffer.group, buffer.binding));
        let resources = self.variables.iter().filter_map(|(_, it)| it.storage.resource());
        let resources =
            resources.flat_map(|it| [(it.group, it.binding), (it.group, it.sampler_binding)]);
        let mut taken: Vec<u32> =
            buffers.chain(resources).filter(|slot| slot.0 == group).filter_map(|it| it.1).collect();
        taken.sort_unstable();
        taken.into_iter().fold(0, |free, binding| free + u32::from(binding == free))
    }
}

impl TextureType {
    /// Whether targets that keep samplers apart from textures give it one. They cannot filter
    /// integers, so they fetch those.
    pub fn has_sampler(self) -> bool {
        self.class == TextureClass::Combined
            && self.texel == Scalar::Float
            && !self.multisampled
            && self.dimension != Dimension::Buffer
    }
}

impl Stage {
    /// The name of its entry point in WGSL and SPIR-V.
    pub fn entry_name(self) -> &'static str {
        match self {
            Self::Vertex => "vs_main",
            Self::Fragment => "fs_main",
            Self::Compute => "cs_main",
        }
    }
}

fn vector_extent(width: u8) -> Extent {
    let size = 4 * u32::from(width);
    Extent { size, align: size.next_power_of_two() }
}

fn element_extent(types: &Types, element: Type, rules: Rules) -> Extent {
    let Extent { size, align } = extent(types, element, rules);
    let align = rules.aggregate_align(align);
    Extent { size: round_up(size, align), align }
}

fn round_up(bytes: u32, align: u32) -> u32 {
    bytes.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use shaderport_source::{Notes, Span};

    use super::*;
    use crate::{Member, Struct};

    fn add_struct(types: &mut Types, members: &[Type]) -> StructId {
        let (span, notes) = (Span::NONE, Notes::default());
        let member = |&ty| Member { name: "m".into(), ty, span, notes: notes.clone() };
        let members = members.iter().map(member).collect();
        types.structs.add(Struct { name: "S".into(), members, span, notes })
    }

    /// `struct { float; vec2; vec3; float; float[2]; mat2; struct { int }; bool }`
    fn mixed(types: &mut Types) -> StructId {
        let floats = types.array_of(Type::FLOAT, Some(2));
        let inner = Type::Struct(add_struct(types, &[Type::INT]));
        let mat2 = Type::Matrix { columns: 2, rows: 2 };
        let (float, bool) = (Type::FLOAT, Type::BOOL);
        add_struct(types, &[float, Type::VEC2, Type::VEC3, float, floats, mat2, inner, bool])
    }

    #[test]
    fn std140_rounds_arrays_matrices_and_structs_to_a_vec4() {
        let mut types = Types::default();
        let id = mixed(&mut types);
        let fields = of_struct(&types, id, Packing::Std140.into());
        assert_eq!((fields.offsets, fields.size), (vec![0, 8, 16, 28, 32, 64, 96, 112], 128));
    }

    #[test]
    fn std430_packs_them() {
        let mut types = Types::default();
        let id = mixed(&mut types);
        let fields = of_struct(&types, id, Packing::Std430.into());
        assert_eq!((fields.offsets, fields.size), (vec![0, 8, 16, 28, 32, 40, 56, 60], 64));
    }

    #[test]
    fn a_row_major_matrix_is_an_array_of_rows() {
        let rules = Rules { packing: Packing::Std430, row_major: true };
        let mat2x3 = Type::Matrix { columns: 2, rows: 3 };
        assert_eq!(extent(&Types::default(), mat2x3, rules), Extent { size: 24, align: 8 });
    }

    #[test]
    fn each_column_and_element_takes_a_location() {
        let mut types = Types::default();
        let id = Type::Struct(mixed(&mut types));
        let leaves = leaves(&types, id);
        assert_eq!((locations(&types, id), leaves.len()), (10, 10));
        assert_eq!(leaves[7], Leaf { path: vec![5, 1], ty: Type::VEC2 });
    }
}
