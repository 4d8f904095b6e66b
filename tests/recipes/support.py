"""A repository made for one test, apart from the user's settings, and the recipes of the docs."""

import atexit
import os
import re
import secrets
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).resolve().parents[2]
VERSION = re.search(r'^version = "(.*)"', (CHECKOUT / "Cargo.toml").read_text(), re.MULTILINE)[1]
SHARED = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, SHARED)

# A copy, so that a build that ends meanwhile changes nothing.
BINARY = SHARED / "bin/agentsec"
BINARY.parent.mkdir()
shutil.copy(os.environ["AGENTSEC_BINARY"], BINARY)

ADVISORY = {
    "id": "TEST-1",
    "modified": "2026-01-01T00:00:00Z",
    "affected": [{"package": {"ecosystem": "PyPI", "name": "padding"}, "versions": ["1.0"]}],
}


def blocks(language: str, pages: tuple[str, ...] = ("ci.md", "shards.md")) -> list[str]:
    text = "".join((CHECKOUT / "docs/reference" / page).read_text() for page in pages)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def recipe(language: str, containing: str) -> str:
    (found,) = (block for block in blocks(language) if containing in block)
    return found


def yaml_recipe(containing: str) -> dict:
    return yaml.safe_load(recipe("yaml", containing))


def leak() -> str:
    return f'key = "{"glpat"}-{secrets.token_hex(5)}qZ7xLw2RmK"\n'


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.temp = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = self.temp / "project"
        self.env = {
            "PATH": f"{BINARY.parent}:{os.environ['PATH']}",
            "HOME": str(self.temp / "home"),
            "AGENTSEC_CACHE_DIR": str(SHARED / "cache"),
        }
        self.write("../home/.gitconfig", "[user]\nname = test\nemail = test@example.invalid\n")
        self.write("app.py", "print('hello')\n")
        self.git("init", "--initial-branch", "main")
        self.base = self.commit()

    def write(self, path: str, text: str) -> None:
        file = Path(os.path.normpath(self.project / path))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def call(self, *command: str | Path, code: int = 0, cwd: Path | None = None, env: dict | None = None) -> str:
        """Checks the exit code, and gives stdout and then stderr."""
        done = subprocess.run(
            command, cwd=cwd or self.project, env=self.env | (env or {}), capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, code, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def git(self, *args: str | Path) -> str:
        return self.call("git", *args).strip()

    def commit(self) -> str:
        self.git("add", "--all")
        self.git("commit", "--message", "Change")
        return self.git("rev-parse", "HEAD")

    def serve(self, status: int, body: bytes = b"{}") -> tuple[str, list[str]]:
        """A server on loopback with one answer. Gives its address, and the paths that it has been asked for."""
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.rfile.read(int(self.headers.get("Content-Length", 0)))
                asked.append(self.path)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, *_: object) -> None:
                pass

        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}", asked
