//! Interface blocks. Each member becomes a variable of its own.

use shaderport_ir::{
    Access, Buffer, BufferKind, MATERIAL_GROUP, Packing, Storage, Type, Uniform, VariableId, layout,
};
use shaderport_source::{Name, Notes, Span};
use shaderport_syntax::ast::{self, Qualifier};

use super::declarations::{Layout, access};
use crate::fault::{Checked, fail};
use crate::module::Symbol;
use crate::types::Ty;
use crate::{Checker, Declared};

/// The most blocks in one array of blocks.
const MAX_BLOCK_COPIES: i64 = 64;

/// What `layout(..) uniform;` and `layout(..) buffer;` have set.
#[derive(Clone, Copy, Default)]
pub(crate) struct BlockDefaults {
    uniform: Layout,
    buffer: Layout,
}

impl BlockDefaults {
    pub(super) fn update(&mut self, qualifiers: &ast::Qualifiers, layout: &Layout) {
        for (word, defaults) in
            [(Qualifier::Uniform, &mut self.uniform), (Qualifier::Buffer, &mut self.buffer)]
        {
            if qualifiers.has(word) {
                defaults.packing = layout.packing.or(defaults.packing);
                defaults.row_major = layout.row_major.or(defaults.row_major);
            }
        }
    }
}

type Members<'a> = [(Declared<'a>, Ty, Notes)];

impl<'a> Checker<'a> {
    pub(crate) fn interface_block(
        &mut self,
        block: &'a ast::InterfaceBlock,
        span: Span,
        notes: Notes,
    ) -> Checked<()> {
        let declared = self.declare_block(block, span, notes);
        if declared.is_err() {
            let members = block.members.iter().flat_map(|member| &member.declaration.declarators);
            for declarator in
                block.instance.iter().chain(members.filter(|_| block.instance.is_none()))
            {
                _ = self.declare(&declarator.name, Symbol::Broken(crate::fault::Fault::Reported));
            }
        }
        declared
    }

    fn declare_block(
        &mut self,
        block: &'a ast::InterfaceBlock,
        span: Span,
        mut notes: Notes,
    ) -> Checked<()> {
        let members = self.members(&block.members)?;
        if block.name.name.starts_with("gl_") {
            self.carry(&notes);
            return members
                .iter()
                .try_for_each(|(declared, ty, _)| self.restates_builtin(*declared, *ty).map(drop));
        }
        let mut layout = self.layout(&block.qualifiers)?;
        let copies =
            block.instance.as_ref().map(|instance| self.copies(instance)).transpose()?.flatten();
        let mut instances = Vec::new();
        for copy in 0..copies.unwrap_or(1) {
            let suffix = if copies.is_some() { format!("[{copy}]") } else { String::new() };
            let notes = std::mem::take(&mut notes);
            let variables = if block.qualifiers.has(Qualifier::Uniform)
                || block.qualifiers.has(Qualifier::Buffer)
            {
                self.buffer(block, &members, &layout, &suffix, span, notes)?
            } else {
                self.stage_block(block, &members, &mut layout, &suffix, notes)?
            };
            layout.binding = layout.binding.map(|binding| binding + 1);
            let names = members.iter().map(|(declared, ..)| &declared.declarator.name);
            if block.instance.is_none() {
                return names
                    .zip(variables)
                    .try_for_each(|(name, id)| self.declare(name, Symbol::Variable(id)));
            }
            instances.push(Symbol::Instance(
                names.map(|name| name.name.clone()).zip(variables).collect(),
            ));
        }
        let symbol = if copies.is_some() {
            Symbol::Instances(instances.into())
        } else {
            instances.swap_remove(0)
        };
        block.instance.as_ref().map_or(Ok(()), |instance| self.declare(&instance.name, symbol))
    }

    /// The length of an array of blocks.
    fn copies(&mut self, instance: &'a ast::Declarator) -> Checked<Option<i64>> {
        let count = match &instance.dimensions[..] {
            [] => return Ok(None),
            [ast::Dimension { size: Some(size), .. }] => self.constant_integer(size)?,
            _ => 0,
        };
        if !(1..=MAX_BLOCK_COPIES).contains(&count) {
            return fail(
                instance.name.span,
                format!("an array of blocks needs one size, of at most {MAX_BLOCK_COPIES}"),
            );
        }
        Ok(Some(count))
    }

