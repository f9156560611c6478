//! Which names may be declared again. Godot lets far fewer hide each other than GLSL does.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{Function, Stmt, StmtKind, VariableId};
use shaderport_source::Span;
use shaderport_syntax::ast::{Ident, ItemKind, Qualifier, TypeBase};

use super::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Global {
    Function,
    Struct,
    Constant,
    Other,
}

/// What a local may collide with.
struct Visible<'a> {
    globals: FxHashMap<&'a str, VariableId>,
    locals: FxHashSet<&'a str>,
}

impl<'a> Rules<'a, '_> {
    pub(super) fn names(&mut self) {
        self.global_names();
        let globals = self.program.globals().filter(|(id, variable)| {
            variable.span.is_users() && self.checker.declared(*id).is_some()
        });
        let globals = globals.map(|(id, variable)| (&*variable.name, id)).collect();
        let mut visible = Visible { globals, locals: FxHashSet::default() };
        for (_, function) in self.functions() {
            self.function_names(function, &mut visible);
        }
    }

    fn global_names(&mut self) {
        let mut earlier = FxHashMap::default();
        for item in &self.unit.items {
            match &item.kind {
                ItemKind::Function(function) => {
                    self.global_name(&function.name, Global::Function, &mut earlier);
                }
                ItemKind::Declaration(declaration) => {
                    if let TypeBase::Struct(definition) = &declaration.ty.base {
                        earlier
                            .extend(definition.name.iter().map(|it| (&*it.name, Global::Struct)));
                    }
                    let is_constant = declaration.qualifiers.has(Qualifier::Const);
                    let what = if is_constant { Global::Constant } else { Global::Other };
                    for declarator in &declaration.declarators {
                        self.global_name(&declarator.name, what, &mut earlier);
                    }
                }
                _ => {}
            }
        }
    }

    fn global_name(
        &mut self,
        ident: &'a Ident,
        what: Global,
        earlier: &mut FxHashMap<&'a str, Global>,
    ) {
        let Ident { name, span } = ident;
        let is_old = self.is_godot_3();
        let is_entry_point = self.header.kind.entry_points(self.header.version).contains(&&**name);
        match (earlier.insert(name, what), what) {
            _ if self.builtins.is_variable(name) && !(is_old && name == "TIME") => {
                self.built_in(name, *span)
            }
            (_, Global::Function)
                if !is_old && self.header.version.dialect().has_godot_function(name) =>
            {
                self.error_with_help(
                    *span,
                    format!("`{name}` is a built-in function"),
                    "choose another name",
                );
            }
            (Some(Global::Function), Global::Function) if is_old => {
                self.refuse(*span, "two functions of one name");
            }
            (Some(Global::Function), Global::Function) if !is_entry_point => {}
            (Some(Global::Function), Global::Constant) if !is_old => {}
            (Some(Global::Struct), Global::Function) if is_old => {}
            (Some(Global::Function), _) | (Some(_), Global::Function) => {
                self.declared_twice(name, *span)
            }
            // The checker reports two variables of one name.
            _ => {}
        }
    }

    fn function_names(&mut self, function: &'a Function, visible: &mut Visible<'a>) {
        visible.locals.clear();
        for &id in &function.parameters {
            let parameter = &self.program[id];
            if self.builtins.is_variable(&parameter.name) {
                self.built_in(&parameter.name, parameter.span);
            } else {
                self.hides_global(id, visible);
            }
            visible.locals.insert(&parameter.name);
        }
        self.local_names(&function.body.statements, function, visible, true);
    }

    /// The parameters share the outermost scope; in Godot 3, no local may hide another.
    fn local_names(
        &mut self,
        statements: impl IntoIterator<Item = &'a Stmt>,
        function: &Function,
        visible: &mut Visible<'a>,
        is_outermost: bool,
    ) {
        let mut added = Vec::new();
        for statement in statements {
            match &statement.kind {
                &StmtKind::Declare(id, _) if self.checker.declared(id).is_some() => {
                    let (name, span) = (&*self.program[id].name, self.program[id].span);
                    if self.builtins.is_variable(name)
                        && self.builtins.is_visible(name, Some(&function.name))
                    {
                        self.built_in(name, span);
                    } else if visible.locals.insert(name) {
                        added.push(name);
                        self.hides_global(id, visible);
                    } else if is_outermost || self.is_godot_3() {
                        self.declared_twice(name, span);
                    }
                }
                StmtKind::Block(block) => {
                    self.local_names(&block.statements, function, visible, false)
                }
                StmtKind::If { accept, reject, .. } => {
                    self.local_names(&accept.statements, function, visible, false);
                    self.local_names(&reject.statements, function, visible, false);
                }
                StmtKind::Loop(repeat) => {
                    let scope = repeat.init.iter().chain(&repeat.body.statements);
                    self.local_names(scope, function, visible, false);
                }
                StmtKind::Switch { cases, .. } => {
                    cases.iter().for_each(|case| {
                        self.local_names(&case.body.statements, function, visible, false)
                    });
                }
                _ => {}
            }
        }
        added.into_iter().for_each(|name| _ = visible.locals.remove(name));
    }

    fn hides_global(&mut self, id: VariableId, visible: &Visible) {
        let variable = &self.program[id];
        if visible.globals.get(&*variable.name).is_some_and(|global| *global < id) {
            let message = format!("`{}` is already a uniform, varying or constant", variable.name);
            self.error_with_help(
                variable.span,
                message,
                "in Godot nothing may hide one; choose another name",
            );
        }
    }

    fn built_in(&mut self, name: &str, span: Span) {
        self.error_with_help(span, format!("`{name}` is built in"), "choose another name");
    }

    fn declared_twice(&mut self, name: &str, span: Span) {
        self.error(span, format!("`{name}` is already declared here"));
    }
}
