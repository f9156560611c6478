//! Declaring variables, and finding what a name stands for.

use shaderport_ir::{Expr, Storage, Variable, VariableId};
use shaderport_source::{Name, Span};
use shaderport_syntax::ast;

use crate::checker::VariableInfo;
use crate::fault::{Checked, Fault, closest, fail};
use crate::module::Symbol;
use crate::types::{Flavor, Ty, Typed};
use crate::{Checker, Declared, Exposed, ModuleId, Use};

impl<'a> Checker<'a> {
    /// Adds a variable to the program, but to no scope.
    pub(crate) fn add_variable(
        &mut self,
        declared: Declared<'a>,
        ty: Ty,
        storage: Storage,
    ) -> VariableId {
        let name = &declared.declarator.name;
        let variable =
            Variable { span: name.span, ..Variable::new(name.name.clone(), ty.ir, storage) };
        let id = self.program.variables.add(variable);
        let read_only = declared.qualifiers.has(ast::Qualifier::Const);
        let module = self.context.module;
        *self.info_mut(id) =
            VariableInfo { declared: Some(declared), module, flavor: ty.flavor, read_only };
        id
    }

    /// Puts a name in the innermost scope.
    pub(crate) fn declare(&mut self, name: &ast::Ident, symbol: Symbol) -> Checked<()> {
        let is_new = if self.context.function.is_some() {
            self.context.locals.declare(name.name.clone(), symbol)
        } else {
            let symbols = &mut self.module_mut().symbols;
            let is_new = !symbols.contains_key(&name.name);
            symbols.entry(name.name.clone()).or_insert(symbol);
            is_new
        };
        if is_new {
            Ok(())
        } else {
            fail(name.span, format!("`{}` is already declared here", name.name))
        }
    }

    /// What a later use of something whose declaration failed with `fault` should say.
    pub(crate) fn fault_for_later(&self, fault: &Fault) -> Fault {
        if self.defers_faults() { fault.clone() } else { Fault::Reported }
    }

    /// Whether an error in a global matters only once the global is used.
    pub(crate) fn defers_faults(&self) -> bool {
        self.context.function.is_none() && self.dialect().checks_only_reached_code()
    }

    pub(crate) fn module_symbol(&mut self, module: ModuleId, name: &str) -> Option<Symbol> {
        self.reach(module, name);
        self.modules[module.0].symbols.get(name).cloned()
    }

    /// The outer module, and what it calls `name`, if the environment shows it here.
    pub(crate) fn exposed(&self, name: &str) -> Option<(ModuleId, Exposed)> {
        let (outer, environment) = self.module().settings.outer?;
        Some((outer, environment.lookup(name, self.function_name())?))
    }

    fn function_name(&self) -> Option<&str> {
        self.context.function.as_ref().map(|function| function.name.as_str())
    }

    /// The symbol that the module itself gives to a name.
    pub(crate) fn own_symbol(&mut self, name: &str) -> Option<Symbol> {
        let local = self.context.locals.get(name).cloned();
        local.or_else(|| self.module_symbol(self.context.module, name))
    }

    pub(crate) fn name(&mut self, name: &Name, span: Span) -> Checked<Typed> {
        if self.context.locals.get(name).is_none()
            && let Some(member) = self.member_of_this(name)
        {
            return Ok(member);
        }
        if let Some(symbol) = self.own_symbol(name).or_else(|| self.outer_symbol(name, span)) {
            return self.symbol_value(symbol, name, span);
        }
        self.builtin_variable(name, span).unwrap_or_else(|| Err(self.unknown("name", name, span)))
    }

    pub(crate) fn outer_symbol(&mut self, name: &Name, span: Span) -> Option<Symbol> {
        let (outer, exposed) = self.exposed(name)?;
        let symbol = self.module_symbol(outer, &exposed.name)?;
        if let Symbol::Variable(id) = symbol {
            self.context.exposed.push((id, self.module().uses.len(), exposed.writable));
        }
        let function = self.function_name().map(Name::from);
        self.module_mut().uses.push(Use { name: name.clone(), function, span, written: false });
        Some(symbol)
    }

    pub(crate) fn symbol_value(
        &mut self,
        symbol: Symbol,
        name: &str,
        span: Span,
    ) -> Checked<Typed> {
        match symbol {
            Symbol::Variable(id) => Ok(self.variable(id)),
            Symbol::Folded(value) => {
                Ok(Typed { expr: Expr::literal(value), flavor: Flavor::Literal })
            }
            Symbol::Broken(fault) => Err(fault),
            Symbol::Instance(_) | Symbol::Instances(_) => {
                fail(span, format!("`{name}` is a block; only its members are values"))
            }
        }
    }

    pub(crate) fn variable(&self, id: VariableId) -> Typed {
        Typed { expr: self.program.read(id), flavor: self.info(id).flavor }
    }

    fn member_of_this(&self, name: &str) -> Option<Typed> {
        let this = self.variable(self.context.function.as_ref()?.this?);
        self.struct_member(this.expr, name).ok()
    }

    /// "unknown KIND", with the best advice to be had.
    pub(crate) fn unknown(&self, kind: &str, name: &str, span: Span) -> Fault {
        let (module, function) = (self.module(), self.function_name());
        let environment = module.settings.outer.map(|(_, environment)| environment);
        let help =
            environment.and_then(|environment| environment.help(name, function)).or_else(|| {
                let known = (self.context.locals.names())
                    .chain(module.symbols.keys().chain(module.functions.keys()).map(Name::as_str))
                    .chain(module.waiting.keys().copied())
                    .chain(
                        environment.into_iter().flat_map(|environment| environment.names(function)),
                    )
                    .chain(self.dialect().common_functions())
                    .chain(self.dialect().common_types());
                closest(name, known)
            });
        Fault::at(span, format!("unknown {kind} `{name}`")).help(help)
    }
}
