//! A varying belongs to the one entry point that first assigns it.

use rustc_hash::FxHashMap;
use shaderport_ir::{Direction, Expr, ExprKind, Function, Scalar, Storage, Type, VariableId};
use shaderport_syntax::ast::Qualifier;

use super::Rules;
use crate::godot::kind::Kind;

type Owners<'a> = FxHashMap<VariableId, &'a str>;

impl<'a> Rules<'a, '_> {
    pub(super) fn varyings(&mut self) {
        let ids = self.program.globals().map(|(id, _)| id);
        let varyings: Vec<_> = ids.filter(|id| self.is_varying(*id)).collect();
        if varyings.is_empty() {
            return;
        }
        let mut owners = Owners::default();
        for (_, function) in self.functions() {
            function.body.walk_exprs(&mut |expr| self.writes(expr, function, &mut owners));
        }
        for id in varyings {
            if let Some(why) = self.misfit(id, owners.get(&id).copied()) {
                self.error(self.program[id].span, why);
            }
        }
    }

    fn is_varying(&self, id: VariableId) -> bool {
        matches!(self.program[id].storage, Storage::Varying(_)) && self.program[id].span.is_users()
    }

    fn writes(&mut self, expr: &Expr, function: &'a Function, owners: &mut Owners<'a>) {
        let here = &*function.name;
        let (places, is_assignment): (Vec<&Expr>, _) = match &expr.kind {
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => (vec![target], true),
            ExprKind::Builtin(builtin, arguments) => {
                (arguments[builtin.outputs()].iter().collect(), false)
            }
            ExprKind::Call(callee, arguments) => {
                let is_output = |id: &VariableId| {
                    self.program[*id].storage != Storage::Parameter(Direction::In)
                };
                let pairs = arguments.iter().zip(&self.program[*callee].parameters);
                (
                    pairs.filter(|(_, id)| is_output(id)).map(|(argument, _)| argument).collect(),
                    false,
                )
            }
            _ => return,
        };
        for place in places {
            let Some(id) = place.root().filter(|id| self.is_varying(*id)) else { continue };
            let name = &self.program[id].name;
            let message = match owners.get(&id) {
                _ if !matches!(here, "vertex" | "fragment") => {
                    format!(
                        "the varying `{name}` can be written only in `vertex()` or `fragment()`"
                    )
                }
                _ if matches!(expr.kind, ExprKind::Builtin(..)) => {
                    format!("a built-in function cannot write the varying `{name}`")
                }
                Some(owner) if *owner != here => {
                    format!(
                        "the varying `{name}` is written in `{owner}()`, so `{here}()` may only read it"
                    )
                }
                // Godot 3 does not look inside a swizzle or an index.
                None if !is_assignment
                    && (!self.is_godot_3() || place.ty == self.program[id].ty) =>
                {
                    format!(
                        "the varying `{name}` must be assigned before it is passed as an output"
                    )
                }
                _ => {
                    owners.insert(id, here);
                    continue;
                }
            };
            self.error(place.span, message);
        }
    }

    fn misfit(&self, id: VariableId, owner: Option<&str>) -> Option<&'static str> {
        let qualifiers = self.checker.declared(id)?.qualifiers;
        let element = self.program.types.innermost(self.program[id].ty);
        let is_flat = qualifiers.has(Qualifier::Flat);
        Some(match element.scalar() {
            _ if !self.is_godot_3()
                && !matches!(self.header.kind, Kind::Spatial | Kind::Canvas) =>
            {
                "only spatial and canvas_item shaders have varyings"
            }
            _ if matches!(element, Type::Struct(_)) => "a varying cannot be a struct",
            Some(Scalar::Float) | None => return None,
            _ if self.is_godot_3() => "a varying of Godot 3 is made of floats",
            Some(Scalar::Bool) if is_flat || qualifiers.has(Qualifier::Smooth) => {
                "a boolean varying is neither `flat` nor `smooth`"
            }
            Some(Scalar::Bool) if owner == Some("vertex") => {
                "a boolean varying can be written only in `fragment()`"
            }
            Some(Scalar::Int | Scalar::Uint) if !is_flat && owner != Some("fragment") => {
                "an integer varying must be `flat`"
            }
            _ => return None,
        })
    }
}
