//! Our parse of GLSL against that of glsl-lang, whose grammar is generated from the specification's.
//!
//! Each tree is written as a list of its nodes, parents first.

use glsl_lang::ast as theirs;
use glsl_lang::parse::DefaultParse;
use glsl_lang::visitor::{Host, Visit, Visitor};
use proptest::prelude::*;
use shaderport_syntax::Language;
use shaderport_syntax::ast::{self, ExprKind, ItemKind, StmtKind};

use crate::properties::seeded;

pub(crate) const SAMPLE: &str = include_str!("sample.glsl");

fn assert_same_parse(text: &str) {
    let (mut ours, mut other) = (Ours::default(), Theirs::default());
    crate::parse(Language::Glsl, text).items.iter().for_each(|item| ours.item(item));
    theirs::TranslationUnit::parse(text).unwrap().visit(&mut other);
    assert_eq!(ours.0.join(" "), other.0.join(" "), "{text}");
}

#[test]
fn a_whole_file() {
    assert_same_parse(SAMPLE);
}

fn expression() -> impl Strategy<Value = String> {
    let words = |list: &'static str| prop::sample::select(list.split(' ').collect::<Vec<_>>());
    words("a b 1 2.5 7u true").prop_map(String::from).prop_recursive(5, 40, 3, move |inner| {
        let binary = words("+ - * / % << >> < > <= >= == != & ^ | && ^^ ||");
        prop_oneof![
            6 => (inner.clone(), binary, inner.clone()).prop_map(|(a, op, b)| format!("{a} {op} {b}")),
            1 => (words("- + ! ~ ++ --"), inner.clone()).prop_map(|(op, a)| format!("{op} {a}")),
            1 => (inner.clone(), words("++ .xy [0]")).prop_map(|(a, after)| format!("({a}){after}")),
            1 => [inner.clone(), inner.clone(), inner.clone()].prop_map(|[a, b, c]| format!("{a} ? {b} : {c}")),
            1 => (words("= += <<= ^="), inner.clone()).prop_map(|(op, a)| format!("(a {op} b = {a}, b)")),
            1 => [inner.clone(), inner].prop_map(|[a, b]| format!("f({a}, {b})")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_expression(text in expression()) {
        assert_same_parse(&format!("void main() {{ {text}; }}"));
    }
}

#[derive(Default)]
struct Theirs(Vec<String>);

impl Theirs {
    fn add(&mut self, node: impl Into<String>) -> Visit {
        self.0.push(node.into());
        Visit::Children
    }
}

/// Their names for operators, where ours differ.
fn operator(debugged: String) -> String {
    let renamed = [
        ("Sub", "Subtract"),
        ("Mult", "Multiply"),
        ("Div", "Divide"),
        ("Mod", "Remainder"),
        ("LShift", "ShiftLeft"),
        ("RShift", "ShiftRight"),
        ("NonEqual", "NotEqual"),
        ("Lt", "Less"),
        ("Gt", "Greater"),
        ("Lte", "LessEqual"),
        ("Gte", "GreaterEqual"),
        ("Inc", "PreIncrement"),
        ("Dec", "PreDecrement"),
        ("Minus", "Negate"),
        ("Complement", "BitNot"),
    ];
    renamed.iter().find(|(name, _)| *name == debugged).map_or(debugged, |(_, ours)| (*ours).into())
}

impl Visitor for Theirs {
    fn visit_expr(&mut self, expr: &theirs::Expr) -> Visit {
        use theirs::ExprData::*;
        self.add(match &**expr {
            Variable(name) => name.0.to_string(),
            IntConst(value) => value.to_string(),
            UIntConst(value) => value.to_string(),
            BoolConst(value) => value.to_string(),
            FloatConst(value) => value.to_string(),
            DoubleConst(value) => value.to_string(),
            Unary(op, _) if **op == theirs::UnaryOpData::Add => "Plus".into(),
            Unary(op, _) => operator(format!("{:?}", **op)),
            Binary(op, ..) => operator(format!("{:?}", **op)),
            Ternary(..) => "?".into(),
            Assignment(_, op, _) => {
                if **op == theirs::AssignmentOpData::Equal { "=" } else { "op=" }.into()
            }
            Bracket(..) => "[]".into(),
            FunCall(callee, arguments) => {
                // They have a node for a function's name, unless it is a type's.
                self.add(format!("call/{}", arguments.len()));
                match &**callee {
                    theirs::FunIdentifierData::TypeSpecifier(ty) => ty.visit(self),
                    theirs::FunIdentifierData::Expr(name) if matches!(***name, Variable(_)) => {}
                    theirs::FunIdentifierData::Expr(method) => method.visit(self),
                }
                arguments.iter().for_each(|argument| argument.visit(self));
                return Visit::Parent;
            }
            Dot(_, name) => format!(".{}", name.0),
            PostInc(_) => "PostIncrement".into(),
            PostDec(_) => "PostDecrement".into(),
            Comma(..) => ",".into(),
        })
    }

    fn visit_statement(&mut self, statement: &theirs::Statement) -> Visit {
        use theirs::{IterationStatementData as Iteration, StatementData::*};
        self.add(match &**statement {
            Selection(branch)
                if matches!(*branch.rest, theirs::SelectionRestStatementData::Else(..)) =>
            {
                "if-else"
            }
            Selection(_) => "if",
            Iteration(repeat) if matches!(**repeat, Iteration::DoWhile(..)) => "do",
            Iteration(_) => "loop",
            Switch(_) => "switch",
            CaseLabel(_) => "case",
            Jump(_) => "jump",
            Declaration(_) | Expression(_) | Compound(_) => return Visit::Children,
        })
    }

    fn visit_function_prototype(&mut self, function: &theirs::FunctionPrototype) -> Visit {
        self.add(format!("{}/{}", function.name.0, function.parameters.len()))
    }

    fn visit_array_specifier_dimension(&mut self, _: &theirs::ArraySpecifierDimension) -> Visit {
        self.add("size")
    }
}

#[derive(Default)]
struct Ours(Vec<String>);

impl Ours {
    fn item(&mut self, item: &ast::Item) {
        match &item.kind {
            ItemKind::Declaration(declaration) => self.declaration(declaration),
            ItemKind::Function(function) => {
                self.0.push(format!("{}/{}", function.name.name, function.parameters.len()));
                function
                    .parameters
                    .iter()
                    .for_each(|parameter| self.declarator(&parameter.declarator));
                function.body.iter().for_each(|body| self.block(body));
            }
            ItemKind::Block(block) => {
                self.layout(&block.qualifiers);
                block.members.iter().for_each(|member| self.declaration(&member.declaration));
            }
            _ => {}
        }
    }

    fn layout(&mut self, qualifiers: &ast::Qualifiers) {
        self.exprs(qualifiers.layout.iter().flat_map(|entry| &entry.arguments));
    }

    fn declaration(&mut self, declaration: &ast::Declaration) {
        self.layout(&declaration.qualifiers);
        if let ast::TypeBase::Struct(definition) = &declaration.ty.base {
            definition.members.iter().for_each(|member| self.declaration(&member.declaration));
        }
        declaration.declarators.iter().for_each(|declarator| self.declarator(declarator));
    }

    fn declarator(&mut self, declarator: &ast::Declarator) {
        self.dimensions(&declarator.dimensions);
        self.exprs(&declarator.value);
    }

    fn dimensions(&mut self, dimensions: &[ast::Dimension]) {
        for dimension in dimensions {
            self.0.push("size".into());
            self.exprs(&dimension.size);
        }
    }

    fn block(&mut self, block: &ast::Block) {
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &ast::Stmt) {
        match &statement.kind {
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { condition, accept, reject } => {
                self.node(if reject.is_some() { "if-else" } else { "if" }, [condition]);
                [accept].into_iter().chain(reject).for_each(|branch| self.block(branch));
            }
            StmtKind::Loop(repeat) => {
                self.node("loop", None);
                repeat.init.iter().for_each(|init| self.statement(init));
                self.exprs(repeat.condition.iter().chain(&repeat.step));
                self.block(&repeat.body);
            }
            StmtKind::DoWhile { body, condition } => {
                self.node("do", None);
                self.block(body);
                self.expr(condition);
            }
            StmtKind::Switch { selector, cases } => {
                self.node("switch", [selector]);
                for case in cases {
                    self.node("case", &case.label);
                    self.block(&case.body);
                }
            }
            StmtKind::Return(value) => self.node("jump", value),
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard => self.node("jump", None),
            StmtKind::Empty => {}
        }
    }

    fn node<'a>(
        &mut self,
        name: impl Into<String>,
        operands: impl IntoIterator<Item = &'a ast::Expr>,
    ) {
        self.0.push(name.into());
        self.exprs(operands);
    }

    fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a ast::Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &ast::Expr) {
        let call = |arguments: &[ast::Expr]| format!("call/{}", arguments.len());
        match &expr.kind {
            ExprKind::Bool(value) => self.node(value.to_string(), None),
            ExprKind::Int { bits, .. } => self.node(bits.to_string(), None),
            ExprKind::Float { value, .. } => self.node(value.to_string(), None),
            ExprKind::Name(name) => self.node(name.as_str(), None),
            ExprKind::Call(_, arguments) => self.node(call(arguments), arguments),
            ExprKind::ArrayConstructor(ty, arguments) => {
                self.node(call(arguments), None);
                self.dimensions(&ty.dimensions);
                self.exprs(arguments);
            }
            ExprKind::MethodCall(object, name, arguments) => {
                self.node(call(arguments), None);
                self.node(format!(".{}", name.name), [&**object].into_iter().chain(arguments));
            }
            ExprKind::Field(object, name) => self.node(format!(".{}", name.name), [&**object]),
            ExprKind::Index(object, index) => self.node("[]", [&**object, index]),
            ExprKind::Unary(op, operand) => self.node(format!("{op:?}"), [&**operand]),
            ExprKind::Binary(op, left, right) => self.node(format!("{op:?}"), [&**left, right]),
            ExprKind::Assign(op, place, value) => {
                self.node(if op.is_none() { "=" } else { "op=" }, [&**place, value])
            }
            ExprKind::Conditional(parts) => self.node("?", &parts[..]),
            ExprKind::Comma(left, right) => self.node(",", [&**left, right]),
            ExprKind::Parenthesized(inner) => self.expr(inner),
            ExprKind::List(parts) => self.exprs(parts),
            other => panic!("GLSL has no {other:?}"),
        }
    }
}
