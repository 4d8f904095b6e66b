"""Follows the README and the guides as a reader would.

Each `$` command in a `console` block is run, and must print the lines below it, where `...` stands for any lines. It
must exit with 0, or with 1 if it shows output or `echo $?` follows. A block that is introduced by a file's name and a
colon is written to that file. `sh` blocks need a compiler or the network, and are not run: `.ci/plugins` covers those
about plugins.
"""

import json
import re
import shutil
import subprocess
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from support import CHECKOUT, Case

BLOCK = re.compile(r"^(?P<introduction>[^\n]*)\n\n```(?P<language>\w+)\n(?P<text>.*?)^```", re.MULTILINE | re.DOTALL)
GUIDES = CHECKOUT / "docs/guides"


def commands(block: str) -> Iterator[tuple[str, str]]:
    """Each command, with the output that is shown for it."""
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        yield command, shown


class ConfirmingModel(BaseHTTPRequestHandler):
    """Ends each conversation of a review in its first turn, and confirms every finding."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = "\n".join(message.get("content") or "" for message in request["messages"])
        verdict = {"status": "confirmed", "reason": "The code shows it."}
        claims = re.findall(r"^#* ?Claim (\d+)", prompt, re.MULTILINE)
        items = sorted(set(re.findall(r"\b(?:A|ASI)\d\d:\d{4}", prompt)))
        judgments = [("assess_item", {"item": it, "status": "NOT_ASSESSED", "reason": "Not read."}) for it in items]
        turns = (
            [("submit_verdict", verdict)],
            [("submit_verdicts", {"verdicts": [verdict | {"claim": int(claim)} for claim in claims]})],
            [*judgments, ("finish_review", {"summary": "Nothing more."})],
            [("submit_summary", {"summary": "Fix the injections."})],
        )
        offered = {tool["function"]["name"] for tool in request["tools"]}
        (turn,) = (turn for turn in turns if turn[-1][0] in offered)
        calls = [
            {"id": str(at), "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            for at, (name, arguments) in enumerate(turn)
        ]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        choice = {"message": {"role": "assistant", "tool_calls": calls}, "finish_reason": "tool_calls"}
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: object) -> None:
        pass


class Guides(Case):
    def setUp(self) -> None:
        super().setUp()
        self.folder = self.temp / "agentsec"
        for name in ("demo", "sdk"):
            shutil.copytree(CHECKOUT / name, self.folder / name)
        self.git("init", self.folder)
        self.code = 0

    def type(self, command: str) -> str:
        """Runs a command in the folder, and with the `$?`, that the last one left. Gives what it printed."""
        script = f'(exit {self.code})\n{command}\ncode=$?; pwd >"$0"; exit $code'
        folder = self.temp / "folder"
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(["sh", "-c", script, folder], cwd=self.folder, env=self.env, check=False, **streams)
        self.folder, self.code = Path(folder.read_text().strip()), done.returncode
        return done.stdout

    def run_block(self, block: str) -> None:
        for command, shown in commands(block):
            printed = self.type(command)
            may_fail = shown or f"{command}\n$ echo $?" in block
            self.assertIn(self.code, (0, 1) if may_fail else (0,), f"{command}\n{printed}")
            lines = "(?s:.*)^".join(map(re.escape, re.split(r"^\.\.\.\n", shown, flags=re.MULTILINE)))
            self.assertTrue(re.search(f"^{lines}", printed, re.MULTILINE), f"{command} printed:\n{printed}")

    def follow(self, page: Path) -> None:
        found = list(BLOCK.finditer(page.read_text()))
        self.assertIn("console", [block["language"] for block in found])
        for block in found:
            if block["language"] == "console":
                self.run_block(block["text"])
            elif name := re.search(r"`([\w/.-]+)`:$", block["introduction"]):
                self.write(str(self.folder / name[1]), block["text"])

    def follow_in_demo(self, name: str) -> None:
        self.run_block(BLOCK.search((GUIDES / "first-scan.md").read_text())["text"])
        self.follow(GUIDES / name)

    def test_each_guide_is_followed(self) -> None:
        for page in GUIDES.iterdir():
            self.assertTrue(hasattr(self, f"test_{page.stem.replace('-', '_')}"), page)

    def test_readme(self) -> None:
        self.follow(CHECKOUT / "README.md")

    def test_first_scan(self) -> None:
        self.follow(GUIDES / "first-scan.md")
        self.assertIn("SQL injection", (self.temp / "report.html").read_text())

    def test_ci_gate(self) -> None:
        self.follow_in_demo("ci-gate.md")

    def test_tuning(self) -> None:
        self.follow_in_demo("tuning.md")

    def test_vetting_an_agent(self) -> None:
        self.follow_in_demo("vetting-an-agent.md")

    def test_model_review(self) -> None:
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), ConfirmingModel))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.env["AGENTSEC_MODEL"] = "openai-compatible/scripted"
        self.env["AGENTSEC_BASE_URL"] = f"http://127.0.0.1:{server.server_port}/v1"
        self.follow_in_demo("model-review.md")

        saved = [json.loads(file.read_text()) for file in self.temp.glob("home/.local/share/agentsec/reports/*.json")]
        self.assertEqual([report["complete"] for report in saved], [True, True], [it["failures"] for it in saved])
        self.assertIn("Fix the injections.", (self.temp / "review.md").read_text())

    def test_writing_a_plugin(self) -> None:
        self.folder = self.temp
        self.follow(GUIDES / "writing-a-plugin.md")
