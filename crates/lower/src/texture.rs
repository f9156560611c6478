//! Calls on textures and images.

use naga::{Expression, ImageQuery, MathFunction, SampleLevel, Statement};
use shaderport_ir::{
    Atomic, BinaryOp, Builtin, Expr, ExprKind, Level, Number, Program, Scalar, TextureArguments,
    TextureClass, TextureOp, TextureType, Type, Usage, evaluate,
};

use crate::body::{Body, Local, Node};
use crate::builtin::atomic_function;
use crate::expr::Operand;
use crate::globals::Global;
use crate::{Lower, Resources, refuse};

/// A texture call whose arguments have been evaluated.
struct Call<'e> {
    expr: &'e Expr,
    ty: TextureType,
    image: Node,
    sampler: Option<Node>,
    written: TextureArguments<&'e Expr>,
    values: TextureArguments<Operand>,
}

/// A packed GLSL coordinate, taken apart.
struct Position {
    coordinate: Operand,
    layer: Option<Node>,
    reference: Option<Node>,
}

/// By function id, whether it samples with an automatic level or calls something that does.
pub(crate) fn functions_needing_derivatives(program: &Program, usage: &Usage) -> Vec<bool> {
    let mut needs = vec![false; program.functions.id_limit()];
    let has_textures = program.variables.iter().any(|(_, variable)| variable.ty.is_opaque());
    for &id in usage.functions.iter().filter(|_| has_textures) {
        program[id].body.walk_exprs(&mut |expr| {
            needs[id.index()] |= match expr.kind {
                ExprKind::Call(callee, _) => needs[callee.index()],
                ExprKind::Builtin(Builtin::Texture(TextureOp::Sample { level, .. }), _) => {
                    matches!(level, Level::Automatic | Level::Bias)
                }
                _ => false,
            };
        });
    }
    needs
}

impl Body<'_, '_> {
    /// A texture, image or sampler, with the sampler of a combined texture.
    pub(crate) fn resource(&mut self, expr: &Expr) -> Lower<(Node, Option<Node>)> {
        match &expr.kind {
            ExprKind::Construct(pair) if pair.len() == 2 => {
                Ok((self.resource(&pair[0])?.0, Some(self.resource(&pair[1])?.0)))
            }
            ExprKind::Variable(id) => match (self.locals.get(id), self.lowering.globals.get(id)) {
                (Some(&Local::Resource(texture, sampler)), _) => Ok((texture, sampler)),
                (_, Some(&Global::Resource(texture, sampler))) => {
                    let texture = self.add(Expression::GlobalVariable(texture));
                    Ok((texture, sampler.map(|it| self.add(Expression::GlobalVariable(it)))))
                }
                _ => refuse(expr.span, "a texture in a variable"),
            },
            _ => refuse(expr.span, "a texture that is chosen while the shader runs"),
        }
    }

    pub(crate) fn texture(
        &mut self,
        op: TextureOp,
        arguments: &[Expr],
        expr: &Expr,
    ) -> Lower<Option<Node>> {
        let Some((first @ Expr { ty: Type::Texture(ty), .. }, rest)) = arguments.split_first()
        else {
            return refuse(expr.span, "this texture call");
        };
        let (image, sampler) = self.resource(first)?;
        let values = std::iter::once(image).chain(self.values(rest)?);
        let values = op.arguments(*ty, values.zip(arguments.iter().map(|it| it.ty)));
        let Some((written, values)) = op.arguments(*ty, arguments).zip(values) else {
            return refuse(expr.span, "this texture call");
        };
        let call = Call { expr, ty: *ty, image, sampler, written, values };
        Ok(Some(match op {
            TextureOp::Sample { projected, level, .. } => self.sample(&call, projected, level)?,
            TextureOp::Gather { .. } => self.gather(&call)?,
            TextureOp::Fetch { .. } | TextureOp::Load => self.fetch(&call)?,
            TextureOp::Size => self.size_with_layers(&call),
            TextureOp::Levels => self.query(image, ImageQuery::NumLevels),
            TextureOp::Samples => self.query(image, ImageQuery::NumSamples),
            TextureOp::QueryLod => return refuse(expr.span, "`textureQueryLod`"),
            TextureOp::Store => return self.write(&call, None),
            TextureOp::Atomic(op) => return self.write(&call, Some(op)),
        }))
    }

    fn sample(&mut self, call: &Call, projected: bool, level: Level) -> Lower<Node> {
        let position = self.position(call, projected)?;
        let given = call.values.level.map(|(level, _)| level);
        let level = match (level, given, call.values.gradients) {
            (Level::Automatic | Level::Bias, ..) if !self.is_fragment => SampleLevel::Zero,
            (Level::Automatic, ..) => SampleLevel::Auto,
            _ if call.ty.shadow => self.shadow_level(call, level)?,
            (Level::Bias, Some(bias), _) => SampleLevel::Bias(bias),
            (_, Some(level), _) => SampleLevel::Exact(level),
            (_, _, Some([(x, _), (y, _)])) => SampleLevel::Gradient { x, y },
            _ => SampleLevel::Zero,
        };
        let sampled = self.read_through_sampler(call, &position, level, None)?;
        Ok(if call.ty.shadow { self.spread((sampled, Type::FLOAT), call.expr.ty) } else { sampled })
    }

    /// naga compares depths only at the automatic level or at level 0.
    fn shadow_level(&self, call: &Call, level: Level) -> Lower<SampleLevel> {
        let is_zero = |expr: &Expr| {
            let value = evaluate(self.lowering.program, expr);
            value.is_some_and(|value| value.iter().all(|number| !number.is_true()))
        };
        let mut given =
            call.written.level.into_iter().chain(call.written.gradients.into_iter().flatten());
        match level {
            _ if !given.all(is_zero) => {
                refuse(call.expr.span, "a depth comparison at a level or bias other than 0")
            }
            Level::Bias => Ok(SampleLevel::Auto),
            _ => Ok(SampleLevel::Zero),
        }
    }

