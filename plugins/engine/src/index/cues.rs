//! Reads the [`Cues`] in a name or a short string, from its words.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::facts::Cues;
use crate::rule::NameList;

/// In bytes. A longer string is prose, and a longer name is generated.
const MAX_LENGTH: usize = 48;
const MAX_KNOWN: usize = 28_000;
/// Each of these names sets up a framework's global guard, which covers every route that does not opt out.
const GLOBAL: [&str; 7] = [
    "APP_GUARD",
    "DEFAULT_PERMISSION_CLASSES",
    "FallbackPolicy",
    "addInterceptors",
    "anyExchange",
    "anyRequest",
    "useGlobalGuards",
];

static HIDING: NameList = NameList::new(
    "+password Exclude JsonIgnore JsonIgnoreProperties WRITE_ONLY as_json defaultScope devise hidden omit toJSON",
);
/// The struct tag that keeps a Go field out of JSON.
const HIDING_TAG: &str = r#"json:"-""#;

type Words<'a> = SmallVec<[&'a str; 6]>;

thread_local! {
    /// A cache, since a project's files repeat the same names.
    static KNOWN: RefCell<FxHashMap<Box<str>, Cues>> = RefCell::default();
}

pub fn of(name: &str) -> Cues {
    if name.len() > MAX_LENGTH {
        return read(name);
    }
    KNOWN.with_borrow_mut(|known| {
        if let Some(&cues) = known.get(name) {
            return cues;
        } else if known.len() == MAX_KNOWN {
            known.clear();
        }
        *known.entry(name.into()).or_insert(read(name))
    })
}

fn read(name: &str) -> Cues {
    // Spring's `@notes.isAuthor(#id)` and Laravel's `can:edit,note` are about a record that the request names.
    if name.contains("(#") || name.starts_with("can:") && name.contains(',') {
        return Cues::ROLE | Cues::OWNER;
    } else if name.len() > MAX_LENGTH {
        return if name.contains(HIDING_TAG) { Cues::HIDING } else { Cues::empty() };
    }
    let lower = name.to_ascii_lowercase();
    let words = words(name, &lower);
    let (Some(&first), Some(&last)) = (words.first(), words.last()) else { return Cues::empty() };
    let mut cues = words.iter().fold(of_first(first) | of_last(last), |all, word| all | of_any(word));
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let is_about_access = cues.intersects(Cues::USER | Cues::ROLE) || has(&["login", "logged", "signed", "access"]);
    if let [only] = words[..] {
        cues |= of_only(only);
    }
    if has(&["current", "logged", "login", "auth", "authed", "session", "signed", "jwt", "server"])
        && has(&["user", "account", "admin", "member", "identity", "workspace"])
        || lower.ends_with("session") && has(&["get", "server", "require", "verify"]) && !has(&["db"])
        || has(&["security"]) && has(&["context"])
        || has(&["api"]) && has(&["key"]) && name.contains('-')
    {
        cues |= Cues::CALLER;
    }
    let demands = has(&[
        "required",
        "require",
        "requires",
        "ensure",
        "enforce",
        "guard",
        "deny",
        "mixin",
        "protected",
        "middleware",
    ]);
    cues.set(
        Cues::GUARD,
        cues.contains(Cues::GUARD)
            || demands && is_about_access
            || matches!(first, "check" | "assert" | "verify") && cues.intersects(Cues::ROLE | Cues::CALLER),
    );
    if has(&["skip", "no", "not", "optional", "without"])
        && has(&["auth", "login", "authentication", "authorization", "jwt"])
        || has(&["allow", "permit"]) && has(&["any", "all", "anonymous", "unauthenticated"])
    {
        cues = cues.difference(Cues::GUARD | Cues::UNAUTHORIZED) | Cues::PUBLIC;
    }
    cues |= of_phrase(&words);
    cues.set(Cues::TENANT, cues.contains(Cues::TENANT) && !has(&["user", "member"]));
    cues.set(Cues::HIDING, name.contains(HIDING_TAG) || HIDING.has(name));
    cues.set(Cues::GLOBAL, GLOBAL.contains(&name));
    cues.set(Cues::REFUSAL, cues.contains(Cues::REFUSAL) || has(&["not"]) && has(&["found", "allowed"]));
    cues.set(
        Cues::CAPITAL,
        name.starts_with(|it: char| it.is_ascii_uppercase()) && name.contains(|it: char| it.is_ascii_lowercase()),
    );
    cues.set(
        Cues::OWNER,
        cues.contains(Cues::OWNER) || matches!(words[..], ["user"] | ["user", "id"] | ["created", "by", ..]),
    );
    cues
}

