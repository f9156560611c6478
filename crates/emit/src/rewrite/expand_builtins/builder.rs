//! Writes one helper function, a line at a time.

use shaderport_ir::{
    Direction, Expr, Function, FunctionId, Program, Scalar, Stmt, StmtKind, Storage, Type, Types,
    Variable, VariableId,
};
use shaderport_source::Notes;

use super::Helpers;

pub(super) struct Builder<'a> {
    pub(super) program: &'a mut Program,
    helpers: &'a mut Helpers,
    parameters: Vec<VariableId>,
    pub(super) body: Vec<Stmt>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(program: &'a mut Program, helpers: &'a mut Helpers) -> Self {
        Self { program, helpers, parameters: Vec::new(), body: Vec::new() }
    }

    pub(super) fn input(&mut self, name: &str, ty: Type) -> Expr {
        self.parameter(name, ty, Direction::In)
    }

    pub(super) fn parameter(&mut self, name: &str, ty: Type, direction: Direction) -> Expr {
        let id = self.program.variables.add(Variable::new(name, ty, Storage::Parameter(direction)));
        self.parameters.push(id);
        self.program.read(id)
    }

    pub(super) fn local(&mut self, name: &str, value: Expr) -> Expr {
        let id = self.program.add_local(name, value.ty);
        self.body.push(StmtKind::Declare(id, Some(value)).into());
        self.program.read(id)
    }

    pub(super) fn set(&mut self, target: &Expr, value: Expr) {
        self.body.push(target.clone().assign(value).into());
    }

    pub(super) fn part(&self, whole: &Expr, position: u32) -> Expr {
        whole.clone().part(position, &self.program.types)
    }

    /// An operation that may itself need a helper.
    pub(super) fn expanded(&mut self, expr: Expr) -> Expr {
        self.helpers.expanded(self.program, expr)
    }

    /// Adds the function, named `verb_type_type`, with a comment that says `why` it is there.
    pub(super) fn finish(
        mut self,
        (verb, types): (&str, &[Type]),
        why: &str,
        result: Option<Expr>,
    ) -> FunctionId {
        let suffix = |ty: &Type| format!("_{}", type_name(&self.program.types, *ty));
        let name = verb.to_owned() + &types.iter().map(suffix).collect::<String>();
        let ty = result.as_ref().map_or(Type::Void, |result| result.ty);
        self.body.extend(result.map(|result| StmtKind::Return(Some(result)).into()));
        let function = Function::new(name, self.parameters, ty, self.body.into());
        self.program.functions.add(Function { notes: Notes::line(why), ..function })
    }
}

/// A type as a part of a function's name.
pub(in crate::rewrite) fn type_name(types: &Types, ty: Type) -> String {
    match ty {
        Type::Scalar(Scalar::Bool) => "bool".into(),
        Type::Scalar(Scalar::Int) => "i32".into(),
        Type::Scalar(Scalar::Uint) => "u32".into(),
        Type::Scalar(Scalar::Float) => "f32".into(),
        Type::Vector(Scalar::Bool, width) => format!("vec{width}b"),
        Type::Vector(Scalar::Int, width) => format!("vec{width}i"),
        Type::Vector(Scalar::Uint, width) => format!("vec{width}u"),
        Type::Vector(Scalar::Float, width) => format!("vec{width}"),
        Type::Matrix { columns, rows } if columns == rows => format!("mat{rows}"),
        Type::Matrix { columns, rows } => format!("mat{columns}x{rows}"),
        Type::Array(id) => format!("{}_array", type_name(types, types[id].element)),
        Type::Struct(id) => types[id].name.to_string(),
        Type::Void | Type::Texture(_) | Type::Sampler { .. } => "opaque".into(),
    }
}
