//! Reads a download's URL as the server does, so that no spelling of it hides the file that it names.

/// The parts of the path of an HTTP URL: decoded, with `.` and `..` applied, and without the query and the fragment.
pub fn segments(url: &str) -> Option<Vec<String>> {
    let url = url.trim().replace(['\t', '\r', '\n'], "").replace('\\', "/");
    let (scheme, rest) = url.split(['?', '#']).next()?.split_once(':')?;
    if !["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) {
        return None;
    }
    let path = rest.trim_start_matches('/').split_once('/').map_or("", |(_, path)| path);
    let mut segments = Vec::new();
    for segment in decode(path).split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment.to_owned()),
        }
    }
    Some(segments)
}

/// Undoes percent-encoding.
pub fn decode(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
