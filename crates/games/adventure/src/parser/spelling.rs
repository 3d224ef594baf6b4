//! Which word a mistyped one was meant to be. It goes by the slips that fingers make, so that a real
//! word which the world lacks is seldom taken for another.

/// Two letters the wrong way round, or one doubled or not doubled.
const STUMBLE: u32 = 2;
/// A letter too many or too few, the key beside the right one, or another vowel.
const SLIP: u32 = 3;
/// Any other letter.
const BLUNDER: u32 = 5;
/// No longer word is compared, as that takes the product of two lengths.
const MAX_LETTERS: usize = 40;

const KEYS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
#[rustfmt::skip]
const ACCENTS: [(char, &str); 8] = [
    ('a', "àáâãäå"), ('c', "ç"), ('e', "èéêë"), ('i', "ìíîï"), ('n', "ñ"), ('o', "òóôõöø"), ('u', "ùúûü"), ('y', "ýÿ"),
];

/// The likeliest of some words, in order, with all that are just as likely.
pub(crate) fn likeliest<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = letters(typed);
    if typed.len() > MAX_LETTERS || typed.iter().any(char::is_ascii_digit) {
        return Vec::new();
    }
    // No likely slip spoils both of the first two letters, so most words need no closer look.
    let starts_alike = |word: &str| {
        word.chars().take(2).any(|it| typed.iter().take(2).any(|&own| own == plain(it)))
    };
    let near =
        words.filter(|word| starts_alike(word) && word.chars().count().abs_diff(typed.len()) <= 2);
    let mut rated: Vec<_> =
        near.filter_map(|word| Some((likely_cost(&typed, &letters(word))?, word))).collect();
    rated.sort_unstable();
    rated.dedup();
    rated.iter().take_while(|(cost, _)| *cost == rated[0].0).map(|(_, word)| *word).collect()
}

fn letters(word: &str) -> Vec<char> {
    word.chars().map(plain).collect()
}

/// Without its accent, which many keyboards lack.
fn plain(letter: char) -> char {
    let mut accents = ACCENTS.iter().take_while(|_| !letter.is_ascii());
    accents.find(|(_, forms)| forms.contains(letter)).map_or(letter, |(plain, _)| *plain)
}

/// The longer a word, the more can be wrong with it. People seldom get its first letter wrong.
fn likely_cost(typed: &[char], word: &[char]) -> Option<u32> {
    let most = match (typed.len().max(word.len()), typed.first() == word.first()) {
        (..=3, _) | (..=5, false) => STUMBLE,
        (..=6, _) | (_, false) => SLIP,
        _ if typed.len().min(word.len()) < 8 => STUMBLE + SLIP,
        _ => 2 * SLIP,
    };
    // Each letter that the word lacks costs something, and counting those is quick.
    let strays = typed.iter().filter(|letter| !word.contains(letter)).count() as u32;
    (strays * STUMBLE <= most).then(|| cost(typed, word)).filter(|&cost| cost <= most)
}

fn cost(typed: &[char], word: &[char]) -> u32 {
    let spare = |letters: &[char], count: usize| {
        if count > 1 && letters[count - 1] == letters[count - 2] { STUMBLE } else { SLIP }
    };
    // What it costs to make the first `i` letters that were typed into the first `j` of the word.
    let mut costs = vec![vec![0; word.len() + 1]; typed.len() + 1];
    for i in 0..=typed.len() {
        for j in 0..=word.len() {
            let is_swapped =
                i > 1 && j > 1 && typed[i - 1] == word[j - 2] && typed[i - 2] == word[j - 1];
            let ways = [
                (i > 0).then(|| costs[i - 1][j] + spare(typed, i)),
                (j > 0).then(|| costs[i][j - 1] + spare(word, j)),
                (i > 0 && j > 0).then(|| costs[i - 1][j - 1] + mix_up(typed[i - 1], word[j - 1])),
                is_swapped.then(|| costs[i - 2][j - 2] + STUMBLE),
            ];
            costs[i][j] = ways.into_iter().flatten().min().unwrap_or(0);
        }
    }
    costs[typed.len()][word.len()]
}

fn mix_up(one: char, other: char) -> u32 {
    // In half keys, as each row is set further to the right than the one above.
    let spot = |letter| {
        KEYS.iter().enumerate().find_map(|(row, keys)| Some((row, 2 * keys.find(letter)? + row)))
    };
    let are_neighbours = || {
        let spots = spot(one).zip(spot(other));
        spots.is_some_and(|(one, other)| one.0.abs_diff(other.0) + one.1.abs_diff(other.1) <= 2)
    };
    if one == other {
        0
    } else if [one, other].iter().all(|&letter| "aeiou".contains(letter)) || are_neighbours() {
        SLIP
    } else {
        BLUNDER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guesses(typed: &str) -> String {
        let words = "examine take talk look lock lantern north ball robe cat fight crème go water";
        likeliest(typed, words.split(' ')).join(" ")
    }

    #[test]
    fn the_slips_of_fingers_are_mended() {
        for (typed, meant) in [
            ("exmaine", "examine"),
            ("wxamine", "examine"),
            ("examin", "examine"),
            ("lanturn", "lantern"),
            ("latnren", "lantern"),
            ("norht", "north"),
            ("nprth", "north"),
            ("lok", "look"),
            ("catt", "cat"),
            ("og", "go"),
            ("creme", "crème"),
            ("tak", "take talk"),
        ] {
            assert_eq!(guesses(typed), meant, "{typed}");
        }
    }

    #[test]
    fn another_real_word_is_left_alone() {
        for typed in ["wall", "rope", "cap", "cot", "right", "cake", "weather", "north2", ""] {
            assert_eq!(guesses(typed), "", "{typed}");
        }
    }
}
