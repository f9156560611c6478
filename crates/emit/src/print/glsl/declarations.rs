//! GLSL's directives, structs, blocks, globals and function headings.

use shaderport_ir::layout::{self, Rules};
use shaderport_ir::{
    Access, BufferId, BufferKind, Direction, Expr, FunctionId, Interpolation, Packing, Sampling,
    Stage, Storage, StructId, SystemValue, TextureClass, TextureType, Type, Variable, VariableId,
    Varying,
};

use super::Glsl;
use super::types::texture_name;
use crate::names::Item;
use crate::print::{Printer, Spelling};

/// `gl_ClipDistance` has to be declared again, with its length.
pub(super) fn is_predeclared(variable: &Variable) -> bool {
    matches!(variable.storage, Storage::System(value) if value != SystemValue::ClipDistance)
}

impl Printer<'_, Glsl<'_>> {
    pub(super) fn directives(&mut self, outline: &[Item]) {
        let program = self.program;
        if self.spelling.version.es {
            let globals = outline.iter().filter_map(|item| {
                if let Item::Variable(id) = item { Some(&program[*id]) } else { None }
            });
            self.es_directives(&globals.collect::<Vec<_>>());
        }
        self.text.blank();
        let Some(entry) = program.entry_point(self.spelling.stage) else { return };
        if entry.stage == Stage::Compute {
            let sizes = ["x", "y", "z"]
                .into_iter()
                .zip(entry.workgroup_size)
                .filter(|&(axis, size)| axis == "x" || size != 1);
            self.text.start();
            self.layout(sizes.map(|(axis, size)| Some(format!("local_size_{axis} = {size}"))));
            self.text.end("in;");
        }
        if entry.early_depth_test {
            self.text.line("layout(early_fragment_tests) in;");
        }
    }

