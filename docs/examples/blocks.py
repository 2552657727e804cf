"""Rewrites the code blocks of a page that have options after their language.

The options are in the fence because the window's Help would show an HTML comment as text.
"""

import re
import textwrap
from pathlib import Path

from sandbox import ExampleError, Sandbox

BLOCK = re.compile(r"^(?P<fence>```\w+ (?P<options>.+)\n)(?P<body>(?:.*\n)*?)```$", re.MULTILINE)
OPTIONS = {"file", "run", "in", "exit", "keep", "gpu", "ssh"}
# A terminal overwrites these lines as it goes.
PROGRESS = re.compile(r"\[\d+/\d+\] |Trying: |Writing and replaying ")
COLUMNS = 100


def refresh_page(page: Path, sandbox: Sandbox) -> None:
    """The page is written only if all its blocks succeed."""
    text = page.read_text()
    fresh = BLOCK.sub(lambda block: f"{block['fence']}{new_body(block, sandbox)}```", text)
    if fresh != text:
        page.write_text(fresh)


def new_body(block: re.Match[str], sandbox: Sandbox) -> str:
    options = {word.partition("=")[0]: word.partition("=")[2] for word in block["options"].split()}
    if unknown := options.keys() - OPTIONS:
        raise ExampleError(f"unknown options: {', '.join(sorted(unknown))}")
    if "file" in options:
        file = sandbox.folder / options["file"]
        if not file.is_file():
            raise ExampleError(f"there is no {options['file']}")
        return file.read_text()
    if "gpu" in options and "cuda:0" not in sandbox.device_names():
        return block["body"]
    if "ssh" in options:
        sandbox.provide_server()
    commands = [line[2:] for line in block["body"].splitlines() if line.startswith("$ ")]
    return transcript(commands, options, sandbox)


def transcript(commands: list[str], options: dict[str, str], sandbox: Sandbox) -> str:
    """`exit` and `keep` are for the last command; the others must succeed, and are shown whole."""
    lines = []
    for number, command in enumerate(commands, 1):
        wanted = options if number == len(commands) else {}
        code, output = sandbox.run(command, options.get("in", "."), isolated=True)
        if str(code) not in wanted.get("exit", "0").split(","):
            raise ExampleError(f"'{command}' exited with {code}:\n{output}")
        printed = [line.rstrip() for line in output.splitlines() if not PROGRESS.match(line)]
        if "keep" in wanted:
            printed = excerpt(printed, wanted["keep"])
        lines += [f"$ {command}", *map(wrap, printed)]
    return "\n".join(lines) + "\n"


def excerpt(lines: list[str], keep: str) -> list[str]:
    """`keep` lists paragraphs from 1: `1,3:2` is the first, and two lines of the third."""
    paragraphs = [part.split("\n") for part in re.split(r"\n\n+", "\n".join(lines).strip("\n"))]
    counts = {int(part.partition(":")[0]): part.partition(":")[2] for part in keep.split(",")}
    if max(counts) > len(paragraphs):
        raise ExampleError(f"keep={keep} does not fit:\n" + "\n".join(lines))
    kept: list[str] = []
    for number, paragraph in enumerate(paragraphs, 1):
        shown = paragraph[: int(counts[number] or len(paragraph))] if number in counts else []
        if shown and kept and kept[-1] != "...":
            kept.append("")
        kept += shown
        if shown != paragraph and kept[-1:] != ["..."]:
            kept.append("...")
    return kept


def wrap(line: str) -> str:
    """Breaks a long sentence, and leaves the rows of tables alone."""
    lead = re.match(r"(E? +|[-!] )?", line)
    indent = lead.end() if lead else 0
    if len(line) <= COLUMNS or "  " in line[indent:]:
        return line
    return textwrap.fill(line, COLUMNS, subsequent_indent=" " * indent, break_on_hyphens=False)
