"""Finds TLS verification that is switched off."""

import re

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports.setup import Manifest, Plan
from wit_world.exports.tools import Answer, Tool
from wit_world.imports.types import Confidence, Finding, Outcome, Rule, Severity, Span

NAME = "{{name}}"
FILES = ["**/*.{py,js,ts,go}"]
SWITCHES = re.compile(rb"verify=False|rejectUnauthorized: false|InsecureSkipVerify: true")
RULE = Rule(
    id="tls-verification-off",
    title="TLS verification is off",
    help="Anyone on the network can pose as the server. Trust its CA instead.",
    severity=Severity.HIGH,
    tags=["CWE-295"],
    properties=[],
)


class Setup(exports.Setup):
    def describe(self) -> Manifest:
        description = "Finds TLS verification that is switched off"
        return Manifest(NAME, "0.1.0", description, reads=FILES, data=[], properties=[])

    def prepare(self, config: str, context: str) -> Plan:
        return Plan(files=FILES, shebangs=[], rules=[RULE], gaps=[], state=b"", properties=[])

    def start(self, state: bytes) -> None:
        """Gets the plan's `state`, once for each instance."""


class Scanner(exports.Scanner):
    def scan_file(self, path: str, text: str) -> Outcome:
        # Spans count bytes of UTF-8, so the search is in bytes.
        spans = [Span(path, *match.span()) for match in SWITCHES.finditer(text.encode())]
        return Outcome([finding(span) for span in spans], gaps=[], rules=[], properties=[])

    def scan_project(self) -> Outcome:
        return Outcome([], gaps=[], rules=[], properties=[])


class Tools(exports.Tools):
    def list_tools(self) -> list[Tool]:
        return []

    def call_tool(self, name: str, arguments: str) -> Answer:
        raise Err(f"there is no tool named `{name}`")


def finding(span: Span) -> Finding:
    message = "This accepts any certificate."
    return Finding(RULE.id, message, Confidence.HIGH, span, trace=[], fix=[], secrets=[], properties=[])
