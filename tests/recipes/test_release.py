"""A release from its packing to its check, and to the Action that downloads it."""

import json
import os
import shutil
import subprocess
import tarfile

import yaml
from runner import RunnerCase
from support import BINARY, CHECKOUT, SHARED, VERSION, leak

SCRIPT = CHECKOUT / ".ci/release"
NAME = f"agentsec-{VERSION}-x86_64-unknown-linux-musl"


class Release(RunnerCase):
    @classmethod
    def setUpClass(cls) -> None:
        workflow = yaml.safe_load((CHECKOUT / ".github/workflows/release.yml").read_text())
        for build in workflow["jobs"]["build"]["strategy"]["matrix"]["include"]:
            folder = SHARED / "binaries" / build["target"]
            folder.mkdir(parents=True)
            # A debug binary is slow to compress. Like an artifact, its stand-in is not executable.
            name = "agentsec.exe" if "windows" in build["target"] else "agentsec"
            (folder / name).write_text(f'#!/bin/sh\nexec "{BINARY}" "$@"\n')
        subprocess.run([SCRIPT, "package", "binaries", "dist"], cwd=SHARED, check=True)

    def setUp(self) -> None:
        super().setUp()
        self.release = self.temp / f"server/tools/agentsec/releases/download/v{VERSION}"
        self.archive = self.release / f"{NAME}.tar.gz"
        shutil.copytree(SHARED / "dist", self.release)

    def test_an_archive_has_the_manual_and_the_licences(self) -> None:
        with tarfile.open(self.archive) as archive:
            for file, text in {
                "agentsec.1": ".TH agentsec",
                "completions/_agentsec": "#compdef agentsec",
                "LICENSE": "MIT",
                "THIRD-PARTY.txt": "LLVM Exceptions",
            }.items():
                self.assertIn(text.encode(), archive.extractfile(f"{NAME}/{file}").read())

    def test_the_tag_must_be_the_version(self) -> None:
        self.call(SCRIPT, "check-tag", f"v{VERSION}")
        self.assertIn(VERSION, self.call(SCRIPT, "check-tag", "v0.0.0", code=1))
        self.call(SCRIPT, "check-tag", "rolling", code=1)

    def test_only_a_whole_release_is_promoted(self) -> None:
        self.call(SCRIPT, "verify", self.release)
        (self.release / "extra.sh").touch()
        self.assertIn("no checksum", self.call(SCRIPT, "verify", self.release, code=1))
        (self.release / "extra.sh").unlink()

        (windows,) = self.release.glob("*windows*")
        os.truncate(windows, 100)
        self.assertIn("do not match", self.call(SCRIPT, "verify", self.release, code=1))
        windows.unlink()
        self.call("sh", "-c", "sha256sum *.tar.gz *.whl >SHA256SUMS", cwd=self.release)
        self.assertIn(windows.name, self.call(SCRIPT, "verify", self.release, code=1))

    def test_the_wheel_scans_the_demo_with_no_rust(self) -> None:
        real, scripts = self.temp / "agentsec", self.temp / "venv/bin"
        self.call("strip", "-o", real, BINARY)
        subprocess.run([SCRIPT, "wheel", "x86_64-unknown-linux-musl", real, self.temp / "wheels"], check=True)
        self.call("python3", "-m", "venv", scripts.parent)
        self.env["PATH"] = str(scripts)
        self.call(scripts / "pip", "install", "--no-index", "--find-links", self.temp / "wheels", "agentsec-scanner")
        report = self.temp / "demo.json"
        self.call(scripts / "agentsec", "scan", CHECKOUT / "demo", "--format", "json", "--output", report, code=1)
        self.assertTrue(json.loads(report.read_text())["complete"])

    def test_the_hook_installs_the_wheel_of_its_release(self) -> None:
        source = self.temp / "hooks"
        shutil.copytree(CHECKOUT / "release", source / "release")
        for name in (".pre-commit-hooks.yaml", "Cargo.toml", "pyproject.toml"):
            shutil.copy(CHECKOUT / name, source)
        for command in ("init", "add --all", "commit --message Hooks", f"tag v{VERSION}"):
            self.git("-C", source, *command.split())
        hooks = {"repo": str(source), "rev": f"v{VERSION}", "hooks": [{"id": "agentsec-standalone"}]}
        self.write(".pre-commit-config.yaml", yaml.safe_dump({"repos": [hooks]}))
        self.write("a.py", leak())
        self.git("add", "--all")
        self.env["PATH"] = os.environ["PATH"]
        self.assertIn("set AGENTSEC_RELEASES", self.call("pre-commit", "run", code=3))

        self.env["AGENTSEC_RELEASES"] = self.release.parents[1].as_uri()
        (wheel,) = self.release.glob("*linux*x86_64.whl")
        whole = wheel.read_bytes()
        wheel.write_bytes(whole + b"\0")
        self.assertIn("does not match its checksum", self.call("pre-commit", "run", code=3))
        wheel.write_bytes(whole)
        self.assertIn("a.py:1", self.call("pre-commit", "run", code=1))

    def test_the_action_downloads_its_own_version_and_scans(self) -> None:
        self.write("a.py", leak())
        self.assertIn("::error file=a.py", self.action({"binary": ""}, code=1).log)

        result = self.action({"binary": "", "install-only": "true"})
        self.assertEqual(result.summary, "")
        self.assertTrue(result.path[0].endswith(NAME))
        self.assertEqual(self.call(f"{result.path[0]}/agentsec", "--version"), f"agentsec {VERSION}\n")

    def test_the_action_refuses_a_damaged_or_missing_release(self) -> None:
        def refusal() -> str:
            result = self.action({"binary": ""}, code=2, fails_in="install")
            self.assertEqual(result.path, [])
            return result.log

        self.archive.write_bytes(self.archive.read_bytes() + b"\0")
        self.assertIn("does not match its checksum", refusal())
        self.archive.unlink()
        self.assertIn("cannot download", refusal())
        del self.context["github.action_repository"]
        self.assertIn("used by its path", refusal())
        self.env["RUNNER_ARCH"] = "X86"
        self.assertIn("no release is built", refusal())
