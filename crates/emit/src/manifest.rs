//! Describes an effect's interface for hosts.

use rustc_hash::FxHashMap;
use shaderport_ir::layout::{self, Rules};
use shaderport_ir::manifest::{
    self, Array, Attribute, Buffer, EntryPoint, Manifest, Output, Texture, Uniform,
};
use shaderport_ir::{
    Axis, BufferId, BufferKind, Builtin, ColorSpace, Conventions, Domain, Effect, ExprKind,
    Interpolation, Language, Number, Program, Scalar, Slot, Stage, Storage, SystemValue,
    TextureClass, Type, Usage, VariableId,
};

use crate::prepare::Prepared;
use crate::rewrite::Pair;

pub(crate) fn describe(effect: &Effect, passes: &[Prepared<'_>]) -> Manifest {
    Manifest {
        format: manifest::FORMAT_VERSION,
        name: effect.name.clone(),
        language: effect.language,
        domain: effect.domain,
        opengl: Conventions::OPENGL,
        webgpu: Conventions::WEBGPU,
        passes: passes.iter().map(|pass| Describer::new(pass).pass()).collect(),
        unhonoured: effect.unhonoured.clone(),
    }
}

pub(crate) fn json(manifest: &Manifest) -> String {
    serde_json::to_string_pretty(manifest).expect("a manifest is plain data") + "\n"
}

struct Describer<'a> {
    prepared: &'a Prepared<'a>,
    program: &'a Program,
    usages: Vec<(Stage, Usage)>,
}

/// A uniform, or a member or element of one.
struct Part<'a> {
    name: String,
    glsl_name: String,
    ty: Type,
    offset: u32,
    default: &'a [Number],
}

impl<'a> Describer<'a> {
    fn new(prepared: &'a Prepared<'a>) -> Self {
        let program = &*prepared.program;
        let stages = program.entry_points.iter().map(|entry| entry.stage);
        let usages = stages.map(|stage| (stage, Usage::of_stage(program, stage))).collect();
        Self { prepared, program, usages }
    }

    fn pass(&self) -> manifest::Pass {
        let (pass, program) = (self.prepared.pass, self.program);
        let entry_points = program.entry_points.iter().map(|entry| EntryPoint {
            stage: entry.stage,
            name: entry.stage.entry_name().into(),
            workgroup_size: (entry.stage == Stage::Compute).then_some(entry.workgroup_size),
        });
        let buffers = program.buffers.iter().filter(|(_, buffer)| !buffer.members.is_empty());
        let mut buffers: Vec<_> = buffers.map(|(id, _)| self.buffer(id)).collect();
        buffers.sort_by_key(|buffer| buffer.slot);
        manifest::Pass {
            name: pass.name.clone(),
            stem: self.prepared.stem.clone(),
            role: pass.role,
            technique: pass.technique,
            entry_points: entry_points.collect(),
            state: pass.state,
            flat_varyings: self.reads_flat_varying(),
            window_y: self.reads_window_y(),
            attributes: self.attributes(),
            buffers,
            textures: self.textures(),
            outputs: self.outputs(),
        }
    }

    fn stages_using(&self, variables: &[VariableId]) -> Vec<Stage> {
        let using =
            self.usages.iter().filter(|(_, usage)| variables.iter().any(|&id| usage.uses(id)));
        using.map(|&(stage, _)| stage).collect()
    }

    fn reads_flat_varying(&self) -> bool {
        let is_discrete = |ty: Type| ty.scalar().is_some_and(|scalar| scalar != Scalar::Float);
        self.program.globals().any(|(id, variable)| {
            let Storage::Varying(varying) = variable.storage else { return false };
            let is_flat = varying.interpolation == Interpolation::Flat
                || self.program.types.contains(variable.ty, &is_discrete);
            is_flat && self.stages_using(&[id]).contains(&Stage::Fragment)
        })
    }

    fn reads_window_y(&self) -> bool {
        let mut reads = false;
        let fragment = self.usages.iter().filter(|(stage, _)| *stage == Stage::Fragment);
        for &function in fragment.flat_map(|(_, usage)| &usage.functions) {
            self.program[function].body.walk_exprs(&mut |expr| {
                reads |= match expr.kind {
                    ExprKind::Builtin(builtin, _) => {
                        matches!(builtin, Builtin::Derivative(Axis::Y, _))
                    }
                    ExprKind::Variable(id) => matches!(
                        self.program[id].storage,
                        Storage::System(SystemValue::FragCoord | SystemValue::PointCoord)
                    ),
                    _ => false,
                }
            });
        }
        reads
    }

