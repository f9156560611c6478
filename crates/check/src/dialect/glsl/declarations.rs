//! What GLSL's qualifiers make of a global.

use shaderport_ir::{
    Access, Attribute, ImageFormat, Interpolation, Packing, Sampling, Scalar, Stage, Storage,
    TextureClass, TextureType, Type, Varying,
};
use shaderport_source::Span;
use shaderport_syntax::ast::{self, Qualifier};

use crate::fault::{Checked, fail};
use crate::globals::Global;
use crate::types::Ty;
use crate::{Checker, Declared};

/// The largest location, binding, offset or size that a `layout` may give.
const MAX_LAYOUT_VALUE: i64 = 1 << 24;

/// The entries of a `layout(..)`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub binding: Option<u32>,
    pub set: Option<u32>,
    pub offset: Option<u32>,
    pub constant_id: Option<u32>,
    pub local_size: [Option<u32>; 3],
    pub packing: Option<Packing>,
    pub row_major: Option<bool>,
    pub format: Option<ImageFormat>,
    pub push_constant: bool,
    pub early_fragment_tests: bool,
}

impl<'a> Checker<'a> {
    pub(crate) fn layout(&mut self, qualifiers: &'a ast::Qualifiers) -> Checked<Layout> {
        let mut layout = Layout::default();
        for ast::Annotation { name, arguments } in &qualifiers.layout {
            let value = arguments.first().map(|value| self.layout_value(value)).transpose()?;
            match name.name.to_ascii_lowercase().as_str() {
                "location" => layout.location = value,
                "index" => layout.index = value,
                "binding" => layout.binding = value,
                "set" => layout.set = value,
                "offset" => layout.offset = value,
                "constant_id" => layout.constant_id = value,
                "local_size_x" => layout.local_size[0] = value,
                "local_size_y" => layout.local_size[1] = value,
                "local_size_z" => layout.local_size[2] = value,
                "std140" | "shared" | "packed" => layout.packing = Some(Packing::Std140),
                "std430" => layout.packing = Some(Packing::Std430),
                "row_major" => layout.row_major = Some(true),
                "column_major" => layout.row_major = Some(false),
                "push_constant" => layout.push_constant = true,
                "early_fragment_tests" => layout.early_fragment_tests = true,
                "component" if value == Some(0) => {}
                "local_size_x_id" | "local_size_y_id" | "local_size_z_id" => {
                    self.diagnostics.warn(
                        name.span,
                        "the workgroup keeps its default size and cannot be specialised",
                    );
                }
                // These promise something, or concern transform feedback; none changes a value.
                word if word.starts_with("depth_")
                    || word.starts_with("xfb_")
                    || word.starts_with("blend_support") => {}
                word => match ImageFormat::from_glsl(word) {
                    Some(format) => layout.format = Some(format),
                    None => {
                        return fail(
                            name.span,
                            format!("the layout qualifier `{}` cannot be translated", name.name),
                        );
                    }
                },
            }
        }
        Ok(layout)
    }

    fn layout_value(&mut self, value: &'a ast::Expr) -> Checked<u32> {
        match self.constant_integer(value)? {
            number @ 0..=MAX_LAYOUT_VALUE => Ok(number as u32),
            _ => fail(value.span, format!("this must be between 0 and {MAX_LAYOUT_VALUE}")),
        }
    }

    /// `layout(..) in;` and `layout(..) uniform;`.
    pub(crate) fn default_qualifiers(&mut self, qualifiers: &'a ast::Qualifiers) -> Checked<()> {
        let layout = self.layout(qualifiers)?;
        let module = self.module_mut();
        module.layout.early_depth_test |= layout.early_fragment_tests;
        for (axis, size) in layout.local_size.into_iter().enumerate() {
            if let Some(size) = size {
                module.layout.workgroup_size.get_or_insert([1; 3])[axis] = size.max(1);
            }
        }
        module.block_defaults.update(qualifiers, &layout);
        Ok(())
    }

