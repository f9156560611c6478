//! What GLSL has and the tree lacks, said in other words or refused by name.

use shaderport_ir::{
    Access, Atomic, BinaryOp, Buffer, BufferKind, Builtin, Expr, MATERIAL_GROUP, Packing, Scalar,
    Storage, Type, Uniform, VariableId,
};
use shaderport_source::{Name, Notes};
use shaderport_syntax::ast::{self, Qualifier};

use crate::fault::{Checked, fail};
use crate::module::Symbol;
use crate::types::{Ty, Typed};
use crate::{Checker, Declared};

pub(super) const COUNTER: &str = "atomic_uint";

/// How the names of functions that no portable target has start, and what they need.
const UNPORTABLE: &[(&str, &str)] = &[
    ("interpolateAt", "interpolation at a chosen point"),
    ("textureGatherOffsets", "a gather with four offsets"),
    ("sparse", "sparse textures"),
    ("subgroup", "subgroup operations"),
    ("allInvocations", "subgroup operations"),
    ("anyInvocation", "subgroup operations"),
    ("beginInvocationInterlock", "fragment interlocks"),
    ("beginFragmentShaderOrdering", "fragment interlocks"),
];

impl<'a> Checker<'a> {
    /// Declares an `atomic_uint` as a `uint` in a storage buffer, one buffer for each binding.
    pub(crate) fn atomic_counter(
        &mut self,
        declared: Declared<'a>,
        ty: Ty,
    ) -> Checked<Option<VariableId>> {
        if !is_counter(declared) || !declared.qualifiers.has(Qualifier::Uniform) {
            return Ok(None);
        }
        let (layout, span) = (self.layout(declared.qualifiers)?, declared.declarator.name.span);
        self.check_variable_type(ty.ir, &declared.declarator.name)?;
        let name = Name::from(format!("AtomicCounters{}", layout.binding.unwrap_or(0)));
        let is_own = |buffer: &Buffer| {
            buffer.name == name
                && buffer.members.iter().all(|&it| self.info(it).module == self.context.module)
        };
        let known =
            self.program.buffers.iter().find(|(_, buffer)| is_own(buffer)).map(|(id, _)| id);
        let buffer = known.unwrap_or_else(|| {
            self.program.buffers.add(Buffer {
                name,
                instance: None,
                kind: BufferKind::Storage(Access::ReadWrite),
                packing: Packing::Std430,
                members: Vec::new(),
                group: MATERIAL_GROUP,
                binding: None,
                span,
                notes: Notes::default(),
            })
        });
        let uniform =
            Uniform { source_type: COUNTER.into(), offset: layout.offset, ..Uniform::new(buffer) };
        let id = self.add_variable(declared, ty, Storage::Uniform(Box::new(uniform)));
        self.program[buffer].members.push(id);
        Ok(Some(id))
    }

    /// `blocks[index].name` where the index varies: a choice among the blocks' members.
    pub(crate) fn member_of_chosen_block(
        &mut self,
        base: &'a ast::Expr,
        name: &ast::Ident,
    ) -> Checked<Option<Typed>> {
        let ast::ExprKind::Index(array, syntax) = &base.kind else { return Ok(None) };
        let ast::ExprKind::Name(array) = &array.kind else { return Ok(None) };
        let Some(Symbol::Instances(blocks)) = self.own_symbol(array) else { return Ok(None) };
        let index = self.expr(syntax)?.expr;
        let member = |block: &Symbol| match block {
            Symbol::Instance(members) => {
                members.iter().find(|(it, _)| *it == name.name).map(|it| it.1)
            }
            _ => None,
        };
        let is_plain = matches!(index.ty, Type::INT | Type::UINT)
            && !index.has_effects(&|_| true)
            && shaderport_ir::evaluate(&self.program, &index).is_none();
        let members: Option<Vec<_>> = blocks.iter().map(member).collect();
        let Some(members) =
            members.filter(|it| is_plain && !self.is_unsized(self.program[it[0]].ty))
        else {
            return Ok(None);
        };
        let scalar = index.ty.scalar().unwrap_or(Scalar::Int);
        let choices = members.iter().enumerate().rev().map(|(at, &id)| (at, self.program.read(id)));
        let chosen = choices.reduce(|(_, later), (at, member)| {
            let is_it = index.clone().binary(BinaryOp::Equal, Expr::int(at as i32).convert(scalar));
            (at, is_it.conditional(member, later))
        });
        Ok(chosen.map(|(_, chosen)| chosen.into()))
    }

    /// `None` if `name` is none of these functions.
    pub(super) fn stand_in_call(
        &mut self,
        name: &ast::Ident,
        arguments: &[Typed],
    ) -> Option<Checked<Typed>> {
        if let Some((_, what)) = UNPORTABLE.iter().find(|(start, _)| name.name.starts_with(start)) {
            return Some(fail(
                name.span,
                format!("`{}` cannot be translated: WGSL has no {what}", name.name),
            ));
        }
        let [Typed { expr: only, .. }] = arguments else { return None };
        let add = |step: u32| only.clone().apply(Builtin::Atomic(Atomic::Add), [Expr::uint(step)]);
        let value = match name.name.as_str() {
            // Nothing is bindless, so the promise has no use.
            "nonuniformEXT" => only.clone(),
            // GLSL 4.40 defines these as zero, which is what drivers gave before.
            "noise1" | "noise2" | "noise3" | "noise4" if !only.has_effects(&|_| true) => {
                Expr::zero(Type::vector(Scalar::Float, name.name.as_bytes()[5] - b'0'))
            }
            "atomicCounter" => only.clone(),
            "atomicCounterIncrement" => add(1),
            "atomicCounterDecrement" => add(u32::MAX) - Expr::uint(1),
            _ => return None,
        };
        if name.name.starts_with("atomic") {
            let is_global = |id: &VariableId| self.program[*id].storage.is_global();
            let counter = only.root().filter(is_global).and_then(|id| self.declared(id));
            if !counter.is_some_and(is_counter) || only.ty != Type::UINT {
                return Some(fail(
                    only.span,
                    "this must be an `atomic_uint` uniform, named directly",
                ));
            }
            self.context.can_hoist = false;
        }
        Some(Ok(value.into()))
    }
}

fn is_counter(declared: Declared<'_>) -> bool {
    matches!(&declared.ty.base, ast::TypeBase::Named(name) if name == COUNTER)
}
