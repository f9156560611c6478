//! `param_named` and its kin: the values that a script gives to a program's uniforms.

use shaderport_ir::{MATERIAL_GROUP, Number, Program, Storage, Type, Types};
use shaderport_source::{Diagnostics, Name, Span};
use shaderport_syntax::Language;

use super::auto::{self, Auto};
use super::pass::PassSettings;
use super::script::Property;
use crate::cg::{Parameter, split_uniform};

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub target: Target,
    pub value: Value,
    /// `NONE` for one that a program need not have.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Target {
    Named(Name),
    Register(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Numbers(Vec<f32>),
    /// Four rows of four.
    Matrix(Vec<f32>),
    Auto(Name, Option<f32>),
}

impl Setting {
    /// `None` if the line is no setting, or its values are not understood.
    pub(super) fn parse(line: &Property) -> Option<Self> {
        let keyword = line.name.text.strip_prefix("shared_").unwrap_or(&line.name.text);
        let (kind, is_auto) =
            keyword.strip_suffix("_auto").map_or((keyword, false), |kind| (kind, true));
        let target = match kind {
            "param_named" => Target::Named(line.values.first()?.text.clone()),
            "param_indexed" => Target::Register(line.number(0)? as u32),
            _ => return None,
        };
        // A shared parameter may state its array's size before its values.
        let first = if line.word(2).starts_with('[') { 3 } else { 2 };
        let truth = |index| line.flag(index).map(f32::from);
        let mut numbers: Vec<_> =
            (first..).map_while(|index| line.number(index).or(truth(index))).collect();
        let ty = line.word(1);
        let value = if is_auto {
            Value::Auto(ty.to_ascii_lowercase().into(), numbers.first().copied())
        } else if ty == "matrix4x4" {
            Value::Matrix(numbers)
        } else {
            let count = ["float", "double", "int", "uint", "bool"]
                .iter()
                .find_map(|stem| ty.strip_prefix(stem))?;
            if let (Some(count @ 1..=4096), 2) =
                (count.parse().ok().or(count.is_empty().then_some(1)), first)
            {
                numbers.resize(count, 0.0);
            }
            Value::Numbers(numbers)
        };
        Some(Self { target, value, span: line.span() })
    }

    pub(super) fn auto(target: &str, name: &str, argument: Option<f32>) -> Self {
        Self {
            target: Target::Named(target.into()),
            value: Value::Auto(name.into(), argument),
            span: Span::NONE,
        }
    }
}

/// Gives values to the uniforms of one stage.
pub(super) struct Setter<'a> {
    pub program: &'a mut Program,
    pub parameters: &'a mut Vec<Parameter>,
    pub language: Language,
    pub pass: &'a PassSettings,
    pub diagnostics: &'a mut Diagnostics,
}

