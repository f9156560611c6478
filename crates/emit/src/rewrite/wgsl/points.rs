//! WebGPU draws every point as one pixel, so the point size is dropped and the point coordinate is its centre.

use shaderport_ir::{Expr, ExprKind, Program, Storage, SystemValue};
use shaderport_source::{Diagnostics, Notes, Span};

pub(super) fn run(program: &mut Program, diagnostics: &mut Diagnostics) {
    let points = program.globals().filter_map(|(id, variable)| match variable.storage {
        Storage::System(value @ (SystemValue::PointSize | SystemValue::PointCoord)) => {
            Some((id, value))
        }
        _ => None,
    });
    for (id, value) in points.collect::<Vec<_>>() {
        let mut first_use = Span::NONE;
        for (_, function) in program.functions.iter() {
            function.body.walk_exprs(&mut |expr| {
                if expr.kind == ExprKind::Variable(id) {
                    first_use = first_use.min(expr.span);
                }
            });
        }
        let name = value.glsl_name();
        diagnostics.warn(
            first_use,
            format!("WGSL has no `{name}`: WebGPU draws every point as one pixel"),
        );
        let variable = &mut program[id];
        variable.storage = Storage::Private;
        variable.notes = Notes::line("WebGPU draws every point as one pixel.");
        if value == SystemValue::PointSize {
            variable.name = "point_size".into();
        } else {
            variable.name = "point_coord".into();
            variable.initializer = Some(Expr::float(0.5).splat(2));
        }
    }
}
