"""Remakes the output and the pictures of the manual with the real programs.

../contributing.md says how to mark a block, and what the machine needs.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

# This folder is installed with the manual, so it must not get a __pycache__.
sys.dont_write_bytecode = True

from blocks import refresh_page  # noqa: E402
from pictures import SCENES  # noqa: E402
from sandbox import DOCS, ExampleError, Sandbox  # noqa: E402


def manual_pages() -> dict[str, Path]:
    pages = {page.stem: page for page in sorted(DOCS.glob("*.md")) if page.stem != "README"}
    return {"README": DOCS.parent / "README.md", **pages}


def remake(page: Path, programs: Path, folder: Path, only: str | None) -> None:
    """The page's commands share one sandbox, and each scene in the window has its own."""
    cache = folder / "cache"
    if only != "pictures":
        refresh_page(page, Sandbox(programs, folder / page.stem, cache))
    if only != "text":
        for name, scene in SCENES.items():
            if f"images/{name}.png" in page.read_text():
                scene(Sandbox(programs, folder / f"{name}-picture", cache))


def main() -> int:
    pages = manual_pages()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds ulpbench-cli")
    parser.add_argument("pages", nargs="*", help="such as README or digits; all by default")
    parser.add_argument("--only", choices=["text", "pictures"])
    arguments = parser.parse_intermixed_args()
    programs = arguments.programs.resolve()
    if not (programs / "ulpbench-cli").is_file():
        parser.error(f"{programs} has no ulpbench-cli")
    names = [Path(name).stem for name in arguments.pages] or list(pages)
    if unknown := [name for name in names if name not in pages]:
        parser.error(f"there is no page {', '.join(unknown)}")

    failed = []
    with tempfile.TemporaryDirectory(prefix="manual-") as folder:
        for name in names:
            start = time.monotonic()
            try:
                remake(pages[name], programs, Path(folder), arguments.only)
                print(f"{name}: {time.monotonic() - start:.0f} s", flush=True)
            except ExampleError as error:
                print(f"{name}: {error}", file=sys.stderr, flush=True)
                failed.append(name)
    if failed:
        print(f"Failed: {' '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
