//! Lists of English words that decide which words are set large. In other languages only length and punctuation do.

/// English words that only hold a sentence together, other than those which are minor by their width.
const FUNCTION_WORDS: &str = "about above across after again against along also although among another around because been before behind \
    being below beside between both could does down during each either even every from have here however into just like many might more \
    most much must neither only onto other ought over rather shall should since some such than that their them then there these they this \
    those though through till toward towards under unless until upon very were what when where whether which while whom whose will \
    with within without would your and are but can for had has her him his how its may not our she the was who why you";
/// English words that go with the noun or the verb after them.
const LEADING_WORDS: &str = "a an the to my your his her its our their this these each every";
/// English words that a poem, a vow or a card is likely to be about. One of these makes a headline, whereas "saucer" does not.
const EVOCATIVE_WORDS: &str = "adore adventure always angel beautiful beauty begin believe belong beloved birthday bless bloom blossom \
    brave breathe bright calm celebrate cherish child children choose comfort courage dance darling dawn daybreak dear delight dream earth \
    embrace eternal eternity faith family father favorite favourite forever forest forgive free freedom friend friendship garden gentle \
    gift glad glory glow golden grace grateful gratitude grow happiness happy harbor harbour heart heaven home hope horizon imagine \
    journey joy kind kiss laugh laughter life light listen love magic marry memories memory miracle moon moonlight morning mother \
    mountain music ocean peace precious promise proud rainbow remember rain river sea shine sing sky smile song soul spirit spring star \
    starlight stories story strength summer sun sunlight sunrise sunset sunshine sweet tender thank tide together treasure tree \
    true trust truth universe wander warmth welcome wild wing wisdom wish wonder world \
    alive autumn awake baby bird breeze brother candle cloud coffee daughter desire dusk evening feather field fire flame flower \
    glimmer gold goodness honey hug island lantern lucky meadow melody mercy midnight night orchard paradise passion patience quiet \
    radiant sail seed shelter shore silence silver sister sleep snow son sparkle stillness storm tea tomorrow twilight valley \
    voyage warm wave whisper wind winter";
/// The endings with which those words count too.
const ENDINGS: [&str; 9] = ["", "s", "es", "ed", "ing", "est", "ly", "ful", "ness"];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|other| other.eq_ignore_ascii_case(word))
}

pub fn is_function_word(word: &str) -> bool {
    is_among(FUNCTION_WORDS, word)
}

pub fn goes_with_next(word: &str) -> bool {
    is_among(LEADING_WORDS, word)
}

/// Whether a word, with or without punctuation round it, is a form of one of the [`EVOCATIVE_WORDS`].
pub fn is_evocative(word: &str) -> bool {
    let word = word
        .trim_matches(|letter: char| !letter.is_alphabetic())
        .to_ascii_lowercase();
    ENDINGS.into_iter().any(|ending| {
        let drops_an_e = ending.starts_with(['e', 'i']);
        word.strip_suffix(ending).is_some_and(|stem| {
            is_among(EVOCATIVE_WORDS, stem)
                || (drops_an_e && is_among(EVOCATIVE_WORDS, &format!("{stem}e")))
        })
    })
}
