"""Runs the steps of action.yml as a GitHub runner would, on a pull request's shallow checkout."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import yaml
from support import CHECKOUT, Case

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())
REPOSITORY = "team/app"


@dataclass
class Result:
    log: str
    summary: str
    outputs: dict[str, str]
    path: list[str]


def expand(text: str, context: dict[str, str]) -> str:
    """Knows only names and `||`."""

    def value(match: re.Match) -> str:
        return next(filter(None, (context.get(name.strip()) for name in match[1].split("||"))), "")

    return re.sub(r"\$\{\{(.*?)\}\}", value, text)


class RunnerCase(Case):
    def setUp(self) -> None:
        super().setUp()
        self.workspace = self.project
        self.context = {"github.action_repository": "tools/agentsec"}
        self.env |= {
            "GITHUB_ACTION_PATH": str(CHECKOUT),
            "GITHUB_ACTOR": "author",
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_SERVER_URL": (self.temp / "server").as_uri(),
            "RUNNER_ARCH": "X64",
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": tempfile.mkdtemp(prefix="runner temp ", dir=self.temp),
        }

    def start(self, event: str, branch: str, ref: str | None = None) -> None:
        """Sets the variables of a run for the commit that `branch` is at."""
        sha = self.git("rev-parse", f"refs/heads/{branch}")
        self.env |= {"GITHUB_EVENT_NAME": event, "GITHUB_REF": ref or f"refs/heads/{branch}", "GITHUB_SHA": sha}
        self.context["github.event.repository.default_branch"] = "main"

    def check_out(self, branch: str, depth: str = "--depth=1") -> None:
        self.workspace = Path(tempfile.mkdtemp(dir=self.temp))
        self.git("clone", depth, "--branch", branch, self.project.as_uri(), self.workspace)

    def open_pull_request(self, files: dict[str, str], source: str = "fork/app", branch: str = "change") -> None:
        self.git("switch", "--create", branch, self.base)
        for path, text in files.items():
            self.write(path, text)
        head = self.commit()
        self.git("switch", "--create", "trial", "main")
        self.git("merge", "--no-ff", "--message", "Merge", head)
        self.check_out("trial")
        self.start("pull_request", "trial", ref="refs/pull/1/merge")
        self.env["GITHUB_HEAD_REF"] = branch
        self.context |= {
            "github.event.pull_request.base.ref": "main",
            "github.event.pull_request.base.sha": self.base,
            "github.event.pull_request.head.sha": head,
            "github.event.pull_request.head.repo.full_name": source,
        }

    def action(self, inputs: dict[str, str] | None = None, code: int = 0, fails_in: str = "scan") -> Result:
        """The input `binary` is `agentsec` unless it is given."""
        defaults = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()}
        given = defaults | {"binary": "agentsec"} | (inputs or {})
        self.assertEqual(given.keys(), defaults.keys())
        context = self.context | {f"inputs.{name}": value for name, value in given.items()}
        folder, log = Path(tempfile.mkdtemp(dir=self.temp)), ""
        files = {name: folder / name for name in ("GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.touch()

        for step in ACTION["runs"]["steps"]:
            if "if" in step:
                name, value = step["if"].split(" != ")
                if context[name] == value.strip("'"):
                    continue
            files["GITHUB_OUTPUT"].write_text("")
            env = files | {name: expand(value, context) for name, value in step["env"].items()}
            wanted = code if step["id"] == fails_in else 0
            shell = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step["run"], context))
            log += self.call(*shell, code=wanted, cwd=self.workspace, env=env)
            outputs = (line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
            context |= {f"steps.{step['id']}.outputs.{name}": value for name, value in outputs}
            if wanted:
                break
        outputs = {name: expand(spec["value"], context) for name, spec in ACTION["outputs"].items()}
        path = files["GITHUB_PATH"].read_text().splitlines()
        return Result(log, files["GITHUB_STEP_SUMMARY"].read_text(), outputs, path)