    pub(crate) fn glsl_global(&mut self, declared: Declared<'a>, ty: Type) -> Checked<Global> {
        let (qualifiers, span) = (declared.qualifiers, declared.declarator.name.span);
        if qualifiers.has(Qualifier::Uniform) {
            return Ok(Global::Uniform);
        }
        if self.program.types.contains(ty, &Type::is_opaque) {
            return fail(span, "a sampler must be a uniform or a parameter");
        }
        let layout = self.layout(qualifiers)?;
        let storage = match self.stage_storage(&[qualifiers], &layout, ty, span)? {
            Some(storage) => storage,
            None if qualifiers.has(Qualifier::Buffer) => {
                return fail(span, "a `buffer` must be a block");
            }
            None if qualifiers.has(Qualifier::Shared) => Storage::Workgroup,
            None if qualifiers.has(Qualifier::Const) => {
                layout.constant_id.map_or(Storage::Constant, |id| Storage::Override { id })
            }
            None => Storage::Private,
        };
        Ok(Global::Other(storage))
    }

    /// The storage of a stage's input or output, given its own qualifiers and its block's.
    pub(crate) fn stage_storage(
        &self,
        qualifiers: &[&ast::Qualifiers],
        layout: &Layout,
        ty: Type,
        span: Span,
    ) -> Checked<Option<Storage>> {
        let has = |word| qualifiers.iter().any(|qualifiers| qualifiers.has(word));
        let location = layout.location;
        let attribute = Storage::Attribute(Attribute { location, meaning: None });
        let varying = || Storage::Varying(self.varying(qualifiers, location, ty));
        let is_input = has(Qualifier::In) || has(Qualifier::Attribute);
        Ok(Some(match self.module().settings.stage {
            _ if has(Qualifier::InOut) || has(Qualifier::Patch) => {
                return fail(span, "this qualifier cannot be translated");
            }
            _ if !(is_input || has(Qualifier::Out) || has(Qualifier::Varying)) => return Ok(None),
            Some(Stage::Compute) => {
                return fail(span, "a compute shader has no inputs or outputs of its own");
            }
            Some(Stage::Fragment) if has(Qualifier::Attribute) => {
                return fail(span, "only a vertex shader has attributes");
            }
            _ if has(Qualifier::Varying) && !has(Qualifier::Out) => varying(),
            Some(Stage::Fragment) if is_input => varying(),
            _ if is_input => attribute,
            Some(Stage::Vertex) => varying(),
            _ => Storage::Output { location, blend_source: layout.index.unwrap_or(0) },
        }))
    }

    pub(crate) fn varying(
        &self,
        qualifiers: &[&ast::Qualifiers],
        location: Option<u32>,
        ty: Type,
    ) -> Varying {
        let has = |word| qualifiers.iter().any(|qualifiers| qualifiers.has(word));
        let is_discrete =
            self.program.types.innermost(ty).scalar().is_some_and(|scalar| scalar != Scalar::Float);
        let interpolation =
            match (is_discrete || has(Qualifier::Flat), has(Qualifier::NoPerspective)) {
                (true, _) => Interpolation::Flat,
                (_, true) => Interpolation::Linear,
                _ => Interpolation::Perspective,
            };
        let sampling = match (has(Qualifier::Centroid), has(Qualifier::Sample)) {
            _ if interpolation == Interpolation::Flat => Sampling::Center,
            (true, _) => Sampling::Centroid,
            (_, true) => Sampling::Sample,
            _ => Sampling::Center,
        };
        Varying { location, interpolation, sampling }
    }

    /// `ty` with its declared format and access, if it is an image or an array of them.
    pub(crate) fn image_type(
        &mut self,
        ty: Ty,
        qualifiers: &ast::Qualifiers,
        layout: &Layout,
    ) -> Ty {
        let ir = match ty.ir {
            Type::Texture(texture @ TextureType { class: TextureClass::Storage { .. }, .. }) => {
                let class =
                    TextureClass::Storage { format: layout.format, access: access(&[qualifiers]) };
                Type::Texture(TextureType { class, ..texture })
            }
            Type::Array(id) => {
                let array = self.program.types[id];
                let element = self.image_type(array.element.into(), qualifiers, layout).ir;
                self.program.types.array_of(element, array.length)
            }
            other => other,
        };
        Ty { ir, ..ty }
    }
}

pub(super) fn access(qualifiers: &[&ast::Qualifiers]) -> Access {
    let has = |word| qualifiers.iter().any(|qualifiers| qualifiers.has(word));
    match (has(Qualifier::ReadOnly), has(Qualifier::WriteOnly)) {
        (true, _) => Access::Read,
        (_, true) => Access::Write,
        _ => Access::ReadWrite,
    }
}
