//! Stacks the tables of several files into one, by column name.

use std::sync::Arc;

use foldhash::HashMap;

use crate::table::origin::check_density;
use crate::table::{Cell, Column, DataError, Name, Places, Table};

#[derive(Debug)]
struct Files {
    tables: Vec<(String, Table)>,
    /// The row of the whole at which each table starts.
    starts: Vec<usize>,
}

impl Files {
    /// Which table a row of the whole is from, and its row there.
    fn find(&self, row: usize) -> (usize, usize) {
        let index = self.starts.partition_point(|start| *start <= row) - 1;
        (index, row - self.starts[index])
    }
}

impl Places for Files {
    fn line(&self, row: usize) -> usize {
        let (index, row) = self.find(row);
        self.tables[index].1.line(row).unwrap_or(row + 1)
    }

    fn file(&self, row: usize) -> Option<&str> {
        Some(&self.tables[self.find(row).0].0)
    }
}

/// The rows of each named table in turn. `name_column` is to hold each row's file name.
pub(crate) fn stack(tables: Vec<(String, Table)>, name_column: Option<&str>) -> Result<Table, DataError> {
    let (mut len, mut cells, mut starts) = (0, 0, Vec::new());
    // Each column's name, and its position in those tables that have it.
    let (mut columns, mut known) = (Vec::<(Name, HashMap<usize, usize>)>::new(), HashMap::default());
    for (index, (_, table)) in tables.iter().enumerate() {
        starts.push(len);
        (len, cells) = (len + table.len(), cells + table.len() * table.names().len());
        let mut seen = HashMap::<String, usize>::default();
        for (position, name) in table.names().iter().enumerate() {
            // `Date` and `date` are one column across files, but two within a file.
            let folded = name.trim().to_lowercase();
            let repeat = *seen.entry(folded.clone()).and_modify(|count| *count += 1).or_default();
            let column = *known.entry((folded, repeat)).or_insert(columns.len());
            if column == columns.len() {
                columns.push((name.clone(), HashMap::default()));
            }
            columns[column].1.insert(index, position);
        }
    }
    check_density(len, columns.len(), cells)?;
    if let Some(name) = name_column.filter(|name| known.contains_key(&(name.trim().to_lowercase(), 0))) {
        return Err(DataError::new(format!("the files have a column '{name}' already")).hint("give another NameColumn"));
    }
    let files = Files { tables, starts };
    let names = name_column.map(|name| {
        (name.into(), Column::build(len, &|row, chunk| chunk.push(files.file(row).map_or(Cell::Null, Cell::Text))))
    });
    let stacked = columns.into_iter().map(|(name, positions)| {
        let column = Column::build(len, &|row, chunk| {
            let (index, row) = files.find(row);
            chunk.push(positions.get(&index).map_or(Cell::Null, |at| files.tables[index].1.columns()[*at].cell(row)));
        });
        (name, column)
    });
    Ok(Table::new(len, names.into_iter().chain(stacked)).with_places(Arc::new(files)))
}
