"""The other recipes of docs/reference/ci.md and shards.md, as those pages have them."""

import io
import json
import shutil
import zipfile

from runner import RunnerCase, expand
from support import ADVISORY, CHECKOUT, VERSION, blocks, leak, recipe, yaml_recipe


class Recipes(RunnerCase):
    def sh(self, script: str, code: int = 0, **env: str) -> str:
        """Runs beside the project."""
        return self.call("sh", "-ec", script, code=code, cwd=self.temp, env=env)

    def test_actionlint_passes_the_workflows_and_their_inputs(self) -> None:
        shutil.copy(CHECKOUT / "action.yml", self.project)
        workflows = [block for block in blocks("yaml") if "\njobs:" in block]
        self.assertEqual(len(workflows), 3)
        for number, workflow in enumerate(workflows):
            # It checks the inputs and outputs only of an action that it can read.
            local = workflow.replace(f"OWNER/agentsec@v{VERSION}", "./")
            self.assertNotIn("OWNER", local)
            self.write(f".github/workflows/{number}.yml", local)
        self.call("actionlint")

    def test_gitlab_gets_its_report_from_a_job_that_passes_and_the_gate_fails(self) -> None:
        jobs = yaml_recipe("agentsec-gate")
        scan, gate = ("\n".join(jobs[name]["script"]) for name in ("agentsec", "agentsec-gate"))
        self.call("sh", "-ec", scan)
        self.call("sh", "-ec", gate)

        self.git("clean", "--force")
        self.write("a.py", leak())
        self.write("agentsec.toml", 'fail_on = "never"\n')
        self.commit()
        self.call("sh", "-ec", scan, env={"CI_MERGE_REQUEST_DIFF_BASE_SHA": self.base})
        report = json.loads((self.project / jobs["agentsec"]["artifacts"]["reports"]["sast"]).read_text())
        self.assertEqual([it["location"]["file"] for it in report["vulnerabilities"]], ["a.py"])
        self.call("sh", "-ec", gate, code=1)

    def test_gitlab_gets_the_report_of_an_incomplete_scan_and_no_committed_one(self) -> None:
        jobs = yaml_recipe("agentsec-gate")
        scan, gate = ("\n".join(jobs[name]["script"]) for name in ("agentsec", "agentsec-gate"))
        self.write("../osv/npm/TEST-1.json", json.dumps(ADVISORY))
        self.write("package-lock.json", "{")
        self.write("gl-sast-report.json/file", "")
        self.commit()
        self.call("sh", "-ec", scan.replace("agentsec scan", "agentsec scan --osv-db ../osv"))
        self.assertEqual(json.loads((self.project / "gl-sast-report.json").read_text())["scan"]["status"], "failure")
        self.call("sh", "-ec", gate, code=3)
        self.call("sh", "-ec", scan, code=2, env={"CI_MERGE_REQUEST_DIFF_BASE_SHA": "absent"})

    def test_a_full_scan_needs_no_network(self) -> None:
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as advisories:
            advisories.writestr("TEST-1.json", json.dumps(ADVISORY))
        mirror, _ = self.serve(200, archive.getvalue())
        shutil.copy(CHECKOUT / "plugins.toml", self.temp)
        self.sh(recipe("sh", "plugin vendor").replace("db update", f"db update --url {mirror}"))

        shutil.copytree(CHECKOUT / "demo", self.project, dirs_exist_ok=True)
        self.write("requirements.txt", "padding==1.0\n")
        self.write("settings.py", leak())
        scan = recipe("sh", "--offline").strip()
        script = f"cat /proc/net/dev >devices; {scan} --format json -o report.json"
        # With an empty cache, as on a machine that has never been connected.
        empty = {"AGENTSEC_CACHE_DIR": str(self.temp / "cache")}
        self.call("unshare", "-rn", "sh", "-ec", script, code=1, cwd=self.temp, env=empty)

        devices = [line.split(":")[0].strip() for line in (self.temp / "devices").read_text().splitlines()[2:]]
        self.assertEqual(devices, ["lo"])
        report = json.loads((self.temp / "report.json").read_text())
        self.assertEqual((report["complete"], report["gaps"]), (True, []))
        expected = [
            "TEST-1",
            "agentic.concealment",
            "agentic.hidden-instruction",
            "agentic.python.tool-parameter-to-shell",
            "python.debug-mode",
            "python.path-traversal",
            "python.sql-injection",
            "secrets.gitlab-token",
        ]
        self.assertEqual(sorted(it["rule_id"] for it in report["findings"]), expected)

    def test_the_matrix_finds_each_leak_once(self) -> None:
        jobs = yaml_recipe("matrix:")["jobs"]
        files = {f"part{number}.py": leak() for number in range(40)}
        self.open_pull_request(files)
        for shard in jobs["shard"]["strategy"]["matrix"]["shard"]:
            args = expand(jobs["shard"]["steps"][1]["with"]["args"], {"matrix.shard": str(shard)})
            report = self.action({"args": args}, code=1).outputs["json"]
            (self.temp / f"shard-{shard}").mkdir()
            shutil.copy(report, self.temp / f"shard-{shard}")
        merged = self.sh(jobs["gate"]["steps"][-1]["run"] + " --format json -o merged.json", code=1)
        report = json.loads((self.temp / "merged.json").read_text())
        self.assertTrue(report["complete"], merged)
        self.assertCountEqual([it["path"] for it in report["findings"]], files)

    def test_the_indexed_job_gates_only_in_its_merge(self) -> None:
        job, merge = yaml_recipe("kind: Job")["spec"], recipe("sh", "reports/*.json")
        self.write("a.py", leak())
        self.project.rename(self.temp / "source")
        (self.temp / "reports").mkdir()
        for index in range(job["completions"]):
            command = job["template"]["spec"]["containers"][0]["command"]
            self.call(*command, cwd=self.temp, env={"JOB_COMPLETION_INDEX": str(index)})
        self.assertIn("a.py:1", self.sh(merge, code=1))

        (leaking,) = (it for it in (self.temp / "reports").iterdir() if json.loads(it.read_text())["findings"])
        leaking.unlink()
        self.assertIn("incomplete", self.sh(merge, code=3))