    fn buffer(
        &mut self,
        block: &'a ast::InterfaceBlock,
        members: &Members<'a>,
        layout: &Layout,
        suffix: &str,
        span: Span,
        notes: Notes,
    ) -> Checked<Vec<VariableId>> {
        let is_storage = block.qualifiers.has(Qualifier::Buffer);
        let defaults = self.module().block_defaults;
        let defaults = if is_storage { defaults.buffer } else { defaults.uniform };
        let all_read =
            members.iter().all(|(declared, ..)| access(&[declared.qualifiers]) == Access::Read);
        let kind = match (is_storage, layout.push_constant) {
            (true, _) => BufferKind::Storage(if all_read {
                Access::Read
            } else {
                access(&[&block.qualifiers])
            }),
            (_, true) => BufferKind::PushConstant,
            _ => BufferKind::Uniform,
        };
        let usual = if kind == BufferKind::Uniform { Packing::Std140 } else { Packing::Std430 };
        let buffer = self.program.buffers.add(Buffer {
            name: format!("{}{suffix}", block.name.name).into(),
            instance: block
                .instance
                .as_ref()
                .map(|instance| format!("{}{suffix}", instance.name.name).into()),
            kind,
            packing: layout
                .packing
                .or(defaults.packing.filter(|_| !layout.push_constant))
                .unwrap_or(usual),
            members: Vec::new(),
            group: layout.set.unwrap_or(if layout.binding.is_some() { 0 } else { MATERIAL_GROUP }),
            binding: layout.binding,
            span,
            notes,
        });
        for (position, (declared, ty, notes)) in members.iter().enumerate() {
            let name = &declared.declarator.name;
            let may_grow = is_storage && position + 1 == members.len();
            let open = self.program.types.element(ty.ir).filter(|_| may_grow).unwrap_or(ty.ir);
            if self.is_unsized(open)
                || self.program.types.contains(ty.ir, &|ty| ty.is_opaque() || ty == Type::Void)
            {
                return fail(
                    name.span,
                    format!("a block cannot hold a `{}` here", self.type_name(ty.ir)),
                );
            }
            if !is_storage {
                self.check_variable_type(ty.ir, name)?;
            }
            let own = self.layout(declared.qualifiers)?;
            let uniform = Uniform {
                source_type: self.source_type(*declared, ty.ir),
                // The members of an array of blocks would all have one name.
                scene_name: block
                    .instance
                    .as_ref()
                    .filter(|_| !suffix.is_empty())
                    .map(|instance| format!("{}{suffix}.{}", instance.name.name, name.name).into()),
                offset: own.offset,
                row_major: own.row_major.or(layout.row_major).or(defaults.row_major) == Some(true)
                    && self.program.types.contains(ty.ir, &Type::is_matrix),
                ..Uniform::new(buffer)
            };
            let id = self.add_variable(*declared, *ty, Storage::Uniform(Box::new(uniform)));
            self.program[id].notes = notes.clone();
            self.program[buffer].members.push(id);
        }
        Ok(self.program[buffer].members.clone())
    }

    /// An `in` or `out` block. Stages link by the block's name, so that goes into each variable's.
    fn stage_block(
        &mut self,
        block: &'a ast::InterfaceBlock,
        members: &Members<'a>,
        layout: &mut Layout,
        suffix: &str,
        mut block_notes: Notes,
    ) -> Checked<Vec<VariableId>> {
        let mut variables = Vec::new();
        for (declared, ty, notes) in members {
            let name = &declared.declarator.name;
            self.check_variable_type(ty.ir, name)?;
            layout.location = self.layout(declared.qualifiers)?.location.or(layout.location);
            let storage = self.stage_storage(
                &[&block.qualifiers, declared.qualifiers],
                layout,
                ty.ir,
                name.span,
            )?;
            let Some(storage) = storage else {
                return fail(block.name.span, "a block must be `uniform`, `buffer`, `in` or `out`");
            };
            layout.location =
                layout.location.map(|first| first + layout::locations(&self.program.types, ty.ir));
            let id = self.add_variable(*declared, *ty, storage);
            self.size_by_use(id, name)?;
            let variable = &mut self.program[id];
            variable.name = Name::from(format!("{}{suffix}_{}", block.name.name, name.name));
            variable.notes = notes.clone();
            variable.notes.before.splice(..0, block_notes.before.drain(..));
            variables.push(id);
        }
        Ok(variables)
    }
}
