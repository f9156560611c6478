//! GLSL's built-in variables, but for those of the fixed-function pipeline, which an engine supplies.

use shaderport_ir::{Expr, Scalar, Stage, Storage, SystemValue, Type, Variable};
use shaderport_source::Span;
use shaderport_syntax::ast;

use crate::fault::{Checked, fail};
use crate::module::Symbol;
use crate::types::{Ty, Typed};
use crate::{Checker, Declared};

const MAX_DRAW_BUFFERS: i32 = 8;

impl<'a> Checker<'a> {
    pub(crate) fn glsl_variable(&mut self, name: &str, span: Span) -> Option<Checked<Typed>> {
        let short = name.strip_prefix("gl_")?;
        let Some((value, stage)) = system_value(short) else {
            return Some(match short {
                "FragColor" => Ok(self.fragment_output(name, "fragColor".to_owned(), 0)),
                "FragData" => fail(span, "`gl_FragData` needs a constant index"),
                "WorkGroupSize" => {
                    let size = self.module().layout.workgroup_size.unwrap_or([1; 3]);
                    Ok(Expr::construct(Type::Vector(Scalar::Uint, 3), size.map(Expr::uint).into())
                        .into())
                }
                _ => match limit(short) {
                    Some(limit) => Ok(Expr::int(limit).into()),
                    None if is_unportable(short) => {
                        fail(span, format!("`{name}` cannot be translated: WGSL has no such value"))
                    }
                    None => return None,
                },
            });
        };
        if let Some((own, needed)) =
            self.module().settings.stage.zip(stage).filter(|(own, needed)| own != needed)
        {
            return Some(fail(
                span,
                format!("`{name}` belongs to the {} stage, not the {}", needed.name(), own.name()),
            ));
        }
        let id = self.system_variable(name, value);
        let read = self.program.read(id);
        if value == SystemValue::FragCoord && self.module().layout.pixel_center_integer {
            let half_pixel =
                Expr::construct(Type::VEC4, [0.5, 0.5, 0.0, 0.0].map(Expr::float).into());
            return Some(Ok((read - half_pixel).into()));
        }
        self.module_mut().symbols.insert(name.into(), Symbol::Variable(id));
        Some(Ok(read.into()))
    }

    fn system_variable(&mut self, name: &str, value: SystemValue) -> shaderport_ir::VariableId {
        let id = self.program.system(value);
        if name == "gl_ClipDistance" && self.is_unsized(self.program[id].ty) {
            self.implicit_sizes.entry(id).or_insert(1);
        }
        id
    }

    pub(crate) fn fragment_data(&mut self, index: &'a ast::Expr) -> Checked<Typed> {
        let location = self.constant_integer(index)?;
        if !(0..MAX_DRAW_BUFFERS.into()).contains(&location) {
            return fail(index.span, format!("there are only {MAX_DRAW_BUFFERS} outputs"));
        }
        Ok(self.fragment_output(
            &format!("gl_FragData[{location}]"),
            format!("fragData{location}"),
            location as u32,
        ))
    }

    /// The output that the source calls `key`, declared on first use.
    fn fragment_output(&mut self, key: &str, name: String, location: u32) -> Typed {
        if let Some(Symbol::Variable(id)) = self.module().symbols.get(key) {
            return self.variable(*id);
        }
        let storage = Storage::Output { location: Some(location), blend_source: 0 };
        let id = self.program.variables.add(Variable::new(name, Type::VEC4, storage));
        self.module_mut().symbols.insert(key.into(), Symbol::Variable(id));
        self.variable(id)
    }

