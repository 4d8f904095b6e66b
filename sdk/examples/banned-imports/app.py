"""A plugin that reports imports of the modules which a granted folder bans."""

import ast
import json
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports.setup import Manifest, Plan
from wit_world.exports.tools import Answer, Tool
from wit_world.imports.types import Confidence, Finding, Gap, Outcome, Rule, Severity, Span

FILES = ["**/*.py"]
POLICY = Path("/data/policy")
RULE = Rule("banned-import", "Import of a banned module", "Use what the policy suggests.", Severity.HIGH, [], [])

# The advice for each banned module.
banned: dict[str, str] = {}


class Setup(exports.Setup):
    def describe(self) -> Manifest:
        return Manifest("banned-imports", "1.0.0", "Finds imports that a policy bans", FILES, ["policy"], [])

    def prepare(self, config: str, context: str) -> Plan:
        if not POLICY.is_dir():
            raise Err('it has no policy; grant it a folder, as in `data = { policy = "./policy" }`')
        lines = [line for path in sorted(POLICY.iterdir()) for line in path.read_text("utf-8").splitlines()]
        entries = [line.partition(":") for line in lines if line.strip() and not line.startswith("#")]
        policy = {module.strip(): advice.strip() for module, _, advice in entries}
        return Plan(files=FILES, shebangs=[], rules=[RULE], gaps=[], state=json.dumps(policy).encode(), properties=[])

    def start(self, state: bytes) -> None:
        banned.update(json.loads(state))


class Scanner(exports.Scanner):
    def scan_file(self, path: str, text: str) -> Outcome:
        try:
            tree = ast.parse(text)
        except SyntaxError as error:
            return Outcome([], [Gap(path, None, f"it is not valid Python: {error.msg}", [])], [], [])
        # Spans count bytes of UTF-8, as the columns of `ast` do.
        starts = [0, *accumulate(map(len, text.encode().splitlines(keepends=True)))]
        findings = []
        for node, module in imports(tree):
            if module in banned:
                start = starts[node.lineno - 1] + node.col_offset
                end = starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or node.col_offset)
                message = f"`{module}` is banned. {banned[module]}"
                findings.append(Finding(RULE.id, message, Confidence.HIGH, Span(path, start, end), [], [], [], []))
        return Outcome(findings, [], [], [])

    def scan_project(self) -> Outcome:
        return Outcome([], [], [], [])


class Tools(exports.Tools):
    def list_tools(self) -> list[Tool]:
        return []

    def call_tool(self, name: str, arguments: str) -> Answer:
        raise Err(f"there is no tool named `{name}`")


def imports(tree: ast.AST) -> Iterator[tuple[ast.stmt | ast.alias, str]]:
    """Yields each absolute import, with its top-level module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node, node.module.partition(".")[0]
