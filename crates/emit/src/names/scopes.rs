//! Follows the scopes of the printed code, to find the names that must give way.

use rustc_hash::FxHashMap;
use shaderport_ir::{
    Block, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Storage, VariableId,
};
use shaderport_source::Name;

use super::words::{self, Word};
use super::{Item, Language, Table, instance_of, legal};

/// Every wanted name, and what each would find at the present point.
pub(super) struct Scopes {
    /// Each name's place in `innermost`.
    symbols: FxHashMap<Name, usize>,
    /// By symbol, a place in `bindings`.
    innermost: Vec<Option<usize>>,
    bindings: Vec<Binding>,
    states: Table<State>,
    /// Whether anything has the name of a built-in function.
    hides_builtins: bool,
}

struct Binding {
    item: Item,
    /// The binding of the same name that this one hides.
    outer: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct State {
    symbol: usize,
    is_declared: bool,
    is_fixed: bool,
    gave_way: bool,
}

impl Scopes {
    pub(super) fn new(program: &Program) -> Self {
        let (symbols, innermost, bindings) = Default::default();
        Self { symbols, innermost, bindings, states: Table::new(program), hides_builtins: false }
    }

    pub(super) fn gave_way(&self, item: Item) -> bool {
        self.states[item].gave_way
    }

    pub(super) fn has_seen(&self, name: &str) -> bool {
        self.symbols.contains_key(name)
    }

    /// The global that keeps a name.
    pub(super) fn global(&self, name: &str) -> Option<Item> {
        self.visible(*self.symbols.get(name)?).last().map(|place| self.bindings[place].item)
    }

    /// Globals are declared in order of their right to a name.
    pub(super) fn declare_global(
        &mut self,
        program: &Program,
        language: Language,
        item: Item,
        name: &Name,
        is_fixed: bool,
        is_refused: bool,
    ) {
        let symbol = self.symbol(name, words::classify(language, name));
        let types =
            |id: FunctionId| program[id].parameters.iter().map(|&parameter| program[parameter].ty);
        let overloads = |place: usize| match (item, self.bindings[place].item) {
            (Item::Function(new), Item::Function(old)) => {
                language == Language::Glsl && name != "main" && !types(new).eq(types(old))
            }
            _ => false,
        };
        let gave_way = !is_fixed && (is_refused || !self.visible(symbol).all(overloads));
        self.bind(item, State { symbol, is_declared: true, is_fixed, gave_way });
    }

    /// Writes the wanted names of a function's variables to `names`, and gives those that need another.
    pub(super) fn follow(
        &mut self,
        program: &Program,
        language: Language,
        function: FunctionId,
        names: &mut Table<Name>,
    ) -> Vec<VariableId> {
        let scope_start = self.bindings.len();
        let mut walk =
            Walk { scopes: self, program, language, names, scope_start, locals: Vec::new() };
        walk.scope(|walk| {
            program[function].parameters.iter().for_each(|&parameter| walk.declare(parameter));
            walk.statements(&program[function].body.statements);
        });
        let mut locals = walk.locals;
        locals.retain(|&local| self.gave_way(Item::Variable(local)));
        locals
    }

    fn symbol(&mut self, name: &Name, word: Word) -> usize {
        self.hides_builtins |= word == Word::Function;
        *self.symbols.entry(name.clone()).or_insert_with(|| {
            self.innermost.push(None);
            self.innermost.len() - 1
        })
    }

    fn bind(&mut self, item: Item, state: State) {
        self.states[item] = state;
        if !state.gave_way {
            let outer = self.innermost[state.symbol].replace(self.bindings.len());
            self.bindings.push(Binding { item, outer });
        }
    }

    /// The bindings of a name that still want it, innermost first.
    fn visible(&self, symbol: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost[symbol], |&place| self.bindings[place].outer)
            .filter(|&place| !self.gave_way(self.bindings[place].item))
    }
}

struct Walk<'a> {
    scopes: &'a mut Scopes,
    program: &'a Program,
    language: Language,
    names: &'a mut Table<Name>,
    /// The first binding of the innermost scope.
    scope_start: usize,
    locals: Vec<VariableId>,
}

