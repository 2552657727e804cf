"""How often `trace` names the line that loses the digits, and `mend` gets six of them back.

It fails below 28 right lines or 24 mends of the 30, or if a sound kernel is blamed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from lossy import FAULTY, SOUND, Subject

LEAST_NAMED = 28
LEAST_MENDED = 24


def ask(options: argparse.Namespace, subject: Subject, *words: str) -> tuple[Any, float]:
    device = {"cl": options.opencl, "cu": options.cuda, "cpp": "cpu"}[subject.language]
    with tempfile.TemporaryDirectory() as folder:
        subject.write(Path(folder))
        start = time.monotonic()
        done = subprocess.run(
            [str(options.cli.resolve()), *words, ".", "--json", "--db", "r.db", "--device", device],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode not in (0, 1):
        sys.exit(f"{subject.name}: {done.stdout}{done.stderr}")
    return json.loads(done.stdout), time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("--opencl", default="opencl:portable")
    parser.add_argument("--cuda", default="emulator")
    options = parser.parse_args()
    named = mended = 0
    for subject in FAULTY:
        trace, trace_s = ask(options, subject, "trace")
        mend, mend_s = ask(options, subject, "mend", "--digits", "6")
        is_named = trace["lines"][0]["line"] in subject.causes()
        named += is_named
        mended += mend["reached"]
        print(
            f"{subject.name} ({subject.language}): {trace.get('digits', 0):.1f} digits, "
            f"{'right' if is_named else 'WRONG'} line in {trace_s:.1f} s\n"
            f"    {' '.join(mend['summary'][: 1 if mend['reached'] else 2])} ({mend_s:.1f} s)",
            flush=True,
        )
    blamed = []
    for subject in SOUND:
        trace, _ = ask(options, subject, "trace")
        if any(line["digits_alone"] < 6 or line["bits_cancelled"] > 3 for line in trace["lines"]):
            blamed.append(subject.name)
    print(f"Of {len(FAULTY)}: {named} right lines, {mended} mended. Blamed though sound: {blamed}")
    if named < LEAST_NAMED or mended < LEAST_MENDED or blamed:
        sys.exit("Missed the target")


if __name__ == "__main__":
    main()
