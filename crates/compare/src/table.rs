//! Comparisons as a terminal shows them.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::{Comparison, Variant, Verdict};

/// A row an effect and a column a backend, then what is wrong, the adapters and the total.
pub fn table(comparisons: &[Comparison]) -> String {
    let mut text = grid(&rows(comparisons));
    text +=
        "\nA figure is the largest error in 8-bit steps, against the baseline or the reference.\n";
    for adapter in adapters(comparisons) {
        _ = writeln!(text, "Drawn on {adapter}");
    }
    for comparison in comparisons {
        let lines = [comparison.faults(), comparison.notes.clone()].concat();
        if !lines.is_empty() {
            _ = writeln!(text, "\n{}", comparison.name);
        }
        for line in lines.iter().flat_map(|lines| lines.lines()) {
            _ = writeln!(text, "{}", format!("  {line}").trim_end());
        }
    }
    _ = writeln!(text, "\n{}", total(comparisons));
    text
}

pub(crate) fn total(comparisons: &[Comparison]) -> String {
    let passed = comparisons.iter().filter(|comparison| comparison.passed()).count();
    format!("{passed} of {} agree", comparisons.len())
}

pub(crate) fn adapters(comparisons: &[Comparison]) -> BTreeSet<&str> {
    let variants = comparisons.iter().flat_map(|comparison| &comparison.variants);
    variants.map(|variant| variant.adapter.as_str()).filter(|name| !name.is_empty()).collect()
}

fn rows(comparisons: &[Comparison]) -> Vec<Vec<String>> {
    let mut columns = Vec::new();
    for comparison in comparisons {
        for label in comparison.variants.iter().map(|variant| comparison.label(variant)) {
            if !columns.contains(&label) {
                columns.push(label);
            }
        }
    }
    let row = |comparison: &Comparison| {
        let cells = columns.iter().map(|column| {
            let mut variants = comparison.variants.iter();
            variants.find(|variant| comparison.label(variant) == *column).map_or("-".into(), cell)
        });
        let references = comparison.variants.iter().filter_map(|v| v.against_reference);
        let reference = references.max_by(|a, b| a.mean.total_cmp(&b.mean));
        let mut row = vec![comparison.name.clone()];
        row.push(if comparison.passed() { "ok" } else { "FAIL" }.into());
        row.extend(cells);
        row.push(reference.map_or("-".into(), |difference| difference.to_string()));
        row
    };
    let heading = [&["effect".into(), "result".into()], &columns[..], &["reference".into()]];
    std::iter::once(heading.concat()).chain(comparisons.iter().map(row)).collect()
}

fn cell(variant: &Variant) -> String {
    match (variant.verdict, variant.against_baseline) {
        (Verdict::Agrees, None) => "baseline".into(),
        (Verdict::Agrees, Some(difference)) => difference.max.to_string(),
        (Verdict::Differs, Some(difference)) => format!("{} differs", difference.max),
        (verdict, _) => verdict.name().into(),
    }
}

fn grid(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::comparison::tests::judged;

    #[test]
    fn a_table_has_a_cell_for_each_backend_and_names_each_fault() {
        let comparisons = [judged("calm", &[90, 91], None), judged("blank", &[90, 0], None)];
        let text = table(&comparisons);
        let expected = "effect  result  a         b              reference\n\
                        calm    ok      baseline  1              -\n\
                        blank   FAIL    baseline  nothing drawn  -\n";
        assert!(text.starts_with(expected), "{text}");
        assert!(text.ends_with("blank\n  b: nothing drawn\n\n1 of 2 agree\n"), "{text}");
    }
}
