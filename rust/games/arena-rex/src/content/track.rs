//! A vitality track, typed as its length and then each icon with its boxes: `12, favor 4 8, skull 12`.

use lanista_core::ability::SyntaxError;
use lanista_core::named;

use super::tree::words;

pub const MAX_VITALITY: u8 = 99;

named!(Icon { Favor = "favor", Choice = "choice", Star = "star", Skull = "skull", Stage = "stage" });

#[derive(Clone, Debug, Default)]
pub struct Track {
    pub text: String,
    /// What each box shows, from the left.
    pub boxes: Vec<Option<Icon>>,
}

impl Track {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let mut words = words(text)
            .into_iter()
            .filter(|(word, _)| ![",", ";", ":", "at"].contains(&word.as_str()))
            .peekable();
        let (first, span) = words.next().unwrap_or_default();
        let Ok(length @ 1..=MAX_VITALITY) = first.parse() else {
            let why = format!(
                "a track starts with its number of boxes, from 1 to {MAX_VITALITY}, as in `12, favor 4 8`"
            );
            return Err(SyntaxError::new(&span, why));
        };
        let mut boxes = vec![None; length.into()];
        while let Some((word, span)) = words.next() {
            let icon = Icon::named(&word.replace("favour", "favor"))
                .map_err(|why| SyntaxError::new(&span, why))?;
            let mut places: Vec<_> = std::iter::from_fn(|| {
                words.next_if(|(word, _)| word.starts_with(char::is_numeric))
            })
            .collect();
            if places.is_empty() {
                places.push((first.clone(), span));
            }
            for (number, span) in places {
                let place = number
                    .parse()
                    .ok()
                    .and_then(|number: usize| boxes.get_mut(number.checked_sub(1)?));
                match place {
                    None => {
                        return Err(SyntaxError::new(
                            &span,
                            format!("the boxes are numbered from 1 to {length}"),
                        ));
                    }
                    Some(Some(other)) => {
                        return Err(SyntaxError::new(
                            &span,
                            format!("box {number} is a {other} box already"),
                        ));
                    }
                    Some(place) => *place = Some(icon),
                }
            }
        }
        Ok(Self { text: text.trim().to_owned(), boxes })
    }

    #[inline]
    pub fn len(&self) -> u8 {
        self.boxes.len() as u8
    }

    pub fn has(&self, icon: Icon) -> bool {
        self.boxes.contains(&Some(icon))
    }
}
