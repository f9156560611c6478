//! What a mesh should feed to each attribute, going by its name.

use shaderport_ir::{Attribute, Meaning, Program, Scalar, Storage, Type};

/// The first row with a word that is in the name decides, so `vertexColor` is a colour.
const WORDS: &[(&[&str], Option<Meaning>)] = &[
    (&["instance", "offset", "vel"], None),
    (&["binormal", "bitangent"], Some(Meaning::Binormal)),
    (&["tangent"], Some(Meaning::Tangent)),
    (&["norm", "nrm"], Some(Meaning::Normal)),
    (&["weight"], Some(Meaning::BoneWeights)),
    (&["bone", "joint", "blendind"], Some(Meaning::BoneIndices)),
    (&["col", "tint"], Some(Meaning::Color(0))),
    (&["texcoord", "texture", "uv"], Some(Meaning::TexCoord(0))),
    (&["pos", "vert"], Some(Meaning::Position)),
    (&["tex", "coord"], Some(Meaning::TexCoord(0))),
];

pub(super) fn guess(name: &str) -> Option<Meaning> {
    let name = name.to_ascii_lowercase().replace('_', "");
    // "vertexcoord" holds "texcoord".
    let name = name.replace("vertex", "vert ");
    WORDS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word)))?.1
}

/// Sets of colours and of texture coordinates are numbered as they are declared. A shader that names
/// no position takes it in its first attribute that has no other meaning.
pub(super) fn guess_meanings(program: &mut Program) {
    let mut attributes: Vec<(&str, Type, &mut Attribute)> = (program.variables.iter_mut())
        .filter_map(|(_, variable)| match &mut variable.storage {
            Storage::Attribute(it) if variable.ty.width().is_some() => {
                Some((variable.name.as_str(), variable.ty, it))
            }
            _ => None,
        })
        .collect();
    let mut taken: Vec<Meaning> = attributes.iter().filter_map(|(.., it)| it.meaning).collect();
    for (name, _, attribute) in attributes.iter_mut().filter(|(.., it)| it.meaning.is_none()) {
        let sets = (0..8).filter_map(|set| match guess(name)? {
            Meaning::Color(_) if set < 2 => Some(Meaning::Color(set)),
            Meaning::TexCoord(_) => Some(Meaning::TexCoord(set)),
            only => Some(only),
        });
        attribute.meaning = sets.into_iter().find(|meaning| !taken.contains(meaning));
        taken.extend(attribute.meaning);
    }
    let is_point = |ty: Type| matches!(ty, Type::Vector(Scalar::Float, _));
    let mut free =
        attributes.into_iter().filter(|(_, ty, it)| it.meaning.is_none() && is_point(*ty));
    if let Some((.., attribute)) = free.next().filter(|_| !taken.contains(&Meaning::Position)) {
        attribute.meaning = Some(Meaning::Position);
    }
}

#[cfg(test)]
mod tests {
    use super::{Meaning, guess};

    #[test]
    fn the_most_telling_word_decides() {
        let names = ["VertexCoord", "vertexTexCoord", "a_v4FillColor", "aBitangent", "posOffset"];
        let uv = Meaning::TexCoord(0);
        let meanings = [Meaning::Position, uv, Meaning::Color(0), Meaning::Binormal].map(Some);
        assert_eq!(names.map(guess).to_vec(), [&meanings[..], &[None]].concat());
    }
}
