//! Variables and their parts: finding them, reading them and writing them.

use naga::{Expression, Statement};
use shaderport_ir::{Expr, ExprKind, Number, Scalar, Swizzle, Type, VariableId, evaluate};

use crate::body::{Body, Local, Node};
use crate::globals::Global;
use crate::types::vector_size;
use crate::{Lower, refuse};

/// An operand whose indices have been evaluated, and which has not been read yet.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// Not in memory.
    Value(Node),
    Pointer(Node),
    /// Two or more components of the vector at a pointer.
    Components(Node, Swizzle),
}

impl Body<'_, '_> {
    pub(crate) fn place(&mut self, expr: &Expr) -> Lower<Place> {
        match &expr.kind {
            ExprKind::Variable(id) => self.variable_place(*id, expr),
            ExprKind::Member(base, position) => {
                let base = self.place(base)?;
                Ok(self.part(base, *position))
            }
            ExprKind::Swizzle(base, _) if base.ty.is_scalar() => {
                let value = self.value(base)?;
                Ok(Place::Value(self.splat(value, expr.ty.width().unwrap_or(1))))
            }
            ExprKind::Swizzle(base, swizzle) => {
                let base = self.place(base)?;
                Ok(self.components(base, swizzle.components()))
            }
            ExprKind::Index(base, index) => self.element(base, index),
            _ => Ok(Place::Value(self.value(expr)?)),
        }
    }

    pub(crate) fn load(&mut self, place: Place) -> Node {
        match place {
            Place::Value(value) => value,
            Place::Pointer(pointer) => self.add(Expression::Load { pointer }),
            Place::Components(pointer, swizzle) => {
                let vector = self.add(Expression::Load { pointer });
                self.swizzle(vector, swizzle.components())
            }
        }
    }

    /// `target` is the expression that `place` came from.
    pub(crate) fn store(&mut self, target: &Expr, place: Place, value: Node) -> Lower<()> {
        match place {
            Place::Value(_) => return refuse(target.span, "an assignment to this"),
            Place::Pointer(pointer) => self.push(Statement::Store { pointer, value }),
            // One by one, since other invocations may own the rest of a shared vector.
            Place::Components(vector, swizzle) => {
                for (position, &component) in (0..).zip(swizzle.components()) {
                    let pointer = self.at(vector, component.into());
                    let value = self.at(value, position);
                    self.push(Statement::Store { pointer, value });
                }
            }
        }
        Ok(())
    }

    /// A part of a value, or a pointer to a part of what a pointer points at.
    pub(crate) fn at(&mut self, base: Node, index: u32) -> Node {
        self.add(Expression::AccessIndex { base, index })
    }

    pub(crate) fn swizzle(&mut self, vector: Node, components: &[u8]) -> Node {
        if let [only] = components {
            return self.at(vector, (*only).into());
        }
        let mut pattern = [naga::SwizzleComponent::X; 4];
        for (slot, &component) in pattern.iter_mut().zip(components) {
            *slot = naga::SwizzleComponent::from_index(component.into());
        }
        let size = vector_size(components.len() as u8);
        self.add(Expression::Swizzle { size, vector, pattern })
    }

    fn variable_place(&mut self, id: VariableId, expr: &Expr) -> Lower<Place> {
        let program = self.lowering.program;
        match (self.locals.get(&id), self.lowering.globals.get(&id), &program[id].constant) {
            (Some(&Local::Value(value)), ..) => Ok(Place::Value(value)),
            (Some(&Local::Pointer(pointer)), ..) => Ok(Place::Pointer(pointer)),
            (_, Some(&(Global::Variable(global) | Global::Computed(global))), _) => {
                Ok(Place::Pointer(self.add(Expression::GlobalVariable(global))))
            }
            (_, Some(&Global::Member(buffer, position)), _) => {
                let buffer = self.add(Expression::GlobalVariable(buffer));
                Ok(Place::Pointer(self.at(buffer, position)))
            }
            (.., Some(value)) => self.place(&Expr::from_value(&program.types, expr.ty, value)),
            _ => refuse(expr.span, format_args!("this use of `{}`", program[id].name)),
        }
    }

    fn part(&mut self, base: Place, position: u32) -> Place {
        match base {
            Place::Value(value) => Place::Value(self.at(value, position)),
            Place::Pointer(pointer) => Place::Pointer(self.at(pointer, position)),
            Place::Components(pointer, swizzle) => {
                Place::Pointer(self.at(pointer, swizzle.components()[position as usize].into()))
            }
        }
    }

    fn components(&mut self, base: Place, chosen: &[u8]) -> Place {
        match (base, chosen) {
            (_, [only]) => self.part(base, (*only).into()),
            (Place::Value(vector), _) => Place::Value(self.swizzle(vector, chosen)),
            (Place::Pointer(pointer), _) => Place::Components(pointer, Swizzle::new(chosen)),
            (Place::Components(pointer, inner), _) => {
                let through = |&component: &u8| inner.components()[usize::from(component)];
                let chosen: Vec<u8> = chosen.iter().map(through).collect();
                Place::Components(pointer, Swizzle::new(&chosen))
            }
        }
    }

    fn element(&mut self, base: &Expr, index: &Expr) -> Lower<Place> {
        let program = self.lowering.program;
        let place = self.place(base)?;
        // A constant index out of range is undefined in the source, and an error to naga.
        if let Some(&[index]) = evaluate(program, index).as_deref() {
            let last = program.types.length(base.ty).map_or(u32::MAX - 1, |it| it.max(1) - 1);
            return Ok(self.part(place, (index.to_f64() as u32).min(last)));
        }
        let mut index = self.value(index)?;
        Ok(match place {
            Place::Value(base) => Place::Value(self.add(Expression::Access { base, index })),
            Place::Pointer(base) => Place::Pointer(self.add(Expression::Access { base, index })),
            Place::Components(base, swizzle) => {
                let chosen = swizzle.components().iter();
                let chosen: Vec<_> = chosen.map(|&it| Number::Uint(it.into())).collect();
                let ty = Type::Vector(Scalar::Uint, chosen.len() as u8);
                let table = self.value(&Expr::from_value(&program.types, ty, &chosen))?;
                index = self.add(Expression::Access { base: table, index });
                Place::Pointer(self.add(Expression::Access { base, index }))
            }
        })
    }
}
