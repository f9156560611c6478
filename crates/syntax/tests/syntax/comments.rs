//! Which code each comment is kept with.

use shaderport_source::Notes;
use shaderport_syntax::Language::Glsl;
use shaderport_syntax::ast::{Function, ItemKind};

use crate::parse;

/// The comments above, `|` for a blank line, then `>` and the comment after.
fn shown(notes: &Notes) -> String {
    let gap = |is_blank| if is_blank { "|" } else { "" };
    let above = notes
        .before
        .iter()
        .map(|comment| format!("{}{}", gap(comment.blank_line_before), comment.text));
    format!(
        "{}{}>{}",
        above.collect::<String>(),
        gap(notes.blank_line_before),
        notes.after.as_deref().unwrap_or("")
    )
}

const TEXT: &str = "#version 330 //version
//speed
#define SPEED 2.0 //fast

#ifdef NONE
//skipped
#endif //NONE
/*two
lines*/
void f(float a, //first
       float b) //second
{
    g(a /*inside*/, b); //after

    //above
    h();
    //closing
}
//end";

#[test]
fn comments_stay_with_their_code_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let unit = parse(Glsl, &TEXT.replace('\n', line_end));
        assert_eq!(shown(&unit.defines[0].notes), "//version//speed>//fast");
        assert_eq!(shown(&unit.items[1].notes), "|/*two\nlines*/>");
        let ItemKind::Function(Function { parameters, body: Some(body), .. }) = &unit.items[1].kind
        else {
            panic!()
        };
        assert_eq!([0, 1].map(|at| shown(&parameters[at].notes)), [">//first", ">//second"]);
        assert_eq!(
            [0, 1].map(|at| shown(&body.statements[at].notes)),
            ["/*inside*/>//after", "|//above>"]
        );
        assert_eq!(&*body.closing[0].text, "//closing");
        assert_eq!(shown(&unit.items[2].notes), "//end>");
    }
}
