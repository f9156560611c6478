//! The forms that a declaration's type, size and value may take.

use shaderport_check::{Declared, Environment};
use shaderport_ir::{
    Builtin, Direction, Expr, ExprKind, Scalar, StmtKind, Storage, Type, VariableId,
};
use shaderport_syntax::ast::{self, Qualifier};

use super::Rules;

impl Rules<'_, '_> {
    pub(super) fn declarations(&mut self) {
        let program = self.program;
        for (id, variable) in program.variables.iter().filter(|(_, it)| it.span.is_users()) {
            let Some(declared) = self.checker.declared(id) else { continue };
            self.type_of(declared, variable.ty, variable.storage == Storage::Local);
            self.value_of(declared, variable.ty);
            if let Some(value) = &variable.initializer {
                self.constant(id, value, None);
            }
            let is_output = matches!(variable.storage, Storage::Parameter(direction) if direction != Direction::In);
            if is_output && declared.qualifiers.has(Qualifier::Const) {
                self.error(variable.span, "an output cannot be `const`");
            }
        }
        for (id, definition) in program.types.structs.iter().filter(|(_, it)| it.span.is_users()) {
            for (position, member) in definition.members.iter().enumerate() {
                if program.types.innermost(member.ty).is_opaque() {
                    self.refuse(member.span, "a sampler in a struct");
                }
                if let Some(declared) = self.checker.declared_member(id, position) {
                    self.type_of(declared, member.ty, false);
                }
            }
        }
        for (_, function) in self.functions() {
            if function.result.is_opaque() {
                self.error(function.span, "a function cannot return a sampler");
            }
            function.body.walk_statements(&mut |statement| {
                if let StmtKind::Declare(id, Some(value)) = &statement.kind {
                    self.constant(*id, value, Some(&function.name));
                }
            });
        }
    }

    fn type_of(&mut self, declared: Declared, ty: Type, is_local: bool) {
        let Declared { qualifiers, declarator, .. } = declared;
        let element = self.program.types.innermost(ty);
        let is_imprecise = matches!(element, Type::Struct(_))
            || (element.scalar() == Some(Scalar::Bool) && !self.is_godot_3());
        if let Some((_, span)) =
            qualifiers.words.iter().find(|(word, _)| *word == Qualifier::Precision)
            && is_imprecise
        {
            self.error(*span, "this type has no precision");
        }
        for dimension in declared.ty.dimensions.iter().chain(&declarator.dimensions) {
            let gives_size = |value: &ast::Expr| match value.kind {
                ast::ExprKind::List(_) => true,
                ast::ExprKind::ArrayConstructor(..) => false,
                _ => is_local && !self.is_godot_3(),
            };
            match &dimension.size {
                None if !declarator.value.as_ref().is_some_and(gives_size) => {
                    let message = format!("`{}` needs a size", declarator.name.name);
                    self.error_with_help(dimension.span, message, "a list in braces gives it one");
                }
                Some(size)
                    if self.is_godot_3() && !matches!(size.kind, ast::ExprKind::Int { .. }) =>
                {
                    self.refuse(size.span, "an array size that is not a plain number");
                }
                _ => {}
            }
        }
    }

    fn value_of(&mut self, declared: Declared, ty: Type) {
        let Some(value) = &declared.declarator.value else { return };
        if matches!(value.kind, ast::ExprKind::List(_)) && !matches!(ty, Type::Array(_)) {
            self.error_with_help(
                value.span,
                "a list in braces is an array",
                "use the type's constructor",
            );
        } else if declared.qualifiers.has(Qualifier::Uniform) && !self.is_written_out(value) {
            let message = "a uniform's default is a number, or a constructor of numbers";
            self.error_with_help(
                value.span,
                message,
                "Godot computes nothing here; write the result",
            );
        }
    }

    fn is_written_out(&self, expr: &ast::Expr) -> bool {
        use ast::ExprKind::*;
        match &expr.kind {
            Bool(_) | Int { .. } | Float { .. } | Define(_) | List(_) | ArrayConstructor(..) => {
                true
            }
            Parenthesized(inner) | Unary(ast::UnaryOp::Negate | ast::UnaryOp::Plus, inner) => {
                self.is_written_out(inner)
            }
            Call(name, arguments) => {
                !self.header.version.dialect().has_godot_function(&name.name)
                    && arguments.iter().all(|argument| self.is_written_out(argument))
            }
            _ => false,
        }
    }

    /// Godot 4 takes whatever cannot be assigned, but a uniform; Godot 3, anything but a bare call.
    fn constant(&mut self, id: VariableId, value: &Expr, function: Option<&str>) {
        let is_const =
            |id| self.checker.declared(id).is_none_or(|it| it.qualifiers.has(Qualifier::Const));
        if self.checker.declared(id).is_none() || !is_const(id) {
            return;
        }
        let varies = match &value.kind {
            ExprKind::Builtin(Builtin::Diagonal | Builtin::ResizeMatrix, _)
                if self.is_godot_3() =>
            {
                false
            }
            ExprKind::Call(..) | ExprKind::Builtin(..) if self.is_godot_3() => true,
            _ if self.is_godot_3() => false,
            _ => value.any(&mut |part| match part.kind {
                ExprKind::Variable(id) if self.program[id].span.is_users() => !is_const(id),
                ExprKind::Variable(id) => self
                    .builtins
                    .lookup(&self.program[id].name, function)
                    .is_some_and(|it| it.writable),
                ExprKind::Call(..) => true,
                _ => false,
            }),
        };
        if varies {
            let (version, name) = (self.header.version.name(), &self.program[id].name);
            self.error(
                value.span,
                format!("{version} does not count this as a constant, which `{name}` must be"),
            );
        }
    }
}