impl Setter<'_> {
    pub(super) fn set(&mut self, setting: &Setting) {
        if let Err(reason) = self.try_set(setting)
            && setting.span != Span::NONE
        {
            self.diagnostics.warn(setting.span, reason);
        }
    }

    fn try_set(&mut self, setting: &Setting) -> Result<(), String> {
        let by_rows = self.language == Language::Cg;
        let value = match &setting.value {
            Value::Numbers(numbers) => Auto::Fixed(numbers.clone()),
            Value::Matrix(numbers) => Auto::FixedMatrix(numbers.clone()),
            Value::Auto(name, argument) => auto::value(name, *argument, self.pass, by_rows)
                .ok_or_else(|| {
                    format!(
                        "the automatic parameter `{name}` is not supported here, so it is not set"
                    )
                })?,
        };
        let (parameter, start) = self.find(&setting.target, matches!(value, Auto::Host(..)))?;
        let id = parameter.variable;
        match (value, &mut self.program[id].storage) {
            // Only GLSL's samplers are bound by a parameter.
            (Auto::Fixed(unit), Storage::Resource(resource)) if !by_rows => {
                resource.feed.unit = unit.first().map(|unit| *unit as u32);
            }
            (Auto::Host(host, group), Storage::Uniform(_)) => {
                let uniform = self.program.make_uniform(id, group);
                (uniform.host, uniform.default) = (Some(host), None);
            }
            (Auto::Fixed(numbers), Storage::Uniform(_)) => {
                self.write(&parameter, start, &numbers, by_rows)
            }
            (Auto::FixedMatrix(rows), Storage::Uniform(_)) => {
                let at = |index: usize| {
                    rows.get(if by_rows { index } else { index % 4 * 4 + index / 4 })
                };
                self.write(
                    &parameter,
                    start,
                    &(0..16).map_while(at).copied().collect::<Vec<_>>(),
                    true,
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// The uniform that holds the target, and the part of it that is meant: where that starts among its
    /// numbers, and its type. A host value needs a uniform to itself, which is split off if need be.
    fn find(
        &mut self,
        target: &Target,
        needs_own: bool,
    ) -> Result<(Parameter, (usize, Type)), String> {
        let name = match target {
            Target::Named(name) => name.to_string(),
            Target::Register(index) => {
                let found =
                    self.parameters.iter().find(|parameter| parameter.register == Some(*index));
                let reason = || {
                    format!(
                        "no uniform is declared in register {index}, so this is not set; use `param_named`"
                    )
                };
                found.ok_or_else(reason)?.path.clone()
            }
        };
        let missing = || format!("the program has no uniform `{name}`");
        loop {
            let holds = |parameter: &Parameter| {
                name.strip_prefix(&parameter.path)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
            };
            let index = self.parameters.iter().position(holds).ok_or_else(missing)?;
            let parameter = self.parameters[index].clone();
            let rest = &name[parameter.path.len()..];
            let ty = self.program.variables.get(parameter.variable).ok_or_else(missing)?.ty;
            let part = locate(&self.program.types, ty, rest).ok_or_else(missing)?;
            if !needs_own || rest.is_empty() {
                return Ok((parameter, part));
            }
            let parts = split_uniform(self.program, &parameter);
            self.parameters.splice(index..=index, parts);
        }
    }

    /// Writes numbers from the start of a part on, as OGRE copies them into its buffer. For Cg, each
    /// vector there fills a register of four.
    fn write(
        &mut self,
        parameter: &Parameter,
        (start, part): (usize, Type),
        numbers: &[f32],
        is_padded: bool,
    ) {
        let id = parameter.variable;
        let types = &self.program.types;
        let width = match types.innermost(part) {
            Type::Matrix { rows, .. } => rows,
            other => other.width().unwrap_or(4),
        };
        let stride = if is_padded { 4 } else { width.into() };
        let given = numbers.chunks(stride).flat_map(|register| register.iter().take(width.into()));
        // An element of an array takes the elements after it too.
        let is_in_array = types.innermost(self.program[id].ty) == part;
        let room = if is_in_array { usize::MAX } else { types.components(part) };
        let mut value = types.zero(self.program[id].ty);
        let Storage::Uniform(uniform) = &mut self.program[id].storage else { return };
        value = uniform.default.take().unwrap_or(value);
        for (old, new) in value.iter_mut().skip(start).take(room).zip(given) {
            *old = Number::Float(*new).convert(old.scalar());
        }
        uniform.default = Some(value);
        if uniform.host.take().is_some() {
            self.program.make_uniform(id, MATERIAL_GROUP);
        }
    }
}

/// Where the part that `path` names (`[2].color`) starts among a value's numbers, and its type.
fn locate(types: &Types, mut ty: Type, path: &str) -> Option<(usize, Type)> {
    let mut start = 0;
    for step in path.split(['.', '[']).skip(1) {
        match (ty, step.strip_suffix(']')) {
            (Type::Array(id), Some(index)) => {
                let index: u32 =
                    index.parse().ok().filter(|index| Some(*index) < types[id].length)?;
                ty = types[id].element;
                start += index as usize * types.components(ty);
            }
            (Type::Struct(id), None) => {
                let members = &types[id].members;
                let position = members.iter().position(|member| member.name == step)?;
                start += members[..position]
                    .iter()
                    .map(|member| types.components(member.ty))
                    .sum::<usize>();
                ty = members[position].ty;
            }
            _ => return None,
        }
    }
    Some((start, ty))
}