fn of_phrase(words: &[&str]) -> Cues {
    let is_permitted =
        |word: &&str| matches!(*word, "accessible" | "authorized" | "permitted" | "readable" | "viewable" | "visible");
    match words {
        ["find", "many" | "unique" | "one", ..] | ["query", "raw", ..] | ["raw", "query"] => Cues::QUERY | Cues::READ,
        ["update" | "delete", "many" | "one"] | ["execute", "raw", ..] => Cues::QUERY | Cues::WRITE,
        ["filter" | "find" | "get" | "list", rest @ ..] if rest.iter().any(is_permitted) => Cues::PERMITTED,
        [first, "by" | "for" | "to", ..] if is_permitted(first) => Cues::PERMITTED,
        ["user" | "users" | "account" | "accounts"] | ["user" | "users", "repo" | "repository" | "model"] => {
            Cues::USERS
        }
        ["policy", "scope"] => Cues::PERMITTED,
        ["login", "required"] => Cues::COOKIE,
        [.., "same", "site"] | ["same", "site", ..] | ["cross", "origin", "protection"] => Cues::CSRF,
        [.., "password"] | [.., "password", "hash" | "digest"] => Cues::PASSWORD,
        ["select" | "only" | "values" | "pluck" | "attributes" | "exclude" | "omit" | "projection" | "defer"] => {
            Cues::PROJECTION
        }
        ["json" | "jsonify" | "send" | "render" | "ok"] | ["indented" | "write", "json"] => Cues::SENDING,
        _ => Cues::empty(),
    }
}

fn of_only(word: &str) -> Cues {
    match word {
        "request" | "req" | "ctx" | "context" | "c" | "r" | "g" | "res" | "response" | "locals" | "event"
        | "exchange" => Cues::REQUEST,
        "session" | "cookies" | "cookie" => Cues::CALLER | Cues::COOKIE,
        "authorization" | "bearer" => Cues::CALLER,
        "auth" => Cues::CALLER | Cues::GUARD,
        "profile" | "tenant" => Cues::USER,
        "credentials" => Cues::SECRET,
        "protect" | "verified" | "secured" => Cues::GUARD,
        "public" | "optional" | "guest" => Cues::PUBLIC,
        "query" | "args" | "form" | "json" | "kwargs" | "input" | "payload" | "post" => Cues::INPUT,
        _ => Cues::empty(),
    }
}

fn of_first(word: &str) -> Cues {
    match word {
        "find" | "get" | "first" | "select" | "query" | "filter" | "where" | "fetch" | "load" | "list" | "all"
        | "page" | "search" | "take" => Cues::READ,
        "delete" | "destroy" | "remove" | "update" | "save" | "create" | "insert" | "upsert" | "add" | "patch"
        | "commit" | "increment" => Cues::WRITE,
        "can" | "cannot" | "may" => Cues::ROLE,
        "authenticate" => Cues::GUARD,
        "authorize" | "authorise" => Cues::GUARD | Cues::ROLE,
        "abort" | "halt" | "redirect" | "deny" | "reject" => Cues::REFUSAL,
        _ => Cues::empty(),
    }
}

fn of_last(word: &str) -> Cues {
    match word {
        "id" | "ids" | "pk" | "uuid" | "slug" => Cues::ID,
        "request" => Cues::REQUEST,
        "repo" | "repos" | "repository" | "dao" | "db" | "database" | "prisma" | "objects" | "mapper" | "store"
        | "collection" | "orm" | "em" | "knex" | "trx" | "tx" => Cues::STORE,
        "body" | "params" | "param" | "parameter" | "dto" | "vars" | "variable" => Cues::INPUT,
        "token" | "secret" | "hash" | "digest" | "password" => Cues::SECRET,
        _ => Cues::empty(),
    }
}