    fn es_directives(&mut self, globals: &[&Variable]) {
        for variable in globals {
            match variable.storage {
                Storage::System(SystemValue::ClipDistance) => {
                    self.text.line("#extension GL_EXT_clip_cull_distance : require")
                }
                Storage::Output { blend_source: 1.., .. } => {
                    self.text.line("#extension GL_EXT_blend_func_extended : require")
                }
                _ => {}
            }
        }
        self.text.line("precision highp float;");
        self.text.line("precision highp int;");
        let textures = globals.iter().filter_map(|it| {
            if let Type::Texture(ty) = it.ty { Some(texture_name(ty)) } else { None }
        });
        for name in textures.collect::<std::collections::BTreeSet<_>>() {
            self.text.start().push("precision highp ").push(&name).end(";");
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

    /// Nothing if there are no qualifiers.
    fn layout(&mut self, qualifiers: impl IntoIterator<Item = Option<String>>) {
        let qualifiers: Vec<String> = qualifiers.into_iter().flatten().collect();
        if !qualifiers.is_empty() {
            self.text.push("layout(").push(&qualifiers.join(", ")).push(") ");
        }
    }

    /// Before these versions the host binds by name.
    fn binding(&self, point: Option<&u32>) -> Option<String> {
        point
            .filter(|_| self.spelling.version.is_at_least(420, 310))
            .map(|point| format!("binding = {point}"))
    }

    fn structure(&mut self, id: StructId) {
        let (program, names) = (self.program, self.names);
        self.text.start().push("struct ").push(names.item(Item::Struct(id))).open(" {");
        for (index, member) in program[id].members.iter().enumerate() {
            self.text.notes_before(&member.notes);
            self.text.start();
            self.typed_name(member.ty, names.member(id, index));
            self.text.end(";");
            self.text.notes_after(&member.notes);
        }
        self.text.close().end("};");
    }

    fn buffer(&mut self, id: BufferId) {
        let (program, names) = (self.program, self.names);
        let buffer = &program[id];
        let (packing, keyword) = match buffer.kind {
            BufferKind::Storage(access) => (buffer.packing, [access_word(access), "buffer "]),
            _ => (Packing::Std140, ["", "uniform "]),
        };
        self.text.start();
        let packing_word = if packing == Packing::Std140 { "std140" } else { "std430" };
        self.layout([
            Some(packing_word.into()),
            self.binding(self.spelling.bindings.buffers.get(&id)),
        ]);
        self.text.push(&keyword.concat()).push(names.block(id)).open(" {");
        let mut end = 0_u32;
        for (&member, offset) in buffer.members.iter().zip(layout::of_buffer(program, id).offsets) {
            let rules = Rules { packing, ..Rules::of(program, member) };
            let extent = layout::extent(&program.types, program[member].ty, rules);
            if end.checked_next_multiple_of(extent.align).is_some_and(|natural| natural < offset) {
                self.padding(names.block(id), end..offset);
            }
            end = offset.saturating_add(extent.size);
            self.text.notes_before(&program[member].notes);
            self.text.start().push(if rules.row_major { "layout(row_major) " } else { "" });
            self.typed_name(program[member].ty, names.variable(member));
            self.text.end(";");
            self.text.notes_after(&program[member].notes);
        }
        self.text.close().push("}");
        if buffer.instance.is_some() {
            self.text.push(" ").push(names.item(Item::Instance(id)));
        }
        self.text.end(";");
    }

    /// Members that fill a gap before a declared offset, since ES has no `offset` qualifier.
    fn padding(&mut self, block: &str, mut gap: std::ops::Range<u32>) {
        while !gap.is_empty() {
            let vectors = if gap.start.is_multiple_of(16) { gap.len() as u32 / 16 } else { 0 };
            self.text.start().push(if vectors > 0 { "vec4 " } else { "float " });
            self.text.push(block.trim_end_matches('_')).push("_padding_").show(gap.start);
            if vectors > 1 {
                self.text.push("[").show(vectors).push("]");
            }
            self.text.end(";");
            gap.start += (16 * vectors).max(4);
        }
    }

    fn global(&mut self, id: VariableId) {
        let (program, Glsl { version, stage, .. }) = (self.program, self.spelling);
        let variable = &program[id];
        let location =
            |location: Option<u32>| location.map(|location| format!("location = {location}"));
        let direction = if stage == Stage::Vertex { "out " } else { "in " };
        let (mut name, mut default) = (self.names.variable(id), None);
        self.text.start();
        let keyword = match (&variable.storage, variable.ty) {
            (Storage::Constant | Storage::Override { .. }, _) => "const ",
            (Storage::Workgroup, _) => "shared ",
            (Storage::Uniform(uniform), ty) => {
                self.layout([location(uniform.location).filter(|_| version.is_at_least(430, 310))]);
                let value =
                    uniform.default.as_ref().filter(|_| !version.es && uniform.host.is_none());
                default = value.map(|value| Expr::from_value(&program.types, ty, value));
                "uniform "
            }
            (Storage::Resource(_), Type::Texture(ty)) => self.texture_qualifiers(id, ty),
            (Storage::Attribute(attribute), _) => {
                self.layout([location(attribute.location)]);
                "in "
            }
            (Storage::Varying(varying), _) => {
                self.layout([location(varying.location).filter(|_| version.is_at_least(410, 310))]);
                self.interpolation(varying);
                direction
            }
            (Storage::Output { location: at, blend_source }, _) => {
                self.layout([
                    location(*at),
                    (*blend_source > 0).then(|| format!("index = {blend_source}")),
                ]);
                "out "
            }
            (Storage::System(value), _) => {
                name = value.glsl_name();
                direction
            }
            _ => "",
        };
        self.text.push(keyword);
        self.typed_name(variable.ty, name);
        self.initializer(variable.initializer.as_ref().or(default.as_ref()));
        self.text.end(";");
    }

    fn texture_qualifiers(&mut self, id: VariableId, ty: TextureType) -> &'static str {
        let (format, access) = match ty.class {
            TextureClass::Storage { format, access } => (format, access),
            _ => (None, Access::ReadWrite),
        };
        self.layout([
            format.map(|it| it.glsl().into()),
            self.binding(self.spelling.bindings.resources.get(&id)),
        ]);
        self.text.push("uniform ");
        access_word(access)
    }

    fn interpolation(&mut self, varying: &Varying) {
        self.text.push(match varying.interpolation {
            Interpolation::Perspective => "",
            Interpolation::Linear => "noperspective ",
            Interpolation::Flat => "flat ",
        });
        self.text.push(match varying.sampling {
            Sampling::Center => "",
            Sampling::Centroid => "centroid ",
            Sampling::Sample => "sample ",
        });
    }

    fn function(&mut self, id: FunctionId) {
        let (program, names) = (self.program, self.names);
        let function = &program[id];
        self.text.start();
        Glsl::ty(self, function.result);
        self.text.push(" ").push(names.item(Item::Function(id)));
        self.parameters(&function.parameters, |printer, parameter| {
            printer.text.push(match program[parameter].storage {
                Storage::Parameter(Direction::Out) => "out ",
                Storage::Parameter(Direction::InOut) => "inout ",
                _ => "",
            });
            printer.typed_name(program[parameter].ty, names.variable(parameter));
        });
        self.text.push(" ");
        self.block(&function.body);
        self.text.end("");
    }
}

fn access_word(access: Access) -> &'static str {
    match access {
        Access::Read => "readonly ",
        Access::Write => "writeonly ",
        Access::ReadWrite => "",
    }
}
