//! Tallies read back. The rows of one run's combination are gathered, checked to add up, and then
//! merged into their group as its games' rows would have been.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::group::Group;
use super::series::split_name;
use super::{ReportKind, Summary};
use crate::fault::Fault;
use crate::game::{Column, ColumnKind, Status};
use crate::input::csv_reader::{CsvReader, Header, Records, RowFault};
use crate::series::SETTINGS;
use crate::stats::tally::Exact;
use crate::stats::tally_rows::{COLUMNS, EXACT, FIRST_SETTING};
use crate::text::{lossless, quoted};

/// No run counts so many, and sums of smaller counts stay in range.
const MOST_COUNT: u64 = 1 << 50;

pub fn is_tally(header: &Header) -> bool {
    header.column("example").is_some() && header.column("input").is_none()
}

/// The rows that say the same of what was played.
struct RecipeRows<'a> {
    recipe: Recipe,
    /// Its place among the series of the summary.
    series: usize,
    group: Group<'a>,
    counts: Vec<u64>,
    /// By the position of each metric whose values are rounded.
    rounded: BTreeMap<usize, Rounding>,
}

/// What is known exactly of rounded values.
#[derive(Default)]
struct Rounding {
    records: super::group::Extremes,
    /// Of the values, and of their squares.
    sums: [Option<BigUint>; 2],
}

/// The cells of the columns from [`FIRST_SETTING`] on, with numbers as dauber writes them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Recipe(Vec<String>);

impl Recipe {
    fn get(&self, name: &str) -> Option<&str> {
        let position = COLUMNS[FIRST_SETTING..].iter().position(|column| column.name == name)?;
        Some(self.0[position].as_str()).filter(|cell| !cell.is_empty())
    }

    fn number(&self, name: &str) -> u64 {
        self.get(name).and_then(|cell| cell.parse().ok()).unwrap_or(0)
    }

    /// What its games' names start with.
    fn prefix(&self) -> String {
        format!("{}-{}", self.get("profile").unwrap_or("cards"), self.number("seed"))
    }

    fn settings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let names = SETTINGS.into_iter().chain(["profile", "pickup_turns"]);
        names.filter_map(|name| Some((name, self.get(name)?)))
    }
}

impl<'a> Summary<'a> {
    pub fn read_tally(&mut self, reader: CsvReader) -> Result<(), Fault> {
        let positions = COLUMNS.iter().map(|column| reader.header.needed_column(column.name));
        let (positions, name) =
            (positions.collect::<Result<Vec<_>, _>>()?, reader.header.name.clone());
        self.sources.push(name.clone());
        let (mut runs, mut latest, mut cells) = (Vec::<RecipeRows>::new(), 0, Vec::new());
        reader.for_each(|row| {
            let own = || positions[FIRST_SETTING..].iter().map(|&column| row.cell(column));
            if !own().eq(&cells) {
                cells = own().map(<[u8]>::to_vec).collect();
                let recipe = recipe(row, &positions)?;
                // A run that is whole takes no more memory than its group does.
                for run in runs.extract_if(.., |run| run.recipe != recipe && run.times().is_some())
                {
                    self.merge(run).map_err(|cause| row.fault(cause))?;
                }
                latest = runs.iter().position(|run| run.recipe == recipe).unwrap_or(runs.len());
                if latest == runs.len() {
                    runs.push(self.begin(recipe).map_err(|cause| row.fault(cause))?);
                }
            }
            runs[latest].add(row, &positions)
        })?;
        runs.into_iter()
            .try_for_each(|run| self.merge(run))
            .map_err(|cause| Fault::invalid(cause).within(name))
    }

