//! Constructors and initial values.

use std::collections::VecDeque;

use shaderport_ir::{Builtin, Expr, Scalar, Swizzle, Type};
use shaderport_source::Span;
use shaderport_syntax::ast;

use crate::Checker;
use crate::expr::after;
use crate::fault::{Checked, fail};
use crate::types::{Ty, Typed};

impl<'a> Checker<'a> {
    /// `ty(arguments)`.
    pub(crate) fn construct(
        &mut self,
        ty: Ty,
        mut arguments: Vec<Typed>,
        span: Span,
    ) -> Checked<Typed> {
        if let Some(scalar) = ty.flavor.held_as_float() {
            arguments
                .iter_mut()
                .for_each(|argument| argument.expr = argument.expr.take().convert(scalar));
        }
        let expr = match ty.ir {
            Type::Array(_) | Type::Struct(_) => self.aggregate(ty, arguments, span)?,
            Type::Texture(_) => self.combine_sampler(ty.ir, arguments, span)?,
            _ if ty.ir.scalar().is_none()
                || arguments.is_empty()
                || arguments.iter().any(|a| a.expr.ty.scalar().is_none()) =>
            {
                return self.no_constructor(ty.ir, &arguments, span);
            }
            _ if self.dialect().constructs_by_casting() && arguments.len() == 1 => {
                return self.cg_cast(arguments.swap_remove(0), ty);
            }
            _ if !self.allows_constructor(ty.ir, &arguments) => {
                return self.no_constructor(ty.ir, &arguments, span);
            }
            _ => self.numeric(ty.ir, arguments, span)?,
        };
        Ok(Typed { expr, flavor: ty.flavor })
    }

    pub(crate) fn no_constructor<T>(
        &self,
        ty: Type,
        arguments: &[Typed],
        span: Span,
    ) -> Checked<T> {
        fail(
            span,
            format!(
                "a `{}` cannot be made from ({})",
                self.type_name(ty),
                self.type_list(arguments)
            ),
        )
    }

    fn numeric(&mut self, ty: Type, mut arguments: Vec<Typed>, span: Span) -> Checked<Expr> {
        match (ty, &arguments[..]) {
            (Type::Matrix { .. }, [only]) if only.expr.ty.is_scalar() => {
                let diagonal = arguments.swap_remove(0).expr.convert(Scalar::Float);
                return Ok(Expr::builtin(Builtin::Diagonal, vec![diagonal], ty));
            }
            (_, [only])
                if only.expr.ty.is_scalar() || (only.expr.ty.is_matrix() && ty.is_matrix()) =>
            {
                return Ok(self.cast(arguments.swap_remove(0).expr, ty));
            }
            _ => {}
        }
        let size = |ty| self.program.types.components(ty);
        let given: usize = arguments.iter().map(|argument| size(argument.expr.ty)).sum();
        let last = arguments.last().map_or(0, |argument| size(argument.expr.ty));
        if given < size(ty) || given - last >= size(ty) {
            let (name, wanted) = (self.type_name(ty), size(ty));
            return fail(
                span,
                format!("a `{name}` has {wanted} components, but {given} are given"),
            );
        }
        Ok(self.fill(ty, arguments.into_iter().map(|argument| argument.expr).collect()))
    }

    /// A scalar, vector or matrix from the leading components of `parts`, which are enough.
    pub(crate) fn fill(&mut self, ty: Type, parts: Vec<Expr>) -> Expr {
        let scalar = ty.scalar().unwrap_or(Scalar::Float);
        if ty.is_matrix() && parts.iter().all(|part| part.ty.is_scalar()) {
            return Expr::construct(
                ty,
                parts.into_iter().map(|part| part.convert(scalar)).collect(),
            );
        }
        let (columns, rows) = match ty {
            Type::Matrix { columns, rows } => (columns, rows),
            _ => (1, ty.width().unwrap_or(1)),
        };
        let mut parts = VecDeque::from(parts);
        let mut built: Vec<Expr> = (1..=columns)
            .map(|column| {
                self.take_vector(&mut parts, Type::vector(scalar, rows), column == columns)
            })
            .collect();
        if columns == 1 { built.swap_remove(0) } else { Expr::construct(ty, built) }
    }

    /// Takes one scalar or vector's worth from the front. What is over after the last one is dropped.
    pub(crate) fn take_vector(
        &mut self,
        parts: &mut VecDeque<Expr>,
        ty: Type,
        is_last: bool,
    ) -> Expr {
        let scalar = ty.scalar().unwrap_or(Scalar::Float);
        let (mut taken, mut missing) = (Vec::with_capacity(4), ty.width().unwrap_or(1));
        while missing > 0
            && let Some(part) = parts.pop_front()
        {
            let Some(width) = part.ty.width() else {
                self.unpack(part, parts);
                continue;
            };
            let part = if width <= missing {
                part
            } else if is_last {
                part.truncate(missing)
            } else {
                let whole = self.reusable(part, "parts");
                parts.push_front(
                    whole
                        .value
                        .clone()
                        .swizzle(Swizzle::new(&[0, 1, 2, 3][missing.into()..width.into()])),
                );
                whole.using(|whole| whole.clone().truncate(missing))
            };
            missing -= width.min(missing);
            taken.push(part.convert(scalar));
        }
        if taken.len() == 1 { taken.swap_remove(0) } else { Expr::construct(ty, taken) }
    }

