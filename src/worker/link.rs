//! The page's end of one worker, which starts on first use and is replaced if it dies.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::protocol::{self, Event, Payload, Request, Work};
use crate::browser::error_text;
use crate::browser::spawn::Program;

pub(super) type Loading = Shared<LocalBoxFuture<'static, Result<Program, JsValue>>>;
pub(super) type Listener = Rc<dyn Fn(Event<JsValue>)>;

pub(super) fn own_program() -> Loading {
    Program::own().boxed_local().shared()
}

/// Stands for work that was asked for. Dropping it cancels the work.
#[must_use]
pub struct Ticket(Option<Box<dyn FnOnce()>>);

impl Ticket {
    pub(super) fn new(cancel: impl FnOnce() + 'static) -> Self {
        Self(Some(Box::new(cancel)))
    }

    /// Lets the work run to its end.
    pub fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(cancel) = self.0.take() {
            cancel();
        }
    }
}

#[derive(Default)]
enum Connection {
    #[default]
    Absent,
    /// With the messages to send once there is a worker.
    Starting(Vec<JsValue>),
    Open {
        worker: Worker,
        _listeners: [EventListener; 2],
    },
}

#[derive(Clone)]
pub struct Link(Rc<Inner>);

struct Inner {
    program: Loading,
    connection: RefCell<Connection>,
    listeners: RefCell<BTreeMap<u32, Listener>>,
    last_id: Cell<u32>,
    oncrash: RefCell<Option<yew::Callback<String>>>,
}

impl Link {
    pub(super) fn new(program: Loading) -> Self {
        Self(Rc::new(Inner {
            program,
            connection: RefCell::default(),
            listeners: RefCell::default(),
            last_id: Cell::new(0),
            oncrash: RefCell::default(),
        }))
    }

    /// Starts the work, whose answer must be a `T`.
    pub fn start<T: Payload>(&self, work: Work, listener: impl Fn(Event<T>) + 'static) -> Ticket {
        self.start_packed(work, Rc::new(move |event| listener(event.and_then(T::unpack))))
    }

    pub(super) fn start_packed(&self, work: Work, listener: Listener) -> Ticket {
        let id = self.0.last_id.get() + 1;
        self.0.last_id.set(id);
        self.0.listeners.borrow_mut().insert(id, listener);
        self.send(Request::Start(id, Box::new(work)));
        let link = self.clone();
        Ticket::new(move || {
            let listener = link.0.listeners.borrow_mut().remove(&id);
            if listener.is_some() {
                link.send(Request::Cancel(id));
            }
        })
    }

    /// Says whom to tell of a crash, even between pieces of work.
    pub fn watch(&self, oncrash: yew::Callback<String>) {
        self.0.oncrash.replace(Some(oncrash));
    }

    /// Starts the worker ahead of its first work.
    pub(super) fn warm(&self) {
        if !matches!(*self.0.connection.borrow(), Connection::Absent) {
            return;
        }
        self.0.connection.replace(Connection::Starting(Vec::new()));
        let link = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            match link.0.program.clone().await.and_then(|program| program.spawn()) {
                Ok(worker) => link.open(worker),
                Err(error) => link.crash(error_text(error)),
            }
        });
    }

    fn send(&self, request: Request) {
        self.warm();
        match &mut *self.0.connection.borrow_mut() {
            Connection::Starting(waiting) => waiting.push(request.pack()),
            Connection::Open { worker, .. } => {
                worker.post_message(&request.pack()).expect("text can be cloned")
            }
            Connection::Absent => unreachable!("the worker has just been started"),
        }
    }

    fn open(&self, worker: Worker) {
        let link = self.clone();
        let onmessage = EventListener::new(&worker, "message", move |event| {
            link.receive(event.unchecked_ref::<MessageEvent>().data());
        });
        let link = self.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let onerror = EventListener::new_with_options(&worker, "error", options, move |event| {
            // Or the browser would report it again, as an error of the page.
            event.prevent_default();
            link.crash(event.dyn_ref().map_or_else(|| "it could not start".into(), ErrorEvent::message));
        });
        let open = Connection::Open { worker: worker.clone(), _listeners: [onmessage, onerror] };
        if let Connection::Starting(waiting) = self.0.connection.replace(open) {
            for message in waiting {
                worker.post_message(&message).expect("text can be cloned");
            }
        }
    }

    fn receive(&self, message: JsValue) {
        let (id, event) = protocol::decode(message);
        if let Event::Crashed(cause) = event {
            return self.crash(cause);
        }
        let mut listeners = self.0.listeners.borrow_mut();
        let listener = if event.is_last() { listeners.remove(&id) } else { listeners.get(&id).cloned() };
        drop(listeners);
        if let Some(listener) = listener {
            listener(event);
        }
    }

    /// Fails all work in hand. The next work starts a new worker.
    fn crash(&self, cause: String) {
        if let Connection::Open { worker, .. } = self.0.connection.take() {
            worker.terminate();
        }
        for listener in self.0.listeners.take().into_values() {
            listener(Event::Crashed(cause.clone()));
        }
        let oncrash = self.0.oncrash.borrow().clone();
        if let Some(oncrash) = oncrash {
            oncrash.emit(cause);
        }
    }
}
