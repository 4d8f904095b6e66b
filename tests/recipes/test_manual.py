"""Keeps the manual's links, its table of contents and its commands and flags true."""

import re
from pathlib import Path

from support import CHECKOUT, Case

DOCS = sorted((CHECKOUT / "docs").rglob("*.md"))
PAGES = [*DOCS, *CHECKOUT.glob("*.md")]


def prose(page: Path) -> str:
    """The page without its fenced code."""
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: a repeated heading gets a number."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{names[:at].count(name)}".removesuffix("-0") for at, name in enumerate(names)}


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each relative link."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


class Manual(Case):
    def test_each_link_and_anchor_resolves(self) -> None:
        found = [(page, *link) for page in PAGES for link in links(page)]
        self.assertGreater(len(found), len(PAGES))
        broken = [
            f"{page.relative_to(CHECKOUT)}: {file.name}#{anchor}"
            for page, file, anchor in found
            if not file.exists() or (anchor and anchor not in anchors(file))
        ]
        self.assertFalse(broken, "\n".join(broken))

    def test_the_contents_list_each_page(self) -> None:
        contents = CHECKOUT / "docs/README.md"
        self.assertEqual(set(DOCS) - {file for file, _ in links(contents)}, {contents})

    def test_each_page_that_the_code_names_exists(self) -> None:
        pattern = r"docs/(guides|concepts|reference)/[a-z-]+\.md"
        named = self.git("-C", CHECKOUT, "grep", "-IEoh", pattern).split()
        self.assertEqual([path for path in named if not (CHECKOUT / path).exists()], [])

    def test_each_command_and_flag_is_documented(self) -> None:
        man = self.call("agentsec", "man").replace("\\-", "-")
        manual = "".join(page.read_text() for page in DOCS)
        flag = r"--[a-z][a-z-]+"
        flags = set(re.findall(rf"\\fB({flag})\\fR", man))
        self.assertIn("--fail-on", flags)
        self.assertEqual(flags - set(re.findall(flag, manual)), set())

        listed = (CHECKOUT / "docs/reference/cli.md").read_text()
        names = re.findall(r"^  ([a-z-]+)  ", self.call("agentsec", "--help"), re.MULTILINE)
        self.assertIn("scan", names)
        self.assertEqual([name for name in names if f"`{name}`" not in listed], [])
