//! Random expressions. Each comes in parentheses, or needs none.

use super::program::{BOOL, FLOAT, Generator, INT, Kind, Ty, Variable};

const INTEGERS: &[i64] = &[1, 0, 2, 3, 5, 7, 12, 255, 65_537, 1_000_000_007, 2_147_483_647];

impl Generator<'_> {
    /// One that writes nothing.
    pub(super) fn pure(&mut self, ty: Ty, depth: usize) -> String {
        let start = self.choices.position();
        let text = match self.choices.below(if depth == 0 { 4 } else { 12 }) {
            0 => self.literal(ty),
            1..=4 => self.part(ty, false).map_or_else(|| self.literal(ty), |(text, _)| text),
            5 => {
                let [condition, accept, reject] = [BOOL, ty, ty].map(|ty| self.pure(ty, depth - 1));
                format!("({condition} ? {accept} : {reject})")
            }
            6 => self.construct(ty, depth - 1),
            _ => match ty {
                Ty::Vector(Kind::Bool, width) => self.logic(width, depth - 1),
                Ty::Vector(Kind::Float, width) => self.floats(width, depth - 1),
                Ty::Vector(kind, width) => self.integers(kind, width, depth - 1),
                _ => self.construct(ty, depth - 1),
            },
        };
        self.choices.close(start);
        text
    }

    /// One that may write.
    pub(super) fn effectful(&mut self, ty: Ty, depth: usize) -> String {
        let start = self.choices.position();
        let text = match self.choices.below(if depth == 0 { 1 } else { 9 }) {
            0..=2 => self.pure(ty, depth),
            3 | 4 => self.effect(ty, depth - 1),
            5 => {
                let [condition, accept, reject] =
                    [BOOL, ty, ty].map(|ty| self.effectful(ty, depth - 1));
                format!("({condition} ? {accept} : {reject})")
            }
            6 => {
                let first = self.any_type();
                format!("({}, {})", self.effect(first, depth - 1), self.effectful(ty, depth - 1))
            }
            7 if ty == BOOL => {
                let op = self.choices.pick(&["&&", "||"]);
                format!(
                    "({} {op} {})",
                    self.effectful(BOOL, depth - 1),
                    self.effectful(BOOL, depth - 1)
                )
            }
            _ => self.unsequenced(ty, depth - 1),
        };
        self.choices.close(start);
        text
    }

    /// A call, an assignment or a step, if there is anything to call or write.
    pub(super) fn effect(&mut self, ty: Ty, depth: usize) -> String {
        let is_integer = matches!(ty, Ty::Vector(Kind::Int | Kind::Uint, _));
        let form = self.choices.below(6);
        if let Some(call) = (form >= 4).then(|| self.call(ty, depth)).flatten() {
            return call;
        }
        let Some((place, root)) = self.part(ty, true) else { return self.pure(ty, depth) };
        // A value that writes could change the target's indices, or the target as it is read.
        let is_indexed = place.contains('[');
        match form {
            1 if is_integer => {
                let step = self.choices.pick(&["++", "--"]);
                self.choices.pick(&[format!("({place}{step})"), format!("({step}{place})")])
            }
            2 | 3 if is_integer => {
                let op = self.choices.pick(&["+", "-", "*", "^", "|", "&"]);
                let value = match is_indexed || root.is_global {
                    true => self.pure(ty, depth),
                    false => {
                        self.hiding(|it| it.name == root.name, |this| this.effectful(ty, depth))
                    }
                };
                format!("({place} {op}= {value})")
            }
            _ if is_indexed => format!("({place} = {})", self.pure(ty, depth)),
            _ => {
                let value =
                    self.hiding(|it| it.name == root.name, |this| this.effectful(ty, depth));
                format!("({place} = {value})")
            }
        }
    }

    /// An operator whose operands may run in either order: they have no variable in common.
    fn unsequenced(&mut self, ty: Ty, depth: usize) -> String {
        let (operand, op) = match ty {
            BOOL => (INT, self.choices.pick(&["<", "==", ">="])),
            Ty::Vector(Kind::Int | Kind::Uint, _) => (ty, self.choices.pick(&["+", "-", "^"])),
            _ => return self.effect(ty, depth),
        };
        let is_left = |it: &Variable| it.is_global || it.name.ends_with(['0', '2', '4', '6', '8']);
        let first =
            self.hiding(|it| it.is_writable && !is_left(it), |this| this.effect(operand, depth));
        let functions = std::mem::take(&mut self.functions);
        let second =
            self.hiding(|it| it.is_writable && is_left(it), |this| this.effectful(operand, depth));
        self.functions = functions;
        self.choices.pick(&[format!("({first} {op} {second})"), format!("({second} {op} {first})")])
    }

    fn hiding<T>(
        &mut self,
        hide: impl Fn(&Variable) -> bool,
        make: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let all = self.variables.clone();
        self.variables.retain(|variable| !hide(variable));
        let made = make(self);
        self.variables = all;
        made
    }

    /// The order of copying out is open, so no variable is passed out twice.
    fn call(&mut self, ty: Ty, depth: usize) -> Option<String> {
        let callable: Vec<_> =
            self.functions.iter().filter(|it| it.result == ty).cloned().collect();
        let function = (!callable.is_empty()).then(|| self.choices.pick(&callable))?;
        let (mut written, mut arguments) = (Vec::new(), Vec::new());
        for (qualifier, ty) in function.parameters {
            if qualifier == "in" {
                arguments.push(self.pure(ty, depth.min(1)));
            } else {
                self.has_steady_indices = true;
                let place =
                    self.hiding(|it| written.contains(&it.name), |this| this.part(ty, true));
                self.has_steady_indices = false;
                let (place, root) = place?;
                written.push(root.name);
                arguments.push(place);
            }
        }
        Some(format!("{}({})", function.name, arguments.join(", ")))
    }

    /// A variable, or a part of one, of type `ty`.
    fn part(&mut self, ty: Ty, to_write: bool) -> Option<(String, Variable)> {
        let holds = |whole: Ty| match (whole, ty) {
            (Ty::Vector(kind, have @ 2..), Ty::Vector(wanted, width)) => {
                kind == wanted && (width <= have || !to_write)
            }
            (Ty::Mat2, Ty::Vector(Kind::Float, 1 | 2)) | (Ty::Array, INT) => true,
            (Ty::Pair, FLOAT | Ty::Vector(Kind::Int, 1 | 2)) => true,
            _ => whole == ty,
        };
        let usable =
            self.variables.iter().rev().filter(|it| holds(it.ty) && (it.is_writable || !to_write));
        let usable: Vec<Variable> = usable.cloned().collect();
        let root = (!usable.is_empty()).then(|| self.choices.pick(&usable))?;
        let path = match (root.ty, ty) {
            (whole, _) if whole == ty && self.choices.below(3) < 2 => String::new(),
            (Ty::Vector(_, have @ 2..), Ty::Vector(_, width)) => {
                self.components(have, width, to_write)
            }
            (Ty::Mat2, FLOAT) => self.index(1) + &self.components(2, 1, to_write),
            (Ty::Mat2, Ty::Vector(..)) => self.index(1),
            (Ty::Array, INT) => self.index(3),
            (Ty::Pair, FLOAT) => ".weight".into(),
            (Ty::Pair, Ty::Vector(_, width)) => {
                format!(".cell{}", self.components(2, width, to_write))
            }
            _ => String::new(),
        };
        Some((format!("{}{path}", root.name), root))
    }

    fn components(&mut self, have: usize, width: usize, distinct: bool) -> String {
        if width == 1 && self.choices.below(3) == 2 {
            return self.index(if have == 4 { 3 } else { 1 });
        }
        let mut letters: Vec<char> = "xyzw".chars().take(have).collect();
        let mut letter = |_| {
            let at = self.choices.below(letters.len());
            if distinct { letters.remove(at) } else { letters[at] }
        };
        std::iter::once('.').chain((0..width).map(&mut letter)).collect()
    }

    fn index(&mut self, mask: usize) -> String {
        // Arrays are left out now and then, or indices would nest without end.
        let is_last = self.choices.below(3) < 2;
        let is_steady = self.has_steady_indices;
        let hide = |it: &Variable| (is_last && it.ty == Ty::Array) || (is_steady && it.is_writable);
        let index = self.hiding(hide, |this| this.pure(INT, 0));
        format!("[{index} & {mask}]")
    }

    fn literal(&mut self, ty: Ty) -> String {
        match ty {
            INT => match self.choices.pick(INTEGERS) * self.choices.pick(&[1, 1, -1]) {
                negative @ ..0 => format!("({negative})"),
                number => number.to_string(),
            },
            Ty::Vector(Kind::Uint, 1) => {
                format!("{}u", self.choices.pick(INTEGERS) * self.choices.pick(&[1, 2]))
            }
            FLOAT => self.choices.pick(&["1.0", "0.0", "2.0", "(-3.0)", "7.0", "(-13.0)"]).into(),
            BOOL => self.choices.pick(&["true", "false"]).into(),
            Ty::Vector(kind, _) => format!("{ty}({})", self.literal(Ty::Vector(kind, 1))),
            Ty::Mat2 => format!("mat2({})", self.literal(FLOAT)),
            Ty::Array => "int[4](1, 2, 4, 8)".into(),
            Ty::Pair => "Pair(ivec2(2, 5), 3.0)".into(),
        }
    }

    fn construct(&mut self, ty: Ty, depth: usize) -> String {
        let parts = match ty {
            Ty::Vector(kind, width @ 2..) if self.choices.below(2) == 0 => {
                let first = 1 + self.choices.below(width - 1);
                vec![Ty::Vector(kind, first), Ty::Vector(kind, width - first)]
            }
            Ty::Vector(kind, width) => return self.conversion(kind, width, depth),
            Ty::Mat2 => match self.choices.below(4) {
                0 => vec![FLOAT],
                1 => vec![Ty::Vector(Kind::Float, 4)],
                2 => vec![Ty::Vector(Kind::Float, 2); 2],
                _ => return format!("transpose({})", self.pure(ty, depth)),
            },
            Ty::Array => vec![INT; 4],
            Ty::Pair => vec![Ty::Vector(Kind::Int, 2), FLOAT],
        };
        self.apply(&ty.to_string(), &parts, depth)
    }

    fn conversion(&mut self, to: Kind, width: usize, depth: usize) -> String {
        let from = self.any_kind();
        let value = self.pure(Ty::Vector(from, width), depth);
        let value = match (from, to) {
            (Kind::Int, Kind::Float) => format!("{value} & 15"),
            (Kind::Uint, Kind::Float) => format!("{value} & 15u"),
            (Kind::Float, Kind::Uint) => format!("abs({value})"),
            _ => value,
        };
        format!("{}({value})", Ty::Vector(to, width))
    }

    fn apply(&mut self, function: &str, types: &[Ty], depth: usize) -> String {
        let arguments: Vec<String> = types.iter().map(|&ty| self.pure(ty, depth)).collect();
        format!("{function}({})", arguments.join(", "))
    }

    fn integers(&mut self, kind: Kind, width: usize, depth: usize) -> String {
        let (ty, u) = (Ty::Vector(kind, width), if kind == Kind::Uint { "u" } else { "" });
        let other = Ty::Vector(kind, self.choices.pick(&[width, 1]));
        let form = self.choices.below(14);
        match form {
            10 => return self.apply("min", &[ty, other], depth),
            11 => return self.apply("mix", &[ty, ty, Ty::Vector(Kind::Bool, width)], depth),
            12 => return format!("({}{})", self.choices.pick(&["-", "~"]), self.pure(ty, depth)),
            13 => {
                let function = self.choices.pick(&["bitCount", "findLSB", "findMSB"]);
                return format!("{ty}({})", self.apply(function, &[ty], depth));
            }
            _ => {}
        }
        let (left, right) = (self.pure(ty, depth), self.pure(other, depth));
        match form {
            0..6 => format!("({left} {} {right})", ["+", "-", "*", "&", "|", "^"][form]),
            6 => format!("({left} / (({right} & 7{u}) + 1{u}))"),
            7 => format!("(({left} & 1023{u}) % (({right} & 7{u}) + 1{u}))"),
            _ => format!("({left} {} ({right} & 31{u}))", if form == 8 { "<<" } else { ">>" }),
        }
    }

    fn floats(&mut self, width: usize, depth: usize) -> String {
        let ty = Ty::Vector(Kind::Float, width);
        let other = Ty::Vector(Kind::Float, self.choices.pick(&[width, 1]));
        let unbounded = match self.choices.below(10) {
            form @ 0..3 => format!(
                "{} {} {}",
                self.pure(other, depth),
                ["+", "-", "*"][form],
                self.pure(ty, depth)
            ),
            3 => format!("floor({} * 0.25)", self.pure(ty, depth)),
            4 => return self.apply("max", &[ty, other], depth),
            5 => return self.apply("step", &[other, ty], depth),
            6 => {
                let function = self.choices.pick(&["abs", "sign", "-"]);
                return format!("({})", self.apply(function, &[ty], depth));
            }
            _ if width == 1 => {
                let vector = Ty::Vector(Kind::Float, 1 + self.choices.below(4));
                self.apply("dot", &[vector; 2], depth)
            }
            _ if width == 2 => format!("{} * {}", self.large_matrix(depth), self.pure(ty, depth)),
            _ if width == 3 => self.apply("cross", &[ty; 2], depth),
            _ => format!("vec4({})", self.large_matrix(depth)),
        };
        format!("mod({unbounded}, 16.0)")
    }

    /// One whose numbers may be too large to keep.
    fn large_matrix(&mut self, depth: usize) -> String {
        match self.choices.below(6) {
            0 => format!("(-{})", self.pure(Ty::Mat2, depth)),
            1 => self.apply("matrixCompMult", &[Ty::Mat2; 2], depth),
            2 => self.apply("outerProduct", &[Ty::Vector(Kind::Float, 2); 2], depth),
            form => {
                let other = self.choices.pick(&[Ty::Mat2, FLOAT]);
                format!(
                    "({} {} {})",
                    self.pure(other, depth),
                    ["+", "-", "*"][form - 3],
                    self.pure(Ty::Mat2, depth)
                )
            }
        }
    }

    fn logic(&mut self, width: usize, depth: usize) -> String {
        let number = Ty::Vector(self.choices.pick(&[Kind::Int, Kind::Uint, Kind::Float]), width);
        if width > 1 {
            return match self.choices.pick(&["lessThan", "greaterThanEqual", "notEqual", "not"]) {
                "not" => self.apply("not", &[Ty::Vector(Kind::Bool, width)], depth),
                function => self.apply(function, &[number; 2], depth),
            };
        }
        let (op, operand) = match self.choices.below(6) {
            0 | 1 => (self.choices.pick(&["<", "<=", ">", ">="]), number),
            2 => (self.choices.pick(&["==", "!="]), self.any_type()),
            3 => (self.choices.pick(&["&&", "||", "^^"]), BOOL),
            4 => return format!("(!{})", self.pure(BOOL, depth)),
            _ => {
                let function = self.choices.pick(&["any", "all"]);
                return self.apply(function, &[Ty::Vector(Kind::Bool, 3)], depth);
            }
        };
        format!("({} {op} {})", self.pure(operand, depth), self.pure(operand, depth))
    }
}
