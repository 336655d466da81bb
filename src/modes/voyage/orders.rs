//! Parses and formats a ship's orders.

use std::fmt;

use crate::base::{Choice, choices};
use crate::base::{Result, quoted, refuse, with_commas};

const MAX_ORDERS: usize = 5_000_000;

choices! {
    pub enum Action {
        North = "N",
        South = "S",
        East = "E",
        West = "W",
        Left = "L",
        Right = "R",
        Forward = "F",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub action: Action,
    pub amount: i64,
    /// The order's line number in its file, counted from 1.
    pub line: u32,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.action.name(), self.amount)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Orders(pub(super) Vec<Order>);

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{200b}')
}

impl Orders {
    pub fn parse(text: &str) -> Result<Self> {
        let mut orders = Vec::new();
        for (line, written) in (1..).zip(text.lines()) {
            let mut rest = written.trim_matches(is_separator);
            while !rest.is_empty() {
                let order;
                (order, rest) = parse_first_order(rest, line)
                    .map_err(|error| error.within(format!("line {line}")))?;
                orders.push(order);
                if orders.len() > MAX_ORDERS {
                    refuse!(
                        "there are more orders than the limit of {}; use a part of them",
                        with_commas(MAX_ORDERS)
                    );
                }
            }
        }
        if orders.is_empty() {
            refuse!("there are no orders in it; write one a line, such as F10, N3 or R90");
        }
        Ok(Self(orders))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Order> {
        self.0.iter()
    }
}

/// Parses the first order, and returns it with the remaining text. `text` must not be empty or start with a separator.
fn parse_first_order(text: &str, line: u32) -> Result<(Order, &str)> {
    let word = || quoted(text.split(is_separator).next().unwrap_or(text));
    let letter = text.as_bytes()[0].to_ascii_uppercase();
    let Some(&action) = Action::ALL
        .iter()
        .find(|action| action.name().as_bytes() == [letter])
    else {
        refuse!(
            "{} is not an order; write one of the letters N, S, E, W, L, R and F, then a whole number",
            word()
        );
    };
    let number = text[1..].trim_start_matches(is_separator);
    let sign = usize::from(number.starts_with(['-', '+']));
    let (number, rest) = number.split_at(sign + whole_number_length(&number[sign..]));
    let rest = rest.trim_start_matches(is_separator);
    // An exponent is refused, because "F1e3" would otherwise parse as F1 and E3.
    let has_exponent = text[1..].trim_start_matches(is_separator)[number.len()..].starts_with('e')
        && text.as_bytes()[0].is_ascii_uppercase();
    if number.len() == sign
        || has_exponent
        || rest.starts_with(|c: char| c == '.' || c.is_ascii_digit())
    {
        refuse!(
            "{} does not give {action} one whole number in plain digits; write it like {action}90",
            quoted(text)
        );
    }
    let Ok(amount) = number
        .parse::<i64>()
        .or_else(|_| number.replace(',', "").parse())
    else {
        refuse!("{} overflows a 64-bit number; use a smaller one", word());
    };
    if matches!(action, Action::Left | Action::Right) && amount % 90 != 0 {
        refuse!(
            "{action}{amount} is not a turn that the ship can make; use a multiple of 90 degrees"
        );
    }
    Ok((
        Order {
            action,
            amount,
            line,
        },
        rest,
    ))
}

/// The length in bytes of the leading digits, including commas that separate thousands.
fn whole_number_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(0);
    if (1..=3).contains(&length) {
        while text[length..].starts_with(',') && digits(length + 1) == 3 {
            length += 4;
        }
    }
    length
}

/// Writes one order per line.
impl fmt::Display for Orders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|order| writeln!(f, "{order}"))
    }
}
