"""The GitHub Action's scan."""

import json
from pathlib import Path

from runner import ACTION, REPOSITORY, RunnerCase
from support import leak

LOOSE = 'fail_on = "never"\n'


class Scan(RunnerCase):
    def test_a_clean_push_passes(self) -> None:
        result = self.action()
        self.assertNotIn("::error", result.log)
        self.assertIn("found 0 findings in 1 file", result.summary)
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_a_leak_from_a_fork_is_annotated_summarised_and_masked(self) -> None:
        line = leak()
        self.open_pull_request({"src/clé.py": line})
        result = self.action(code=1)
        self.assertIn("::error file=src/clé.py,line=1,", result.log)
        self.assertIn("src/clé.py", result.summary)
        report, sarif = (Path(result.outputs[name]).read_text() for name in ("json", "sarif"))
        self.assertEqual([it["rule_id"] for it in json.loads(report)["findings"]], ["secrets.gitlab-token"])
        self.assertEqual(len(json.loads(sarif)["runs"][0]["results"]), 1)
        self.assertNotIn(line.split('"')[1], result.log + result.summary + report + sarif)

    def test_a_pull_request_cannot_loosen_its_gate(self) -> None:
        excused = f"{leak().strip()}  # nosemgrep\n"
        self.open_pull_request({"a.py": excused, "agentsec.toml": LOOSE, ".agentsecignore": "a.py\n"})
        self.assertIn("::error file=a.py", self.action(code=1).log)
        self.action({"config-from": "none"})
        self.action({"config-from": "HEAD"})

    def test_the_base_of_the_trial_merge_counts_when_that_of_the_event_is_older(self) -> None:
        self.write("agentsec.toml", LOOSE)
        self.commit()
        self.open_pull_request({"a.py": leak()})
        self.assertIn("::warning file=a.py", self.action().log)

    def test_a_merge_queue_has_a_base_too(self) -> None:
        self.write("a.py", leak())
        self.write("agentsec.toml", LOOSE)
        self.commit()
        self.action()
        self.context["github.event.merge_group.base_sha"] = self.base
        self.action(code=1)

    def test_a_base_that_cannot_be_fetched_fails_the_step(self) -> None:
        self.open_pull_request({"a.py": "pass\n"})
        self.git("-C", self.workspace, "remote", "set-url", "origin", self.temp / "gone")
        result = self.action(code=2)
        self.assertIn("fetch-depth: 0", result.log)
        self.assertIn("scanned nothing", result.summary)

    def test_a_model_is_asked_only_where_there_are_secrets(self) -> None:
        self.env["AGENTSEC_BASE_URL"], asked = self.serve(401)
        self.open_pull_request({"a.py": leak()})
        keyless = {"model": "anthropic/any"}
        self.assertIn("No model reviews", self.action(keyless, code=1).log)
        self.context["github.event.pull_request.head.repo.full_name"] = REPOSITORY
        self.env["GITHUB_ACTOR"] = "dependabot[bot]"
        self.action(keyless, code=1)
        self.assertEqual(asked, [])

        self.env["GITHUB_ACTOR"] = "author"
        self.action({"model": "openai-compatible/any"}, code=1)
        self.assertTrue(asked)

    def test_args_are_split_at_spaces_and_lines_but_not_in_quotes(self) -> None:
        self.write("old code/a.py", leak())
        self.write("b.py", leak())
        result = self.action({"args": "--exclude 'old code'\n--fail-on never\n"})
        self.assertEqual(result.log.count("::warning file="), 1)

    def test_no_input_or_branch_name_becomes_code(self) -> None:
        self.assertFalse([step for step in ACTION["runs"]["steps"] if "${{" in step["run"]])
        text = "$(touch${IFS}ran)`touch${IFS}ran`;touch${IFS}ran"
        self.open_pull_request({f"-{text}/a.py": leak()}, source=text, branch=text)
        self.assertIn(f"file=-{text}/a.py", self.action({"path": f"-{text}"}, code=1).log)
        self.action({"args": f"--exclude=-{text} --exclude=a.py"})
        self.action({"config-from": text}, code=2)
        self.context["github.event.pull_request.head.repo.full_name"] = REPOSITORY
        self.action({"model": text}, code=2)
        result = self.action({"binary": f"{text}\n::notice::forged"}, code=2, fails_in="install")
        self.assertNotIn("\n::notice", result.log)
        self.assertEqual(list(self.temp.rglob("ran")), [])

    def test_bad_args_fail_the_step_and_say_why(self) -> None:
        for args, cause in {"--exclude 'open": "quote", "--no-such-flag": "--no-such-flag"}.items():
            result = self.action({"args": args}, code=2)
            self.assertIn(cause, result.log)
            self.assertIn("scanned nothing", result.summary)
            self.assertEqual(result.outputs["sarif"], "")

    def test_a_long_summary_is_cut_to_what_github_takes(self) -> None:
        for number in range(40):
            self.write(f"{'long' * 50}/{number}.py", "".join(leak() for _ in range(50)))
        result = self.action({"args": "--scanners secrets"}, code=1)
        self.assertIn("cut short", result.summary)
        self.assertIn("Failing the gate", result.summary)
        self.assertLess(len(result.summary.encode()), 1 << 20)
