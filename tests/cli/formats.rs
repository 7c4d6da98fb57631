//! Rows as JSON, and text on a terminal.

use serde_json::Value;

use crate::harness::{BINGO, Folder};

#[test]
fn json_has_the_cells_of_the_csv_with_numbers_as_numbers_and_null_for_empty() {
    let folder = Folder::with(&[("in/a", BINGO), ("in/é, b", "1,2,3\n\n1 \"\\\n")]);
    folder.run("simulate --seed 1 -o games.csv").exits(0);
    for line in
        ["solve in", "solve in --per-board", "simulate --seed 1 --game cards", "report games.csv"]
    {
        let (rows, json) =
            (folder.run(line).rows(), folder.run(&format!("{line} --format json")).stdout);
        assert_eq!(rows.len(), json.lines().count());
        for (row, object) in rows.iter().zip(json.lines()) {
            let object: serde_json::Map<_, _> = serde_json::from_str(object).unwrap();
            assert_eq!(object.len(), row.len());
            for (column, cell) in row {
                match (&object[column], cell.parse::<f64>()) {
                    (value, Ok(number)) => assert_eq!(value.as_f64(), Some(number)),
                    (value, _) if cell.is_empty() => assert_eq!(*value, Value::Null),
                    (value, _) => assert_eq!(value, cell),
                }
            }
        }
    }
}
