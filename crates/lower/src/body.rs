//! One function under construction: its parameters, and how expressions and statements are added.

use naga::{Expression, Handle, Statement};
use rustc_hash::FxHashMap;
use shaderport_ir::{Direction, Expr, FunctionId, Storage, Type, VariableId};
use shaderport_source::Span;

use crate::types::TypeHandle;
use crate::{Lower, Lowering, Resources};

/// An expression of the function.
pub(crate) type Node = Handle<Expression>;

/// What a parameter or local has become.
#[derive(Clone, Copy)]
pub(crate) enum Local {
    Value(Node),
    Pointer(Node),
    /// With the sampler of a combined texture.
    Resource(Node, Option<Node>),
}

pub(crate) struct Body<'a, 'p> {
    pub(crate) lowering: &'a mut Lowering<'p>,
    pub(crate) function: naga::Function,
    pub(crate) locals: FxHashMap<VariableId, Local>,
    /// Whether an automatic level has derivatives to work from.
    pub(crate) is_fragment: bool,
    /// Of the user's statement that is being lowered.
    span: naga::Span,
    /// The first and last of the expressions that no `Emit` covers yet.
    unemitted: Option<(Node, Node)>,
}

impl Lowering<'_> {
    /// Lowers a function whose callees are lowered, unless that is done already.
    pub(crate) fn function(&mut self, id: FunctionId, is_fragment: bool) -> Lower<()> {
        let key = self.function_key(id, is_fragment);
        if self.functions.contains_key(&key) {
            return Ok(());
        }
        let declared = &self.program[id];
        let mut body = Body::new(self, &declared.name, is_fragment);
        body.locate(declared.span);
        let span = body.span;
        if declared.result != Type::Void {
            let ty = body.lowering.ty(declared.result);
            body.function.result = Some(naga::FunctionResult { ty, binding: None });
        }
        declared.parameters.iter().try_for_each(|&parameter| body.parameter(parameter))?;
        body.statements(&declared.body.statements)?;
        if !matches!(body.function.body.last(), Some(Statement::Return { .. })) {
            let has_result = declared.result != Type::Void;
            let value = has_result.then(|| body.value(&Expr::zero(declared.result))).transpose()?;
            body.push(Statement::Return { value });
        }
        let function = body.function;
        self.functions.insert(key, self.module.functions.append(function, span));
        Ok(())
    }

    pub(crate) fn function_key(&self, id: FunctionId, is_fragment: bool) -> (FunctionId, bool) {
        (id, is_fragment && self.needs_derivatives[id.index()])
    }

    /// Whether a sampler is passed after a texture of this type.
    pub(crate) fn passes_sampler(&self, ty: Type) -> bool {
        self.resources == Resources::Vulkan && matches!(ty, Type::Texture(ty) if ty.has_sampler())
    }
}

impl<'a, 'p> Body<'a, 'p> {
    pub(crate) fn new(lowering: &'a mut Lowering<'p>, name: &str, is_fragment: bool) -> Self {
        Self {
            lowering,
            function: naga::Function { name: Some(name.into()), ..naga::Function::default() },
            locals: FxHashMap::default(),
            is_fragment,
            span: naga::Span::UNDEFINED,
            unemitted: None,
        }
    }

    /// Blames what follows on `span`, if that is the user's.
    pub(crate) fn locate(&mut self, span: Span) {
        self.span = self.lowering.spans.add(span).unwrap_or(self.span);
    }

    /// Adds an expression, which is evaluated here.
    pub(crate) fn add(&mut self, expression: Expression) -> Node {
        let is_result =
            matches!(expression, Expression::CallResult(_) | Expression::AtomicResult { .. });
        if expression.needs_pre_emit() || is_result {
            self.emit();
            return self.function.expressions.append(expression, self.span);
        }
        let node = self.function.expressions.append(expression, self.span);
        self.unemitted = Some((self.unemitted.map_or(node, |(first, _)| first), node));
        node
    }

    pub(crate) fn push(&mut self, statement: Statement) {
        self.emit();
        self.function.body.push(statement, self.span);
    }

    /// Gathers what `fill` adds into a block of its own.
    pub(crate) fn block(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Lower<()>,
    ) -> Lower<naga::Block> {
        self.emit();
        let outer = std::mem::take(&mut self.function.body);
        fill(self)?;
        self.emit();
        Ok(std::mem::replace(&mut self.function.body, outer))
    }

    /// A pointer to a new local.
    pub(crate) fn variable(&mut self, name: Option<&str>, ty: Type) -> Node {
        let ty = self.lowering.ty(ty);
        let local = naga::LocalVariable { name: name.map(Into::into), ty, init: None };
        let local = self.function.local_variables.append(local, self.span);
        self.add(Expression::LocalVariable(local))
    }

    pub(crate) fn argument(
        &mut self,
        name: &str,
        ty: TypeHandle,
        binding: Option<naga::Binding>,
    ) -> Node {
        let position = self.function.arguments.len() as u32;
        self.function.arguments.push(naga::FunctionArgument {
            name: Some(name.into()),
            ty,
            binding,
        });
        self.add(Expression::FunctionArgument(position))
    }

    fn parameter(&mut self, id: VariableId) -> Lower<()> {
        let parameter = &self.lowering.program[id];
        let (name, ty) = (&parameter.name, self.lowering.variable_type(id)?);
        let local = if parameter.ty.is_opaque() {
            let texture = self.argument(name, ty, None);
            let sampler = self.lowering.passes_sampler(parameter.ty).then(|| {
                let comparison = matches!(parameter.ty, Type::Texture(ty) if ty.shadow);
                let ty = self.lowering.intern(naga::TypeInner::Sampler { comparison });
                self.argument(&format!("{name}_sampler"), ty, None)
            });
            Local::Resource(texture, sampler)
        } else if parameter.storage != Storage::Parameter(Direction::In) {
            let space = naga::AddressSpace::Function;
            let ty = self.lowering.intern(naga::TypeInner::Pointer { base: ty, space });
            Local::Pointer(self.argument(name, ty, None))
        } else if self.lowering.usage.writes(id) || matches!(parameter.ty, Type::Array(_)) {
            let value = self.argument(name, ty, None);
            let pointer = self.variable(Some(name), parameter.ty);
            self.push(Statement::Store { pointer, value });
            Local::Pointer(pointer)
        } else {
            Local::Value(self.argument(name, ty, None))
        };
        self.locals.insert(id, local);
        Ok(())
    }

    fn emit(&mut self) {
        if let Some((first, last)) = self.unemitted.take() {
            let range = naga::Range::new_from_bounds(first, last);
            self.function.body.push(Statement::Emit(range), self.span);
        }
    }
}
