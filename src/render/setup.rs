//! What was found out about a program before it was tested, or why it cannot be.

use std::path::PathBuf;

use super::document::Element;
use crate::game::Part;
use crate::input::name_of;
use crate::runner::command::BUILD_TIME;
use crate::runner::project::PROJECT;
use crate::runner::{Given, Obstacle, Program, Reason, Refusal, Route, Unclear, transcript};
use crate::stress::Ending;
use crate::stress::solver::Output;
use crate::text::{a_few, printable};

/// How a program gets its games: `on standard input`.
pub fn route(program: &Program) -> String {
    let launcher = &program.launcher;
    let list = |files: Vec<&PathBuf>| {
        let names: Vec<_> = files
            .iter()
            .take(3)
            .map(|file| name_of(&launcher.project.relative(file)).into_owned())
            .collect();
        printable(&names.join(" and ")).into_owned()
            + if files.len() > 3 { " and others" } else { "" }
    };
    let direct = if launcher.command.takes_path() {
        "as a path, in place of {}"
    } else {
        "on standard input"
    };
    let way = match &program.route {
        Route::InPlace => return direct.to_owned(),
        Route::Copied(feed) if feed.is_last_argument => "as a last argument".to_owned(),
        Route::Copied(feed) if !feed.is_in_project() => direct.to_owned(),
        Route::Copied(feed) if feed.pastes.is_empty() => {
            format!("as {}", list(feed.games.iter().collect()))
        }
        Route::Copied(feed) => {
            format!("pasted into {}", list(feed.pastes.iter().map(|paste| &paste.file).collect()))
        }
    };
    format!("{way}, in a private copy of the project")
}

/// What was learnt, a fact to a line.
pub fn learnt(program: &Program, part_count: usize) -> String {
    const LONGEST: usize = 50;
    let example = |(part, line): &(Part, String)| {
        let short: String = printable(line).chars().take(LONGEST).collect();
        let answer = if part_count > 1 { part.to_string() } else { "the answer".to_owned() };
        format!(
            "\nreading {answer} from lines like: {short}{}",
            if short.len() < line.len() { "…" } else { "" }
        )
    };
    format!(
        "giving it games {}{}",
        route(program),
        program.reader.examples.iter().map(example).collect::<String>()
    )
}

/// What the closing line adds for a solver that was taken to solve one part.
pub fn untested(tested: Part) -> String {
    let other = tested.other();
    format!(
        "{other} was not tested, as nothing printed could be its answer; if {other} was meant, the answer is wrong"
    )
}

/// The ways to name an input that have not been tried.
pub fn other_routes(given: Given) -> &'static str {
    match (given.input_name, given.path) {
        (true, _) => "Check that it opens that very path.",
        _ if given.in_place => "If it opens a file of its own, leave out --in-place.",
        (false, true) => "If it opens a fixed path, give that path to --input-name.",
        (false, false) => {
            "If it opens a fixed path, give that path to --input-name; if it takes a path, put {} in the command."
        }
    }
}

/// Why a program cannot be tested, with what it printed.
pub fn refusal(refusal: &Refusal) -> Vec<Element> {
    let output = refusal.run.iter().flat_map(|run| excerpt(&run.output));
    [(advice(refusal) + "\n").into()].into_iter().chain(output).collect()
}

/// The start and the end of what a program printed on each stream, indented.
pub fn excerpt(output: &Output) -> Vec<Element> {
    const AT_EACH_END: usize = 4;
    let mut told = Vec::new();
    for (name, text) in [("output", &output.stdout), ("error output", &output.stderr)] {
        let mut lines = transcript::lines(text);
        if lines.len() > 2 * AT_EACH_END + 1 {
            lines.splice(AT_EACH_END..lines.len() - AT_EACH_END, ["…".to_owned()]);
        }
        if !lines.is_empty() {
            told.push(format!("Its {name}:\n").into());
            told.push(Element::Quote(format!("    {}\n", lines.join("\n    "))));
        }
    }
    if told.is_empty() { vec!["It printed nothing.\n".into()] } else { told }
}

