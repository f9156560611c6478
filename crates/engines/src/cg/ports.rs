//! The globals through which stages take and give values, found by semantic.

use shaderport_ir::{
    Attribute, Expr, Interpolation, Program, Scalar, Storage, SystemValue, Type, Variable,
    VariableId, Varying, Vertical,
};
use shaderport_source::{Diagnostic, Diagnostics, Span};

use super::semantic::Semantic;
use super::signature::Leaf;

/// How many varyings every target can pass.
const VARYING_LOCATIONS: u32 = 15;
/// What the components that nothing wrote read as.
const UNWRITTEN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

#[derive(Default)]
pub(crate) struct Ports {
    /// Both stages are known, so that a varying can have the name and type that its writer gave it.
    /// Otherwise each is a `vec4` named after its semantic, and links with any other stage.
    pub(super) is_pair: bool,
    attributes: Vec<(Semantic, VariableId)>,
    varyings: Vec<(Semantic, VariableId)>,
    outputs: Vec<(Semantic, VariableId)>,
}

/// Where a stage's output goes.
pub(super) struct Destination {
    pub place: Expr,
    /// OpenGL clamps a vertex's colours before it interpolates them.
    pub is_clamped: bool,
}

impl Ports {
    pub(super) fn new(is_pair: bool) -> Self {
        Self { is_pair, ..Self::default() }
    }

    /// The varyings in the order that they were first named.
    pub(crate) fn varyings(&self) -> &[(Semantic, VariableId)] {
        &self.varyings
    }

    /// A vertex attribute for code of our own.
    pub(crate) fn attribute(
        &mut self,
        program: &mut Program,
        semantic: Semantic,
        ty: Type,
    ) -> Expr {
        let id = find(&self.attributes, &semantic).unwrap_or_else(|| {
            let storage =
                Storage::Attribute(Attribute { location: None, meaning: semantic.meaning() });
            let id = program.variables.add(Variable::new(
                format!("in_{}", semantic.variable_name()),
                ty,
                storage,
            ));
            self.attributes.push((semantic, id));
            id
        });
        fitted(program.read(id), ty)
    }

    /// A varying as a `vec4`, for code of our own. It is added if there is none.
    pub(crate) fn varying(&mut self, program: &mut Program, semantic: Semantic) -> Expr {
        let id = find(&self.varyings, &semantic).unwrap_or_else(|| {
            let storage = Storage::Varying(Varying::default());
            let id =
                program.variables.add(Variable::new(semantic.variable_name(), Type::VEC4, storage));
            self.varyings.push((semantic, id));
            id
        });
        fitted(program.read(id), Type::VEC4)
    }

    /// The colour output, for code of our own.
    pub(crate) fn color_output(&mut self, program: &mut Program) -> VariableId {
        self.output(
            program,
            Semantic::color(0),
            Variable::new("color", Type::VEC4, Storage::Private),
        )
    }

    pub(crate) fn has_varying(&self, semantic: &Semantic) -> bool {
        find(&self.varyings, semantic).is_some()
    }

    /// `width` is that of the widest input with the same semantic.
    pub(super) fn vertex_input(
        &mut self,
        program: &mut Program,
        semantic: &Semantic,
        leaf: &Leaf,
        width: u8,
    ) -> Expr {
        let id = match semantic.name.as_str() {
            "VERTEXID" => program.system(SystemValue::VertexIndex),
            "INSTANCEID" => program.system(SystemValue::InstanceIndex),
            _ => find(&self.attributes, semantic).unwrap_or_else(|| {
                let storage =
                    Storage::Attribute(Attribute { location: None, meaning: semantic.meaning() });
                let id =
                    program.variables.add(named(leaf, Type::vector(Scalar::Float, width), storage));
                self.attributes.push((semantic.clone(), id));
                id
            }),
        };
        fitted(program.read(id), leaf.ty)
    }

    pub(super) fn fragment_input(
        &mut self,
        program: &mut Program,
        semantic: &Semantic,
        leaf: &Leaf,
        diagnostics: &mut Diagnostics,
    ) -> Expr {
        let system = match semantic.name.as_str() {
            "WPOS" | "POSITION" => Some(SystemValue::FragCoord),
            "VPOS" => {
                // Only Direct3D has it, and counts rows from the top.
                program.conventions.window_y = Vertical::Down;
                Some(SystemValue::FragCoord)
            }
            "FACE" => Some(SystemValue::FrontFacing),
            "PRIMITIVEID" => Some(SystemValue::PrimitiveIndex),
            "SAMPLEID" => Some(SystemValue::SampleIndex),
            "POINTCOORD" => Some(SystemValue::PointCoord),
            _ => None,
        };
        if let Some(system) = system {
            let id = program.system(system);
            let mut value = program.read(id);
            if system == SystemValue::FrontFacing && leaf.ty.scalar() != Some(Scalar::Bool) {
                value = value.conditional(Expr::float(1.0), -Expr::float(1.0));
            }
            return fitted(value, leaf.ty);
        }
        if self.is_pair && !self.has_varying(semantic) {
            let reason = format!(
                "the vertex program does not write {semantic}, so `{}` is constant",
                leaf.path
            );
            diagnostics.warn(leaf.span, reason);
            let constant = if *semantic == Semantic::color(0) { [1.0; 4] } else { UNWRITTEN };
            let width = leaf.ty.width().unwrap_or(4).into();
            let mut parts: Vec<_> = constant[..width].iter().map(|&one| Expr::float(one)).collect();
            let value = if width == 1 {
                parts.remove(0)
            } else {
                Expr::construct(leaf.ty.with_scalar(Scalar::Float), parts)
            };
            return fitted(value, leaf.ty);
        }
        let id = self.leaf_varying(program, semantic, leaf);
        fitted(program.read(id), leaf.ty)
    }

