//! Members, swizzles and indices.

use shaderport_ir::{Builtin, Expr, ExprKind, Scalar, Storage, Swizzle, Type, evaluate};
use shaderport_syntax::ast;

use crate::Checker;
use crate::fault::{Checked, Fault, closest, fail};
use crate::module::Symbol;
use crate::types::{Flavor, Typed};

/// The largest size that indices may give an array declared without one.
const MAX_IMPLICIT_SIZE: i64 = 1 << 12;

impl<'a> Checker<'a> {
    pub(crate) fn field(&mut self, base: &'a ast::Expr, name: &ast::Ident) -> Checked<Typed> {
        if let Some(chosen) = self.member_of_chosen_block(base, name)? {
            return Ok(chosen);
        }
        if let Some(Symbol::Instance(members)) = self.block_instance(base)? {
            let Some((_, id)) = members.iter().find(|(member, _)| *member == name.name) else {
                let help = closest(&name.name, members.iter().map(|(member, _)| member.as_str()));
                return Err(Fault::at(
                    name.span,
                    format!("the block has no member `{}`", name.name),
                )
                .help(help));
            };
            return Ok(self.variable(*id));
        }
        let base = self.expr(base)?;
        self.field_of(base, name)
    }

    pub(crate) fn field_of(&mut self, base: Typed, name: &ast::Ident) -> Checked<Typed> {
        let ty = base.expr.ty;
        let missing = |checker: &Self| {
            Fault::at(
                name.span,
                format!("a `{}` has no member `{}`", checker.type_name(ty), name.name),
            )
        };
        if let Type::Struct(id) = ty {
            return self.struct_member(base.expr, &name.name).map_err(|_| {
                missing(self).help(closest(
                    &name.name,
                    self.program[id].members.iter().map(|m| m.name.as_str()),
                ))
            });
        }
        if self.dialect().has_cg_fields() && (ty.width().is_none() || name.name.starts_with('_')) {
            return self.cg_field(base, name).ok_or_else(|| missing(self));
        }
        let width = ty.width().filter(|width| *width > 1 || self.dialect().swizzles_scalars());
        let swizzle =
            width.and_then(|width| self.swizzle(&name.name, width)).ok_or_else(|| missing(self))?;
        let flavor = if matches!(base.flavor, Flavor::Row | Flavor::Column) {
            Flavor::Plain
        } else {
            base.flavor
        };
        Ok(Typed { expr: base.expr.swizzle(swizzle), flavor })
    }

    /// Gives `base` back if its struct has no such member.
    pub(crate) fn struct_member(&self, base: Expr, name: &str) -> Result<Typed, Expr> {
        let info = if let Type::Struct(id) = base.ty { self.structs.get(&id) } else { None };
        let Some((info, position)) = info.and_then(|info| Some((info, *info.positions.get(name)?)))
        else {
            return Err(base);
        };
        Ok(Typed {
            expr: base.part(position, &self.program.types),
            flavor: info.members[position as usize].flavor,
        })
    }

    fn swizzle(&self, letters: &str, width: u8) -> Option<Swizzle> {
        let sets = self.dialect().swizzle_sets();
        let (mut components, mut first_set) = ([0; 4], None);
        for (index, letter) in letters.bytes().enumerate() {
            let find = |(set, letters): (usize, &&[u8; 4])| {
                Some((set, letters.iter().position(|l| *l == letter)?))
            };
            let (set, component) = sets.iter().enumerate().find_map(find)?;
            if component >= width.into()
                || (*first_set.get_or_insert(set) != set && !self.dialect().mixes_swizzle_sets())
            {
                return None;
            }
            *components.get_mut(index)? = component as u8;
        }
        let mut swizzle = Swizzle::new(&components[..letters.len()]);
        swizzle.as_color = sets[first_set?] == b"rgba";
        Some(swizzle)
    }

