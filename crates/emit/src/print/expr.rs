//! Expressions, with only the parentheses that the language needs.

use shaderport_ir::{BinaryOp, Expr, ExprKind, Literal, Number, Scalar, Type, UnaryOp};

use super::{Printer, Spelling};
use crate::names::{Item, Language, instance_of};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Sequence,
    Assignment,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Unary,
    Postfix,
}

impl<S: Spelling> Printer<'_, S> {
    /// An expression that is not an operand.
    pub(super) fn expr(&mut self, expr: &Expr) {
        self.operand(expr, Precedence::Sequence);
    }

    pub(super) fn argument(&mut self, expr: &Expr) {
        self.operand(expr, Precedence::Assignment);
    }

    /// In parentheses if it binds more loosely than `least`.
    pub(super) fn operand(&mut self, expr: &Expr, least: Precedence) {
        let special = S::special_precedence(self, expr);
        let needs_parentheses = special.unwrap_or_else(|| precedence(expr)) < least;
        if needs_parentheses {
            self.text.push("(");
        }
        if special.is_some() {
            S::special(self, expr)
        } else {
            self.plain(expr)
        }
        if needs_parentheses {
            self.text.push(")");
        }
    }

    /// In brackets, parted by commas.
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.text.push("(").open_group();
        let has_several = items.len() > 1;
        if has_several {
            self.text.before_items();
        }
        for (position, next) in items.enumerate() {
            if position > 0 {
                self.text.push(",").space_or_break();
            }
            item(self, next);
        }
        if has_several {
            self.text.after_items();
        }
        self.text.push(")").close_group();
    }

    pub(super) fn call<'e>(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = &'e Expr, IntoIter: ExactSizeIterator + Clone>,
    ) {
        self.text.push(name);
        self.arguments(arguments, |printer, _, argument| printer.argument(argument));
    }

    pub(super) fn arguments<'e>(
        &mut self,
        arguments: impl IntoIterator<Item = &'e Expr, IntoIter: ExactSizeIterator + Clone>,
        mut argument: impl FnMut(&mut Self, usize, &Expr),
    ) {
        // WGSL would read `a < b, c > d` as a template list.
        let arguments = arguments.into_iter().enumerate();
        let closes = |(_, expr): &(usize, &Expr)| {
            exposes(expr, &[BinaryOp::Greater, BinaryOp::GreaterEqual, BinaryOp::ShiftRight])
        };
        let last_closer = (S::LANGUAGE == Language::Wgsl)
            .then(|| arguments.clone().skip(1).filter(closes).last())
            .flatten();
        self.list(arguments, |printer, (position, expr)| {
            if last_closer.is_some_and(|(closer, _)| position < closer)
                && exposes(expr, &[BinaryOp::Less])
            {
                printer.operand(expr, Precedence::Postfix);
            } else {
                argument(printer, position, expr);
            }
        });
    }

    /// The form that both languages share.
    pub(super) fn plain(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Variable(id) => {
                if let Some(buffer) = instance_of(self.program, *id, S::LANGUAGE) {
                    self.text.push(self.names.item(Item::Instance(buffer))).push(".");
                }
                self.text.push(self.names.variable(*id));
            }
            ExprKind::Construct(parts) => self.construct(expr.ty, parts),
            ExprKind::Convert(operand) => {
                S::ty(self, expr.ty);
                self.call("", [&**operand]);
            }
            ExprKind::Swizzle(base, _) | ExprKind::Member(base, _) | ExprKind::Index(base, _) => {
                self.operand(base, Precedence::Postfix);
                self.selector(expr);
            }
            ExprKind::Unary(op, operand) => self.unary(*op, operand),
            ExprKind::Binary(..) => {
                self.text.open_group();
                self.chain(expr);
                self.text.close_group();
            }
            ExprKind::Conditional(parts) => {
                self.text.open_group();
                self.conditional(parts);
                self.text.close_group();
            }
            ExprKind::Assign { op, target, value } => {
                self.operand(target, Precedence::Unary);
                self.text.push(" ").push(op.map_or("", symbol)).push("= ");
                self.argument(value);
            }
            ExprKind::Step { op, target, yields_old } => {
                let symbol = if *op == BinaryOp::Add { "++" } else { "--" };
                let is_postfix = *yields_old || S::LANGUAGE == Language::Wgsl;
                self.text.push(if is_postfix { "" } else { symbol });
                self.operand(target, Precedence::Postfix);
                self.text.push(if is_postfix { symbol } else { "" });
            }
            ExprKind::Sequence(first, second) => {
                self.expr(first);
                self.text.push(", ");
                self.argument(second);
            }
            ExprKind::Call(function, arguments) => {
                self.call(self.names.item(Item::Function(*function)), arguments)
            }
            ExprKind::Builtin(builtin, arguments) => S::builtin(self, expr, *builtin, arguments),
        }
    }

    /// What follows the base of a swizzle, member or index.
    pub(super) fn selector(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Swizzle(_, swizzle) => {
                let letters = if swizzle.as_color { "rgba" } else { "xyzw" };
                self.text.push(".");
                for &component in swizzle.components() {
                    self.text.push(&letters[usize::from(component)..][..1]);
                }
            }
            ExprKind::Member(base, position) => {
                let Type::Struct(id) = base.ty else { unreachable!("only structs have members") };
                self.text.push(".").push(self.names.member(id, *position as usize));
            }
            ExprKind::Index(_, index) => {
                self.text.push("[");
                self.argument(index);
                self.text.push("]");
            }
            _ => unreachable!("it has no base"),
        }
    }

    fn construct(&mut self, ty: Type, parts: &[Expr]) {
        S::ty(self, ty);
        let converts = ty.scalar().is_some();
        self.arguments(parts, |printer, _, part| match &part.kind {
            // `vec3(1, 0, 0)` stays as it was written.
            ExprKind::Literal(Literal { value: Number::Float(_), spelling: Some(digits) })
                if converts
                    && digits.len() < 8
                    && digits.bytes().all(|digit| digit.is_ascii_digit()) =>
            {
                printer.text.push(digits);
            }
            ExprKind::Convert(operand) if converts && S::LANGUAGE == Language::Glsl => {
                printer.argument(operand)
            }
            _ => printer.argument(part),
        });
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr) {
        self.text.push(match op {
            UnaryOp::Negate => "-",
            UnaryOp::Not => "!",
            UnaryOp::BitNot => "~",
        });
        let would_be_step = op == UnaryOp::Negate
            && matches!(
                operand.kind,
                ExprKind::Unary(UnaryOp::Negate, _) | ExprKind::Literal(_) | ExprKind::Step { .. }
            );
        self.operand(operand, if would_be_step { Precedence::Postfix } else { Precedence::Unary });
    }

    /// A row of operators of one precedence, which break together.
    fn chain(&mut self, expr: &Expr) {
        let ExprKind::Binary(op, left, right) = &expr.kind else { unreachable!("it is a binary") };
        let own = binding(*op);
        let least = operand_precedence(own, S::LANGUAGE);
        let associates =
            !matches!(own, Precedence::Equality | Precedence::Relation | Precedence::Shift);
        if associates && precedence(left) == own && S::special_precedence(self, left).is_none() {
            self.chain(left);
        } else {
            self.operand(left, least);
        }
        self.text.space_or_break().push(symbol(*op)).push(" ");
        self.operand(right, least);
    }

    fn conditional(&mut self, [condition, accept, reject]: &[Expr; 3]) {
        self.operand(condition, Precedence::Or);
        self.text.space_or_break().push("? ");
        self.operand(accept, Precedence::Or);
        self.text.space_or_break().push(": ");
        match &reject.kind {
            ExprKind::Conditional(parts) => self.conditional(parts),
            _ => self.operand(reject, Precedence::Or),
        }
    }

    fn literal(&mut self, Literal { value, spelling }: &Literal) {
        let spelling = spelling.as_deref().filter(|_| value.to_f64().is_sign_positive());
        match (*value, spelling) {
            (Number::Bool(value), _) => self.text.push(if value { "true" } else { "false" }),
            // No literal holds its magnitude.
            (Number::Int(i32::MIN), _) => self.text.push("(-2147483647 - 1)"),
            (Number::Float(value), _) if value.is_nan() => self.text.push("(0.0 / 0.0)"),
            (Number::Float(f32::INFINITY), _) => self.text.push("(1.0 / 0.0)"),
            (Number::Float(f32::NEG_INFINITY), _) => self.text.push("(-1.0 / 0.0)"),
            // Its shortest digits lie above it, which WGSL takes for an overflow.
            (Number::Float(f32::MAX), _) => self.text.push("3.40282346e38"),
            (Number::Float(f32::MIN), _) => self.text.push("-3.40282346e38"),
            (Number::Float(_), Some(digits))
                if digits.bytes().all(|digit| digit.is_ascii_digit()) =>
            {
                self.text.push(digits).push(".0")
            }
            (_, Some(digits)) => self.text.push(digits),
            (Number::Int(value), None) => self.text.show(value),
            (Number::Uint(value), None) => self.text.show(value),
            (Number::Float(value), None) => self.text.show(format_args!("{value:?}")),
        };
        if value.scalar() == Scalar::Uint {
            self.text.push("u");
        }
    }
}

