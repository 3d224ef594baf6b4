//! Which web pages may connect. Any page that a user has open could otherwise reach a server on their
//! own machine. One that points its own name at a server on their network gets in, and can then do
//! what anyone there can.

use std::net::IpAddr;

use axum::http::{HeaderMap, Uri, header};
use turnback_core::Problem;

const ANY: &str = "*";

/// Origins as browsers write them, from the addresses of pages as people do.
pub(crate) fn checked(typed: &[String]) -> Result<Vec<String>, Problem> {
    let origin = |typed: &str| {
        let uri: Uri = typed.trim().to_lowercase().parse().ok()?;
        let usual_port = match uri.scheme_str()? {
            "http" => ":80",
            "https" => ":443",
            _ => return None,
        };
        Some(format!(
            "{}://{}",
            uri.scheme()?,
            uri.authority()?.as_str().trim_end_matches(usual_port)
        ))
    };
    let check = |typed: &String| {
        origin(typed).or_else(|| (typed == ANY).then(|| typed.clone())).ok_or_else(|| {
            let remedy = "Give one such as `https://games.example.org`, or `*` for all.";
            Problem::new(format_args!("`{typed}` is no site's origin"), remedy)
        })
    };
    typed.iter().map(check).collect()
}

/// A client that is no page sends no origin.
pub(crate) fn lets_in(headers: &HeaderMap, peer: IpAddr, allowed: &[String]) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default().to_lowercase();
    let host = headers.get(header::HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
    let is_own = origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
    // A stranger's site can point its own name at the user's computer.
    let is_from_here =
        peer.to_canonical().is_loopback() && !headers.contains_key("x-forwarded-for");
    let is_rebound = is_from_here && !is_this_computer(&origin);
    is_own && !is_rebound || allowed.iter().any(|it| it == ANY || *it == origin)
}

fn is_this_computer(origin: &str) -> bool {
    let Ok(uri) = origin.parse::<Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host.parse::<IpAddr>().is_ok() || host.rsplit('.').next() == Some("localhost")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gets_in_from_the_servers_own_origin_or_from_one_that_is_allowed() {
        let allowed = checked(&["HTTPS://Pages.example:443/games/".to_owned()]).unwrap();
        for (peer, is_proxied, host, origin, is_let_in) in [
            ("192.0.2.1", false, "box.local:7878", "http://box.local:7878", true),
            ("192.0.2.1", false, "box.local:7878", "http://box.local:8080", false),
            ("192.0.2.1", false, "box.local:7878", "https://pages.example", true),
            ("192.0.2.1", false, "box.local:7878", "http://pages.example", false),
            ("192.0.2.1", false, "box.local:7878", "null", false),
            ("127.0.0.1", false, "localhost:7878", "http://localhost:7878", true),
            ("::1", false, "[::1]:7878", "http://[::1]:7878", true),
            ("127.0.0.1", true, "games.example", "https://games.example", true),
            ("127.0.0.1", false, "rebound.example:7878", "http://rebound.example:7878", false),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert(header::HOST, host.parse().unwrap());
            headers.insert(header::ORIGIN, origin.parse().unwrap());
            if is_proxied {
                headers.insert("x-forwarded-for", "192.0.2.1".parse().unwrap());
            }
            assert_eq!(lets_in(&headers, peer.parse().unwrap(), &allowed), is_let_in, "{origin}");
        }
        assert!(checked(&["pages.example".to_owned()]).is_err());
    }
}
