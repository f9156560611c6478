//! The checker's state, and what engines ask of it.

use rustc_hash::FxHashMap;
use shaderport_ir::{FunctionId, Number, Program, Stmt, StructId, Value, VariableId};
use shaderport_source::{Diagnostics, Failed, Name};
use shaderport_syntax::ast;

use crate::fault::{Checked, Fault};
use crate::function::{Overload, OverloadId};
use crate::module::{Module, Symbol};
use crate::scopes::Scopes;
use crate::types::{Flavor, StructInfo, Ty};
use crate::{Dialect, ModuleId, Settings, StageLayout, Use};

pub struct Checker<'a> {
    pub(crate) program: Program,
    pub(crate) diagnostics: &'a mut Diagnostics,
    errors_at_start: usize,
    pub(crate) modules: Vec<Module<'a>>,
    pub(crate) context: Context,
    /// By index; variables that an engine adds have the default.
    variables: Vec<VariableInfo<'a>>,
    pub(crate) structs: FxHashMap<StructId, StructInfo<'a>>,
    pub(crate) overloads: Vec<Overload<'a>>,
    pub(crate) overload_of: FxHashMap<FunctionId, OverloadId>,
    /// Functions that have been reached and whose bodies wait to be checked.
    pub(crate) unchecked: Vec<FunctionId>,
    /// The constant that each `#define` of a number became, by name and value.
    pub(crate) defines: FxHashMap<(Name, u64, shaderport_ir::Type), VariableId>,
    /// Arrays declared without a size, and the size that their indices ask for.
    pub(crate) implicit_sizes: FxHashMap<VariableId, u32>,
}

/// How a variable, parameter or member was written.
#[derive(Clone, Copy, Debug)]
pub struct Declared<'a> {
    pub qualifiers: &'a ast::Qualifiers,
    pub ty: &'a ast::TypeSpec,
    pub declarator: &'a ast::Declarator,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct VariableInfo<'a> {
    pub declared: Option<Declared<'a>>,
    pub module: ModuleId,
    pub flavor: Flavor,
    pub read_only: bool,
}

/// Where in the text the checker is.
#[derive(Default)]
pub(crate) struct Context {
    pub module: ModuleId,
    pub function: Option<Current>,
    pub locals: Scopes<Symbol>,
    pub local_types: Scopes<Checked<Ty>>,
    /// Declarations that go before the statement being checked.
    pub prelude: Vec<Stmt>,
    /// Whether a value may be computed before that statement rather than in it.
    pub can_hoist: bool,
    pub loops: u32,
    pub switches: u32,
    /// The environment's variables in that statement: each with its `Use` and whether it is writable.
    pub exposed: Vec<(VariableId, usize, bool)>,
    pub in_uniform_default: bool,
}

pub(crate) struct Current {
    pub name: Name,
    pub result: Ty,
    /// A method's object.
    pub this: Option<VariableId>,
}

