//! `data/` and `results/` are what the commands in `results/README.md` make today.

use crate::harness::Folder;

#[test]
fn the_reports_of_the_data_are_current() {
    let project = Folder::in_project("");
    for game in ["bingo", "cards"] {
        let report = project.run(&format!("solve --game {game} data/{game}")).exits(0).stdout;
        assert_eq!(report, project.read(&format!("results/{game}.csv")));
    }
}

#[test]
fn the_experiment_and_its_charts_are_current() {
    let project = Folder::in_project("results");
    let folder = Folder::new();
    let sweep = "--boards 1,3,10,30,100,300,1000 --games 1e4 --seed 1";
    folder.run(&format!("simulate {sweep} --tally -o tally.csv")).exits(0);
    assert_eq!(
        folder.run("report tally.csv --by boards --html page.html").exits(0).stdout,
        project.read("sweep.csv")
    );
    let page = folder.read("page.html");
    for chart in ["first-turn.svg", "first-tie.svg"].map(|name| project.read(name)) {
        assert!(chart.starts_with("<svg") && chart.ends_with("</svg>\n") && page.contains(&chart));
    }
}
