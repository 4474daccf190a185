//! The formats that a run found, as code for pandas, Polars, DuckDB and Spark SQL.

mod python;
mod recipe;
mod sql;

use recipe::{Recipe, Target};

use super::snippet::Snippet;
use crate::read::{ReadOptions, Report};

/// A snippet for each of the four tools, which reads these columns from their text. None if there are no columns.
pub fn snippets(columns: &[(&str, &Report, &ReadOptions)]) -> Vec<Snippet> {
    let snippet = |(target, title)| {
        let mut notes = Vec::new();
        let recipes =
            columns.iter().map(|&(name, report, options)| Recipe::new(name, report, options, target, &mut notes));
        let recipes: Vec<Recipe> = recipes.filter(|recipe| !recipe.steps.is_empty()).collect();
        let code = match target {
            Target::Pandas => python::pandas(&recipes),
            Target::Polars => python::polars(&recipes),
            Target::DuckDb => sql::duckdb(&recipes),
            Target::Spark => sql::spark(&recipes),
        };
        notes.push(format!("{title} gives null, with no warning, for a cell that none of the formats fits."));
        Snippet { title, code, notes }
    };
    let targets = [
        (Target::Pandas, "pandas"),
        (Target::Polars, "Polars"),
        (Target::DuckDb, "DuckDB"),
        (Target::Spark, "Spark SQL"),
    ];
    targets.into_iter().filter(|_| !columns.is_empty()).map(snippet).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::{DateReader, parse_iso};

    fn snippets_for(name: &str, texts: &[&str]) -> Vec<Snippet> {
        let options = ReadOptions::new(parse_iso("2027-01-01T00:00:00Z").unwrap());
        let report = DateReader::new(&options).unwrap().read_column(&texts.to_vec()).report;
        snippets(&[(name, &report, &options)])
    }

    #[test]
    fn each_tool_gets_the_formats_in_its_own_letters() {
        let all = snippets_for("when", &["25/3/2021 14:05:06.5", "2021-03-25T14:05:06+01:00"]);
        let wanted = [
            r#"format="%d/%m/%Y %H:%M:%S.%f""#,
            r#""%d/%m/%Y %H:%M:%S%.f""#,
            r#"try_strptime(trim("when"), '%Y-%m-%dT%H:%M:%S%z')"#,
            r"'yyyy-M-d\'T\'H:m:sXXX'",
        ];
        for (snippet, wanted) in all.iter().zip(wanted) {
            assert!(snippet.code.contains(wanted), "{}", snippet.code);
        }
    }

    #[test]
    fn two_digit_years_are_moved_to_the_columns_century() {
        let wanted = [
            "(d + pd.DateOffset(years=-100)).where(d.dt.year >= 2050, d + pd.DateOffset(years=0))",
            r#"pl.when(d.dt.year() >= 2050).then(d.dt.offset_by("-100y"))"#,
            ">= 2050 THEN -100 ELSE 0 END",
            ">= 2050 THEN -100 ELSE 0 END",
        ];
        for (snippet, wanted) in snippets_for("born", &["17-Mar-55"]).iter().zip(wanted) {
            assert!(snippet.code.contains(wanted), "{}", snippet.code);
        }
    }

    #[test]
    fn a_column_name_stays_text() {
        let all = snippets_for("^a\"`'\\\n${x}$", &["2021-03-25"]);
        assert!(all[0].code.contains(r#"df["^a\"`'\\\n${x}$"]"#));
        assert!(all[1].code.contains(r#"pl.col("^\\^a\"`'\\\\\n\\$\\{x\\}\\$$")"#));
        assert!(all[2].code.contains("\"^a\"\"`'\\\n${x}$\""));
        assert!(all[3].code.contains("`^a\"``'\\\n${x}$`") && all[3].code.contains("variable.substitute = false"));
    }

    #[test]
    fn what_a_tool_cannot_read_is_said() {
        for snippet in snippets_for("when", &["2021-03-25", "令和3年3月25日", "25 März 2021", "2021-03-25 10:00 PST"])
        {
            let notes = snippet.notes.join("\n");
            assert!(["era", "English", "HH:mm zzz"].iter().all(|word| notes.contains(word)), "{notes}");
        }
    }
}