impl<'a> Checker<'a> {
    pub fn new(diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            program: Program::default(),
            errors_at_start: diagnostics.error_count(),
            diagnostics,
            modules: Vec::new(),
            context: Context::default(),
            variables: Vec::new(),
            structs: FxHashMap::default(),
            overloads: Vec::new(),
            overload_of: FxHashMap::default(),
            unchecked: Vec::new(),
            defines: FxHashMap::default(),
            implicit_sizes: FxHashMap::default(),
        }
    }

    /// Adds a unit without checking any of it.
    pub fn add(&mut self, unit: &'a ast::Unit, settings: Settings<'a>) -> ModuleId {
        self.modules.push(Module::new(unit, settings));
        ModuleId(self.modules.len() - 1)
    }

    /// Checks a user's module in order, unless that has been done. Cg's functions wait until reached.
    pub fn check_all(&mut self, module: ModuleId) -> Result<(), Failed> {
        self.request(module, |_| Ok(()))
    }

    /// Gives a template a constant on which its conditions are folded.
    pub fn define(&mut self, module: ModuleId, name: &str, value: Number) {
        self.modules[module.0].symbols.insert(name.into(), Symbol::Folded(value));
    }

    /// Lets a template call a checked function of another module as `name`.
    pub fn hook(&mut self, module: ModuleId, name: &str, function: FunctionId) {
        let overload = self.overload_of[&function];
        self.modules[module.0].functions.entry(name.into()).or_default().push(overload);
    }

    /// The module's first function of that name with a body, checked with all that it reaches.
    pub fn function(&mut self, module: ModuleId, name: &str) -> Result<Option<FunctionId>, Failed> {
        self.request(module, |checker| checker.defined_function(name))
    }

    /// The names of the functions that the module defines, in order.
    pub fn function_names(
        &self,
        module: ModuleId,
    ) -> impl Iterator<Item = &'a ast::Ident> + use<'a> {
        self.modules[module.0].unit.items.iter().filter_map(|item| match &item.kind {
            ast::ItemKind::Function(function) if function.body.is_some() => Some(&function.name),
            _ => None,
        })
    }

    /// A global of the module. In a template, this reaches it.
    pub fn global(&mut self, module: ModuleId, name: &str) -> Result<Option<VariableId>, Failed> {
        self.request(module, |checker| match checker.module_symbol(module, name) {
            Some(Symbol::Variable(id)) => Ok(Some(id)),
            Some(Symbol::Broken(fault)) => Err(fault),
            _ => Ok(None),
        })
    }

    /// The variables that a module has declared so far, in order: globals, parameters and locals.
    pub fn variables_of(&self, module: ModuleId) -> Vec<VariableId> {
        let own = |id: &VariableId| self.declared(*id).is_some() && self.info(*id).module == module;
        self.program.variables.iter().map(|(id, _)| id).filter(own).collect()
    }

    pub fn declared(&self, variable: VariableId) -> Option<Declared<'a>> {
        self.info(variable).declared
    }

    pub fn declared_member(&self, id: StructId, position: usize) -> Option<Declared<'a>> {
        Some(self.structs.get(&id)?.members.get(position)?.declared)
    }

    pub fn declared_function(&self, function: FunctionId) -> &'a ast::Function {
        self.overloads[self.overload_of[&function].0].syntax
    }

    /// The value of a constant expression at the module's top level, such as a hint's argument.
    pub fn constant(&mut self, module: ModuleId, expr: &'a ast::Expr) -> Result<Value, Failed> {
        self.request(module, |checker| {
            let value = checker.expr(expr)?.expr;
            checker.constant_value(&value)
        })
    }

    /// The constant after a parameter's `=`, if it has one.
    pub fn default_value(&mut self, parameter: VariableId) -> Result<Option<Value>, Failed> {
        let info = self.info(parameter);
        let Some(default) = info.declared.and_then(|declared| declared.declarator.value.as_ref())
        else {
            return Ok(None);
        };
        self.request(info.module, |checker| {
            let value = checker.initializer(default, checker.variable_type(parameter))?;
            checker.constant_value(&value).map(Some)
        })
    }

    /// Each place where the module named a variable of its environment.
    pub fn uses(&self, module: ModuleId) -> &[Use] {
        &self.modules[module.0].uses
    }

    pub fn stage_layout(&self, module: ModuleId) -> StageLayout {
        self.modules[module.0].layout
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn program_mut(&mut self) -> &mut Program {
        &mut self.program
    }

    pub fn diagnostics(&mut self) -> &mut Diagnostics {
        self.diagnostics
    }

    /// The program, without entry points; `Err` if an error was reported since [`Self::new`].
    pub fn finish(mut self) -> Result<Program, Failed> {
        self.no_errors_since(self.errors_at_start)?;
        let settled = self.settle();
        self.report(settled).ok_or(Failed)?;
        Ok(self.program)
    }

    /// Runs `work` at the top level of a module, then checks the bodies that it reached.
    fn request<T>(
        &mut self,
        module: ModuleId,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Result<T, Failed> {
        let errors = self.diagnostics.error_count();
        let result = self.within(module, |checker| {
            checker.declare_items();
            work(checker)
        });
        let result = self.report(result);
        self.check_reached_bodies();
        self.no_errors_since(errors)?;
        result.ok_or(Failed)
    }

    fn no_errors_since(&self, count: usize) -> Result<(), Failed> {
        if self.diagnostics.error_count() == count { Ok(()) } else { Err(Failed) }
    }

    /// Runs `work` at the top level of a module, and comes back.
    pub(crate) fn within<T>(&mut self, module: ModuleId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, Context { module, ..Context::default() });
        let result = work(self);
        self.context = outer;
        result
    }

    pub(crate) fn report<T>(&mut self, result: Checked<T>) -> Option<T> {
        if let Err(Fault::New(diagnostic)) = result {
            self.diagnostics.push(*diagnostic);
            return None;
        }
        result.ok()
    }

    pub(crate) fn module(&self) -> &Module<'a> {
        &self.modules[self.context.module.0]
    }

    pub(crate) fn module_mut(&mut self) -> &mut Module<'a> {
        &mut self.modules[self.context.module.0]
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.module().settings.dialect
    }

    pub(crate) fn info(&self, id: VariableId) -> VariableInfo<'a> {
        self.variables.get(id.index()).copied().unwrap_or_default()
    }

    pub(crate) fn info_mut(&mut self, id: VariableId) -> &mut VariableInfo<'a> {
        if self.variables.len() <= id.index() {
            self.variables.resize(id.index() + 1, VariableInfo::default());
        }
        &mut self.variables[id.index()]
    }

    pub(crate) fn variable_type(&self, id: VariableId) -> Ty {
        Ty { ir: self.program[id].ty, flavor: self.info(id).flavor }
    }
}
