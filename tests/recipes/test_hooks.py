"""The hooks, run by the real pre-commit."""

import shutil

import yaml
from support import CHECKOUT, VERSION, Case, leak, yaml_recipe


class Hooks(Case):
    def install(self, hook: str | None = None) -> None:
        source = self.temp / "hooks"
        self.git("init", source)
        shutil.copy(CHECKOUT / ".pre-commit-hooks.yaml", source)
        for command in ("add --all", "commit --message Hooks", f"tag v{VERSION}"):
            self.git("-C", source, *command.split())
        config = yaml_recipe("repos:")
        config["repos"][0]["repo"] = str(source)
        if hook:
            config["repos"][0]["hooks"] = [{"id": hook}]
        self.write(".pre-commit-config.yaml", yaml.safe_dump(config))
        self.commit()
        self.call("pre-commit", "install")

    def test_a_clean_commit_passes_and_a_leak_is_stopped(self) -> None:
        self.write("old.py", leak())
        self.install()
        self.write("app.py", "print('goodbye')\n")
        self.assertRegex(self.git("commit", "--all", "--message", "Clean"), r"agentsec\.+Passed")

        head, line = self.git("rev-parse", "HEAD"), leak()
        self.write("app.py", line)
        output = self.call("git", "commit", "--all", "--message", "Leak", code=1)
        self.assertRegex(output, r"(?s)agentsec\.+Failed.*secrets\.gitlab-token.*app\.py:1")
        self.assertNotIn(line.split('"')[1], output)
        self.assertEqual(self.git("rev-parse", "HEAD"), head)

    def test_the_other_hook_finds_what_was_committed_before(self) -> None:
        self.write("old.py", leak())
        self.install("agentsec-all")
        self.assertIn("old.py:1", self.call("pre-commit", "run", "--all-files", code=1))

    def test_a_configured_model_is_never_asked(self) -> None:
        address, asked = self.serve(401)
        self.write("../home/.config/agentsec/agentsec.toml", f'model = "openai-compatible/a"\nbase_url = "{address}"\n')
        self.env["AGENTSEC_MODEL"] = "openai-compatible/b"
        for hook in ("agentsec", "agentsec-all"):
            self.call("rm", "-rf", self.temp / "hooks", ".git/hooks/pre-commit")
            self.install(hook)
            self.write(f"{hook}.py", leak())
            self.git("add", "--all")
            self.assertIn("No model was used", self.call("pre-commit", "run", code=1))
        self.assertEqual(asked, [])

        self.call("agentsec", "scan", "--staged", code=1)
        self.assertTrue(asked)
