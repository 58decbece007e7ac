//! Files that can be read in two ways.

use crate::Reading;
use crate::error::Cause;
use crate::warning::{Concern, Warning};
use lifeforms_core::Message;

/// Two things that a file may mean, each as a clause such as "X is alive".
#[derive(Clone, Debug)]
pub struct Question {
    pub answers: [Message; 2],
    /// Which answer is much the likelier, if one is.
    pub favourite: Option<usize>,
    /// How to change the file so that it says which.
    remedy: Option<Message>,
}

impl Question {
    pub fn new(first: Message, second: Message) -> Self {
        Self { answers: [first, second], favourite: None, remedy: None }
    }

    pub fn favouring(self, answer: usize) -> Self {
        Self { favourite: Some(answer), ..self }
    }

    pub fn settled_by(self, remedy: Message) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// What to tell the user who was not asked, once `answer` has been taken.
    pub fn guess(&self, answer: usize) -> Concern {
        Concern::Guessed {
            taken: self.answers[answer].clone(),
            other: self.answers[1 - answer].clone(),
        }
    }
}

/// A question with the reading that each answer gives.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub question: Question,
    pub readings: [Reading; 2],
}

impl Doubt {
    /// The likelier reading with a warning, for when there is nobody to ask.
    pub fn guess(self) -> Result<Reading, Cause> {
        let Some(answer) = self.question.favourite else {
            let Question { answers, remedy, .. } = self.question;
            return Err(Cause::Unclear(Box::new(answers), remedy));
        };
        let mut reading = self.readings[answer].clone();
        reading.warnings.insert(0, Warning(self.question.guess(answer)));
        Ok(reading)
    }
}
