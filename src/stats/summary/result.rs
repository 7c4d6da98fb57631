//! All that `report` has found.

use super::figures::GroupFigures;
use super::group::Setting;
use super::grouping::Key;
use super::kind::ReportKind;
use super::rows::FailedRow;
use crate::series::SETTINGS;
use crate::text::{breakdown, listed};

pub struct Summary {
    pub kind: ReportKind,
    pub by: Vec<Key>,
    /// In the order of their labels. With no `by`, there is just one.
    pub groups: Vec<GroupFigures>,
    pub sources: Vec<String>,
    pub seeds: Vec<u64>,
    /// The first few.
    pub failures: Vec<FailedRow>,
    /// What is wrong with the generated games, taken together.
    pub warnings: Vec<String>,
    pub has_rounded_cells: bool,
}

impl Summary {
    /// `3 rows: 2 ok, 1 skipped`.
    pub fn breakdown(&self) -> String {
        let count = |outcome: usize| self.groups.iter().map(|group| group.outcomes[outcome]).sum();
        let outcomes = self.kind.outcomes.iter().enumerate();
        breakdown("row", outcomes.map(|(index, outcome)| (count(index), outcome.name)))
    }

    /// All that a reader of the figures should know, a line each.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> =
            self.warnings.iter().map(|warning| format!("warning: {warning}")).collect();
        let pooled = self.pooled_settings();
        if !pooled.is_empty() {
            let by: Vec<&str> =
                self.by.iter().map(|key| key.name.as_str()).chain(pooled.clone()).collect();
            notes.push(format!(
                "These figures pool games of different {}; --by {} keeps them apart.",
                listed(&pooled, "and"),
                by.join(",")
            ));
        }
        let mut approximate = self.kind.metrics.clone();
        approximate.retain(|name| {
            self.groups
                .iter()
                .filter_map(|group| group.metric(name))
                .any(|figures| figures.is_approximate)
        });
        if !approximate.is_empty() {
            notes.push(format!(
                "Large percentiles of {} are approximate, to within 0.2%.",
                approximate.join(", ")
            ));
        }
        if self.has_rounded_cells {
            notes.push(
                "Some figures are approximate: a spreadsheet has saved numbers in scientific form."
                    .into(),
            );
        }
        notes
    }

    /// The settings in which generated games of one group differ.
    fn pooled_settings(&self) -> Vec<&'static str> {
        if self.kind.game.is_none() || self.seeds.is_empty() {
            return Vec::new();
        }
        let varies = |group: &GroupFigures, name: &str| {
            // Uniform games draw every number once, so their draws show what --numbers was.
            let is_shape =
                name != "draws" || (group.is_uniform && !group.settings.contains_key("numbers"));
            let has_several_values =
                group.metric(name).is_some_and(|figures| figures.min != figures.max);
            group.settings.get(name) == Some(&Setting::Mixed) || (is_shape && has_several_values)
        };
        let names = SETTINGS.into_iter().chain(["draws", "profile", "pickup_turns"]);
        names.filter(|name| self.groups.iter().any(|group| varies(group, name))).collect()
    }
}
