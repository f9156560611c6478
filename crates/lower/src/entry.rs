//! Entry points. Each copies its inputs to private globals, calls the stage's function, and returns
//! the globals that are its outputs.

use naga::{Binding, BuiltIn, Expression, Statement};
use shaderport_ir::layout;
use shaderport_ir::{
    EntryPoint, Expr, Interpolation, Packing, Program, Sampling, Scalar, Stage, Storage,
    SystemValue, Type, Usage, VariableId, Varying,
};

use crate::body::{Body, Node};
use crate::globals::Global;
use crate::types::struct_member;
use crate::{Lower, Lowering};

impl Lowering<'_> {
    pub(crate) fn entry_point(&mut self, entry: &EntryPoint) -> Lower<()> {
        let (program, stage) = (self.program, entry.stage);
        let own_usage = (program.entry_points.len() > 1).then(|| Usage::of_stage(program, stage));
        let usage = own_usage.as_ref().unwrap_or(self.usage);
        let is_fragment = stage == Stage::Fragment;
        usage.functions.iter().try_for_each(|&function| self.function(function, is_fragment))?;

        let mut body = Body::new(self, stage.entry_name(), is_fragment);
        body.locate(program[entry.function].span);
        for (id, variable) in program.globals().filter(|&(id, _)| usage.uses(id)) {
            if let Some(binding) = input_binding(&variable.storage, stage) {
                body.receive(id, binding)?;
            }
            if let (Some(Global::Computed(_)), Some(initializer)) =
                (body.lowering.globals.get(&id), &variable.initializer)
            {
                body.effects(&program.read(id).assign(initializer.clone()))?;
            }
        }
        body.call(entry.function, &[])?;
        let value = body.outputs(stage, usage)?;
        body.push(Statement::Return { value });
        let function = body.function;

        self.module.entry_points.push(naga::EntryPoint {
            name: stage.entry_name().into(),
            stage: match stage {
                Stage::Vertex => naga::ShaderStage::Vertex,
                Stage::Fragment => naga::ShaderStage::Fragment,
                Stage::Compute => naga::ShaderStage::Compute,
            },
            early_depth_test: entry.early_depth_test.then_some(naga::EarlyDepthTest::Force),
            workgroup_size: if stage == Stage::Compute { entry.workgroup_size } else { [0; 3] },
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        Ok(())
    }
}

impl Body<'_, '_> {
    fn receive(&mut self, id: VariableId, binding: Binding) -> Lower<()> {
        let variable = &self.lowering.program[id];
        // naga's indices are unsigned, and GLSL's signed.
        let is_index = matches!(binding, Binding::BuiltIn(_)) && variable.ty == Type::INT;
        let ty = if is_index { Type::UINT } else { variable.ty };
        let handle = self.lowering.ty(ty);
        let argument = self.argument(&variable.name, handle, Some(binding));
        let value = self.convert((argument, ty), variable.ty.scalar().unwrap_or(Scalar::Float));
        let target = self.lowering.program.read(id);
        let place = self.place(&target)?;
        self.store(&target, place, value)
    }

    /// Gives the function its result type, and returns the value, if the stage has outputs.
    fn outputs(&mut self, stage: Stage, usage: &Usage) -> Lower<Option<Node>> {
        let program = self.lowering.program;
        let outputs = output_bindings(program, stage, usage);
        if outputs.is_empty() {
            return Ok(None);
        }
        let values: Vec<Expr> = outputs.iter().map(|&(id, _)| output_value(program, id)).collect();
        let rules = Packing::Std430.into();
        let extents = values.iter().map(|value| layout::extent(&program.types, value.ty, rules));
        let fields = layout::fields(extents.map(|extent| (extent, None)), 4);
        let (mut members, mut components) = (Vec::new(), Vec::new());
        for (((id, binding), value), offset) in outputs.into_iter().zip(values).zip(fields.offsets)
        {
            let member = struct_member(&program[id].name, self.lowering.ty(value.ty), offset);
            members.push(naga::StructMember { binding: Some(binding), ..member });
            components.push(self.value(&value)?);
        }
        let name = if stage == Stage::Vertex { "VertexOutput" } else { "FragmentOutput" };
        let ty =
            self.lowering.intern_struct(name, members, fields.size, shaderport_source::Span::NONE);
        self.function.result = Some(naga::FunctionResult { ty, binding: None });
        Ok(Some(self.add(Expression::Compose { ty, components })))
    }
}

/// A colour is filled up from (0, 0, 0, 1), as OpenGL drivers do; wgpu refuses a narrower one.
fn output_value(program: &Program, id: VariableId) -> Expr {
    let value = program.read(id);
    match (&program[id].storage, value.ty.scalar(), value.ty.width()) {
        (Storage::Output { .. }, Some(scalar), Some(width @ ..4)) => {
            let filling =
                (width..4).map(|position| Expr::int((position == 3).into()).convert(scalar));
            Expr::construct(
                Type::Vector(scalar, 4),
                std::iter::once(value).chain(filling).collect(),
            )
        }
        _ => value,
    }
}

fn input_binding(storage: &Storage, stage: Stage) -> Option<Binding> {
    match *storage {
        Storage::Attribute(attribute) => Some(location(attribute.location?, None)),
        Storage::Varying(varying) if stage == Stage::Fragment => interpolated(varying),
        Storage::System(value) if !value.is_output() => Some(Binding::BuiltIn(built_in(value))),
        _ => None,
    }
}

fn output_bindings(program: &Program, stage: Stage, usage: &Usage) -> Vec<(VariableId, Binding)> {
    let blends_two = (program.globals())
        .any(|(_, variable)| matches!(variable.storage, Storage::Output { blend_source: 1.., .. }));
    let binding = |id, storage: &Storage| match (stage, storage) {
        (Stage::Vertex, &Storage::Varying(varying)) => interpolated(varying),
        (Stage::Fragment, &Storage::Output { location: at, blend_source }) => {
            Some(location(at?, blends_two.then_some(blend_source)))
        }
        (Stage::Vertex, &Storage::System(value @ SystemValue::Position)) => {
            Some(Binding::BuiltIn(built_in(value)))
        }
        (_, &Storage::System(value)) if value.is_output() && usage.writes(id) => {
            Some(Binding::BuiltIn(built_in(value)))
        }
        _ => None,
    };
    program.globals().filter_map(|(id, it)| Some((id, binding(id, &it.storage)?))).collect()
}

fn location(location: u32, blend_src: Option<u32>) -> Binding {
    let (interpolation, sampling) = (None, None);
    Binding::Location { location, interpolation, sampling, blend_src, per_primitive: false }
}

fn interpolated(varying: Varying) -> Option<Binding> {
    let interpolation = match varying.interpolation {
        Interpolation::Perspective => naga::Interpolation::Perspective,
        Interpolation::Linear => naga::Interpolation::Linear,
        Interpolation::Flat => naga::Interpolation::Flat,
    };
    let sampling = match varying.sampling {
        _ if varying.interpolation == Interpolation::Flat => None,
        Sampling::Center => None,
        Sampling::Centroid => Some(naga::Sampling::Centroid),
        Sampling::Sample => Some(naga::Sampling::Sample),
    };
    Some(Binding::Location {
        location: varying.location?,
        interpolation: Some(interpolation),
        sampling,
        blend_src: None,
        per_primitive: false,
    })
}

fn built_in(value: SystemValue) -> BuiltIn {
    match value {
        SystemValue::Position | SystemValue::FragCoord => BuiltIn::Position { invariant: false },
        SystemValue::PointSize => BuiltIn::PointSize,
        SystemValue::ClipDistance => BuiltIn::ClipDistances,
        SystemValue::VertexIndex => BuiltIn::VertexIndex,
        SystemValue::InstanceIndex => BuiltIn::InstanceIndex,
        SystemValue::FrontFacing => BuiltIn::FrontFacing,
        SystemValue::PointCoord => BuiltIn::PointCoord,
        SystemValue::FragDepth => BuiltIn::FragDepth,
        SystemValue::SampleIndex => BuiltIn::SampleIndex,
        SystemValue::PrimitiveIndex => BuiltIn::PrimitiveIndex,
        SystemValue::ViewIndex => BuiltIn::ViewIndex,
        SystemValue::GlobalInvocationId => BuiltIn::GlobalInvocationId,
        SystemValue::LocalInvocationId => BuiltIn::LocalInvocationId,
        SystemValue::LocalInvocationIndex => BuiltIn::LocalInvocationIndex,
        SystemValue::WorkgroupId => BuiltIn::WorkGroupId,
        SystemValue::WorkgroupCount => BuiltIn::NumWorkGroups,
    }
}
