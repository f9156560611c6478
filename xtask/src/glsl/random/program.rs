//! Writes a random fragment shader whose picture GLSL defines to the last bit.
//!
//! - Integers wrap; divisors are positive, remainders are of what is not negative, shifts are below 32.
//! - Every float is a whole number from -16 to 16, so no sum or product of a few is rounded.
//! - What an expression writes is hidden from the operands that are not sequenced with it.
//! - Indices are masked, loops are counted, and every variable is initialised.
//!
//! The colour is a hash of the values that the program notes on its way.

use std::fmt::Write;

use super::choices::Choices;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Int,
    Uint,
    Float,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ty {
    /// A scalar, for a width of 1.
    Vector(Kind, usize),
    Mat2,
    /// `int[4]`.
    Array,
    /// `struct Pair { ivec2 cell; float weight; }`.
    Pair,
}

pub(super) const INT: Ty = Ty::Vector(Kind::Int, 1);
pub(super) const FLOAT: Ty = Ty::Vector(Kind::Float, 1);
pub(super) const BOOL: Ty = Ty::Vector(Kind::Bool, 1);

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) ty: Ty,
    pub(super) is_writable: bool,
    pub(super) is_global: bool,
}

#[derive(Clone)]
pub(super) struct Function {
    pub(super) name: String,
    pub(super) result: Ty,
    /// Each with its qualifier.
    pub(super) parameters: Vec<(&'static str, Ty)>,
}

pub(super) struct Generator<'a> {
    pub(super) choices: &'a mut Choices,
    /// What is in scope and not hidden.
    pub(super) variables: Vec<Variable>,
    pub(super) functions: Vec<Function>,
    /// Indices name nothing that a call can write. Mesa reads those of an `out` argument too late.
    pub(super) has_steady_indices: bool,
    names: usize,
    /// Of the function being written; `None` in `main`.
    result: Option<Ty>,
    loops: usize,
    switches: usize,
}

const PRELUDE: &str = "#version 450
layout(location = 0) out vec4 color;
struct Pair { ivec2 cell; float weight; };
uniform int table[4] = int[4](3, -7, 11, 2);
uniform mat2 turn = mat2(0.0, 1.0, -1.0, 2.0);
uniform bvec2 flags = bvec2(true, false);
uint hash = 17u;
void note(uint value) { hash = (hash ^ value) * 16777619u + (hash >> 15); }
";

const EPILOGUE: &str =
    "    color = vec4((uvec4(hash) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;\n}\n";

impl std::fmt::Display for Ty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Vector(kind, 1) => f.write_str(["int", "uint", "float", "bool"][kind as usize]),
            Self::Vector(kind, width) => {
                write!(f, "{}vec{width}", ["i", "u", "", "b"][kind as usize])
            }
            Self::Mat2 => f.write_str("mat2"),
            Self::Array => f.write_str("int[4]"),
            Self::Pair => f.write_str("Pair"),
        }
    }
}

pub(super) fn generate(choices: &mut Choices) -> String {
    let input = |(name, ty): (&str, Ty)| Variable {
        name: name.into(),
        ty,
        is_writable: false,
        is_global: false,
    };
    let inputs = [
        ("ivec2(gl_FragCoord.xy)", Ty::Vector(Kind::Int, 2)),
        ("floor(gl_FragCoord.x)", FLOAT),
        ("table", Ty::Array),
        ("turn", Ty::Mat2),
        ("flags", Ty::Vector(Kind::Bool, 2)),
    ];
    let (variables, functions) = (inputs.map(input).into(), Vec::new());
    Generator {
        choices,
        variables,
        functions,
        has_steady_indices: false,
        names: 0,
        result: None,
        loops: 0,
        switches: 0,
    }
    .program()
}

