//! Downgrades a secret that a context rule found: first by its value, then by its name, file and host.

use agentsec_sdk::Confidence;

use super::file_role::{self, FileRole};
use super::host::{self, Host};
use super::surroundings::{BEFORE_LEN, Surroundings, triple_quotes};
use super::value::{self, Strength};
use super::{Downgrade, Downgrader, ambiguity, name};
use crate::context::dialect::Dialect;
use crate::context::{Found, Kind, in_list};

impl Downgrader<'_> {
    pub fn by_context(&self, found: &Found) -> Option<Downgrade> {
        if self.setup.is_masking() {
            return None;
        }
        if found.confidence == Confidence::Low {
            return Some(Downgrade::Dummy);
        }
        let around = Surroundings::new(self.file.text, found.range.clone());
        let name = found.name.clone().map(|name| &self.file.text[name]).or_else(|| around.option()).unwrap_or_default();
        if found.kind == Kind::Hash {
            return self.of_hash(&around);
        }
        let strength = value::strength(around.value(), found.kind);
        if self.is_not_a_secret(found.kind, name, &around, strength) {
            return Some(Downgrade::NotASecret);
        }
        let by_value = if value::is_hashed_or_encrypted(around.value()) || name::is_hashed_or_encrypted(name) {
            Some(Downgrade::HashedOrEncrypted)
        } else {
            self.may_be_public(found.kind, name, &around, strength).then_some(Downgrade::MaybePublic)
        };
        let by_ambiguity = self.by_ambiguity(found, name, &around, strength);
        by_value.max(by_ambiguity).max(self.by_liveness(found.kind, name, &around, strength))
    }

    /// Checks whether the name has another meaning, or the name and value are part of some other syntax.
    fn by_ambiguity(&self, found: &Found, name: &str, around: &Surroundings, strength: Strength) -> Option<Downgrade> {
        if !matches!(found.kind, Kind::Password | Kind::Key) || self.holds_secrets() {
            return None;
        }
        let is_nested =
            self.dialect() == Dialect::Code
                && found.name.clone().map(|it| Surroundings::new(self.file.text, it)).is_some_and(|it| {
                    it.is_in_string() && ambiguity::is_value_of_another_name(it.line_before(BEFORE_LEN))
                });
        let has_other_meaning = ambiguity::has_other_meaning(name) || (is_nested && ambiguity::is_ambiguous(name));
        let is_hand_typed = strength < Strength::Generated;
        let is_option = || ambiguity::options(around.value()).is_some_and(|count| count > 0);
        let line_before = around.line_before(BEFORE_LEN);
        if ambiguity::is_syntax(around.value())
            || ambiguity::is_in_resource_name(line_before)
            || ambiguity::is_digest_of_type(line_before, around.value())
            || (has_other_meaning && (is_hand_typed || is_option()))
        {
            return Some(Downgrade::NotASecret);
        }
        (has_other_meaning || (is_nested && is_hand_typed)).then_some(Downgrade::Ambiguous)
    }

    /// Whether it may be an identifier, or a client-side key.
    fn may_be_public(&self, kind: Kind, name: &str, around: &Surroundings, strength: Strength) -> bool {
        if file_role::holds_upload_token(self.file) {
            return true;
        }
        if kind != Kind::Key {
            return false;
        }
        let is_for_client = || {
            let mut lines = around.enclosing_lines().take(1).chain([around.line_before(BEFORE_LEN)]);
            name::may_be_client_key(name) && (name::names_client_service(name) || lines.any(name::has_client_service))
        };
        let is_vague = name::is_vague(name) && strength > Strength::Guessable;
        name::may_be_public(name) || around.is_in_fragment() || (!self.holds_secrets() && (is_vague || is_for_client()))
    }

    /// Whether the file is made for secrets, so that a name need not say that it is one.
    fn holds_secrets(&self) -> bool {
        self.is_deployed() || file_role::is_local_dotenv(self.file)
    }

    fn is_deployed(&self) -> bool {
        self.role() == FileRole::Production || file_role::is_login_file(self.file)
    }

    fn of_hash(&self, around: &Surroundings) -> Option<Downgrade> {
        let is_sample =
            self.is_example(around) || matches!(self.role(), FileRole::Sample | FileRole::Data | FileRole::Development);
        let is_throwaway = around.is_dummy_hash() || (is_sample && !self.setup.is_untrusted());
        is_throwaway.then_some(Downgrade::Dummy)
    }

    fn is_not_a_secret(&self, kind: Kind, name: &str, around: &Surroundings, strength: Strength) -> bool {
        let is_label =
            || file_role::is_localised(self.file) || (file_role::is_bundle(self.file) && around.starts_sentence());
        let is_data = self.role() == FileRole::Data || file_role::is_table(self.file);
        file_role::holds_no_secrets(self.file)
            || name::is_not_a_secret(name)
            || (name::is_identifier_key(name) && !self.holds_secrets())
            || name::is_credential_id(name, around.value())
            || value::is_not_a_secret(around.value())
            || (kind == Kind::Key && around.configures_browser_client() && !name::is_private(name))
            || (kind != Kind::Url && around.is_expression(self.dialect()))
            || (strength < Strength::Generated && is_label())
            || (kind == Kind::Key && is_data && around.is_in_query())
            || (strength == Strength::Guessable && name::is_account(name))
            || (kind == Kind::Command && in_list("default-key local-user recv-key recv-keys", name))
    }

    /// Checks whether the value could be live, from its strength, its file, its section and its host.
    fn by_liveness(&self, kind: Kind, name: &str, around: &Surroundings, strength: Strength) -> Option<Downgrade> {
        let host = if kind == Kind::Url { host::after_login(around.after()) } else { host::among(around.neighbours()) };
        let is_generated = strength == Strength::Generated;
        let is_strong = is_generated || (strength == Strength::Chosen && host == Host::Remote);
        let if_strong = |downgrade| Some(if is_strong { downgrade } else { Downgrade::Dummy });
        // In an untrusted target the path proves nothing, so a strong value stays listed.
        let dummy = |downgrade| if self.setup.is_untrusted() { if_strong(downgrade) } else { Some(Downgrade::Dummy) };
        let is_own = host != Host::Remote && name::is_self_chosen(name) && !name::names_issuer(name);
        let may_be_issued = host == Host::Remote || (host != Host::Local && name::may_be_issued(name));
        let is_sample = self.role() == FileRole::Sample;
        if self.is_example(around) || self.role() == FileRole::DocsOrTest || (is_sample && !may_be_issued) {
            return dummy(Downgrade::Example);
        }
        if self.is_in_test_module(around) {
            return dummy(Downgrade::Development);
        }
        if self.is_sample_file()
            || around.is_test_vector()
            || (self.dialect() == Dialect::Code && around.is_in_block_comment())
        {
            return if_strong(Downgrade::Example);
        }
        let role = name::stage(name).unwrap_or_else(|| self.stage(around));
        if role == FileRole::Development && host != Host::Remote {
            // A key that another service issued works wherever it is written.
            let is_external = (kind == Kind::Key || host != Host::Local) && !name::is_self_chosen(name);
            let is_personal = file_role::is_local_dotenv(self.file);
            return match strength {
                Strength::Generated if name::names_issuer(name) || (is_external && is_personal) => None,
                Strength::Generated if is_external || is_personal => Some(Downgrade::Development),
                Strength::Chosen if kind != Kind::Key => Some(Downgrade::Development),
                _ => dummy(Downgrade::Development),
            };
        }
        let is_deployed = role == FileRole::Production || kind == Kind::Stored || self.is_deployed();
        let is_remote_login = kind == Kind::Url && host == Host::Remote && strength > Strength::Guessable;
        let holds_initial_values = file_role::holds_initial_values(self.file);
        if !is_deployed && !is_remote_login && around.is_commented(self.dialect()) {
            let is_sample = strength == Strength::Guessable || holds_initial_values || (is_own && kind == Kind::Key);
            return if is_sample { dummy(Downgrade::CommentedOut) } else { Some(Downgrade::CommentedOut) };
        }
        if !is_deployed && holds_initial_values && host != Host::Remote && !name::names_issuer(name) {
            return Some(Downgrade::Default);
        }
        if is_generated {
            return (value::is_labelled_unsafe(around.value()) && role != FileRole::Production)
                .then_some(Downgrade::Default);
        }
        self.of_human_chosen(kind, name, around, strength, role, host)
    }

    /// The downgrade for a value that a person chose, outside of examples and development.
    fn of_human_chosen(
        &self,
        kind: Kind,
        name: &str,
        around: &Surroundings,
        strength: Strength,
        role: FileRole,
        host: Host,
    ) -> Option<Downgrade> {
        let is_guessable = strength == Strength::Guessable;
        let is_deployed = role == FileRole::Production || kind == Kind::Stored || file_role::is_login_file(self.file);
        let is_for_remote_host = host == Host::Remote
            && match kind {
                Kind::Url => !in_list("foo login myuser name user username", around.user()),
                _ => !is_guessable || (kind != Kind::Key && around.value().contains(char::is_numeric)),
            };
        let is_shipped_default = (host == Host::Local && kind != Kind::Stored && !file_role::is_login_file(self.file))
            || around.is_fallback()
            || name::is_default(name)
            || (file_role::is_packaging(self.file) && (is_guessable || !is_deployed))
            || (file_role::is_tooling(self.file) && is_guessable);
        (!is_for_remote_host && (is_shipped_default || (is_guessable && !is_deployed))).then_some(Downgrade::Default)
    }

    fn is_in_test_module(&self, around: &Surroundings) -> bool {
        self.test_module
            .get_or_init(|| file_role::conditional_tests(self.file))
            .is_some_and(|start| start < around.start())
    }

    /// The deployment stage of its section, or else of its file.
    pub(super) fn stage(&self, around: &Surroundings) -> FileRole {
        let is_service = file_role::is_compose(self.file) && self.role() != FileRole::Production;
        let of_heading = |heading| {
            let is_local = is_service && name::is_development_service(heading);
            name::stage_of_section(heading).or(is_local.then_some(FileRole::Development))
        };
        around.enclosing_lines().find_map(of_heading).unwrap_or(self.role())
    }

    pub(super) fn is_example(&self, around: &Surroundings) -> bool {
        let quotes = self.triple_quotes.get_or_init(|| triple_quotes(self.file.text));
        around.is_called_example()
            || (self.role() != FileRole::DocsOrTest && around.is_fenced())
            || around.is_in_documentation_string(quotes)
            || (self.dialect() == Dialect::Code && (around.is_in_doc_comment() || around.is_in_commented_json()))
    }
}
