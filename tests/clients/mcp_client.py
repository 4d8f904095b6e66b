"""Lists and calls the tools of `agentsec mcp` with the official MCP client. Usage: mcp_client.py BINARY"""

import asyncio
import os
import secrets
import string
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft202012Validator
from mcp import ClientSession, McpError, StdioServerParameters, types
from mcp.client.stdio import stdio_client

FLAWED = """\
import sqlite3
from flask import Flask, request

app = Flask(__name__)

@app.get("/tickets")
def tickets():
    owner = request.args["owner"]
    return list(sqlite3.connect("desk.db").execute(f"SELECT * FROM tickets WHERE owner = '{owner}'"))
"""
MENDED = FLAWED.replace("""f"SELECT * FROM tickets WHERE owner = '{owner}'\"""", '"SELECT ?", [owner]')
TOKEN = "glpat" + "-" + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(20))

# For each tool, arguments and a part of its answer. With no advisory database, `deps` can only say that it has none.
CALLS = {
    "scan": ({}, "CWE-89"),
    "plan_review": ({}, "Item: A01:2025 Broken Access Control"),
    "read_file": ({"path": "settings.py"}, "*" * 20),
    "list_directory": ({"path": "."}, "app.py\nsettings.py\ntools.py\n"),
    "search_files": ({"glob": "a*.py"}, "app.py\n"),
    "grep": ({"pattern": "^key"}, "settings.py:1: key"),
    "read_files": ({"paths": ["app.py:1-2", "settings.py"]}, "==> settings.py"),
    "search_code": ({"query": "sql for tickets"}, "app.py:"),
    "list_routes": ({}, "-> tickets"),
    "find_definition": ({"name": "tickets"}, "def tickets"),
    "find_callers": ({"name": "tickets"}, "is called by"),
    "find_callees": ({"name": "tickets"}, "sinks: sql-injection"),
    "find_flows": ({"path": "app.py", "line": 9}, "sql-injection: app.py:8"),
    "list_references": ({}, "owasp-agentic"),
    "load_reference": ({"name": "owasp-top-10"}, "## A05:2025"),
    "agentic__scan": ({"paths": ["."]}, "Files scanned: 3."),
    "agentic__inventory": ({}, "look_up_ticket"),
    "deps__scan": ({"paths": ["."]}, "dependencies were not checked"),
    "rules__scan": ({"paths": ["app.py"]}, "app.py:9: "),
    "rules__search": ({"pattern": "$DB.execute(...)", "language": "python"}, "app.py:9"),
    "secrets__scan": ({"paths": ["."]}, "settings.py:1: "),
    "secrets__formats": ({"provider": "gitlab"}, "GitLab"),
}
TOOLS = """\
from mcp.server.fastmcp import FastMCP

server = FastMCP("desk")

@server.tool()
def look_up_ticket(number: int) -> str:
    return str(number)
"""


async def call(session: ClientSession, name: str, arguments: dict[str, object], *, fails: bool = False) -> str:
    result = await session.call_tool(name, arguments)
    [content] = result.content
    assert isinstance(content, types.TextContent), content
    assert result.isError == fails, f"{name}: {content.text}"
    assert TOKEN not in content.text, f"{name} shows the token"
    return content.text


async def check(session: ClientSession, project: Path) -> None:
    assert (await session.initialize()).serverInfo.name == "agentsec"
    tools = (await session.list_tools()).tools
    assert sorted(tool.name for tool in tools) == sorted(CALLS), tools

    for tool in tools:
        arguments, expected = CALLS[tool.name]
        assert tool.description and tool.annotations and tool.annotations.readOnlyHint, tool
        Draft202012Validator.check_schema(tool.inputSchema)
        Draft202012Validator(tool.inputSchema).validate(arguments)
        text = await call(session, tool.name, arguments, fails=tool.name == "deps__advisories")
        assert expected in text, f"{tool.name}: {text}"

    outside = str(project.parent / "outside.py")
    assert "outside the project" in await call(session, "read_file", {"path": outside}, fails=True)
    assert "missing field `path`" in await call(session, "read_file", {}, fails=True)
    try:
        await session.call_tool("write_file", {})
    except McpError as error:
        assert error.error.code == types.INVALID_PARAMS, error
    else:
        raise AssertionError("a tool that does not exist gave a result")

    (project / "app.py").write_text(MENDED)
    text = await call(session, "scan", {})
    assert "Findings: 1." in text and "CWE-89" not in text, text


async def main(binary: Path, folder: Path) -> None:
    project = folder / "project"
    project.mkdir()
    (project / "app.py").write_text(FLAWED)
    (project / "tools.py").write_text(TOOLS)
    (project / "settings.py").write_text(f'key = "{TOKEN}"\n')
    (folder / "outside.py").write_text(FLAWED)

    # None of the user's settings apply. Compiled plugins are kept beside the binary, unless a cache is named.
    cache = os.environ.get("AGENTSEC_CACHE_DIR", str(binary.parent / "mcp-client-cache"))
    environment = {"HOME": str(folder / "home"), "AGENTSEC_CACHE_DIR": cache}
    server = StdioServerParameters(command=str(binary), args=["mcp", str(project)], env=environment)
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await check(session, project)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(sys.argv[1]).absolute(), Path(temporary)))
    print(f"The official client listed and called {len(CALLS)} tools.")
