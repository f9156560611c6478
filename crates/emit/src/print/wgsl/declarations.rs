//! WGSL's directives, structs, buffers, globals and function headings.

use shaderport_ir::{
    Access, BufferId, BufferKind, FunctionId, Interpolation, Sampling, Stage, Storage, StructId,
    SystemValue, Type, VariableId,
};
use shaderport_source::Notes;

use super::uniformity::has_conditional_derivative;
use super::{Wgsl, is_pointer};
use crate::names::Item;
use crate::print::{Printer, Spelling};
use crate::rewrite::wgsl::{Bound, builtin_name, location};

/// A member of a struct or buffer.
struct Field<'a> {
    name: &'a str,
    ty: Type,
    is_atomic: bool,
    /// The room that it takes in a buffer, if that is more than its type does.
    size: Option<u32>,
    bound: Option<Bound>,
    notes: &'a Notes,
}

impl Printer<'_, Wgsl> {
    pub(super) fn directives(&mut self) {
        let binds = |value| self.spelling.bindings.values().any(|it| *it == Storage::System(value));
        let directives = [
            (binds(SystemValue::ClipDistance), "enable clip_distances;"),
            (self.blends_two_sources(), "enable dual_source_blending;"),
            (binds(SystemValue::PrimitiveIndex), "enable primitive_index;"),
            (
                has_conditional_derivative(self.program, &self.spelling.usage),
                "diagnostic(off, derivative_uniformity);",
            ),
        ];
        for (_, directive) in directives.into_iter().filter(|(is_needed, _)| *is_needed) {
            self.text.line(directive);
        }
    }

    pub(super) fn item(&mut self, item: Item) {
        match item {
            Item::Struct(id) => self.structure(id),
            Item::Block(id) | Item::Instance(id) => self.buffer(id),
            Item::Variable(id) => self.global(id),
            Item::Function(id) => self.function(id),
        }
    }

    fn structure(&mut self, id: StructId) {
        let (program, names) = (self.program, self.names);
        let fields = program[id].members.iter().enumerate().map(|(index, member)| Field {
            name: names.member(id, index),
            ty: member.ty,
            is_atomic: self.spelling.atomics.member(id, index as u32),
            size: self.spelling.padding.member(id, index),
            bound: Some(Bound::Member(id, index)),
            notes: &member.notes,
        });
        self.fields(names.item(Item::Struct(id)), &fields.collect::<Vec<_>>());
    }

    fn buffer(&mut self, id: BufferId) {
        let (program, names) = (self.program, self.names);
        let buffer = &program[id];
        let fields = buffer.members.iter().map(|&member| Field {
            name: names.variable(member),
            ty: program[member].ty,
            is_atomic: self.spelling.atomics.variable(member),
            size: self.spelling.padding.uniform(member),
            bound: None,
            notes: &program[member].notes,
        });
        self.fields(names.block(id), &fields.collect::<Vec<_>>());
        self.text.start();
        self.slot(buffer.group, buffer.binding);
        self.text.push(match buffer.kind {
            BufferKind::Storage(Access::Read) => "var<storage, read> ",
            BufferKind::Storage(_) => "var<storage, read_write> ",
            _ => "var<uniform> ",
        });
        self.text.push(names.item(Item::Instance(id))).push(": ").push(names.block(id)).end(";");
    }

    fn fields(&mut self, name: &str, fields: &[Field<'_>]) {
        self.text.start().push("struct ").push(name).open(" {");
        for field in fields {
            self.text.notes_before(field.notes);
            self.text.start();
            if let Some(size) = field.size {
                self.text.push("@size(").show(size).push(") ");
            }
            if let Some(bound) = field.bound {
                self.binding(bound);
            }
            self.text.push(field.name).push(": ");
            self.type_of(field.ty, field.is_atomic);
            self.text.end(",");
            self.text.notes_after(field.notes);
        }
        self.text.close().end("}");
    }

    fn slot(&mut self, group: u32, binding: Option<u32>) {
        self.text
            .push("@group(")
            .show(group)
            .push(") @binding(")
            .show(binding.unwrap_or(0))
            .push(") ");
    }

    fn global(&mut self, id: VariableId) {
        let variable = &self.program[id];
        self.text.start();
        match &variable.storage {
            Storage::Constant => self.text.push("const "),
            Storage::Override { id } => self.text.push("@id(").show(id).push(") override "),
            Storage::Workgroup => self.text.push("var<workgroup> "),
            Storage::Uniform(uniform) => {
                let buffer = &self.program[uniform.buffer];
                self.slot(buffer.group, buffer.binding);
                self.text.push("var<uniform> ")
            }
            Storage::Resource(resource) => {
                self.slot(resource.group, resource.binding);
                self.text.push("var ")
            }
            _ => self.text.push("var<private> "),
        };
        self.text.push(self.names.variable(id));
        let says_its_type = |value: &shaderport_ir::Expr| {
            matches!(value.kind, shaderport_ir::ExprKind::Construct(_))
        };
        if !variable.initializer.as_ref().is_some_and(says_its_type) {
            self.text.push(": ");
            self.type_of(variable.ty, self.spelling.atomics.variable(id));
        }
        self.initializer(variable.initializer.as_ref());
        self.text.end(";");
    }

    fn function(&mut self, id: FunctionId) {
        let (program, names) = (self.program, self.names);
        if let Some(entry) = program.entry_points.iter().find(|entry| entry.function == id) {
            self.text.start().push("@").push(entry.stage.name());
            if entry.stage == Stage::Compute {
                let given = entry.workgroup_size.iter().rposition(|&size| size != 1).unwrap_or(0);
                self.text.push(" @workgroup_size");
                self.list(&entry.workgroup_size[..=given], |printer, size| {
                    _ = printer.text.show(size)
                });
            }
            self.text.end("");
        }
        let function = &program[id];
        self.text.start().push("fn ").push(names.item(Item::Function(id)));
        self.parameters(&function.parameters, |printer, parameter| {
            printer.binding(Bound::Parameter(parameter));
            let (before, after) =
                if is_pointer(program, parameter) { (": ptr<function, ", ">") } else { (": ", "") };
            printer.text.push(names.variable(parameter)).push(before);
            Wgsl::ty(printer, program[parameter].ty);
            printer.text.push(after);
        });
        if function.result != Type::Void {
            self.text.push(" -> ");
            self.binding(Bound::Result(id));
            Wgsl::ty(self, function.result);
        }
        self.text.push(" ");
        self.block(&function.body);
        self.text.end("");
    }

    /// The attributes of a stage input or output, if it is one.
    fn binding(&mut self, bound: Bound) {
        let Some(storage) = self.spelling.bindings.get(&bound).cloned() else { return };
        if let Storage::System(value) = storage {
            self.text.push("@builtin(").push(builtin_name(value)).push(") ");
            return;
        }
        self.text.push("@location(").show(location(&storage).unwrap_or(0)).push(") ");
        match storage {
            Storage::Output { blend_source, .. } if self.blends_two_sources() => {
                self.text.push("@blend_src(").show(blend_source).push(") ");
            }
            Storage::Varying(varying) => {
                let (kind, sampling) = match (varying.interpolation, varying.sampling) {
                    (Interpolation::Perspective, Sampling::Center) => return,
                    (Interpolation::Flat, _) => ("flat", Sampling::Center),
                    (Interpolation::Linear, sampling) => ("linear", sampling),
                    (Interpolation::Perspective, sampling) => ("perspective", sampling),
                };
                self.text.push("@interpolate(").push(kind).push(match sampling {
                    Sampling::Center => ") ",
                    Sampling::Centroid => ", centroid) ",
                    Sampling::Sample => ", sample) ",
                });
            }
            _ => {}
        }
    }

    fn blends_two_sources(&self) -> bool {
        self.spelling
            .bindings
            .values()
            .any(|it| matches!(it, Storage::Output { blend_source: 1.., .. }))
    }
}
