//! Gives stage inputs and outputs their locations, and buffers and textures their bindings.
//!
//! What the source declares is kept, and the rest is placed so that an edit moves as little as it can:
//! attributes by meaning, and a group's loose uniforms at binding 0 whether or not it has any.

use std::collections::{BTreeMap, BTreeSet};

use shaderport_ir::{BufferKind, Meaning, Program, Storage, Type, VariableId, layout};
use shaderport_source::{Diagnostic, Diagnostics};

/// The most locations that any driver measured offers between two stages.
const MAX_LOCATIONS: u32 = 32;

pub(super) fn assign(program: &mut Program, diagnostics: &mut Diagnostics) {
    assign_locations(program, diagnostics);
    assign_bindings(program);
}

/// Locations are counted apart in each of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Space {
    Attributes,
    Varyings,
    Outputs { blend_source: u32 },
}

/// What has the first claim on a location.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Declared(u32),
    Meaning(u32),
    Any,
}

fn location_of(storage: &mut Storage) -> Option<(Space, &mut Option<u32>, Option<Meaning>)> {
    match storage {
        Storage::Attribute(it) => Some((Space::Attributes, &mut it.location, it.meaning)),
        Storage::Varying(it) => Some((Space::Varyings, &mut it.location, None)),
        Storage::Output { location, blend_source } => {
            Some((Space::Outputs { blend_source: *blend_source }, location, None))
        }
        _ => None,
    }
}

fn usual_location(meaning: Meaning) -> u32 {
    match meaning {
        Meaning::Position => 0,
        Meaning::Normal => 1,
        Meaning::TexCoord(0) => 2,
        Meaning::Color(0) => 3,
        Meaning::Tangent => 4,
        Meaning::TexCoord(1) => 5,
        Meaning::BoneIndices => 6,
        Meaning::BoneWeights => 7,
        Meaning::Binormal => 8,
        Meaning::Color(_) => 9,
        Meaning::TexCoord(set) => 8 + u32::from(set),
        Meaning::Custom(index) => 12 + u32::from(index),
    }
}

fn assign_locations(program: &mut Program, diagnostics: &mut Diagnostics) {
    let mut claims: Vec<(Claim, VariableId)> = Vec::new();
    for (id, variable) in program.variables.iter_mut() {
        if let Some((_, declared, meaning)) = location_of(&mut variable.storage) {
            let usual = meaning.map(usual_location).filter(|&location| location < 16);
            claims.push((
                declared.map(Claim::Declared).or(usual.map(Claim::Meaning)).unwrap_or(Claim::Any),
                id,
            ));
        }
    }
    claims.sort();
    let mut owners: BTreeMap<(Space, u32), VariableId> = BTreeMap::new();
    // An attribute whose usual location is taken waits until all others have theirs.
    let mut claims = std::collections::VecDeque::from(claims);
    while let Some((claim, id)) = claims.pop_front() {
        let count = layout::locations(&program.types, program[id].ty).min(MAX_LOCATIONS + 1);
        let Some((space, location, _)) = location_of(&mut program[id].storage) else { continue };
        let rival = |first: u32| {
            (first..first.saturating_add(count)).find_map(|at| owners.get(&(space, at)))
        };
        let first = match claim {
            Claim::Meaning(usual) if rival(usual).is_some() => {
                claims.push_back((Claim::Any, id));
                continue;
            }
            Claim::Declared(first) | Claim::Meaning(first) => first,
            Claim::Any => {
                (0..MAX_LOCATIONS).find(|&first| rival(first).is_none()).unwrap_or(MAX_LOCATIONS)
            }
        };
        *location = Some(first);
        let (name, span) = (&program[id].name, program[id].span);
        if first.saturating_add(count) > MAX_LOCATIONS {
            let error = Diagnostic::error(span, format!("there is no location left for `{name}`"));
            diagnostics
                .fail(error.with_help(format!("a stage has {MAX_LOCATIONS} locations each way")));
        } else if let Some(&other) = rival(first) {
            let other = &program[other].name;
            diagnostics.error(span, format!("`{name}` and `{other}` have a location in common"));
        } else {
            owners.extend((first..first + count).map(|at| ((space, at), id)));
        }
    }
}

/// The bindings of one group.
#[derive(Default)]
struct Group {
    taken: BTreeSet<u32>,
    /// No binding from 1 to this is free.
    searched: u32,
}

