//! A parsed unit with what has been declared from it so far.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shaderport_ir::{Number, Stage, VariableId};
use shaderport_source::{Comment, Name};
use shaderport_syntax::ast;
use smallvec::SmallVec;

use crate::dialect::glsl::BlockDefaults;
use crate::fault::{Checked, Fault};
use crate::function::OverloadId;
use crate::types::Ty;
use crate::{Dialect, Environment, Use};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModuleId(pub(crate) usize);

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub dialect: Dialect,
    /// Decides what GLSL's `in` and `out` mean. Without one they are attributes and fragment outputs.
    pub stage: Option<Stage>,
    pub outer: Option<(ModuleId, &'a dyn Environment)>,
    /// An item is checked when first reached, and conditions on defined constants are folded.
    pub is_template: bool,
}

impl Settings<'_> {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, stage: None, outer: None, is_template: false }
    }

    pub fn template(dialect: Dialect) -> Self {
        Self { is_template: true, ..Self::new(dialect) }
    }
}

/// What a GLSL module's `layout` qualifiers say of its stage as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageLayout {
    pub workgroup_size: Option<[u32; 3]>,
    pub early_depth_test: bool,
    pub origin_upper_left: bool,
    /// Reads of `gl_FragCoord` are already corrected for it.
    pub pixel_center_integer: bool,
}

/// What a name in an expression stands for.
#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    Variable(VariableId),
    /// The instance name of a block: each member is a variable.
    Instance(Rc<[(Name, VariableId)]>),
    /// An array of blocks.
    Instances(Rc<[Symbol]>),
    /// A template's link-time constant.
    Folded(Number),
    /// Its declaration failed.
    Broken(Fault),
}

pub(crate) struct Module<'a> {
    pub unit: &'a ast::Unit,
    pub settings: Settings<'a>,
    pub symbols: FxHashMap<Name, Symbol>,
    pub types: FxHashMap<Name, Checked<Ty>>,
    pub functions: FxHashMap<Name, Vec<OverloadId>>,
    /// The items that wait to be reached, under each name that they declare.
    pub waiting: FxHashMap<&'a str, SmallVec<[usize; 2]>>,
    pub declared: Vec<bool>,
    /// Functions whose signatures failed; reported if a call finds nothing better.
    pub broken_functions: FxHashMap<Name, Fault>,
    pub is_complete: bool,
    pub uses: Vec<Use>,
    pub layout: StageLayout,
    pub block_defaults: BlockDefaults,
    /// Comments from items that declare nothing, for the next one that does.
    pub carried: Vec<Comment>,
    pub has_declared: bool,
}

impl<'a> Module<'a> {
    pub(crate) fn new(unit: &'a ast::Unit, settings: Settings<'a>) -> Self {
        let mut module = Self {
            unit,
            settings,
            symbols: FxHashMap::default(),
            types: FxHashMap::default(),
            functions: FxHashMap::default(),
            waiting: FxHashMap::default(),
            declared: vec![false; unit.items.len()],
            broken_functions: FxHashMap::default(),
            is_complete: false,
            uses: Vec::new(),
            layout: StageLayout::default(),
            block_defaults: BlockDefaults::default(),
            carried: Vec::new(),
            has_declared: settings.is_template,
        };
        module.waiting.reserve(unit.items.iter().filter(|item| module.waits(item)).count());
        for (index, item) in unit.items.iter().enumerate() {
            if module.waits(item) {
                declared_names(item, |name| {
                    module.waiting.entry(&name.name).or_default().push(index)
                });
            }
        }
        module
    }

    /// Whether the item is left until its name is met.
    pub(crate) fn waits(&self, item: &ast::Item) -> bool {
        let is_function = matches!(item.kind, ast::ItemKind::Function(_));
        self.settings.is_template
            || (is_function && self.settings.dialect.checks_only_reached_code())
    }
}

fn declared_names<'a>(item: &'a ast::Item, mut found: impl FnMut(&'a ast::Ident)) {
    match &item.kind {
        ast::ItemKind::Function(function) => found(&function.name),
        ast::ItemKind::Declaration(declaration) => {
            if let ast::TypeBase::Struct(definition) = &declaration.ty.base {
                definition.name.iter().for_each(&mut found);
            }
            declaration.declarators.iter().for_each(|declarator| found(&declarator.name));
        }
        ast::ItemKind::Block(ast::InterfaceBlock { instance: Some(instance), .. }) => {
            found(&instance.name)
        }
        ast::ItemKind::Block(block) => {
            let declarators =
                block.members.iter().flat_map(|member| &member.declaration.declarators);
            declarators.for_each(|declarator| found(&declarator.name));
        }
        _ => {}
    }
}
