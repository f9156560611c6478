//! Indented text whose long lines wrap.
//!
//! A line is written flat, with marks where it may break. Only if it turns out too long is it laid out
//! again: a mark breaks when what follows it, up to the next mark of its group, does not fit.

use std::fmt::{Display, Write};

const WIDTH: usize = 100;
const INDENT: usize = 4;
/// Items no longer than this share the lines of a list.
const SHORT_ITEM: usize = 20;

#[derive(Default)]
pub(super) struct Text {
    text: String,
    indent: usize,
    line_start: usize,
    marks: Vec<Mark>,
    /// How many groups are open.
    depth: usize,
    /// Whether the next line must not be blank.
    is_fresh: bool,
}

#[derive(Clone, Copy)]
struct Mark {
    at: usize,
    depth: usize,
    kind: MarkKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MarkKind {
    Group,
    /// Before the first of several items in brackets.
    Open,
    /// After the last. It breaks if `Open` did.
    Close,
    /// Before a space, which a break replaces.
    Space,
}

/// A group that is being laid out.
struct Group {
    /// Of the line that it starts on.
    indent: usize,
    /// The line of its latest mark.
    line: usize,
    is_opened: bool,
    /// Whether each of its marks breaks.
    is_tall: bool,
}

impl Text {
    pub(super) fn new() -> Self {
        Self { text: String::with_capacity(8192), is_fresh: true, ..Self::default() }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.text.into_bytes()
    }

    /// Starts a line.
    pub(super) fn start(&mut self) -> &mut Self {
        self.is_fresh = false;
        self.line_start = self.text.len();
        pad(&mut self.text, self.indent);
        self
    }

    pub(super) fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub(super) fn show(&mut self, value: impl Display) -> &mut Self {
        write!(self.text, "{value}").expect("a string takes any text");
        self
    }

    /// Ends the line with `last`.
    pub(super) fn end(&mut self, last: &str) {
        self.text.push_str(last);
        if self.text.len() - self.line_start > WIDTH && !self.marks.is_empty() {
            self.wrap();
        }
        self.marks.clear();
        self.text.push('\n');
    }

    pub(super) fn line(&mut self, line: &str) {
        self.start().end(line);
    }

    /// A line that no blank line follows.
    pub(super) fn heading(&mut self, line: &str) {
        self.line(line);
        self.is_fresh = true;
    }

    /// Goes back to the end of the last line, which is not wrapped again.
    pub(super) fn resume(&mut self) -> &mut Self {
        self.text.pop();
        self
    }

    /// One blank line, unless there is one or a block has just opened.
    pub(super) fn blank(&mut self) {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.text.push('\n');
        }
    }

    /// Ends the line with `last` and indents those that follow.
    pub(super) fn open(&mut self, last: &str) {
        self.end(last);
        self.indent += INDENT;
        self.is_fresh = true;
    }

    pub(super) fn outdent(&mut self) {
        self.indent -= INDENT;
    }

    /// Starts a line one level out.
    pub(super) fn close(&mut self) -> &mut Self {
        self.outdent();
        self.start()
    }

    pub(super) fn open_group(&mut self) {
        self.depth += 1;
        self.mark(MarkKind::Group);
    }

    pub(super) fn close_group(&mut self) {
        self.depth -= 1;
    }

    pub(super) fn before_items(&mut self) {
        self.mark(MarkKind::Open);
    }

    pub(super) fn after_items(&mut self) {
        self.mark(MarkKind::Close);
    }

    pub(super) fn space_or_break(&mut self) -> &mut Self {
        self.mark(MarkKind::Space);
        self.push(" ")
    }

    fn mark(&mut self, kind: MarkKind) {
        self.marks.push(Mark { at: self.text.len() - self.line_start, depth: self.depth, kind });
    }

    fn wrap(&mut self) {
        let flat = self.text.split_off(self.line_start);
        let ends = self.chunk_ends(flat.len());
        let mut groups: Vec<Group> = Vec::new();
        let (mut copied, mut line, mut line_indent) = (0, 0, self.indent);
        for (index, (mark, &end)) in self.marks.iter().zip(&ends).enumerate() {
            self.text.push_str(&flat[copied.min(mark.at)..mark.at]);
            copied = copied.max(mark.at);
            groups.truncate(mark.depth - usize::from(mark.kind == MarkKind::Group));
            let Some(group) = groups.last_mut().filter(|_| mark.kind != MarkKind::Group) else {
                groups.push(Group { indent: line_indent, line, is_opened: false, is_tall: false });
                continue;
            };
            let column = self.text.len() - self.line_start;
            let gains_room = column > group.indent + 2 * INDENT;
            let overflows = gains_room && column + (end - mark.at) > WIDTH;
            let breaks = match mark.kind {
                MarkKind::Open => {
                    group.is_opened = overflows;
                    group.is_tall = overflows && self.needs_a_line_each(index, group.indent);
                    overflows
                }
                MarkKind::Close => group.is_opened,
                // What fits on no line is better broken inside.
                _ if !group.is_opened && group.indent + INDENT + (end - mark.at) > WIDTH => {
                    column > WIDTH / 2
                }
                _ => overflows || group.is_tall || group.line != line && gains_room,
            };
            if breaks {
                line_indent = group.indent + if mark.kind == MarkKind::Close { 0 } else { INDENT };
                self.text.push('\n');
                self.line_start = self.text.len();
                pad(&mut self.text, line_indent);
                line += 1;
                copied += usize::from(mark.kind == MarkKind::Space);
            }
            group.line = line;
        }
        self.text.push_str(&flat[copied..]);
    }

    /// Whether the list that opens at a mark is too long for one line, and has more than short items.
    fn needs_a_line_each(&self, opening: usize, indent: usize) -> bool {
        let Mark { at: start, depth, .. } = self.marks[opening];
        let (mut end, mut longest) = (start, 0);
        for mark in self.marks[opening + 1..].iter().filter(|mark| mark.depth == depth) {
            longest = longest.max(mark.at - std::mem::replace(&mut end, mark.at));
            if mark.kind == MarkKind::Close {
                break;
            }
        }
        longest > SHORT_ITEM && indent + INDENT + (end - start) > WIDTH
    }

    /// For each mark, where the text ends that must share its line to save a break. After an opening
    /// bracket that is the whole list.
    fn chunk_ends(&self, length: usize) -> Vec<usize> {
        let mut ends = vec![length; self.marks.len()];
        let mut later: Vec<Mark> = Vec::new();
        for (mark, end) in self.marks.iter().zip(&mut ends).rev() {
            let is_inside = matches!(mark.kind, MarkKind::Space | MarkKind::Close);
            let deepest = mark.depth - usize::from(!is_inside);
            while later.pop_if(|next| next.depth > deepest).is_some() {}
            *end = later.last().map_or(length, |next| next.at);
            if is_inside {
                later.push(*mark);
            }
        }
        ends
    }
}

fn pad(text: &mut String, count: usize) {
    const SPACES: &str = "                                ";
    (0..count / SPACES.len()).for_each(|_| text.push_str(SPACES));
    text.push_str(&SPACES[..count % SPACES.len()]);
}
