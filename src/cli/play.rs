//! Playing the duel in the terminal, or from piped moves.

use std::io::{BufRead, IsTerminal, Read, Write};

use crate::base::{Choice, Error, Progress, Result, quoted, refuse};
use crate::host::Console;
use crate::modes::duel::{Game, Setup, Spell};

/// The limit on a line's length, which stops an endless pipe.
const MAX_LINE_BYTES: u64 = 64_000;
/// The limit on the number of lines, which stops an endless pipe.
const MAX_MOVES: usize = 10_000;
const MOVES_HELP: &str = "a spell's name or number, undo, hint, new or quit";

/// Plays until the player quits or the input ends, and returns the spells of the last game.
pub fn play(setup: Setup, mut input: impl BufRead) -> Result<Vec<Spell>> {
    let mut game = Game::new(setup);
    show(&game, 0)?;
    let (is_interactive, mut moves) = (std::io::stdin().is_terminal(), 0);
    loop {
        if is_interactive {
            let _ = write!(std::io::stdout(), "> ").and_then(|()| std::io::stdout().flush());
        }
        let mut line = Vec::new();
        let read = input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .map_err(|error| Error::failure(format!("cannot read the moves: {error}")))?;
        moves += 1;
        if read as u64 == MAX_LINE_BYTES || moves > MAX_MOVES {
            refuse!(
                "the input is over the limit of {MAX_MOVES} short lines; give one move a line: {MOVES_HELP}"
            );
        }
        let line = if read == 0 {
            "quit".to_owned()
        } else {
            String::from_utf8_lossy(&line)
                .to_lowercase()
                .replace("magic missile", "missile")
                .replace("new game", "new")
        };
        for word in line
            .split(|c: char| c == ',' || c == '\u{feff}' || c.is_whitespace())
            .filter(|word| !word.is_empty())
        {
            if matches!(word, "quit" | "q" | "exit") {
                return Ok(game.battle.spells);
            }
            run_command(&mut game, word)?;
        }
    }
}

fn run_command(game: &mut Game, word: &str) -> Result<()> {
    let matches_word = |&(index, spell): &(usize, &Spell)| {
        spell.name().starts_with(word) || word == (index + 1).to_string()
    };
    match (word, Spell::ALL.iter().enumerate().find(matches_word)) {
        ("hint" | "h" | "?", _) => Console::print(&game.advice(&Progress::default())),
        ("new" | "n", _) => {
            *game = Game::new(game.battle.setup);
            Console::print("A new game.").and_then(|()| show(game, 0))
        }
        ("undo" | "u", _) => match game.undo() {
            Some(spell) => {
                Console::print(&format!("Took back {spell}.")).and_then(|()| show(game, usize::MAX))
            }
            None => Console::print("There is nothing to undo."),
        },
        (_, Some((_, &spell))) => {
            let turns_before = 2 * game.battle.spells.len();
            match game.cast(spell) {
                Ok(()) => show(game, turns_before),
                Err(_) if game.battle.state.ending().is_some() => {
                    Console::print("The battle is over. Type new, undo or quit.")
                }
                Err(error) => Console::print(&error.to_string()),
            }
        }
        _ => Console::print(&format!(
            "{} is not a move. Type {MOVES_HELP}.",
            quoted(word)
        )),
    }
}

/// Prints the log from line `from_line` on, the current state, and then the available spells or the ending.
fn show(game: &Game, from_line: usize) -> Result<()> {
    let state = game.battle.state;
    let mut lines: Vec<String> = game.battle.log().into_iter().skip(from_line).collect();
    lines.push(String::new());
    lines.extend(game.standing());
    if let Some(ending) = state.ending() {
        lines.push(format!(
            "\n\x1b[1m{}.\x1b[0m {}",
            ending.message(),
            game.advice(&Progress::default())
        ));
        lines.push("Type new, undo or quit.".to_owned());
    } else {
        for (number, &spell) in (1..).zip(Spell::ALL) {
            let offer = format!(
                "{spell:<9} {:>3} mana  {:<28}",
                spell.cost(),
                spell.summary()
            );
            lines.push(match state.obstacle(spell) {
                None => format!("  {number} {}", offer.trim_end()),
                Some(obstacle) => format!("\x1b[2m  x {offer} cannot cast: {obstacle}\x1b[0m"),
            });
        }
        lines.push(format!(
            "Turn {}. Type {MOVES_HELP}.",
            game.battle.spells.len() + 1
        ));
    }
    Console::print(&lines.join("\n"))
}
