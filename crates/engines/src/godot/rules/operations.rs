//! Operations that GLSL has and Godot lacks.

use shaderport_ir::{
    BinaryOp, Builtin, Expr, ExprKind, Number, Scalar, StmtKind, TextureOp, Type, UnaryOp, evaluate,
};

use super::Rules;

impl Rules<'_, '_> {
    pub(super) fn operations(&mut self) {
        let globals = self.program.globals().filter(|(_, variable)| variable.span.is_users());
        for value in globals.filter_map(|(_, variable)| variable.initializer.as_ref()) {
            value.walk(&mut |expr| self.operation(expr));
        }
        for (_, function) in self.functions() {
            function.body.walk_statements(&mut |statement| {
                statement.exprs(|root| root.walk(&mut |expr| self.operation(expr)));
                match &statement.kind {
                    StmtKind::Declare(_, Some(value)) => self.whole_array(value),
                    StmtKind::Switch { selector, cases } => {
                        if self.is_godot_3() && selector.ty == Type::UINT {
                            self.refuse(selector.span, "a `switch` on a `uint`");
                        }
                        cases
                            .iter()
                            .flat_map(|case| case.labels.iter().flatten())
                            .for_each(|it| self.label(it));
                    }
                    _ => {}
                }
            });
        }
    }

    fn operation(&mut self, expr: &Expr) {
        use BinaryOp::*;
        match &expr.kind {
            ExprKind::Binary(BitAnd | BitOr | BitXor, left, right) if left.ty != right.ty => {
                let message = "a bit operation needs a vector on both sides, or on neither";
                self.error_with_help(
                    expr.span,
                    message,
                    "make the scalar a vector with a constructor",
                );
            }
            ExprKind::Binary(Divide | Remainder, left, right)
                if !self.is_godot_3() && right.ty.scalar() != Some(Scalar::Float) =>
            {
                let has_zero = |value: Vec<Number>| value.iter().any(|number| !number.is_true());
                if evaluate(self.program, right).is_some_and(has_zero)
                    && evaluate(self.program, left).is_some()
                {
                    self.error(expr.span, "this divides an integer by zero");
                }
            }
            ExprKind::Step { target, .. } if target.ty.is_matrix() => {
                self.refuse(expr.span, "`++` or `--` on a matrix");
            }
            ExprKind::Builtin(Builtin::ResizeMatrix, arguments)
                if is_constructed_from_numbers(&arguments[0]) =>
            {
                self.refuse(expr.span, "a matrix of numbers to be resized");
            }
            ExprKind::Builtin(Builtin::Texture(TextureOp::Gather { .. }), arguments) => {
                let component =
                    arguments.get(2).and_then(|it| Some((evaluate(self.program, it)?, it.span)));
                if let Some((_, span)) =
                    component.filter(|(value, _)| !(0.0..4.0).contains(&value[0].to_f64()))
                {
                    self.error(span, "the component to gather is from 0 to 3");
                }
            }
            ExprKind::Assign { value, .. } => self.whole_array(value),
            ExprKind::Construct(parts) => parts.iter().for_each(|part| self.whole_array(part)),
            ExprKind::Conditional(_) if self.is_godot_3() && matches!(expr.ty, Type::Struct(_)) => {
                self.refuse(expr.span, "`?:` between structs");
            }
            _ => {}
        }
    }

    fn whole_array(&mut self, value: &Expr) {
        let is_copy =
            matches!(value.ty, Type::Array(_)) && !matches!(value.kind, ExprKind::Construct(_));
        if is_copy && self.is_godot_3() {
            self.refuse(value.span, "an array to be copied whole");
        }
    }

    fn label(&mut self, label: &Expr) {
        let unsigned = match &label.kind {
            ExprKind::Unary(UnaryOp::Negate, operand) => operand,
            _ => label,
        };
        match unsigned.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(_) if !self.is_godot_3() => {}
            _ => self.refuse(label.span, "a `case` label that has to be worked out"),
        }
    }
}

fn is_constructed_from_numbers(expr: &Expr) -> bool {
    use ExprKind::*;
    !expr.any(&mut |part| {
        !matches!(
            part.kind,
            Literal(_) | Construct(_) | Unary(..) | Builtin(shaderport_ir::Builtin::Diagonal, _)
        )
    })
}
