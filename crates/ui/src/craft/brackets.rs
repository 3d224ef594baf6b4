//! Finds the bracket that goes with another.

/// The places, in characters, of the bracket just before or else just after a cursor, and of its
/// partner if it has one. Brackets in quotes and comments do not count.
pub(super) fn pair_at(text: &str, cursor: usize) -> Option<(usize, Option<usize>)> {
    let mut open: Vec<(usize, char)> = Vec::new();
    let mut pairs = Vec::new();
    let mut skips_to = None;
    let mut previous = ' ';
    for (place, letter) in text.chars().enumerate() {
        match (skips_to, letter) {
            (Some(end), _) => skips_to = Some(end).filter(|_| letter != end && letter != '\n'),
            (None, '"') => skips_to = Some('"'),
            (None, '#') => skips_to = Some('\n'),
            (None, '/') if previous == '/' => skips_to = Some('\n'),
            (None, '(') => open.push((place, ')')),
            (None, '[') => open.push((place, ']')),
            (None, ')' | ']') => {
                let partner = open.pop_if(|(_, closer)| *closer == letter).map(|(start, _)| start);
                pairs.push((place, partner));
                pairs.extend(partner.map(|start| (start, Some(place))));
            }
            _ => {}
        }
        previous = letter;
    }
    pairs.extend(open.into_iter().map(|(place, _)| (place, None)));
    let at = |wanted: usize| pairs.iter().copied().find(|&(place, _)| place == wanted);
    cursor.checked_sub(1).and_then(at).or_else(|| at(cursor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bracket_beside_the_cursor_finds_its_partner_past_quotes_and_comments() {
        let text = "a(é[\")\"] # )\n)";
        assert_eq!(pair_at(text, 2), Some((1, Some(13))));
        assert_eq!(pair_at(text, 14), Some((13, Some(1))));
        assert_eq!(pair_at(text, 3), Some((3, Some(7))));
        assert_eq!(pair_at(text, 6), None);
    }

    #[test]
    fn a_bracket_that_is_never_closed_has_no_partner() {
        assert_eq!(pair_at("(a]", 1), Some((0, None)));
        assert_eq!(pair_at("(a]", 3), Some((2, None)));
    }
}