    /// The location, scalar and width of each part of a stage input or output.
    fn locations(&self, first: Option<u32>, ty: Type) -> impl Iterator<Item = (u32, Scalar, u8)> {
        let leaves = layout::leaves(&self.program.types, ty);
        (first.unwrap_or(0)..).zip(leaves).map(|(location, leaf)| {
            let scalar = leaf.ty.scalar().filter(|&scalar| scalar != Scalar::Bool);
            (location, scalar.unwrap_or(Scalar::Uint), leaf.ty.width().unwrap_or(1))
        })
    }

    fn attributes(&self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        for (_, variable) in self.program.globals() {
            let Storage::Attribute(attribute) = variable.storage else { continue };
            for (location, scalar, components) in self.locations(attribute.location, variable.ty) {
                let (name, meaning) = (variable.name.to_string(), attribute.meaning);
                attributes.push(Attribute { name, location, scalar, components, meaning });
            }
        }
        attributes.sort_by_key(|attribute| attribute.location);
        attributes
    }

    fn outputs(&self) -> Vec<Output> {
        let effect = self.prepared.effect;
        let is_lit = matches!(effect.language, Language::Godot4 | Language::Godot3)
            && matches!(effect.domain, Domain::Spatial | Domain::Sky);
        let color_space = if is_lit { ColorSpace::Srgb } else { ColorSpace::Raw };
        let mut storages = self.program.globals().map(|(_, variable)| &variable.storage);
        let blends_two = storages.any(|it| matches!(it, Storage::Output { blend_source: 1.., .. }));
        let mut outputs = Vec::new();
        for (_, variable) in self.program.globals() {
            let Storage::Output { location, blend_source: 0 } = variable.storage else { continue };
            for (location, scalar, components) in self.locations(location, variable.ty) {
                let named = self.prepared.pass.writes.get(location as usize).cloned();
                let target = named.unwrap_or_else(|| format!("color{location}"));
                let dual_source = blends_two && location == 0;
                outputs.push(Output {
                    location,
                    target,
                    scalar,
                    components,
                    color_space,
                    dual_source,
                });
            }
        }
        outputs.sort_by_key(|output| output.location);
        outputs
    }

    fn buffer(&self, id: BufferId) -> Buffer {
        let (buffer, names) = (&self.program[id], self.prepared.glsl_names());
        let fields = layout::of_buffer(self.program, id);
        let mut members = Vec::with_capacity(buffer.members.len());
        for (&member, offset) in buffer.members.iter().zip(fields.offsets) {
            let variable = &self.program[member];
            let Some(uniform) = variable.storage.uniform() else { continue };
            let whole = Part {
                name: uniform.scene_name.as_ref().unwrap_or(&variable.name).to_string(),
                glsl_name: names.variable(member).into(),
                ty: variable.ty,
                offset,
                default: uniform.default.as_deref().unwrap_or_default(),
            };
            self.list(member, whole, &mut members);
        }
        Buffer {
            name: buffer.name.to_string(),
            glsl_name: (buffer.kind != BufferKind::Loose).then(|| names.block(id).into()),
            kind: buffer.kind,
            slot: Slot { group: buffer.group, binding: buffer.binding.unwrap_or(0) },
            gl_binding: self.prepared.gl_bindings().buffers[&id],
            stages: self.stages_using(&buffer.members),
            size: fields.size,
            element_stride: buffer.members.last().and_then(|&last| self.open_stride(last)),
            members,
        }
    }

    /// The stride of a member that is an array without a length.
    fn open_stride(&self, member: VariableId) -> Option<u32> {
        let types = &self.program.types;
        let Type::Array(id) = self.program[member].ty else { return None };
        let rules = Rules::of(self.program, member);
        types[id].length.is_none().then(|| layout::array_stride(types, types[id].element, rules))
    }