    fn gather(&mut self, call: &Call) -> Lower<Node> {
        let component = match call.written.component.map(|it| evaluate(self.lowering.program, it)) {
            None => 0,
            Some(Some(value)) => value[0].to_f64() as u32,
            Some(None) => return refuse(call.expr.span, "a gathered component that varies"),
        };
        let position = self.position(call, false)?;
        let component = naga::SwizzleComponent::from_index(component);
        self.read_through_sampler(call, &position, SampleLevel::Zero, Some(component))
    }

    fn read_through_sampler(
        &mut self,
        call: &Call,
        position: &Position,
        level: SampleLevel,
        gather: Option<naga::SwizzleComponent>,
    ) -> Lower<Node> {
        let sampler = match call.sampler {
            Some(sampler) => sampler,
            None if self.lowering.resources == Resources::OpenGl => {
                let placeholder = self.lowering.placeholder_sampler(call.ty.shadow);
                self.add(Expression::GlobalVariable(placeholder))
            }
            None => return refuse(call.expr.span, "sampling a texture that has no sampler"),
        };
        let offset = call.written.offset.map(|offset| self.constant_offset(offset)).transpose()?;
        Ok(self.add(Expression::ImageSample {
            image: call.image,
            sampler,
            gather,
            coordinate: position.coordinate.0,
            array_index: position.layer,
            offset,
            level,
            depth_ref: position.reference,
            clamp_to_edge: false,
        }))
    }

    fn constant_offset(&mut self, offset: &Expr) -> Lower<Node> {
        let program = self.lowering.program;
        match evaluate(program, offset) {
            Some(value) => self.value(&Expr::from_value(&program.types, offset.ty, &value)),
            None => refuse(offset.span, "a texture offset that varies"),
        }
    }

    fn fetch(&mut self, call: &Call) -> Lower<Node> {
        let Position { mut coordinate, layer, .. } = self.position(call, false)?;
        if let Some(offset) = call.values.offset {
            coordinate.0 = self.binary(BinaryOp::Add, coordinate, offset);
        }
        let given = call.values.level.map(|(level, _)| level);
        let (sample, level) = match call.ty.class {
            _ if call.ty.multisampled => (given, None),
            TextureClass::Storage { .. } => (None, None),
            _ => (None, Some(given.unwrap_or_else(|| self.number(Number::Int(0))))),
        };
        let (image, coordinate) = (call.image, coordinate.0);
        let texel = Expression::ImageLoad { image, coordinate, array_index: layer, sample, level };
        let texel = self.add(texel);
        Ok(if call.ty.shadow { self.spread((texel, Type::FLOAT), call.expr.ty) } else { texel })
    }

    fn write(&mut self, call: &Call, atomic: Option<Atomic>) -> Lower<Option<Node>> {
        let Position { coordinate: (coordinate, _), layer: array_index, .. } =
            self.position(call, false)?;
        let Some((value, _)) = call.values.value else {
            return refuse(call.expr.span, "this image call");
        };
        let image = call.image;
        self.push(match atomic {
            None => Statement::ImageStore { image, coordinate, array_index, value },
            Some(Atomic::Exchange | Atomic::CompareSwap) => {
                return refuse(call.expr.span, "an atomic exchange on an image");
            }
            Some(op) => {
                let fun = atomic_function(op, value);
                Statement::ImageAtomic { image, coordinate, array_index, fun, value }
            }
        });
        Ok(None)
    }

    fn position(&mut self, call: &Call, projected: bool) -> Lower<Position> {
        let Some((mut packed, packed_type)) = call.values.coordinate else {
            return refuse(call.expr.span, "this texture call");
        };
        let (width, count) = (packed_type.width().unwrap_or(1), call.ty.dimension.coordinates());
        let scalar = packed_type.scalar().unwrap_or(Scalar::Float);
        if projected {
            let divisor = (self.at(packed, u32::from(width) - 1), Type::FLOAT);
            packed = self.binary(BinaryOp::Divide, (packed, packed_type), divisor);
        }
        let chosen = &[0, 1, 2][..count.into()];
        let coordinate = if width == count { packed } else { self.swizzle(packed, chosen) };
        let coordinate = (coordinate, Type::vector(scalar, count));
        let layer = call.ty.arrayed.then(|| {
            let layer = self.at(packed, count.into());
            if scalar == Scalar::Float { self.nearest_integer(layer) } else { layer }
        });
        let packed_reference = call.ty.reference_component().filter(|&position| position < width);
        let reference = (call.values.reference.map(|(reference, _)| reference))
            .or_else(|| packed_reference.map(|position| self.at(packed, position.into())));
        Ok(Position { coordinate, layer, reference })
    }

    fn nearest_integer(&mut self, value: Node) -> Node {
        let rounded = self.math(MathFunction::Round, &[value]);
        self.convert((rounded, Type::FLOAT), Scalar::Int)
    }

    fn size_with_layers(&mut self, call: &Call) -> Node {
        let level = call.values.level.map(|(level, _)| level);
        let size = self.query(call.image, ImageQuery::Size { level });
        if !call.ty.arrayed {
            return size;
        }
        let layers = self.query(call.image, ImageQuery::NumLayers);
        self.compose(call.expr.ty, vec![size, layers])
    }

    /// The answer as `int`s.
    fn query(&mut self, image: Node, query: ImageQuery) -> Node {
        let expr = self.add(Expression::ImageQuery { image, query });
        self.add(Expression::As { expr, target: naga::Scalar::I32 })
    }
}
