//! Did-you-mean hints.

/// The most options that a message lists.
const LISTED: usize = 14;

/// The option that `word` most likely misspells.
pub fn nearest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let slack = (length / 3).max(1);
    let options = options.into_iter().filter(|it| it.chars().count().abs_diff(length) <= slack);
    let distances = options.map(|option| (strsim::osa_distance(&word, option), option));
    distances.filter(|&(distance, _)| distance <= slack).min().map(|(_, option)| option)
}

/// The end of a message about an unknown `word`: the nearest option, or else the list.
pub fn advice<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    let options: Vec<&str> = options.into_iter().collect();
    match nearest(word, options.iter().copied()) {
        Some(option) => format!("did you mean `{option}`?"),
        None if options.is_empty() => "there are none".to_owned(),
        None => {
            let more = if options.len() > LISTED { ", ..." } else { "" };
            format!("expected one of: {}{more}", options[..options.len().min(LISTED)].join(", "))
        }
    }
}

/// The one of `things` that has this name.
pub fn find<T>(
    word: &str,
    what: &str,
    things: impl Iterator<Item = (String, T)>,
) -> Result<T, String> {
    let (names, mut things): (Vec<String>, Vec<T>) = things.unzip();
    match names.iter().position(|name| name == word) {
        Some(at) => Ok(things.swap_remove(at)),
        None => Err(format!(
            "there is no {what} `{word}`; {}",
            advice(word, names.iter().map(String::as_str))
        )),
    }
}