impl Generator<'_> {
    pub(super) fn any_type(&mut self) -> Ty {
        match self.choices.below(12) {
            9 => Ty::Mat2,
            10 => Ty::Array,
            11 => Ty::Pair,
            choice => Ty::Vector(self.any_kind(), if choice < 5 { 1 } else { 2 + choice % 3 }),
        }
    }

    pub(super) fn any_kind(&mut self) -> Kind {
        self.choices.pick(&[Kind::Int, Kind::Int, Kind::Uint, Kind::Float, Kind::Bool])
    }

    fn program(&mut self) -> String {
        let mut text = PRELUDE.to_owned();
        text += &self.several(3, |this| {
            let ty = this.any_type();
            let value = this.pure(ty, 1);
            format!("{ty} {} = {value};\n", this.declare(ty, true, true))
        });
        text += &self.several(3, Self::function);
        self.result = None;
        text + "void main() {\n" + &indented(&self.body(8, 3)) + EPILOGUE
    }

    /// Up to `most` of something; each can be left out when shrinking.
    fn several(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> String) -> String {
        let mut text = String::new();
        for made in 0.. {
            let start = self.choices.position();
            if self.choices.below(2 * most) == 0 || made == most {
                break;
            }
            text += &make(self);
            self.choices.close(start);
        }
        text
    }

    fn declare(&mut self, ty: Ty, is_writable: bool, is_global: bool) -> String {
        self.names += 1;
        let name = format!("{}{}", if is_global { 'g' } else { 'v' }, self.names);
        self.variables.push(Variable { name: name.clone(), ty, is_writable, is_global });
        name
    }

    fn function(&mut self) -> String {
        let (outer, result) = (self.variables.len(), self.any_type());
        let (mut parameters, mut declared, mut setting) = (Vec::new(), Vec::new(), String::new());
        for _ in 0..self.choices.below(4) {
            let (qualifier, ty) =
                (self.choices.pick(&["in", "inout", "inout", "out"]), self.any_type());
            let first_value = (qualifier == "out").then(|| self.pure(ty, 1));
            let name = self.declare(ty, true, false);
            setting.extend(first_value.map(|value| format!("{name} = {value};\n")));
            declared.push(format!("{qualifier} {ty} {name}"));
            parameters.push((qualifier, ty));
        }
        self.result = Some(result);
        let body = setting + &self.body(4, 2);
        let body = indented(&format!("{body}return {};\n", self.effectful(result, 2)));
        self.variables.truncate(outer);
        let name = format!("f{}", self.functions.len());
        self.functions.push(Function { name: name.clone(), result, parameters });
        format!("{result} {name}({}) {{\n{body}}}\n", declared.join(", "))
    }

    /// Statements, then notes of the variables that they declared, or in `main` of all.
    fn body(&mut self, most: usize, depth: usize) -> String {
        let outer = self.variables.len();
        let mut text = self.several(most, |this| this.statement(depth));
        let is_main = self.result.is_none() && depth == 3;
        for variable in
            self.variables[if is_main { 0 } else { outer }..].iter().filter(|it| it.is_writable)
        {
            _ = writeln!(text, "note({});", digest(&variable.name, variable.ty));
        }
        text
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.variables.len();
        let text = self.body(2, depth - 1);
        self.variables.truncate(outer);
        indented(&text)
    }

    fn statement(&mut self, depth: usize) -> String {
        match self.choices.below(if depth == 0 { 8 } else { 14 }) {
            0..=2 => {
                let ty = self.any_type();
                let value = self.effectful(ty, 3);
                format!("{ty} {} = {value};\n", self.declare(ty, true, false))
            }
            3..=6 => {
                let writable: Vec<Ty> =
                    self.variables.iter().filter(|it| it.is_writable).map(|it| it.ty).collect();
                let ty = if writable.is_empty() { INT } else { self.choices.pick(&writable) };
                let ty = if self.choices.below(2) == 0 { ty } else { self.any_type() };
                format!("{};\n", self.effect(ty, 3))
            }
            7 => self.jump(),
            8 | 9 => {
                let (condition, accept) = (self.effectful(BOOL, 3), self.block(depth));
                match self.choices.below(3) {
                    0 => format!("if ({condition}) {{\n{accept}}}\n"),
                    1 => format!(
                        "if ({condition}) {{\n{accept}}} else {{\n{}}}\n",
                        self.block(depth)
                    ),
                    _ => {
                        let (other, reject) = (self.effectful(BOOL, 2), self.block(depth));
                        format!(
                            "if ({condition}) {{\n{accept}}} else if ({other}) {{\n{reject}}}\n"
                        )
                    }
                }
            }
            10 | 11 => self.repeat(depth),
            12 => self.switch(depth),
            _ => self.jump(),
        }
    }

    fn jump(&mut self) -> String {
        let mut jumps = vec!["note(1u);".to_owned()];
        jumps.extend((self.loops + self.switches > 0).then(|| "break;".to_owned()));
        jumps.extend((self.loops > 0).then(|| "continue;".to_owned()));
        if let Some(result) = self.result {
            jumps.push(format!("return {};", self.effectful(result, 1)));
        }
        let jump = self.choices.pick(&jumps);
        format!("if ({}) {jump}\n", self.effectful(BOOL, 2))
    }

    fn repeat(&mut self, depth: usize) -> String {
        let (count, form) = (1 + self.choices.below(3), self.choices.below(3));
        let counter = self.declare(INT, false, false);
        let more = match self.choices.below(2) {
            0 => String::new(),
            _ => format!(" && {}", self.effectful(BOOL, 2)),
        };
        let step = match self.choices.below(3) {
            2 => format!(", {}", self.effect(INT, 1)),
            _ => String::new(),
        };
        self.loops += 1;
        let body = self.block(depth);
        self.loops -= 1;
        self.variables.pop();
        match form {
            0 => format!(
                "for (int {counter} = 0; {counter} < {count}{more}; {counter}++{step}) {{\n{body}}}\n"
            ),
            1 => format!("int {counter} = 0;\nwhile ({counter}++ < {count}{more}) {{\n{body}}}\n"),
            _ => format!(
                "int {counter} = 0;\ndo {{\n{body}}} while (++{counter} < {count}{more});\n"
            ),
        }
    }

    fn switch(&mut self, depth: usize) -> String {
        let mut text = format!("switch ({} & 3) {{\n", self.effectful(INT, 2));
        let mut labels = vec!["case 0:", "case 1:", "default:", "case 3:"];
        self.switches += 1;
        for remaining in (0..=self.choices.below(4)).rev() {
            text += labels.remove(self.choices.below(labels.len()));
            text += "\n";
            if remaining == 0 || self.choices.below(4) < 3 {
                let body = self.block(depth);
                let end = self.choices.pick(&["    break;\n", ""]);
                _ = write!(text, "{{\n{body}    note({remaining}u);\n{end}}}\n");
            }
        }
        self.switches -= 1;
        text + "}\n"
    }
}

/// A `uint` that depends on every part of a variable.
fn digest(name: &str, ty: Ty) -> String {
    let parts: Vec<String> = match ty {
        Ty::Vector(_, 1) => vec![name.into()],
        Ty::Vector(_, width) => (0..width).map(|at| format!("{name}[{at}]")).collect(),
        Ty::Array => (0..4).map(|at| format!("{name}[{at}]")).collect(),
        Ty::Mat2 => (0..4).map(|at| format!("{name}[{}][{}]", at / 2, at % 2)).collect(),
        Ty::Pair => ["cell.x", "cell.y", "weight"].map(|part| format!("{name}.{part}")).into(),
    };
    let terms = parts
        .iter()
        .zip([1, 37, 1369, 50653])
        .map(|(part, weight)| format!("int({part}) * {weight}"));
    format!("uint({})", terms.collect::<Vec<_>>().join(" + "))
}

fn indented(text: &str) -> String {
    text.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}
