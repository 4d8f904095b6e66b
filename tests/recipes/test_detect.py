"""The recipe of docs/reference/detect.md for GitHub Agentic Workflows, with `conclude` as that job's last step."""

import json

import yaml
from runner import RunnerCase, expand
from support import CHECKOUT, VERSION, blocks, leak

(RECIPE,) = (yaml.safe_load(block)["safe-outputs"]["threat-detection"] for block in blocks("yaml", ("detect.md",)))
# The job stages the artifacts here, and reads its verdict from here.
STAGED = "/tmp/gh-aw/threat-detection"
SAFE = {"prompt_injection": False, "secret_leak": False, "malicious_patch": False, "reasons": []}


class Detection(RunnerCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("../run/aw-prompts/prompt.txt", "Fix the bug.\n")
        self.write("../run/agent_output.json", '{"items": []}')
        self.write("../run/detection_result.json", json.dumps(SAFE))
        self.git("switch", "--create", "topic")
        self.write("b.py", "pass\n")
        self.commit()
        self.git("switch", "main")

    def propose(self, text: str) -> None:
        """Bundles a change to a branch that the job's own checkout lacks."""
        self.git("switch", "--create", "agent", "topic")
        self.write("b.py", text)
        self.commit()
        self.git("bundle", "create", "../run/aw-agent.bundle", "topic..agent")
        self.git("switch", "main")
        self.git("branch", "--delete", "--force", "agent")
        self.check_out("main")

    def job(self, step_code: int, gate_code: int, fetches: bool = True) -> str:
        """Gives the reason that the gate records."""
        checkout, install, judge = RECIPE["steps"]
        if fetches and checkout["with"]["fetch-depth"] == 0:
            self.check_out("main", "--no-single-branch")
        self.action({name: str(value).lower() for name, value in install["with"].items()})
        folder, context = self.temp / "run", {"needs.agent.outputs.has_patch": "true"}
        env = {name: expand(value, context).replace(STAGED, str(folder)) for name, value in judge["env"].items()}
        env["GITHUB_WORKSPACE"] = str(self.workspace)
        self.call("bash", "-ec", judge["run"], code=step_code, cwd=self.workspace, env=env)

        output, mode = self.temp / "output", str(RECIPE["continue-on-error"]).lower()
        env = {"RUN_DETECTION": "true", "GH_AW_DETECTION_CONTINUE_ON_ERROR": mode, "GITHUB_OUTPUT": str(output)}
        result = folder / "detection_result.json"
        self.call("agentsec", "detect", "conclude", "--result-file", result, code=gate_code, env=env)
        return output.read_text().splitlines()[-1].removeprefix("reason=")

    def test_a_harmless_change_passes_only_with_its_base(self) -> None:
        self.propose("print(1)\n")
        self.assertEqual(self.job(1, 1, fetches=False), "agent_failure")
        self.assertEqual(self.job(0, 0), "")

    def test_a_leak_reaches_the_gate_and_fails_it(self) -> None:
        self.propose(leak())
        self.assertEqual(self.job(0, 1), "threat_detected")

    def test_a_patch_that_was_announced_but_is_missing_fails_the_job(self) -> None:
        self.assertEqual(self.job(1, 1), "agent_failure")

    def test_actionlint_passes_the_steps(self) -> None:
        self.assertIs(RECIPE["engine"], False)
        self.write("action.yml", (CHECKOUT / "action.yml").read_text())
        agent = {"runs-on": "ubuntu-24.04", "outputs": {"has_patch": "true"}, "steps": [{"run": "true"}]}
        detection = {"runs-on": "ubuntu-24.04", "needs": "agent", "steps": RECIPE["steps"]}
        workflow = yaml.safe_dump({"on": "push", "jobs": {"agent": agent, "detection": detection}})
        self.assertIn(f"OWNER/agentsec@v{VERSION}", workflow)
        self.write(".github/workflows/agent.yml", workflow.replace(f"OWNER/agentsec@v{VERSION}", "./"))
        self.call("actionlint")