    /// The block, or array of blocks, that `syntax` names, if it names one.
    fn block_instance(&mut self, syntax: &'a ast::Expr) -> Checked<Option<Symbol>> {
        let symbol = match &syntax.kind {
            ast::ExprKind::Name(name) => self.own_symbol(name),
            ast::ExprKind::Index(base, index) => {
                let Some(Symbol::Instances(blocks)) = self.block_instance(base)? else {
                    return Ok(None);
                };
                let Ok(position) = self.constant_integer(index) else {
                    return fail(
                        index.span,
                        "no target can index an array of blocks by a variable",
                    );
                };
                let block =
                    usize::try_from(position).ok().and_then(|position| blocks.get(position));
                Some(
                    block
                        .cloned()
                        .ok_or_else(|| Fault::at(index.span, "this index is out of range"))?,
                )
            }
            _ => None,
        };
        Ok(symbol.filter(|symbol| matches!(symbol, Symbol::Instance(_) | Symbol::Instances(_))))
    }

    pub(crate) fn index(&mut self, base: &'a ast::Expr, index: &'a ast::Expr) -> Checked<Typed> {
        if let Some(output) = self.indexed_output(base, index) {
            return output;
        }
        let (base, index) = (self.expr(base)?, self.expr(index)?);
        let index = match index.expr.ty {
            Type::Scalar(Scalar::Int | Scalar::Uint) => index.expr,
            _ => self.coerce(index, Type::INT.into())?,
        };
        let position = evaluate(&self.program, &index).map(|value| value[0].to_f64() as i64);
        let Typed { expr: base, flavor } = base;
        let is_array = matches!(base.ty, Type::Array(_));
        // Cg's one-element vectors and one-row matrices are held without that dimension.
        if self.dialect().has_cg_fields()
            && !is_array
            && (base.ty.is_scalar() || flavor == Flavor::Row)
        {
            return Ok(base.into());
        }
        if self.program.types.element(base.ty).is_none() {
            return fail(base.span, format!("a `{}` cannot be indexed", self.type_name(base.ty)));
        }
        self.check_index(&base, &index, position)?;
        if let Some(scalar) = flavor.held_as_float().filter(|_| !is_array) {
            return Ok(base.index(index, &self.program.types).convert(scalar).into());
        }
        let flavor = if is_array || matches!(flavor, Flavor::Half | Flavor::Fixed) {
            flavor
        } else {
            Flavor::Plain
        };
        Ok(Typed { expr: base.index(index, &self.program.types), flavor })
    }

    fn check_index(&mut self, base: &Expr, index: &Expr, position: Option<i64>) -> Checked<()> {
        let length = self.program.types.length(base.ty);
        let takes_variables =
            matches!(base.ty, Type::Array(_)) || self.dialect().indexes_vectors_by_variables();
        let implicit = match base.kind {
            ExprKind::Variable(id) if length.is_none() => self.implicit_sizes.get_mut(&id),
            _ => None,
        };
        let most = if implicit.is_some() { MAX_IMPLICIT_SIZE } else { i32::MAX.into() };
        let limit = length.map_or(most, i64::from);
        match (position, implicit) {
            (Some(position), _) if !(0..limit).contains(&position) => fail(
                index.span,
                format!("the index {position} is out of range for a `{}`", self.type_name(base.ty)),
            ),
            (Some(position), Some(size)) => {
                *size = (*size).max(position as u32 + 1);
                Ok(())
            }
            (None, Some(_)) => {
                fail(index.span, "an array without a size can only be indexed by constants")
            }
            (None, None) if !takes_variables => {
                fail(index.span, "a vector or matrix can only be indexed by a constant")
            }
            _ => Ok(()),
        }
    }

    /// `value.length()`.
    pub(crate) fn length_of(&mut self, value: Expr) -> Checked<Typed> {
        let is_array = matches!(value.ty, Type::Array(_));
        let in_buffer = value.root().is_some_and(|id| {
            matches!(self.program[id].storage, Storage::Uniform(_))
                && !self.implicit_sizes.contains_key(&id)
        });
        let length = match self.program.types.length(value.ty) {
            Some(length) if is_array || self.dialect().measures_vectors() => {
                Expr::int(length as i32)
            }
            None if is_array && in_buffer => {
                return Ok(Expr::builtin(Builtin::ArrayLength, vec![value], Type::INT).into());
            }
            _ => {
                return fail(value.span, format!("a `{}` has no length", self.type_name(value.ty)));
            }
        };
        Ok(if value.has_effects(&|_| true) { value.then(length) } else { length }.into())
    }
}