fn of_any(word: &str) -> Cues {
    match word {
        "user" | "account" | "viewer" | "actor" | "identity" | "auth" | "jwt" | "requester" | "uid" | "session" => {
            Cues::USER
        }
        "principal" | "authentication" | "claims" => Cues::USER | Cues::CALLER,
        "authenticated" => Cues::USER | Cues::CALLER | Cues::GUARD,
        "admin" | "admins" | "superuser" | "staff" | "moderator" | "superadmin" | "sysadmin" | "elevation" => {
            Cues::ROLE | Cues::ADMIN
        }
        "role" | "roles" | "permission" | "permissions" | "perm" | "perms" | "ability" | "policy" | "privilege"
        | "granted" | "acl" | "authority" | "elevated" => Cues::ROLE,
        "owner" | "author" | "creator" => Cues::OWNER,
        "401" | "unauthorized" | "unauthorised" | "unauthenticated" => Cues::UNAUTHORIZED,
        "403" | "forbidden" | "forbid" | "denied" => Cues::FORBIDDEN,
        "404" => Cues::REFUSAL,
        "filename" | "originalname" | "upload" | "multipart" => Cues::UPLOAD,
        "bind" => Cues::INPUT,
        "workspace" | "tenant" | "org" | "organization" | "organisation" | "team" | "group" | "household"
        | "company" => Cues::TENANT,
        "csrf" | "xsrf" | "csurf" | "nosurf" => Cues::FILTER | Cues::CSRF,
        "samesite" => Cues::CSRF,
        "cors" | "origin" => Cues::FILTER,
        "throttle" | "throttler" | "throttling" | "limiter" | "ratelimit" | "rate" | "captcha" | "recaptcha" => {
            Cues::FILTER | Cues::LIMIT
        }
        "attempts" | "lockout" | "lockable" | "locked" | "axes" | "brute" | "httprate" | "tollbooth" => Cues::LIMIT,
        _ => Cues::empty(),
    }
}

/// `getUserID2` has `get`, `user`, `id` and `2`.
fn words<'a>(name: &str, lower: &'a str) -> Words<'a> {
    let (bytes, mut words, mut start) = (name.as_bytes(), Words::new(), 0);
    for index in 0..=bytes.len() {
        let [before, own, after] =
            [index.wrapping_sub(1), index, index + 1].map(|at| bytes.get(at).copied().unwrap_or(0));
        let ends_initials =
            before.is_ascii_uppercase() && after.is_ascii_lowercase() && &bytes[index - 1..=index + 1] != b"IDs";
        let starts_word = own.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_initials)
            || own.is_ascii_digit() != before.is_ascii_digit();
        if !own.is_ascii_alphanumeric() || starts_word {
            words.extend(lower.get(start..index).filter(|word| !word.is_empty()));
            start = index + usize::from(!own.is_ascii_alphanumeric());
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_by_its_words() {
        for (name, present, absent) in [
            ("current_user", Cues::CALLER, Cues::GUARD),
            ("GetUserID", Cues::USER | Cues::ID | Cues::READ, Cues::CALLER),
            ("fileIDs", Cues::ID, Cues::USER),
            ("login_required", Cues::GUARD, Cues::ROLE),
            ("login_not_required", Cues::PUBLIC, Cues::GUARD),
            ("HTTP_403_FORBIDDEN", Cues::FORBIDDEN, Cues::CAPITAL),
            ("JWTAuthGuard", Cues::GUARD | Cues::CAPITAL, Cues::ROLE),
            ("workspaceId", Cues::TENANT | Cues::ID, Cues::USER),
            ("teamUser", Cues::USER, Cues::TENANT),
            ("queryRawUnsafe", Cues::QUERY | Cues::READ, Cues::WRITE),
            ("visible_to", Cues::PERMITTED, Cues::READ),
            ("isVisible", Cues::empty(), Cues::PERMITTED),
            ("SESSION_COOKIE_SAMESITE", Cues::CSRF, Cues::COOKIE),
            ("candidate", Cues::empty(), Cues::all()),
            ("é", Cues::empty(), Cues::all()),
        ] {
            assert!(of(name).contains(present) && !of(name).intersects(absent), "{name}: {:?}", of(name));
        }
    }
}
