//! A program: the stages of one pass, with all that they declare.

use serde::{Deserialize, Serialize};
use shaderport_source::{Comment, Name, Notes, Span};

use crate::{Arena, Block, Buffer, Expr, Id, Storage, Type, Types, Value};

pub type VariableId = Id<Variable>;
pub type FunctionId = Id<Function>;
pub type BufferId = Id<Buffer>;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub types: Types,
    /// Globals, parameters and locals. A global's initialiser names only older globals.
    pub variables: Arena<Variable>,
    pub buffers: Arena<Buffer>,
    /// In no particular order; [`crate::Usage`] puts callees first.
    pub functions: Arena<Function>,
    /// A vertex stage, a fragment stage, both in that order, or a compute stage.
    pub entry_points: Vec<EntryPoint>,
    pub conventions: Conventions,
    /// The comments that open the user's file, such as its licence.
    pub header: Vec<Comment>,
    /// The comments that end it.
    pub footer: Vec<Comment>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub storage: Storage,
    /// A constant expression, for a `Constant`, `Override` or `Private` global.
    pub initializer: Option<Expr>,
    /// The value of a `Constant`, or of a `const` local with a constant initialiser.
    pub constant: Option<Value>,
    pub span: Span,
    /// Of a global or parameter. A local's are on its statement.
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<VariableId>,
    pub result: Type,
    pub body: Block,
    pub span: Span,
    pub notes: Notes,
}

/// Its function takes and returns nothing and is never called. Stage inputs and outputs are globals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryPoint {
    pub stage: Stage,
    pub function: FunctionId,
    /// Of a compute stage.
    pub workgroup_size: [u32; 3],
    pub early_depth_test: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

/// What the source, or a target, means by its coordinates. The default is OpenGL's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Conventions {
    /// Where clip-space +y points on the screen.
    pub clip_y: Vertical,
    pub clip_depth: ClipDepth,
    /// Where the fragment coordinate's y, `dFdy` and the v of a render target point.
    pub window_y: Vertical,
}

impl Conventions {
    pub const OPENGL: Self =
        Self { clip_y: Vertical::Up, clip_depth: ClipDepth::MinusOneToOne, window_y: Vertical::Up };
    pub const WEBGPU: Self =
        Self { clip_y: Vertical::Up, clip_depth: ClipDepth::ZeroToOne, window_y: Vertical::Down };
    pub const VULKAN: Self = Self { clip_y: Vertical::Down, ..Self::WEBGPU };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Vertical {
    #[default]
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ClipDepth {
    #[default]
    MinusOneToOne,
    ZeroToOne,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
        }
    }
}

impl EntryPoint {
    pub fn new(stage: Stage, function: FunctionId) -> Self {
        Self { stage, function, workgroup_size: [1; 3], early_depth_test: false }
    }
}

impl Variable {
    /// A variable of the compiler's own.
    pub fn new(name: impl Into<Name>, ty: Type, storage: Storage) -> Self {
        let (span, notes) = (Span::NONE, Notes::default());
        Self { name: name.into(), ty, storage, initializer: None, constant: None, span, notes }
    }
}

impl Function {
    /// A function of the compiler's own.
    pub fn new(
        name: impl Into<Name>,
        parameters: Vec<VariableId>,
        result: Type,
        body: Block,
    ) -> Self {
        Self {
            name: name.into(),
            parameters,
            result,
            body,
            span: Span::NONE,
            notes: Notes::default(),
        }
    }
}

impl Program {
    pub fn entry_point(&self, stage: Stage) -> Option<&EntryPoint> {
        self.entry_points.iter().find(|entry| entry.stage == stage)
    }

    pub fn globals(&self) -> impl Iterator<Item = (VariableId, &Variable)> {
        self.variables.iter().filter(|(_, variable)| variable.storage.is_global())
    }

    /// Calls `edit` on each function's body, which is out of the program meanwhile. Functions that
    /// `edit` adds are not visited.
    pub fn edit_bodies(&mut self, mut edit: impl FnMut(&mut Self, FunctionId, &mut Block)) {
        for id in self.functions.ids() {
            let mut body = std::mem::take(&mut self[id].body);
            edit(self, id, &mut body);
            self[id].body = body;
        }
    }

    /// Calls `edit` on every expression of every body and initialiser, operands first.
    pub fn edit_exprs(&mut self, mut edit: impl FnMut(&mut Self, &mut Expr)) {
        for id in self.variables.ids() {
            if let Some(mut initializer) = self[id].initializer.take() {
                initializer.walk_mut(&mut |expr| edit(self, expr));
                self[id].initializer = Some(initializer);
            }
        }
        self.edit_bodies(|program, _, body| body.walk_exprs_mut(&mut |expr| edit(program, expr)));
    }
}

macro_rules! index_by_id {
    ($($item:ty => $($field:ident).+),*) => {$(
        impl std::ops::Index<Id<$item>> for Program {
            type Output = $item;

            fn index(&self, id: Id<$item>) -> &$item {
                &self.$($field).+[id]
            }
        }

        impl std::ops::IndexMut<Id<$item>> for Program {
            fn index_mut(&mut self, id: Id<$item>) -> &mut $item {
                &mut self.$($field).+[id]
            }
        }
    )*};
}

index_by_id!(Variable => variables, Function => functions, Buffer => buffers, crate::Struct => types.structs);
