//! Turns the Markdown of `static/lessons` into the constants of `src/lessons/prose.rs`, so that the page
//! carries no parser. `docs/teaching.md` describes the files.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const FOLDER: &str = "static/lessons";

fn main() {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut files: Vec<_> = (fs::read_dir(FOLDER).expect("the lessons have a folder").flatten())
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect();
    files.sort();
    let mut code = String::from("&[");
    for path in files {
        match fs::read_to_string(&path).map_err(|error| error.to_string()).and_then(|text| lesson(&text)) {
            Ok(lesson) => code += &lesson,
            Err(fault) => println!("cargo::error={}: {fault}", path.display()),
        }
    }
    let target = Path::new(&env::var_os("OUT_DIR").expect("cargo names a folder")).join("lessons.rs");
    fs::write(target, code + "]").expect("cargo's folder can be written");
}

/// A heading and what follows it. Each part is Rust: a list of items, each with its comma.
#[derive(Default)]
struct Section {
    key: String,
    title: String,
    text: String,
    guesses: String,
    /// What follows a rule.
    reading: Option<String>,
}

fn lesson(markdown: &str) -> Result<String, String> {
    let options =
        Options::ENABLE_HEADING_ATTRIBUTES | Options::ENABLE_TASKLISTS | Options::ENABLE_SMART_PUNCTUATION;
    let mut events = Parser::new_ext(markdown.trim_start_matches('\u{feff}'), options);
    let mut sections: Vec<Section> = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, id, .. }) = event {
            let words = events.by_ref().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
            let title: String = words.filter_map(|event| text(&event)).collect();
            let key =
                id.ok_or(format!("the heading \"{title}\" needs a key, such as {{#my-step}}"))?.to_string();
            if sections.iter().skip(1).any(|section| section.key == key) {
                return Err(format!("two steps have the key {key}"));
            }
            sections.push(Section { key, title, ..Section::default() });
            continue;
        }
        let section = sections.last_mut().ok_or("a lesson starts with its title: # Title {#key}")?;
        if event == Event::Rule {
            section.reading.get_or_insert_default();
        } else {
            let block = node(event, &mut events, &mut section.guesses, false)?;
            *section.reading.as_mut().unwrap_or(&mut section.text) += &block;
        }
    }
    let sources = sections.pop_if(|section| section.key == "sources").unwrap_or_default().text;
    let [Section { key, title, text: summary, .. }, steps @ ..] = &sections[..] else {
        return Err("the file is empty".into());
    };
    if steps.is_empty() {
        return Err("a lesson needs a step: ## Title {#key}".into());
    }
    let mut code = format!(
        "Lesson {{ key: {key:?}, title: {title:?}, summary: &[{summary}], sources: &[{sources}], steps: &["
    );
    for Section { key, title, text, guesses, reading } in steps {
        let reading = reading.as_deref().unwrap_or_default();
        writeln!(code, "Step {{ key: {key:?}, title: {title:?}, text: &[{text}], guesses: &[{guesses}], reading: &[{reading}] }},")
            .expect("a string takes any text");
    }
    Ok(code + "] },\n")
}

fn text(event: &Event) -> Option<String> {
    match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_string()),
        Event::SoftBreak => Some(" ".into()),
        _ => None,
    }
}

/// The nodes up to the end of the element that has just begun.
fn children(events: &mut Parser, guesses: &mut String, is_bold: bool) -> Result<String, String> {
    let (mut code, mut words, mut mark) = (String::new(), String::new(), None);
    while let Some(event) = events.next() {
        if let Some(text) = text(&event) {
            words += &text;
            continue;
        }
        code += &with_numbers(&std::mem::take(&mut words));
        match event {
            Event::End(_) => break,
            Event::InlineHtml(html) if html.starts_with("</su") => break,
            Event::TaskListMarker(is_right) => mark = Some(is_right),
            event => code += &node(event, events, guesses, is_bold)?,
        }
    }
    if let Some(is_right) = mark {
        *guesses += &format!("Guess {{ text: &[{code}], is_right: {is_right} }},");
        code.clear();
    }
    Ok(code)
}

fn node(event: Event, events: &mut Parser, guesses: &mut String, is_bold: bool) -> Result<String, String> {
    let start = match &event {
        Event::Start(Tag::Link { dest_url, .. }) => match dest_url.strip_prefix("../glossary.md#") {
            Some(key) => format!("Term({key:?}, {is_bold}"),
            None if dest_url.starts_with('#') || dest_url.starts_with("https://") => {
                format!("Link({:?}", &**dest_url)
            }
            None => {
                return Err(format!("the link {dest_url} must start with https://, # or ../glossary.md#"));
            }
        },
        event => format!("Tag({:?}", element(event).ok_or(format!("lessons cannot show {event:?}"))?),
    };
    let inside = children(events, guesses, is_bold || event == Event::Start(Tag::Strong))?;
    Ok(if inside.is_empty() { inside } else { format!("Node::{start}, &[{inside}]),") })
}

fn element(event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Start(Tag::Paragraph) => "p",
        Event::Start(Tag::BlockQuote(_)) => "blockquote",
        Event::Start(Tag::List(None)) => "ul",
        Event::Start(Tag::List(Some(_))) => "ol",
        Event::Start(Tag::Item) => "li",
        Event::Start(Tag::Emphasis) => "em",
        Event::Start(Tag::Strong) => "strong",
        Event::InlineHtml(html) if &**html == "<sub>" => "sub",
        Event::InlineHtml(html) if &**html == "<sup>" => "sup",
        _ => return None,
    })
}

/// Text, in which `{name}` stands for one of the scene's numbers.
fn with_numbers(words: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match piece {
        "" => String::new(),
        _ => format!("Node::{}({piece:?}),", ["Text", "Live"][index % 2]),
    };
    words.split(['{', '}']).enumerate().map(piece).collect()
}
