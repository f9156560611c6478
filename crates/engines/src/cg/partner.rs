//! The other stage for a lone Cg program, so that it can be drawn.

use shaderport_ir::host::{Matrix, Transform};
use shaderport_ir::{
    EntryPoint, Expr, Function, HostValue, OBJECT_GROUP, Program, Stage, Stmt, Storage, Swizzle,
    SystemValue, Type, Variable,
};

use super::{Assembly, Semantic};

pub(crate) fn add(assembly: &mut Assembly) {
    let (stage, body) = match assembly.program.entry_points[..] {
        [EntryPoint { stage: Stage::Fragment, .. }] => (Stage::Vertex, vertex(assembly)),
        [_] => (Stage::Fragment, fragment(assembly)),
        _ => return,
    };
    assembly.add_entry(stage, body);
}

impl Assembly {
    /// Adds a stage of our own.
    fn add_entry(&mut self, stage: Stage, body: Vec<Stmt>) {
        let function = Function::new(stage.name(), Vec::new(), Type::Void, body.into());
        let function = self.program.functions.add(function);
        self.program.entry_points.push(EntryPoint::new(stage, function));
    }

    /// The statement that takes the mesh's position to clip space.
    fn project_position(&mut self) -> Stmt {
        let program = &mut self.program;
        let position = self.ports.attribute(program, Semantic::POSITION, Type::VEC4);
        let matrix = Matrix::of(Transform::ModelViewProjection);
        let matrix = host_matrix(program, "world_view_projection", matrix);
        let clip = program.system(SystemValue::Position);
        program.read(clip).assign(matrix * position).into()
    }
}

fn host_matrix(program: &mut Program, name: &str, matrix: Matrix) -> Expr {
    let ty = Type::Matrix { columns: 4, rows: 4 };
    let id = program.variables.add(Variable::new(name, ty, Storage::Private));
    let uniform = program.make_uniform(id, OBJECT_GROUP);
    (uniform.host, uniform.source_type) = (Some(HostValue::Matrix(matrix)), "float4x4".into());
    program.read(id)
}

/// Gives every varying a value that changes across the picture.
fn vertex(assembly: &mut Assembly) -> Vec<Stmt> {
    let mut body = vec![assembly.project_position()];
    let Assembly { program, ports, .. } = assembly;
    for (semantic, varying) in ports.varyings().to_vec() {
        let uv = ports.attribute(program, Semantic::texcoord(0), Type::VEC2);
        let [u, v] = [0, 1].map(|index| uv.clone().component(index));
        let parts = match (semantic.name.as_str(), semantic.index % 2) {
            ("COLOR", _) => vec![Expr::float(1.0) - u, Expr::float(0.5), v, Expr::float(1.0)],
            (_, 0) => vec![uv, Expr::float(0.0), Expr::float(1.0)],
            _ => vec![uv.swizzle(Swizzle::new(&[1, 0])), Expr::float(0.25), Expr::float(0.75)],
        };
        body.push(program.read(varying).assign(Expr::construct(Type::VEC4, parts)).into());
    }
    body
}

/// Shows the vertex's colour, or else its first varying.
fn fragment(assembly: &mut Assembly) -> Vec<Stmt> {
    let Assembly { program, ports, .. } = assembly;
    let first = ports.varyings().first().map(|(semantic, _)| semantic.clone());
    let shown = Some(Semantic::color(0)).filter(|color| ports.has_varying(color)).or(first);
    let rgb =
        shown.map_or(Expr::float(1.0).splat(3), |shown| ports.varying(program, shown).truncate(3));
    let output = ports.color_output(program);
    vec![
        program
            .read(output)
            .assign(Expr::construct(Type::VEC4, vec![rgb, Expr::float(1.0)]))
            .into(),
    ]
}