    /// `None` for an output that nothing can read.
    pub(super) fn vertex_output(
        &mut self,
        program: &mut Program,
        semantic: &Semantic,
        leaf: &Leaf,
    ) -> Option<Destination> {
        let id = match (semantic.name.as_str(), semantic.index) {
            ("POSITION", 0) => program.system(SystemValue::Position),
            ("PSIZE", _) => program.system(SystemValue::PointSize),
            ("CLP", index @ 0..8) => {
                let id = program.system(SystemValue::ClipDistance);
                let length = program.types.length(program[id].ty).unwrap_or(0).max(index + 1);
                program[id].ty = program.types.array_of(Type::FLOAT, Some(length));
                let place = program.read(id).part(index, &program.types);
                return Some(Destination { place, is_clamped: false });
            }
            // The colours of back faces count only under two-sided lighting, which is off.
            ("BCOL", _) => return None,
            _ => self.leaf_varying(program, semantic, leaf),
        };
        Some(Destination { place: program.read(id), is_clamped: semantic.name == "COLOR" })
    }

    pub(super) fn fragment_output(
        &mut self,
        program: &mut Program,
        semantic: &Semantic,
        leaf: &Leaf,
    ) -> Result<Destination, Diagnostic> {
        let id = match (semantic.name.as_str(), semantic.index) {
            ("DEPTH", 0) => program.system(SystemValue::FragDepth),
            ("COLOR", 0..8) => {
                self.output(program, semantic.clone(), named(leaf, Type::VEC4, Storage::Private))
            }
            _ => {
                let reason = format!("a fragment program cannot write {semantic}");
                let help = "its outputs are COLOR0 to COLOR7 and DEPTH; for a vertex program, pass `--stage vertex`";
                return Err(Diagnostic::error(leaf.span, reason).with_help(help));
            }
        };
        Ok(Destination { place: program.read(id), is_clamped: false })
    }

    /// Gives each varying its location: its semantic's own, or else one that is free.
    pub(super) fn place_varyings(&self, program: &mut Program) -> Result<(), Diagnostic> {
        let fixed: Vec<_> =
            self.varyings.iter().map(|(semantic, _)| semantic.varying_location()).collect();
        let mut free =
            (0..VARYING_LOCATIONS).rev().filter(|location| !fixed.contains(&Some(*location)));
        for ((_, id), own) in self.varyings.iter().zip(&fixed) {
            let location =
                own.or_else(|| free.next()).ok_or_else(|| too_many_varyings(program[*id].span))?;
            if let Storage::Varying(varying) = &mut program[*id].storage {
                varying.location = Some(location);
            }
        }
        Ok(())
    }

    fn output(
        &mut self,
        program: &mut Program,
        semantic: Semantic,
        variable: Variable,
    ) -> VariableId {
        find(&self.outputs, &semantic).unwrap_or_else(|| {
            let storage = Storage::Output { location: Some(semantic.index), blend_source: 0 };
            let id = program.variables.add(Variable { storage, ..variable });
            self.outputs.push((semantic, id));
            id
        })
    }

    fn leaf_varying(
        &mut self,
        program: &mut Program,
        semantic: &Semantic,
        leaf: &Leaf,
    ) -> VariableId {
        let id = find(&self.varyings, semantic).unwrap_or_else(|| {
            let mut variable = named(
                leaf,
                leaf.ty.with_scalar(Scalar::Float),
                Storage::Varying(Varying::default()),
            );
            if !self.is_pair {
                (variable.name, variable.ty) = (semantic.variable_name(), Type::VEC4);
            }
            let id = program.variables.add(variable);
            self.varyings.push((semantic.clone(), id));
            id
        });
        if let Storage::Varying(varying) = &mut program[id].storage {
            let binding = &leaf.binding;
            if leaf.ty.scalar() != Some(Scalar::Float) {
                varying.interpolation = Interpolation::Flat;
            } else if binding.interpolation != Interpolation::default() {
                varying.interpolation = binding.interpolation;
            }
            if binding.sampling != Default::default() {
                varying.sampling = binding.sampling;
            }
        }
        id
    }
}

fn too_many_varyings(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("at most {VARYING_LOCATIONS} varyings can pass between stages"))
}

fn find(ports: &[(Semantic, VariableId)], wanted: &Semantic) -> Option<VariableId> {
    ports.iter().find(|(semantic, _)| semantic == wanted).map(|(_, id)| *id)
}

fn named(leaf: &Leaf, ty: Type, storage: Storage) -> Variable {
    Variable {
        span: leaf.span,
        notes: leaf.notes.clone(),
        ..Variable::new(leaf.name.clone(), ty, storage)
    }
}

/// A scalar or vector as another: cut short, or filled up as OpenGL fills an attribute.
pub(crate) fn fitted(value: Expr, ty: Type) -> Expr {
    let (Some(has), Some(wanted), Some(scalar)) = (value.ty.width(), ty.width(), ty.scalar())
    else {
        return value;
    };
    if has >= wanted {
        return value.truncate(wanted).convert(scalar);
    }
    let filling =
        UNWRITTEN[has.into()..wanted.into()].iter().map(|&one| Expr::float(one).convert(scalar));
    Expr::construct(ty, std::iter::once(value.convert(scalar)).chain(filling).collect())
}
