//! `data/` and `results/` are what the commands in `results/README.md` make today.

use crate::harness::Folder;

#[test]
fn the_reports_of_the_data_are_current() {
    let project = Folder::in_project("");
    for game in ["bingo", "cards"] {
        let report = project.run(&format!("solve --game {game} data/{game}")).exits(0).stdout;
        assert_eq!(report.replace('\\', "/"), project.read(&format!("results/{game}.csv")));
    }
}

#[test]
fn the_simulation_and_its_chart_are_current() {
    let (project, folder) = (Folder::in_project("results"), Folder::new());
    folder.run("simulate --games 100000 --seed 1 -o games.csv").exits(0);
    assert_eq!(
        folder.run("report games.csv --html page.html").exits(0).stdout,
        project.read("simulation.csv")
    );
    let (page, chart) = (folder.read("page.html"), project.read("first-turn.svg"));
    assert!(chart.starts_with("<svg") && chart.ends_with("</svg>\n") && page.contains(&chart));
}