    /// Takes in the user's redeclaration of a built-in variable, if that is what this is.
    pub(crate) fn restates_builtin(&mut self, declared: Declared<'a>, ty: Ty) -> Checked<bool> {
        let name = &declared.declarator.name.name;
        if self.dialect() != crate::Dialect::Glsl
            || self.module().settings.is_template
            || !name.starts_with("gl_")
        {
            return Ok(false);
        }
        let stated =
            |word: &str| declared.qualifiers.layout.iter().any(|entry| entry.name.name == word);
        let layout = &mut self.module_mut().layout;
        layout.origin_upper_left |= stated("origin_upper_left");
        layout.pixel_center_integer |= stated("pixel_center_integer");
        if name == "gl_ClipDistance" && self.program.types.length(ty.ir).is_some() {
            // The size takes effect only if the shader goes on to use the array.
            let id = self.program.system(SystemValue::ClipDistance);
            self.program[id].ty = ty.ir;
        }
        if name == "gl_TexCoord"
            && let Some(length) = self.program.types.length(ty.ir)
            && let Some(Symbol::Variable(id)) =
                self.outer_symbol(name, declared.declarator.name.span)
        {
            let size = self.implicit_sizes.entry(id).or_insert(length);
            *size = length.max(*size);
            self.program[id].ty = self.program.types.array_of(Type::VEC4, Some(*size));
        }
        Ok(true)
    }
}

/// The value, and the only stage that has it.
fn system_value(name: &str) -> Option<(SystemValue, Option<Stage>)> {
    use SystemValue::*;
    let (vertex, fragment, compute) =
        (Some(Stage::Vertex), Some(Stage::Fragment), Some(Stage::Compute));
    Some(match name {
        "Position" => (Position, vertex),
        "PointSize" => (PointSize, vertex),
        "ClipDistance" => (ClipDistance, vertex),
        "VertexID" | "VertexIndex" => (VertexIndex, vertex),
        "InstanceID" | "InstanceIndex" | "InstanceIDARB" | "InstanceIDEXT" => {
            (InstanceIndex, vertex)
        }
        "FragCoord" => (FragCoord, fragment),
        "FrontFacing" => (FrontFacing, fragment),
        "PointCoord" => (PointCoord, fragment),
        "FragDepth" | "FragDepthEXT" => (FragDepth, fragment),
        "SampleID" => (SampleIndex, fragment),
        "PrimitiveID" => (PrimitiveIndex, fragment),
        "ViewIndex" => (ViewIndex, None),
        "GlobalInvocationID" => (GlobalInvocationId, compute),
        "LocalInvocationID" => (LocalInvocationId, compute),
        "LocalInvocationIndex" => (LocalInvocationIndex, compute),
        "WorkGroupID" => (WorkgroupId, compute),
        "NumWorkGroups" => (WorkgroupCount, compute),
        _ => return None,
    })
}

/// What every target guarantees.
fn limit(name: &str) -> Option<i32> {
    if name == "MinProgramTexelOffset" {
        return Some(-8);
    }
    Some(match name.strip_prefix("Max")? {
        "DrawBuffers" => MAX_DRAW_BUFFERS,
        "ClipDistances" | "ClipPlanes" | "Lights" | "TextureCoords" | "TextureUnits" => 8,
        "VertexAttribs"
        | "TextureImageUnits"
        | "VertexTextureImageUnits"
        | "VertexOutputVectors" => 16,
        "VaryingVectors" | "FragmentInputVectors" => 15,
        "CombinedTextureImageUnits" => 48,
        "VaryingFloats" | "VaryingComponents" => 60,
        "VertexUniformVectors" | "FragmentUniformVectors" => 256,
        "VertexUniformComponents" | "FragmentUniformComponents" => 1024,
        "ProgramTexelOffset" => 7,
        _ => return None,
    })
}

fn is_unportable(name: &str) -> bool {
    [
        "Layer",
        "ViewportIndex",
        "CullDistance",
        "Sample",
        "Base",
        "DrawID",
        "BaryCoord",
        "ShadingRate",
        "Subgroup",
        "ViewID",
        "LastFrag",
        "HelperInvocation",
        "NumSamples",
        "ObjectPlane",
        "EyePlane",
    ]
    .iter()
    .any(|start| name.starts_with(start))
        || name == "Point"
}
