//! A summary for a person. Failures come first, and then the table of groups or the figures of all rows.

use super::{sweep, tables};
use crate::render::document::{Element, Share};
use crate::runner::command::for_shell;
use crate::series::SETTINGS;
use crate::stats::summary::figures::{Figures, GroupFigures};
use crate::stats::summary::grouping::heading;
use crate::stats::summary::{ReportKind, Setting, Summary, split_name};
use crate::text::{a_few, counted};

/// So many failed rows are in plain view. A page folds the rest away.
const FEW_FAILURES: usize = 10;

/// With more groups than this, a page has only their table.
const MOST_DETAILED_GROUPS: usize = 200;

pub fn document(summary: &Summary) -> Vec<Element> {
    let mut opening = vec![summary.breakdown().into(), sources(summary).into()];
    opening.push("A figure after ± is how far a 95% interval reaches.".into());
    opening.extend(summary.notes().into_iter().map(Element::from));
    let mut document = vec![Element::PageOnly(opening)];
    document.extend(failures(summary));
    if summary.by.is_empty() {
        document.push(Element::Heading("Figures".into()));
        document.extend(figures(&summary.groups[0], &summary.kind));
        return document;
    }

    let names: Vec<&str> = summary.by.iter().map(|key| key.name.as_str()).collect();
    document.push(Element::Heading(format!("By {}", names.join(" and "))));
    document.push(Element::Table(tables::groups(summary)));
    document.push(Element::PageOnly(sweep::plots(summary).unwrap_or_default()));
    if summary.groups.len() <= MOST_DETAILED_GROUPS {
        let mut each = vec![Element::Heading("All figures of each group".into())];
        for group in &summary.groups {
            let title = heading(&summary.by, &group.labels);
            each.push(Element::Details {
                title,
                is_open: false,
                body: figures(group, &summary.kind),
            });
        }
        document.push(Element::PageOnly(each));
    }
    document
}

fn sources(summary: &Summary) -> String {
    let files = a_few(&summary.sources);
    match &summary.seeds[..] {
        [] => format!("From {files}."),
        [seed] => format!("From {files}, with games of seed {seed}."),
        seeds => {
            format!("From {files}, with games of seeds {}.", a_few(seeds))
        }
    }
}

fn failures(summary: &Summary) -> Vec<Element> {
    let count: u64 = summary.groups.iter().map(GroupFigures::failed_rows).sum();
    if count == 0 {
        return Vec::new();
    }
    let mut section = vec![
        Element::Heading(counted(count, "failed row")),
        Element::Table(tables::causes(summary)),
    ];
    let listed = summary.failures.len();
    let rows = Element::Table(tables::failed_rows(&summary.failures, &summary.kind));
    if listed > FEW_FAILURES {
        let title = if (listed as u64) < count {
            format!("The first {listed} failed rows")
        } else {
            "Each failed row".into()
        };
        section.push(Element::Details { title, is_open: false, body: vec![rows] });
    } else if listed > 0 {
        section.extend(["\n".into(), rows]);
    }
    section
}

/// All that is known of one group.
fn figures(group: &GroupFigures, kind: &ReportKind) -> Vec<Element> {
    let mut section = Vec::new();
    let counted = group.metrics.iter().filter(|figures| figures.count > 0);
    let (constant, varying): (Vec<&Figures>, Vec<&Figures>) =
        counted.partition(|figures| group.rows > 1 && figures.constant().is_some());
    if !constant.is_empty() {
        let told = |figures: &&Figures| {
            format!("{} {}", figures.name, tables::value(figures, figures.min, kind).text)
        };
        section.push(
            format!("Constant: {}\n", constant.iter().map(told).collect::<Vec<_>>().join(", "))
                .into(),
        );
    }
    section.push(Element::Table(tables::figures(&varying, group, kind)));

    let mut chief = varying;
    chief.retain(|figures| kind.charts.iter().any(|chart| chart.column == figures.name));
    if !chief.is_empty() {
        section
            .extend([Element::Heading("Records".into()), Element::Table(tables::records(&chief))]);
    }
    if let Some(words) = replay(group, kind) {
        section.push(
            "A game's name has its profile, seed and index. With its shape, they play it again:\n"
                .into(),
        );
        section.push(Element::Command { label: "  ", words });
    }
    section.push(Element::Histograms(group.distributions.clone()));

    let mut add = |title: &str, shares: Vec<Share>| {
        if !shares.is_empty() {
            section.extend([Element::Heading(title.to_owned()), Element::Shares(shares)]);
        }
    };
    if kind.game.is_none() {
        let verdicts = kind.outcomes.iter().zip(&group.outcomes);
        let counts: Vec<_> =
            verdicts.map(|(verdict, &count)| (verdict.name.to_owned(), count)).collect();
        add("Verdicts", tables::count_shares(&counts));
    }
    add("Ties", tables::rate_shares(&group.ties));
    if let Some(names) = kind.names {
        add(names.title, tables::count_shares(&group.names));
    }
    add("Wins by seat, clockwise from the player who starts", tables::rate_shares(&group.seats));
    section
}

/// The command that shows one of the games that set a record, if those were generated.
fn replay(group: &GroupFigures, kind: &ReportKind) -> Option<Vec<String>> {
    let input = group.metric(kind.charts.first()?.column)?.max_input.as_ref()?;
    let name = split_name(input.as_bytes()).filter(|_| kind.game.is_some())?;
    let (profile, seed) = str::from_utf8(name.prefix).ok()?.rsplit_once('-')?;
    let sort = match profile {
        "cards" => "--game cards".to_owned(),
        _ => format!("--profile {}", for_shell([profile])[0]),
    };
    let mut words = vec![
        format!("dauber generate --out - {sort}"),
        format!("--seed {seed} --start {}", name.index),
    ];
    for setting in SETTINGS {
        let value = match group.settings.get(setting) {
            Some(Setting::Same(value)) => value.parse().ok(),
            // Uniform games draw every number once.
            _ if setting == "numbers" && group.is_uniform => group.constant("draws"),
            _ => group.constant(setting),
        };
        if let Some(value) = value {
            words.push(format!("--{setting} {value}"));
        }
    }
    words.push("| dauber explain -".to_owned());
    Some(words)
}
