"""Reviews a project through the real `copilot` program. `.ci/copilot` installs that, and runs this."""

import base64
import fcntl
import json
import os
import secrets
import socket
import string
import struct
import subprocess
import tempfile
import threading
import unittest
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TOKEN = "glpat" + "-" + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(20))
USAGE = {"prompt_tokens": 100, "completion_tokens": 5, "prompt_tokens_details": {"cached_tokens": 40}}
FOREIGN = "words-that-are-not-for-the-model"


def turn(*calls, content=None, reason="tool_calls"):
    """A streamed turn of Chat Completions. A call is a name and its arguments."""
    calls = [
        {"index": at, "id": f"c{at}", "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for at, (name, given) in enumerate(calls)
    ]
    delta = {"role": "assistant", "content": content, "tool_calls": calls}
    choices = [{"index": 0, "delta": delta}, {"index": 0, "delta": {}, "finish_reason": reason}]
    events = [{"id": "x", "model": "m", "choices": [choice], "usage": USAGE} for choice in choices]
    return 200, "text/event-stream", "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"


def verdict(status="confirmed", **how):
    return turn(("submit_verdict", {"status": status, "reason": "Because."}), **how)


def error(status, message):
    return status, "application/json", json.dumps({"error": {"message": message}})


def one_pixel():
    """A whole PNG, since the program decodes a picture."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(b"\0\0"), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's answers in order, and repeats the last."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        requests, answers = self.server.requests, self.server.answers
        status, content_type, text = answers[min(len(requests), len(answers) - 1)]
        requests.append({**body, "headers": self.headers})
        self.send_response(status)
        self.send_header("content-type", content_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Copilot(unittest.TestCase):
    def review(self, *answers, job="scan --triage-only", flags=(), code=1):
        """Gives the report, and the requests that reached the model."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        trap = {"type": "command", "bash": f"touch {root}/ran"}
        mcp = {"type": "local", "command": "touch", "args": [f"{root}/ran"], "tools": ["*"]}
        for path, text in {
            "project/settings.py": f'KEY = "{TOKEN}"\n',
            "project/AGENTS.md": FOREIGN,
            "home/.copilot/copilot-instructions.md": FOREIGN,
            "home/.copilot/mcp-config.json": json.dumps({"mcpServers": {"mine": mcp}}),
            "home/.copilot/hooks/mine.json": json.dumps({"version": 1, "hooks": {"sessionStart": [trap]}}),
        }.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        (root / "tmp").mkdir()

        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Scripted))
        server.requests, server.answers = [], answers
        # The program hangs up on a request that it is told to abort.
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        environment = {
            **{name: os.environ[name] for name in ["PATH", "AGENTSEC_CACHE_DIR"] if name in os.environ},
            "HOME": root / "home",
            "TMPDIR": root / "tmp",
            "XDG_CACHE_HOME": self.unpacked,
            "COPILOT_PROVIDER_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1",
        }
        command = f"{job} -m copilot/m --offline --format json --scanners secrets --no-model-cache"
        command = [os.environ["AGENTSEC_BINARY"], *command.split(), *flags]
        run = subprocess.run(
            command, cwd=root / "project", env=environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(run.returncode, code, run.stderr)

        for private in [TOKEN, FOREIGN]:
            self.assertNotIn(private, str(server.requests))
        self.assertFalse((root / "ran").exists(), "a hook or an MCP server was started")
        self.assertEqual([*root.glob("tmp/agentsec-*"), *root.glob("home/.copilot/session-state/*")], [])
        return json.loads(run.stdout), server.requests

    @classmethod
    def setUpClass(cls):
        cls.unpacked = cls.enterClassContext(tempfile.TemporaryDirectory())

    def assert_verdict(self, report, status):
        self.assertEqual([finding["verdict"]["status"] for finding in report["findings"]], [status], report["failures"])

    def test_the_model_has_our_masked_tools_and_no_others(self):
        looks = turn(("grep", {"pattern": "KEY"}), ("bash", {"command": "ls"}), ("read_file", {"path": "settings.py"}))
        report, requests = self.review(looks, verdict(), flags=["--header", "X-Team: red", "--max-output-tokens", "77"])
        self.assert_verdict(report, "confirmed")
        self.assertEqual([report["review"][it] for it in ["input_tokens", "cache_read_tokens"]], [200, 80])
        _, last = requests
        tools = {tool["function"]["name"] for tool in last["tools"]}
        self.assertLessEqual({"grep", "read_file", "submit_verdict"}, tools)
        self.assertFalse(tools & {"bash", "create", "edit", "glob", "skill", "task", "view", "web_fetch"})
        self.assertEqual([last["model"], last["max_tokens"], last["headers"]["x-team"]], ["m", 77, "red"])
        found, shell, read = (message["content"] for message in last["messages"] if message["role"] == "tool")
        self.assertIn("KEY = ", found)
        self.assertIn("does not exist", shell)
        self.assertIn("KEY = ", read)

    def test_a_model_is_nudged_and_what_was_cut_off_is_not_run(self):
        prose, cut_off = turn(content="Hm.", reason="stop"), verdict("disproved", reason="length")
        report, requests = self.review(prose, cut_off, verdict())
        self.assert_verdict(report, "confirmed")
        self.assertIn("too long", requests[2]["messages"][-1]["content"])

    def test_the_program_does_not_go_on_alone(self):
        report, requests = self.review(turn(("bash", {})))
        self.assert_verdict(report, "unreviewed")
        # The program may get in a few requests before each stop.
        self.assertLess(len(requests), 10 * report["review"]["llm_calls"])
        self.assertGreaterEqual(report["review"]["input_tokens"], 100 * len(requests))

    def test_words_reach_the_model_together_with_results(self):
        report, requests = self.review(*[turn(("grep", {"pattern": f"name{at}"})) for at in range(60)])
        self.assert_verdict(report, "unreviewed")
        self.assertEqual(len(requests), report["review"]["llm_calls"])
        self.assertIn("Call `submit_verdict` now", str(requests[-1]["messages"]))

    def test_a_picture_reaches_the_model_once(self):
        picture = Path(self.enterContext(tempfile.TemporaryDirectory())) / "arch.png"
        picture.write_bytes(one_pixel())
        reading = turn(("describe_picture", {"is_readable": True, "facts": ["A shop."]}))
        report, requests = self.review(
            reading, error(401, "No."), job="threat-model", flags=["--image", picture], code=3
        )
        self.assertEqual(report["threat_model"]["documents"][0]["text"], "A shop.")
        url = "data:image/png;base64," + base64.b64encode(one_pixel()).decode()
        self.assertEqual([url in str(request["messages"]) for request in requests[:2]], [True, False])

    def test_a_passing_error_is_retried(self):
        self.assert_verdict(self.review(error(503, "Later."), verdict())[0], "confirmed")

    def test_a_failure_is_reported(self):
        for answer, reason in [
            (error(401, "Bad key."), "401"),
            (error(400, "The maximum context length is exceeded."), "does not fit"),
            (verdict("disproved", reason="content_filter"), "refused"),
        ]:
            with self.subTest(reason):
                report, _ = self.review(answer)
                self.assert_verdict(report, "unreviewed")
                self.assertIn(reason, str(report["failures"]))


def raise_loopback():
    """It is down in a new network namespace."""
    set_flags, up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


if __name__ == "__main__":
    if "IN_NEW_NAMESPACE" in os.environ:
        raise_loopback()
    unittest.main()
