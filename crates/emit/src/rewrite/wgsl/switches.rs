//! Makes each case of a `switch` end where it stands, and gives each `switch` a `default`.
//!
//! A case that runs on gets a copy of what follows. Where that would be long, the `switch` only finds
//! where to start, and the cases follow as a row of `if`s.

use shaderport_ir::{BinaryOp, Block, Case, Expr, Program, Stmt, StmtKind, Type};
use shaderport_source::Notes;

use crate::rewrite::constants::settle;
use crate::rewrite::edit::{assign, branch, declare};

/// The most statements that are copied for one `switch`.
const MAX_COPIED: usize = 24;

pub(super) fn run(program: &mut Program) {
    program.edit_bodies(|program, _, body| {
        let mut found = false;
        body.walk_statements(&mut |statement| {
            found |= matches!(statement.kind, StmtKind::Switch { .. })
        });
        if found {
            body.rebuild(&mut |statement, out| close_cases(program, statement, out));
        }
    });
}

fn close_cases(program: &mut Program, mut statement: Stmt, out: &mut Vec<Stmt>) {
    let StmtKind::Switch { cases, .. } = &mut statement.kind else { return out.push(statement) };
    for label in cases.iter_mut().flat_map(|case| case.labels.iter_mut().flatten()) {
        settle(program, label, None);
    }
    let mut chain = None;
    if copied_statements(cases) > MAX_COPIED {
        let start = program.add_local("first_case", Type::INT);
        out.push(declare(start, Some(Expr::int(cases.len() as i32))));
        let guarded = (0..).zip(cases.iter_mut()).map(|(index, case)| {
            let jump = vec![assign(program.read(start), Expr::int(index))].into();
            let reached = program.read(start).binary(BinaryOp::LessEqual, Expr::int(index));
            branch(reached, std::mem::replace(&mut case.body, jump).statements, Vec::new())
        });
        // A `switch` of its own, so that each `break` still leaves all of them.
        let cases = vec![default_case(guarded.collect::<Vec<_>>().into())];
        chain = Some(StmtKind::Switch { selector: Expr::int(0), cases }.into());
    } else {
        for index in (1..cases.len()).rev() {
            if !cases[index - 1].body.always_jumps() {
                let rest = cases[index].body.statements.clone();
                cases[index - 1].body.statements.extend(rest);
            }
        }
    }
    cases.iter_mut().for_each(|case| drop_last_break(&mut case.body));
    if !cases.iter().any(|case| case.labels.contains(&None)) {
        cases.push(default_case(Block::default()));
    }
    out.push(statement);
    out.extend(chain);
}

fn copied_statements(cases: &[Case]) -> usize {
    let (mut copied, mut following) = (0, 0);
    for case in cases.iter().rev() {
        if case.body.always_jumps() {
            following = 0;
        }
        copied += following;
        case.body.walk_statements(&mut |_| following += 1);
    }
    copied
}

fn default_case(body: Block) -> Case {
    Case { labels: vec![None], body, notes: Notes::default() }
}

fn drop_last_break(body: &mut Block) {
    if let Some(last) = body.statements.pop_if(|last| last.kind == StmtKind::Break) {
        let after = last
            .notes
            .after
            .map(|text| shaderport_source::Comment { text, blank_line_before: false });
        body.closing.splice(0..0, last.notes.before.into_iter().chain(after));
    }
    // `case 1: { .. }` needs no second pair of braces.
    if let [Stmt { kind: StmtKind::Block(inner), notes, .. }] = &mut body.statements[..]
        && notes.before.is_empty()
        && notes.after.is_none()
    {
        let mut inner = std::mem::take(inner);
        inner.closing.append(&mut body.closing);
        *body = inner;
        drop_last_break(body);
    }
}
