//! Where the user is, as the URL's fragment holds it: `#checks/fit?treatment=A`.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// A section, then any pages within it, with `/` between them. Empty for the opening view.
    pub path: String,
    /// Selections and settings.
    pub params: BTreeMap<String, String>,
}

impl Route {
    pub fn to(path: &str) -> Self {
        Self { path: path.into(), params: BTreeMap::new() }
    }

    pub fn parse(fragment: &str) -> Self {
        let fragment = fragment.trim_start_matches('#');
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        Self { path: path.into(), params: form_urlencoded::parse(query.as_bytes()).into_owned().collect() }
    }

    /// The section is at depth 0. Past the path's end, this is empty.
    pub fn segment(&self, depth: usize) -> &str {
        self.path.split('/').nth(depth).unwrap_or_default()
    }

    pub fn param(&self, key: &str) -> Option<&str> {
        self.params.get(key).map(String::as_str)
    }

    pub fn with(mut self, key: &str, value: impl Into<String>) -> Self {
        self.params.insert(key.into(), value.into());
        self
    }

    /// The page about one comparison.
    pub fn to_pair(treatment: &str, versus: &str) -> Self {
        Self::to("comparisons/pair").with("treatment", treatment).with("versus", versus)
    }
}

/// As a link's `href`.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.params).finish();
        write!(f, "#{}{}{query}", self.path, if query.is_empty() { "" } else { "?" })
    }
}

#[cfg(test)]
mod tests {
    use super::Route;

    #[test]
    fn any_name_survives_the_fragment() {
        for name in ["A & B", "50% + x=1", "a/b?c#d", "安慰剂", ""] {
            let route = Route::to_pair(name, "Placebo");
            assert_eq!(Route::parse(&route.to_string()), route);
        }
    }

    #[test]
    fn segments_end_in_empty_ones() {
        let route = Route::parse("#checks/fit?x=1");
        assert_eq!([0, 1, 2].map(|depth| route.segment(depth)), ["checks", "fit", ""]);
        assert_eq!(Route::parse(""), Route::default());
    }
}
