//! One-off messages, such as why a file was not opened.

use yew::prelude::*;

use crate::components::Tone;

#[derive(Clone, PartialEq)]
pub struct Message {
    pub tone: Tone,
    pub text: AttrValue,
    /// A button's label, and what it does.
    pub action: Option<(AttrValue, Callback<()>)>,
}

/// Shows a message in the window's corner, in place of the last, until it is dismissed.
#[derive(Clone, PartialEq)]
pub struct Messenger(pub Callback<Option<Message>>);

impl Messenger {
    pub fn show(&self, message: Message) {
        self.0.emit(Some(message));
    }

    pub fn say(&self, tone: Tone, text: impl Into<AttrValue>) {
        self.show(Message { tone, text: text.into(), action: None });
    }

    pub fn clear(&self) {
        self.0.emit(None);
    }
}

#[hook]
pub fn use_messenger() -> Messenger {
    use_context().expect("the app provides the messenger")
}
