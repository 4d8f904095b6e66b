//! Models how standard library functions move data, by name alone. Most are alike across languages.

use crate::facts::{CallModel, Handling, Key};
use crate::rule::NameList;

/// `receiver` is the last name before the method's, if any. `is_local` says whether the calling function created it.
pub fn model(receiver: Option<&str>, method: &str, arguments: usize, is_local: impl Fn() -> bool) -> CallModel {
    use CallModel::*;
    match (receiver, method) {
        (_, "ArrayList" | "LinkedList" | "Vector" | "list") if arguments == 0 => NewList,
        (Some("asyncio"), "run" | "wait_for" | "create_task" | "shield")
        | (Some("Promise"), "resolve" | "all")
        | (Some("Object"), "freeze")
        | (Some("copy") | None, "deepcopy" | "structuredClone")
        | (Some(_), "run_until_complete") => Identity,
        (Some("asyncio"), "gather") => Gather,
        (Some("Object"), "assign") => Merge,
        (
            Some("sys" | "os" | "process" | "System" | "Environment" | "flask") | None,
            "exit" | "Exit" | "_exit" | "abort",
        )
        | (None, "die" | "panic" | "notFound")
        | (Some("log"), "Fatal" | "Fatalf" | "Fatalln" | "Panic" | "Panicf")
        | (Some("ctx"), "throw") => Exit,
        (
            _,
            "submit" | "to_thread" | "run_in_executor" | "run_in_threadpool" | "run_sync" | "add_task" | "call_soon"
            | "setTimeout" | "setImmediate" | "nextTick" | "call_user_func" | "Thread" | "Process" | "Depends",
        ) => Forward,
        (_, "partial") | (Some(_), "bind") => Bind,
        (
            _,
            "decodeURI" | "decodeURIComponent" | "unquote" | "unquote_plus" | "QueryUnescape" | "PathUnescape"
            | "urldecode" | "rawurldecode" | "UrlDecode" | "UnescapeDataString",
        )
        | (Some("URLDecoder"), "decode")
        | (Some("querystring" | "CGI"), "unescape") => Decode,
        (None | Some("path" | "filepath" | "strings" | "fmt" | "String" | "JSON" | "json" | "Paths" | "Path"), _)
            if is_conversion(method) =>
        {
            Convert
        }
        (None, "map" | "filter" | "array_map") => Iterate(method != "filter"),
        (None, _) => Unknown,
        (_, "call") => Invoke(false),
        (_, "apply") => Invoke(true),
        (_, "format" | "formatted" | "join" | "replace" | "joinpath") => Convert,
        (_, "add" | "addLast" | "append" | "push") => Append,
        (
            _,
            "Add" | "AddRange" | "Append" | "AppendFormat" | "AppendLine" | "WriteString" | "addAll" | "addFirst"
            | "appendleft" | "extend" | "insert" | "offer" | "push_str" | "putAll" | "unshift",
        ) => Absorb,
        // These names are common on other types too, so the receiver must be a local object.
        (_, "concat" | "update" | "write" | "writelines") if is_local() => Absorb,
        (_, "put" | "putIfAbsent" | "setProperty" | "setdefault") => Store,
        (_, "set") if is_local() => Store,
        (_, "get" | "getOrDefault") => Read(is_local()),
        (_, "at" | "elementAt" | "getProperty") => Read(false),
        (_, "pop") => Remove(true),
        (_, "remove" | "shift" | "removeFirst" | "popleft") => Remove(false),
        (_, "flatMap" | "map" | "then" | "thenApply" | "mapNotNull" | "Select" | "SelectMany") => Iterate(true),
        (
            _,
            "each" | "each_with_index" | "every" | "filter" | "find" | "forEach" | "ForEach" | "ifPresent" | "on"
            | "some" | "thenAccept" | "Where" | "onEach" | "doOnNext" | "subscribe",
        ) => Iterate(false),
        _ => match (accessed(method, "get"), accessed(method, "set"), arguments) {
            (Some(field), _, 0) => Getter(field),
            (_, Some(field), 1) => Setter(field),
            _ => Unknown,
        },
    }
}

fn is_conversion(name: &str) -> bool {
    matches!(
        name,
        "str"
            | "String"
            | "string"
            | "dict"
            | "list"
            | "tuple"
            | "sorted"
            | "append"
            | "sprintf"
            | "Sprintf"
            | "trim"
            | "format"
            | "valueOf"
            | "parse"
            | "loads"
            | "join"
            | "Join"
            | "resolve"
            | "normalize"
            | "Clean"
            | "Path"
            | "TrimSpace"
            | "TrimPrefix"
            | "TrimSuffix"
            | "ToLower"
            | "Split"
            | "get"
            | "of"
            | "Combine"
    )
}

/// `name`, from `getName`.
fn accessed(method: &str, verb: &str) -> Option<Key> {
    let mut letters = method.strip_prefix(verb)?.chars();
    let first = letters.next().filter(char::is_ascii_uppercase)?.to_ascii_lowercase();
    Some(Key::named(&format!("{first}{}", letters.as_str())))
}

/// The first words of the names of functions and methods that only convert, cut or wrap what they are given.
static CONVERTING: NameList = NameList::new(
    "append child combine concat convert decode decompress deserialize format from join merge normalise \
    normalize parse prepend replace resolve split strip sub to trim unescape unmarshal wrap",
);
/// The same, for free functions and static methods.
static CONVERTING_FUNCTIONS: NameList = NameList::new(
    "abs abspath array as await b64decode bytearray bytes cast chain clone coalesce copy create \
    cut dedent default dict dir dirname dump dumps ensure entries enumerate expand expanduser expandvars explode fields filter \
    first flatten fspath getattr implode iter json just keys last list loads lower lstrip ltrim make map max min new next \
    normpath of omit path pick range realpath reduce relpath remove require reversed rstrip rtrim set slice sort sorted splitext \
    sprint sprintf sprintln str string stringify stripslashes strtolower strtoupper substr substring tuple unwrap upper url \
    urljoin urlparse urlsplit urlunparse value values zip",
);
static DECODERS: NameList = NameList::new(
    "atob base64_decode model_validate model_validate_json readAllBytes ReadAll readTree readValue safe_load \
    urlsafe_b64decode utf8_decode validate_python",
);
static SELECTING: NameList = NameList::new("count exists find lookup query select where");
/// Receivers that decode data which the server signed, so the client did not choose it.
static SIGNERS: NameList = NameList::new("jose jwt jwts serializer signer signing");

/// Guesses what a library function with no spec does with its arguments. `receiver` is the last name before its own.
/// `is_on_class` says that it is known to be a free function or a static method.
pub fn handling(receiver: &str, name: &str, is_on_class: bool) -> Handling {
    let name = name.trim_start_matches('_');
    let end = name.char_indices().skip(1).find(|&(_, it)| it == '_' || it.is_uppercase());
    let word = name[..end.map_or(name.len(), |(end, _)| end)].to_ascii_lowercase();
    match name {
        _ if SIGNERS.has(&receiver.to_ascii_lowercase()) => Handling::Alters,
        _ if CONVERTING.has(&word) || DECODERS.has(name) => Handling::Keeps,
        _ if SELECTING.has(&word) => Handling::Selects,
        _ if CONVERTING_FUNCTIONS.has(&word) && is_on_class => Handling::Keeps,
        _ if CONVERTING_FUNCTIONS.has(&word) => Handling::KeepsOrSelects,
        _ if is_on_class => Handling::Alters,
        _ => Handling::AltersOrSelects,
    }
}