    /// Lists a part of `root` as OpenGL does: structs by member, and arrays of structs or of arrays
    /// by element.
    fn list(&self, root: VariableId, part: Part<'a>, listed: &mut Vec<Uniform>) {
        let (types, rules) = (&self.program.types, Rules::of(self.program, root));
        let mut defaults = part.default;
        let mut list_inner = |suffix: &str, glsl_suffix: &str, ty: Type, offset: u32| {
            let (default, rest) = defaults.split_at(types.components(ty).min(defaults.len()));
            defaults = rest;
            let (name, glsl_name) =
                (part.name.clone() + suffix, part.glsl_name.clone() + glsl_suffix);
            self.list(
                root,
                Part { name, glsl_name, ty, offset: part.offset + offset, default },
                listed,
            );
        };
        match part.ty {
            Type::Struct(id) => {
                let offsets = layout::of_struct(types, id, rules).offsets;
                for (index, (member, offset)) in types[id].members.iter().zip(offsets).enumerate() {
                    let glsl = format!(".{}", self.prepared.glsl_names().member(id, index));
                    list_inner(&format!(".{}", member.name), &glsl, member.ty, offset);
                }
            }
            Type::Array(id) if types[id].element.scalar().is_none() => {
                let stride = layout::array_stride(types, types[id].element, rules);
                for index in 0..types[id].length.unwrap_or(1) {
                    let suffix = format!("[{index}]");
                    list_inner(&suffix, &suffix, types[id].element, index * stride);
                }
            }
            _ => listed.extend(self.uniform(root, part)),
        }
    }

    fn uniform(&self, root: VariableId, part: Part<'_>) -> Option<Uniform> {
        let (types, rules) = (&self.program.types, Rules::of(self.program, root));
        let (uniform, element) = (self.program[root].storage.uniform()?, types.innermost(part.ty));
        let (columns, rows, matrix_stride) = match element {
            Type::Matrix { columns, rows } => {
                (columns, rows, Some(layout::matrix_stride(columns, rows, rules)))
            }
            _ => (1, element.width()?, None),
        };
        let array = matches!(part.ty, Type::Array(_)).then(|| Array {
            length: types.length(part.ty),
            stride: layout::array_stride(types, element, rules),
        });
        Some(Uniform {
            name: part.name,
            glsl_name: part.glsl_name,
            source_type: uniform.source_type.to_string(),
            scalar: element.scalar()?,
            rows,
            columns,
            offset: part.offset,
            matrix_stride,
            row_major: rules.row_major && element.is_matrix(),
            array,
            host: uniform.host.clone(),
            default: part.default.iter().map(|&number| as_written(number)).collect(),
            hints: uniform.hints.clone(),
        })
    }

    fn textures(&self) -> Vec<Texture> {
        let pairs = self.prepared.pairs.iter().map(|pair| (pair.combined, pair));
        let pairs: FxHashMap<VariableId, &Pair> = pairs.collect();
        let globals = self.program.globals();
        let mut textures: Vec<_> =
            globals.filter_map(|(id, _)| self.texture(id, pairs.get(&id).copied())).collect();
        textures.sort_by_key(|texture| texture.slot);
        textures
    }

    /// `None` for a separate texture, which is listed through its pairs.
    fn texture(&self, id: VariableId, pair: Option<&Pair>) -> Option<Texture> {
        let Type::Texture(ty) = self.program[id].ty else { return None };
        if ty.class == TextureClass::Separate {
            return None;
        }
        let declared = pair.map_or(id, |pair| pair.texture);
        let resource = self.program[declared].storage.resource()?;
        let slot = |group, binding: Option<u32>| Some(Slot { group, binding: binding? });
        let sampler_slot = match pair {
            Some(pair) => (pair.sampler.and_then(|id| self.program[id].storage.resource()))
                .and_then(|sampler| slot(sampler.group, sampler.binding)),
            None => slot(resource.group, resource.sampler_binding),
        };
        Some(Texture {
            name: self.program[declared].name.to_string(),
            glsl_name: self.prepared.glsl_names().variable(id).into(),
            ty,
            slot: slot(resource.group, resource.binding)?,
            sampler_slot,
            gl_binding: self.prepared.gl_bindings().resources[&id],
            stages: self.stages_using(&[id, declared]),
            feed: resource.feed.clone(),
        })
    }
}

/// The number with its shortest digits, 0.1 rather than 0.10000000149, and finite, as JSON needs.
fn as_written(number: Number) -> f64 {
    match number {
        Number::Float(value) if value.is_nan() => 0.0,
        Number::Float(value) => {
            value.clamp(f32::MIN, f32::MAX).to_string().parse().unwrap_or(value.into())
        }
        _ => number.to_f64(),
    }
}