fn precedence(expr: &Expr) -> Precedence {
    match &expr.kind {
        ExprKind::Literal(literal) if literal.value.to_f64().is_sign_negative() => {
            Precedence::Unary
        }
        ExprKind::Unary(..) | ExprKind::Step { yields_old: false, .. } => Precedence::Unary,
        ExprKind::Binary(op, ..) => binding(*op),
        ExprKind::Conditional(_) => Precedence::Conditional,
        ExprKind::Assign { .. } => Precedence::Assignment,
        ExprKind::Sequence(..) => Precedence::Sequence,
        _ => Precedence::Postfix,
    }
}

fn binding(op: BinaryOp) -> Precedence {
    use BinaryOp::*;
    match op {
        Multiply | Divide | Remainder => Precedence::Product,
        Add | Subtract => Precedence::Sum,
        ShiftLeft | ShiftRight => Precedence::Shift,
        Less | LessEqual | Greater | GreaterEqual => Precedence::Relation,
        Equal | NotEqual | AllEqual | AnyDifferent => Precedence::Equality,
        BitAnd => Precedence::BitAnd,
        BitXor => Precedence::BitXor,
        BitOr => Precedence::BitOr,
        And => Precedence::And,
        Or => Precedence::Or,
    }
}

/// What an operand must bind as. WGSL gives bit operations, and `&&` beside `||`, no order of their own.
/// Few readers know GLSL's order of bit operations, so those keep their parentheses there too.
fn operand_precedence(own: Precedence, language: Language) -> Precedence {
    use Precedence::*;
    match own {
        Or if language == Language::Glsl => And,
        Or | And => Equality,
        Equality | Relation => Sum,
        Sum => Product,
        _ => Unary,
    }
}

pub(super) fn symbol(op: BinaryOp) -> &'static str {
    use BinaryOp::*;
    match op {
        Add => "+",
        Subtract => "-",
        Multiply => "*",
        Divide => "/",
        Remainder => "%",
        ShiftLeft => "<<",
        ShiftRight => ">>",
        BitAnd => "&",
        BitOr => "|",
        BitXor => "^",
        Less => "<",
        LessEqual => "<=",
        Greater => ">",
        GreaterEqual => ">=",
        Equal | AllEqual => "==",
        NotEqual | AnyDifferent => "!=",
        And => "&&",
        Or => "||",
    }
}

/// Whether one of `ops` may stand outside all brackets in `expr`.
fn exposes(expr: &Expr, ops: &[BinaryOp]) -> bool {
    let ExprKind::Binary(op, left, right) = &expr.kind else { return false };
    ops.contains(op)
        || matches!(op, BinaryOp::And | BinaryOp::Or) && (exposes(left, ops) || exposes(right, ops))
}