/// [`refusal`] for a cell of a report.
pub fn refusal_in_a_line(refusal: &Refusal) -> String {
    // Some compilers write their errors to standard output.
    let words = refusal.run.as_ref().and_then(|run| {
        transcript::last_words(&run.output.stderr)
            .or(transcript::last_words(&run.output.stdout).filter(|_| run.output.is_of_build))
    });
    advice(refusal) + &words.map(|words| format!(" It said: {words}")).unwrap_or_default()
}

fn advice(refusal: &Refusal) -> String {
    match &refusal.reason {
        Reason::Fault(fault) => crate::output::error::message(fault),
        Reason::BuildFailed => match refusal.run.as_ref().map(|run| &run.ending) {
            Some(Ending::Crashed { status, .. }) => {
                format!("the solver's build failed, with {status}.")
            }
            _ => format!("the solver's build was still running after {} s.", BUILD_TIME.as_secs()),
        },
        Reason::NoGame(obstacle) => how_to_feed(obstacle, refusal.given),
        Reason::AssertsOwnAnswers => {
            "the solver passes your own input, and fails an assertion on every other game. \
             Take out any assertion of your own answers."
                .to_owned()
        }
        Reason::Unclear(unclear) => how_to_read(unclear),
    }
}

fn how_to_feed(obstacle: &Obstacle, given: Given) -> String {
    const OUT_OF_THE_COPY: &str = "If it needs files that its copy lacks, name the folder to copy with \
        --root, or let it run where it is with --in-place.";
    const COMPILED_IN: &str = "If its input is compiled in, say how to build it with --build.";
    let unless_in_place =
        |hint: &str| if given.in_place { String::new() } else { format!(" {hint}") };
    match obstacle {
        Obstacle::OwnError => format!(
            "the solver stops before it reads a game. Mend its own error first.{}",
            unless_in_place(OUT_OF_THE_COPY)
        ),
        Obstacle::NoInput => format!(
            "the solver is missing a file or an argument, so it never saw a game. {}{}",
            other_routes(given),
            unless_in_place(OUT_OF_THE_COPY)
        ),
        Obstacle::SameAnswers => format!(
            "the solver prints the same numbers for every game, so it is not reading them. {}{}",
            other_routes(given),
            unless_in_place(COMPILED_IN)
        ),
        Obstacle::AbsolutePath(path) => format!(
            "the solver opens {}, and an absolute path cannot be replaced. Make that path relative.",
            name_of(path)
        ),
        Obstacle::Copy { root, is_too_large: true } => format!(
            "{} is too large to copy whole (the limit is {} files and {} MiB), and the solver does not \
             start with only the files beside it. {OUT_OF_THE_COPY}",
            name_of(root),
            PROJECT.files,
            PROJECT.bytes >> 20
        ),
        Obstacle::Copy { root, is_too_large: false } => {
            format!("the solver does not start in a copy of {}. {OUT_OF_THE_COPY}", name_of(root))
        }
        Obstacle::CompiledIn(file) => format!(
            "some of the game is compiled in from {}. Say how to build the solver with --build.",
            name_of(file)
        ),
        Obstacle::UnsureOfFile(file) => format!(
            "the solver opens {0}, but is never right with a game there. If that file should be a whole \
             game as it is downloaded, test it with --input-name {0}.",
            name_of(file)
        ),
    }
}

fn how_to_read(unclear: &Unclear) -> String {
    let quoted =
        |line: &String| format!("`{}`", printable(&line.chars().take(60).collect::<String>()));
    match unclear {
        Unclear::MaybeAnswer(part, line) => format!(
            "cannot tell whether {} is the solver's answer to {part}. If it is, use --part both; if not, use --part {}.",
            quoted(line),
            part.other().number()
        ),
        Unclear::Several(lines) => format!(
            "cannot tell which number is an answer, among {}. Name the part that it solves with --part, or \
             pick its answers out with a pattern, such as --pattern 'score: (\\d+)'.",
            a_few(&lines.iter().map(quoted).collect::<Vec<_>>())
        ),
        Unclear::NamedOtherwise(part) => format!(
            "the solver's names say {part} where its answer is to the other part. Say what is meant with --part."
        ),
        Unclear::PatternMisses(part) => format!(
            "the solver prints the right answer to {part}, but the pattern does not pick it out. Try with no pattern."
        ),
        Unclear::PatternMatchesMany(count) => format!(
            "the pattern picks out {count} numbers, and each would have to be an answer. Narrow it, or try with no pattern."
        ),
    }
}