impl Group {
    fn keep(&mut self, binding: &mut Option<u32>) {
        *binding = binding.filter(|&wanted| self.taken.insert(wanted));
    }

    fn fill(&mut self, binding: &mut Option<u32>) {
        while binding.is_none() {
            self.searched += 1;
            *binding = Some(self.searched);
            self.keep(binding);
        }
    }
}

/// OpenGL counts blocks and textures apart, so two may declare one number. The block keeps it.
fn assign_bindings(program: &mut Program) {
    let mut groups: BTreeMap<u32, Group> = BTreeMap::new();
    for (_, buffer) in program.buffers.iter_mut() {
        groups.entry(buffer.group).or_default().keep(&mut buffer.binding);
    }
    for (_, variable) in program.variables.iter_mut() {
        if let Storage::Resource(resource) = &mut variable.storage {
            let group = groups.entry(resource.group).or_default();
            group.keep(&mut resource.binding);
            group.keep(&mut resource.sampler_binding);
        }
    }
    for (_, buffer) in program.buffers.iter_mut() {
        let group = groups.entry(buffer.group).or_default();
        if buffer.kind == BufferKind::Loose && buffer.binding.is_none() {
            buffer.binding = Some(0);
            group.keep(&mut buffer.binding);
        }
        group.fill(&mut buffer.binding);
    }
    for (_, variable) in program.variables.iter_mut() {
        if let Storage::Resource(resource) = &mut variable.storage {
            let group = groups.entry(resource.group).or_default();
            group.fill(&mut resource.binding);
            if matches!(variable.ty, Type::Texture(ty) if ty.has_sampler()) {
                group.fill(&mut resource.sampler_binding);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use shaderport_ir::{Attribute, Dimension, Resource, TextureType, Variable, Varying};

    use super::*;

    fn add(program: &mut Program, ty: Type, storage: Storage) -> VariableId {
        program.variables.add(Variable::new("v", ty, storage))
    }

    fn locations(program: &mut Program) -> Result<Vec<u32>, usize> {
        let mut diagnostics = Diagnostics::default();
        assign(program, &mut diagnostics);
        diagnostics.status().map_err(|_| diagnostics.error_count())?;
        Ok(program
            .variables
            .iter_mut()
            .filter_map(|(_, it)| *location_of(&mut it.storage)?.1)
            .collect())
    }

    #[test]
    fn a_declared_location_comes_before_a_meaning_and_that_before_the_rest() {
        let mut program = Program::default();
        let (normal, uv) = (Some(Meaning::Normal), Some(Meaning::TexCoord(0)));
        for (location, meaning) in [(None, None), (None, normal), (None, uv), (Some(1), None)] {
            add(&mut program, Type::VEC4, Storage::Attribute(Attribute { location, meaning }));
        }
        assert_eq!(locations(&mut program), Ok(vec![0, 3, 2, 1]));
    }

    #[test]
    fn a_matrix_needs_a_run_of_free_locations() {
        let mut program = Program::default();
        let varying = |location| Storage::Varying(Varying { location, ..Varying::default() });
        add(&mut program, Type::Matrix { columns: 3, rows: 3 }, varying(None));
        add(&mut program, Type::VEC2, varying(Some(1)));
        add(&mut program, Type::VEC2, varying(None));
        assert_eq!(locations(&mut program), Ok(vec![2, 1, 0]));
        add(&mut program, Type::VEC2, varying(Some(4)));
        assert_eq!(locations(&mut program), Err(1));
    }

    #[test]
    fn textures_keep_declared_bindings_and_leave_0_to_the_uniforms() {
        let mut program = Program::default();
        let ty = Type::Texture(TextureType::combined(Dimension::D2));
        let textures = [None, Some(2), Some(2)].map(|binding| {
            let resource = Resource { group: 1, binding, ..Resource::default() };
            add(&mut program, ty, Storage::Resource(Box::new(resource)))
        });
        assign_bindings(&mut program);
        let bindings = textures.map(|id| {
            let resource = program[id].storage.resource().unwrap();
            [resource.binding, resource.sampler_binding].map(Option::unwrap)
        });
        assert_eq!((bindings, program.free_binding(1)), ([[1, 3], [2, 4], [5, 6]], 0));
    }
}