    /// Puts the columns, elements or members of `whole` at the front of `parts`.
    pub(crate) fn unpack(&mut self, whole: Expr, parts: &mut VecDeque<Expr>) {
        let count = self.part_types(whole.ty).len() as u32;
        let mut whole = self.reusable(whole, "parts");
        for position in (0..count).rev() {
            let part = whole.value.clone().part(position, &self.program.types);
            parts.push_front(after(whole.setup.take_if(|_| position == 0), part));
        }
    }

    fn aggregate(&mut self, ty: Ty, arguments: Vec<Typed>, span: Span) -> Checked<Expr> {
        let mut types = self.list_part_types(ty, arguments.len(), span)?.into_iter();
        let mut parts = Vec::with_capacity(arguments.len());
        for (argument, part) in arguments.into_iter().zip(&mut types) {
            parts.push(self.sized_part(argument, part)?);
        }
        self.assemble(ty.ir, parts, span)
    }

    /// An array of its first element's type.
    pub(crate) fn array_literal(&mut self, items: &'a [ast::Expr], span: Span) -> Checked<Typed> {
        let elements = self.exprs(items)?;
        let element = elements.first().map_or(Type::FLOAT, |first| first.expr.ty);
        let ty = self.array_type(element, None, span)?;
        self.construct(ty.into(), elements, span)
    }

    /// The value after `=` in a declaration. It gives an array without a size its own.
    pub(crate) fn initializer(&mut self, syntax: &'a ast::Expr, ty: Ty) -> Checked<Expr> {
        let ast::ExprKind::List(items) = &syntax.kind else {
            let value = self.expr(syntax)?;
            return self.sized_part(value, ty);
        };
        if self.dialect().flattens_lists() {
            return self.cg_list(items, ty, syntax.span);
        }
        let types = self.list_part_types(ty, items.len(), syntax.span)?;
        let parts = items.iter().zip(types).map(|(item, part)| self.initializer(item, part));
        let parts = parts.collect::<Checked<_>>()?;
        self.assemble(ty.ir, parts, syntax.span)
    }

    fn sized_part(&mut self, value: Typed, ty: Ty) -> Checked<Expr> {
        if self.fits_unsized(value.expr.ty, ty.ir) {
            Ok(value.expr)
        } else {
            self.coerce(value, ty)
        }
    }

    /// Whether `actual` is `declared` with its missing sizes filled in.
    pub(crate) fn fits_unsized(&self, actual: Type, declared: Type) -> bool {
        let (Type::Array(actual), Type::Array(declared)) = (actual, declared) else { return false };
        let (actual, declared) = (self.program.types[actual], self.program.types[declared]);
        actual.length.is_some()
            && declared.length.is_none_or(|length| Some(length) == actual.length)
            && (actual.element == declared.element
                || self.fits_unsized(actual.element, declared.element))
    }

    /// The types of the `count` parts that are given for a `ty`.
    fn list_part_types(&mut self, ty: Ty, count: usize, span: Span) -> Checked<Vec<Ty>> {
        let types = match ty.ir {
            Type::Array(id) if self.program.types[id].length.is_none() => {
                vec![self.program.types[id].element; count]
            }
            _ => self.part_types(ty.ir),
        };
        if types.len() != count || count == 0 {
            let (name, wanted) = (self.type_name(ty.ir), types.len().max(1));
            return fail(
                span,
                format!("a `{name}` takes {wanted} values here, but {count} are given"),
            );
        }
        Ok(types.into_iter().map(Ty::from).collect())
    }

    /// The types of a struct's members, or of the elements of a vector, matrix or sized array.
    pub(crate) fn part_types(&self, ty: Type) -> Vec<Type> {
        let types = &self.program.types;
        match (ty, types.element(ty)) {
            (Type::Struct(id), _) => types[id].members.iter().map(|member| member.ty).collect(),
            (_, Some(element)) => vec![element; types.length(ty).unwrap_or(0) as usize],
            _ => Vec::new(),
        }
    }

    pub(crate) fn assemble(&mut self, mut ty: Type, parts: Vec<Expr>, span: Span) -> Checked<Expr> {
        if self.is_unsized(ty) {
            let Some(first) = parts.first() else {
                return fail(span, "an array needs at least one element");
            };
            if let Some(other) = parts.iter().find(|part| part.ty != first.ty) {
                return fail(other.span, "the elements of an array must have one size");
            }
            ty = self.array_type(first.ty, Some(parts.len() as u32), span)?;
        }
        Ok(Expr::construct(ty, parts).at(span))
    }
}
