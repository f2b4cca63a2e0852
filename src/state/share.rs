//! A session within a link: its snapshot as JSON, compressed with zlib and written in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};
use upsilon_engine::Problems;

use super::Session;
use super::snapshot::Snapshot;

/// The route's parameter that holds it.
pub const PARAM: &str = "shared";

/// Within what every browser takes in its address bar.
const MOST_CHARACTERS: usize = 32_000;
/// More JSON than this would not fit, and compressing it to find that out would hold up the page.
const MOST_BYTES: usize = 1_000_000;

/// `None` if the analysis is too large for a link.
pub fn pack(session: &Session) -> Option<String> {
    let json = serde_json::to_string(&Snapshot::of(session)).expect("a snapshot is plain data");
    let bytes = (json.len() <= MOST_BYTES).then(|| deflate::compress_to_vec_zlib(json.as_bytes(), 6))?;
    Some(URL_SAFE_NO_PAD.encode(bytes)).filter(|packed| packed.len() <= MOST_CHARACTERS)
}

pub fn unpack(packed: &str) -> Result<Session, Problems> {
    let read = || {
        // A link picks up line breaks in an email, and punctuation from the end of a sentence.
        let packed = packed.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c), "");
        let bytes = URL_SAFE_NO_PAD.decode(packed).ok()?;
        let json =
            String::from_utf8(inflate::decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).ok()?).ok()?;
        serde_json::from_str::<Snapshot>(&json).ok()
    };
    let damaged = "The link is cut short or damaged. Copy all of it, or ask for the analysis as a file.";
    read().ok_or_else(|| Problems::one(damaged))?.session()
}

#[cfg(test)]
mod tests {
    use upsilon_engine::analysis::{Analysis, Scenario};
    use upsilon_engine::examples;

    use super::*;

    #[test]
    fn a_link_holds_the_analysis_and_the_part_on_screen() {
        let mut session =
            Session::new(Analysis::new(examples::ALL.map(|example| example.to_outcome()).into()));
        session.outcome = 3;
        session.outcome_mut().model.margin = Some(0.1 + 0.2);
        session
            .outcome_mut()
            .scenarios
            .push(Scenario { name: "安慰剂 & \"τ\"".into(), ..Scenario::default() });
        (session.scenario, session.at) = (Some(0), Some(8.2));
        assert_eq!(unpack(&pack(&session).unwrap()), Ok(session));
    }

    #[test]
    fn no_cut_or_changed_link_gives_another_analysis() {
        let session = Session::default();
        let packed = pack(&session).unwrap();
        for at in 0..packed.len() {
            assert!(unpack(&packed[..at]).is_err(), "cut at {at}");
            let changed = format!("{}Q{}", &packed[..at], &packed[at + 1..]);
            assert!(unpack(&changed).ok().is_none_or(|read| read == session), "changed at {at}");
        }
    }

    #[test]
    fn a_link_survives_an_email() {
        let packed = pack(&Session::default()).unwrap();
        assert_eq!(unpack(&format!("{} \n{}).", &packed[..70], &packed[70..])), Ok(Session::default()));
    }

    #[test]
    fn a_newer_link_is_named_as_such() {
        let mut session = Session::default();
        session.analysis.format = 2;
        assert!(unpack(&pack(&session).unwrap()).unwrap_err().to_string().contains("newer Upsilon"));
    }

    #[test]
    fn what_could_not_be_unpacked_is_not_packed() {
        let mut session = Session::default();
        session.outcome_mut().table = " ".repeat(MOST_BYTES);
        assert_eq!(pack(&session), None);
    }
}
