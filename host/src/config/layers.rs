//! How one layer of settings overrides another.

use std::path::PathBuf;

use super::Settings;

/// A text, and the file that may stand for it.
type Wording = (Option<String>, Option<PathBuf>);

impl Settings {
    /// Lays these settings over weaker ones. Lists add up, except those that choose: `scanners`, `skills` and `files`.
    pub(super) fn over(self, weaker: Self) -> Self {
        // Asking for a plugin by name outweighs a weaker layer's wish to skip it.
        let skipped_below = weaker.skip_scanners.into_iter().filter(|name| !self.scanners.contains(name));
        // A server, its key and its headers belong to the provider that was named beside them.
        let provider = |model: &Option<String>| Some(model.as_deref()?.split('/').next()?.to_owned());
        let is_same_provider =
            provider(&self.model).zip(provider(&weaker.model)).is_none_or(|(own, other)| own == other);
        let (system_message, system_message_file) = either(
            (self.system_message, self.system_message_file),
            (weaker.system_message, weaker.system_message_file),
        );
        let (prompt, prompt_file) = either((self.prompt, self.prompt_file), (weaker.prompt, weaker.prompt_file));
        Self {
            plugins: self.plugins.or(weaker.plugins),
            skip_scanners: skipped_below.chain(self.skip_scanners).collect(),
            scanners: if self.scanners.is_empty() { weaker.scanners } else { self.scanners },
            rules: [self.rules, weaker.rules].concat(),
            specs: [self.specs, weaker.specs].concat(),
            no_builtin_rules: self.no_builtin_rules || weaker.no_builtin_rules,
            disable_rules: [self.disable_rules, weaker.disable_rules].concat(),
            severity: weaker.severity.into_iter().chain(self.severity).collect(),
            overrides: [weaker.overrides, self.overrides].concat(),
            exclude: [self.exclude, weaker.exclude].concat(),
            files: if self.files.is_empty() { weaker.files } else { self.files },
            import_sarif: [self.import_sarif, weaker.import_sarif].concat(),
            osv_db: self.osv_db.or(weaker.osv_db),
            diff: self.diff.or(weaker.diff),
            staged: self.staged || weaker.staged,
            git_history: self.git_history || weaker.git_history,
            tracking: self.tracking || weaker.tracking,
            progress: self.progress.or(weaker.progress),
            max_file_size: self.max_file_size.or(weaker.max_file_size),
            max_download_size: self.max_download_size.or(weaker.max_download_size),
            download_timeout: self.download_timeout.or(weaker.download_timeout),
            format: self.format.or(weaker.format),
            also: [self.also, weaker.also].concat(),
            baseline: self.baseline.or(weaker.baseline),
            shard: self.shard.or(weaker.shard),
            output: self.output.or(weaker.output),
            min_confidence: self.min_confidence.or(weaker.min_confidence),
            fail_on: self.fail_on.or(weaker.fail_on),
            allow_incomplete: self.allow_incomplete || weaker.allow_incomplete,
            model: self.model.or(weaker.model),
            model_analysis: self.model_analysis.or(weaker.model_analysis),
            model_synthesis: self.model_synthesis.or(weaker.model_synthesis),
            base_url: self.base_url.or(weaker.base_url.filter(|_| is_same_provider)),
            api_key_command: self.api_key_command.or(weaker.api_key_command.filter(|_| is_same_provider)),
            header: weaker.header.into_iter().filter(|_| is_same_provider).chain(self.header).collect(),
            ca_file: self.ca_file.or(weaker.ca_file),
            reasoning_effort: self.reasoning_effort.or(weaker.reasoning_effort),
            context_window: self.context_window.or(weaker.context_window),
            skills: if self.skills.is_empty() { weaker.skills } else { self.skills },
            skills_dir: [self.skills_dir, weaker.skills_dir].concat(),
            system_message,
            system_message_file,
            prompt,
            prompt_file,
            triage_only: self.triage_only || weaker.triage_only,
            no_llm_analysis: self.no_llm_analysis || weaker.no_llm_analysis,
            no_model_cache: self.no_model_cache || weaker.no_model_cache,
            no_save: self.no_save || weaker.no_save,
            dry_run: self.dry_run || weaker.dry_run,
            log_dir: self.log_dir.or(weaker.log_dir),
            trust_triage: self.trust_triage || weaker.trust_triage,
            max_llm_calls: self.max_llm_calls.or(weaker.max_llm_calls),
            max_tool_calls: self.max_tool_calls.or(weaker.max_tool_calls),
            max_tokens: self.max_tokens.or(weaker.max_tokens),
            max_output_tokens: self.max_output_tokens.or(weaker.max_output_tokens),
            max_concurrent: self.max_concurrent.or(weaker.max_concurrent),
            timeout: self.timeout.or(weaker.timeout),
            request_timeout: self.request_timeout.or(weaker.request_timeout),
            untrusted: self.untrusted || weaker.untrusted,
            config_from: self.config_from.or(weaker.config_from),
            locked_down: self.locked_down || weaker.locked_down,
            offline: self.offline || weaker.offline,
            threads: self.threads.or(weaker.threads),
            stats: self.stats || weaker.stats,
            cache_dir: self.cache_dir.or(weaker.cache_dir),
        }
    }
}

fn either(stronger: Wording, weaker: Wording) -> Wording {
    if stronger == (None, None) { weaker } else { stronger }
}