impl Walk<'_> {
    fn scope(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer_start = std::mem::replace(&mut self.scope_start, self.scopes.bindings.len());
        inside(self);
        let scopes = &mut *self.scopes;
        for Binding { item, outer } in scopes.bindings.drain(self.scope_start..).rev() {
            scopes.innermost[scopes.states[item].symbol] = outer;
        }
        self.scope_start = outer_start;
    }

    fn block(&mut self, block: &Block) {
        self.scope(|walk| walk.statements(&block.statements));
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            // A loop's header and body are one scope in GLSL, and its step sees the body's locals in WGSL.
            if let StmtKind::Loop(repeat) = &statement.kind {
                self.scope(|walk| {
                    walk.statements(&repeat.init);
                    repeat.condition.iter().for_each(|test| walk.expr(test));
                    walk.statements(&repeat.body.statements);
                    walk.statements(&repeat.step);
                    repeat.repeat_while.iter().for_each(|test| walk.expr(test));
                });
                continue;
            }
            statement.exprs(|expr| self.expr(expr));
            match &statement.kind {
                StmtKind::Declare(id, _) => self.declare(*id),
                StmtKind::Block(block) => self.block(block),
                StmtKind::If { accept, reject, .. } => {
                    [accept, reject].into_iter().for_each(|it| self.block(it))
                }
                StmtKind::Switch { cases, .. } => {
                    cases.iter().for_each(|case| self.block(&case.body))
                }
                _ => {}
            }
        }
    }

    fn declare(&mut self, id: VariableId) {
        let item = Item::Variable(id);
        // A case that runs on is copied with its locals, so one may be declared twice.
        if !self.scopes.states[item].is_declared {
            let name = legal(self.language, &self.program[id].name);
            let word = words::classify(self.language, &name);
            let symbol = self.scopes.symbol(&name, word);
            self.scopes.states[item] = State {
                symbol,
                is_declared: true,
                is_fixed: false,
                gave_way: word > Word::Function,
            };
            self.names[item] = name;
            self.locals.push(id);
        }
        let symbol = self.scopes.states[item].symbol;
        let rival = self.scopes.visible(symbol).next().and_then(|place| {
            let rival = self.scopes.bindings[place].item;
            (place >= self.scope_start || matches!(rival, Item::Struct(_) | Item::Block(_)))
                .then_some(rival)
        });
        if let Some(rival) = rival.filter(|_| !self.scopes.gave_way(item)) {
            self.settle(item, rival);
        }
        self.scopes.bind(item, self.scopes.states[item]);
    }

    fn expr(&mut self, root: &Expr) {
        root.walk(&mut |expr| match expr.kind {
            ExprKind::Variable(id) => match instance_of(self.program, id, self.language) {
                Some(buffer) => self.mention(Item::Instance(buffer)),
                None if matches!(self.program[id].storage, Storage::System(_)) => {}
                None => self.mention(Item::Variable(id)),
            },
            ExprKind::Call(function, _) => self.mention(Item::Function(function)),
            ExprKind::Builtin(builtin, _) if self.scopes.hides_builtins => {
                self.mention_builtin(builtin)
            }
            _ => {}
        });
    }

    fn mention(&mut self, item: Item) {
        while !self.scopes.gave_way(item) {
            let found = self.scopes.visible(self.scopes.states[item].symbol).next();
            match found.map(|place| self.scopes.bindings[place].item) {
                Some(inner @ Item::Variable(_)) if inner != item => self.settle(inner, item),
                _ => break,
            }
        }
    }

    fn mention_builtin(&mut self, builtin: shaderport_ir::Builtin) {
        let name = match self.language {
            Language::Wgsl => crate::print::wgsl_function_name(builtin),
            Language::Glsl => builtin.glsl_name(),
        };
        let Some(&symbol) = name.and_then(|name| self.scopes.symbols.get(name)) else { return };
        for place in self.scopes.visible(symbol).collect::<Vec<_>>() {
            self.scopes.states[self.scopes.bindings[place].item].gave_way = true;
        }
    }

    /// Two cannot both keep their name.
    fn settle(&mut self, inner: Item, outer: Item) {
        let is_users = |item: Item| item.span(self.program).is_users();
        let outer_yields =
            is_users(inner) && !is_users(outer) && !self.scopes.states[outer].is_fixed;
        self.scopes.states[if outer_yields { outer } else { inner }].gave_way = true;
    }
}