    fn begin(&mut self, recipe: Recipe) -> Result<RecipeRows<'a>, String> {
        let kind = ReportKind::of_tally(
            recipe.get("game").unwrap_or_default(),
            recipe.get("per_board").is_some(),
        );
        if kind.is_none_or(|kind| kind.title != self.kind.title) {
            return Err("this is a tally of something else; summarise one game, and one kind of row, at a time".into());
        }
        let series =
            self.series.place(recipe.prefix(), format!("{:?}", Vec::from_iter(recipe.settings())));
        let (group, counts) = (Group::new(self.kind, Vec::new()), vec![0; self.kind.metrics.len()]);
        Ok(RecipeRows { recipe, series, group, counts, rounded: BTreeMap::new() })
    }

    fn merge(&mut self, run: RecipeRows<'a>) -> Result<(), String> {
        const UNSOUND: &str =
            "the counts of this tally do not add up to its games; is it cut short?";
        let times = run.times().ok_or(UNSOUND)?;
        let RecipeRows { recipe, series, mut group, rounded, .. } = run;
        for (metric, Rounding { records, sums }) in rounded {
            let (Some([min, max]), [Some(sum), Some(squares)]) = (&records.0, sums) else {
                return Err(UNSOUND.into());
            };
            if !group.counters[metric].restore(Exact {
                min: min.value,
                max: max.value,
                sum,
                squares,
            }) {
                return Err(UNSOUND.into());
            }
            group.records[metric] = records;
        }
        let is_random =
            self.kind.odds.is_some_and(|odds| recipe.get("profile") == Some(odds.profile));
        group.is_uniform = is_random && group.outcomes[Status::NoWinner as usize] == 0;

        let label = |name: &&str| {
            let label = recipe
                .get(name)
                .map(String::from)
                .or_else(|| Some(group.constant(name)?.to_string()));
            label.ok_or(format!("a tally cannot be grouped by `{name}`, but only by what was played, such as its shape"))
        };
        let index = self.group_for(self.by.iter().map(label).collect::<Result<_, _>>()?)?;
        recipe.settings().for_each(|(name, value)| self.groups[index].add_setting(name, value));
        self.groups[index].merge(group);
        let (start, shard) = (
            recipe.number("start"),
            recipe.get("shard").and_then(|shard| shard.replace("-of-", "/").parse().ok()),
        );
        for _ in 0..times.min(2) {
            self.series.add_tally(
                series,
                start..=start.saturating_add(recipe.number("games") - 1),
                shard,
            );
        }
        Ok(())
    }
}

fn recipe(row: &mut Records, positions: &[usize]) -> Result<Recipe, RowFault> {
    let cell = |(column, &position): (&Column, &usize)| match column.kind {
        ColumnKind::Number => {
            Ok(row.number(position)?.map(|number| number.to_string()).unwrap_or_default())
        }
        ColumnKind::Text => Ok(lossless(row.cell(position)).replace("NA", "").to_lowercase()),
    };
    COLUMNS
        .iter()
        .zip(positions)
        .skip(FIRST_SETTING)
        .map(cell)
        .collect::<Result<_, _>>()
        .map(Recipe)
}

impl RecipeRows<'_> {
    /// How many times over it has all its games, as it may where files were joined.
    fn times(&self) -> Option<u64> {
        let (kind, outcomes) = (self.group.kind, &self.group.outcomes);
        let each = if kind.is_per_board { self.recipe.number("boards") } else { 1 };
        let (rows, whole) = (self.group.rows(), self.recipe.number("games").checked_mul(each)?);
        let has_all = self.counts.iter().all(|count| (outcomes[0]..=rows).contains(count));
        // A game that fails has one row, however many boards it has.
        let is_open = kind.is_per_board && outcomes[Status::Error as usize] > 0;
        (has_all && rows > 0 && (rows.checked_rem(whole)? == 0 || is_open))
            .then(|| rows.div_ceil(whole))
    }

    fn add(&mut self, row: &mut Records, positions: &[usize]) -> Result<(), RowFault> {
        let (kind, &[metric, value, count, example, ..]) = (self.group.kind, positions) else {
            return Ok(());
        };
        let name = lossless(row.cell(metric)).to_lowercase();
        let input = lossless(row.cell(example)).into_owned();
        let order = (self.series, split_name(input.as_bytes()).map_or(0, |name| name.index));
        let is_exact =
            |(which, end): (usize, &&str)| Some((which, kind.position(name.strip_suffix(end)?)?));
        if let Some((which, position)) = EXACT.iter().enumerate().find_map(is_exact) {
            let number = match lossless(row.cell(value)).parse() {
                Ok(number) => number,
                Err(_) => BigUint::from(needed(row, value)?),
            };
            let rounding = self.rounded.entry(position).or_default();
            match which {
                0 | 1 => rounding.records.note(needed(row, value)?, order, || input.clone()),
                _ => *rounding.sums[which - 2].get_or_insert_default() += number,
            }
            return Ok(());
        }
        let count = u64::try_from(needed(row, count)?).ok().filter(|&count| count < MOST_COUNT);
        let count = count.ok_or_else(|| row.fault("this count is too large"))?;
        match kind.position(&name) {
            Some(position) => {
                let value = needed(row, value)?;
                self.counts[position] = self.counts[position].saturating_add(count);
                self.group.counters[position].add_many(value, count);
                self.group.records[position].note(value, order, || input.clone());
            }
            None if name == "status" => {
                let status = Status::named(row.cell(value));
                let status = status.ok_or_else(|| {
                    row.fault(format!("{} is not a status", quoted(row.cell(value))))
                })?;
                self.group.outcomes[status as usize] += count;
            }
            None if kind.names.is_some_and(|names| names.column == name) => {
                self.group.add_name(&lossless(row.cell(value)), count);
            }
            // Some columns of text are not summarised, and a later release may count more.
            None => {}
        }
        Ok(())
    }
}

fn needed(row: &mut Records, column: usize) -> Result<u128, RowFault> {
    row.number(column)?.ok_or_else(|| row.fault("this row lacks its value or its count"))
}
