//! What was found out about a program before it was tested, or why it cannot be.

use std::path::PathBuf;

use crate::game::Part;
use crate::input::name_of;
use crate::output::Paragraph;
use crate::runner::command::BUILD_TIME;
use crate::runner::project::PROJECT;
use crate::runner::{Given, Program, Reason, Refusal, Route, Unclear, is_own_error, transcript};
use crate::text::printable;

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
        program.finder.examples.iter().map(example).collect::<String>()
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
pub fn refusal(refusal: &Refusal) -> Vec<Paragraph> {
    let output = refusal.run.iter().flat_map(|run| transcript::excerpt(&run.stdout, &run.stderr));
    [(advice(refusal) + "\n").into()].into_iter().chain(output).collect()
}

/// [`refusal`] for a cell of a report.
pub fn refusal_in_a_line(refusal: &Refusal) -> String {
    // Some compilers write their errors to standard output.
    let words = refusal.run.as_ref().and_then(|run| {
        transcript::last_words(&run.stderr)
            .or(transcript::last_words(&run.stdout).filter(|_| run.is_of_build))
    });
    advice(refusal) + &words.map(|words| format!(" It said: {words}")).unwrap_or_default()
}

fn advice(&Refusal { ref reason, ref run, given }: &Refusal) -> String {
    const SAME_NUMBERS: &str =
        "the solver prints the same numbers for every game, so it is not reading them.";
    const OUT_OF_THE_COPY: &str = "If it needs files that its copy lacks, name the folder to copy with \
        --root, or let it run where it is with --in-place.";
    let copy_hint = if given.in_place { String::new() } else { format!(" {OUT_OF_THE_COPY}") };
    match reason {
        Reason::Fault(fault) => crate::output::error::message(fault),
        Reason::NeverStarted => match run.as_ref().filter(|run| is_own_error(run)) {
            Some(_) => {
                format!(
                    "the solver stops before it reads a game. Mend its own error first.{copy_hint}"
                )
            }
            None => format!(
                "the solver is missing a file or an argument, so it never saw a game. {}{copy_hint}",
                other_routes(given)
            ),
        },
        Reason::BuildFailed => match run.as_ref().and_then(|run| run.status) {
            Some(status) => format!("the solver's build failed, with {status}."),
            None => {
                format!("the solver's build was still running after {} s.", BUILD_TIME.as_secs())
            }
        },
        Reason::NeverOpened => {
            format!(
                "the solver fails without having opened a game. {}{copy_hint}",
                other_routes(given)
            )
        }
        Reason::SameAnswers if given.in_place => format!("{SAME_NUMBERS} {}", other_routes(given)),
        Reason::SameAnswers => format!(
            "{SAME_NUMBERS} {} If its input is compiled in, say how to build it with --build.",
            other_routes(given)
        ),
        Reason::CompiledIn(file) => format!(
            "some of the game is compiled in from {}. Say how to build the solver with --build.",
            name_of(file)
        ),
        Reason::AbsolutePath(path) => format!(
            "the solver opens {}, and an absolute path cannot be replaced. Make that path relative.",
            name_of(path)
        ),
        Reason::TooLarge(root) => format!(
            "{} is too large to copy whole (the limit is {} files and {} MiB), and the solver does not \
             start with only the files beside it. {OUT_OF_THE_COPY}",
            name_of(root),
            PROJECT.files,
            PROJECT.bytes >> 20
        ),
        Reason::FailsInCopy(root) => {
            format!("the solver does not start in a copy of {}. {OUT_OF_THE_COPY}", name_of(root))
        }
        Reason::UnsureOfFile(file) => format!(
            "the solver opens {0}, but is never right with a game there. If that file should be a whole \
             game as it is downloaded, test it with --input-name {0}.",
            name_of(file)
        ),
        Reason::AssertsOwnAnswers => {
            "the solver passes your own input, and fails an assertion on every other game. \
             Take out any assertion of your own answers."
                .to_owned()
        }
        Reason::Unclear(Unclear::MaybeAnswer(part, line)) => format!(
            "cannot tell whether `{line}` is the solver's answer to {part}. If it is, use --part both; if not, use --part {}.",
            part.other().number()
        ),
        Reason::Unclear(Unclear::NamedOtherwise(part)) => format!(
            "the solver's names say {part} where its answer is to the other part. Say what is meant with --part."
        ),
        Reason::Unclear(Unclear::PatternMisses(part)) => format!(
            "the solver prints the right answer to {part}, but the pattern does not pick it out. Try with no pattern."
        ),
    }
}
