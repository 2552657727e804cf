"""The real window on a screen of its own, worked with xdotool and photographed with scrot."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sandbox import DOCS, TIME_LIMIT_S, ExampleError, Sandbox


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def __str__(self) -> str:
        return ",".join(map(str, self))


SCREEN = Area(0, 0, 1280, 720)
# The end of the status bar is blank unless it holds the progress bar.
PROGRESS_BAR = Area(SCREEN.width - 150, SCREEN.height - 16, 100, 10)
STILL_S = 1.5

SETTINGS = '[General]\nlaunched=true\ntheme=light\n[devices]\nids={device}\nnames="{name}"\n'
# Text that is smoothed in grey scales better than text with coloured edges, and packs smaller.
FONTS = """<fontconfig><include>/etc/fonts/fonts.conf</include>
<match target="font"><edit name="rgba" mode="assign"><const>none</const></edit></match>
</fontconfig>
"""


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIME_LIMIT_S
    while not condition():
        if time.monotonic() > deadline:
            raise ExampleError(f"gave up waiting for {what}")
        time.sleep(0.3)


class Window:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox

    def find(self, title: str) -> str:
        """Waits for a window whose title matches, gives it the keyboard, and returns its id."""
        search = f"xdotool search --onlyvisible --limit 1 --name '{title}'"
        wait_until(lambda: self.sandbox.run(search)[0] == 0, f"the window '{title}'")
        found = self.sandbox.check(search).strip()
        self.sandbox.check(f"xdotool windowfocus --sync {found}")
        return found

    def area_of(self, window: str) -> Area:
        lines = self.sandbox.check(f"xdotool getwindowgeometry --shell {window}").split()
        values = dict(line.split("=") for line in lines)
        return Area(*(int(values[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")))

    def press(self, *keys: str) -> None:
        self.sandbox.check(f"xdotool key --delay 150 {' '.join(keys)}")
        self.settle()

    def click(self, x: int, y: int) -> None:
        """The pointer then leaves, so that no tooltip opens."""
        self.sandbox.check(f"xdotool mousemove {x} {y} click 1 mousemove {SCREEN.width - 1} 0")
        self.settle()

    def settle(self) -> None:
        """Waits until no work is in progress and the screen has stopped changing."""
        seen: dict[bytes, float] = {}

        def is_still() -> bool:
            # Only a few pixels are read while the window measures, to leave it the cores.
            if len(set(self._pixels(PROGRESS_BAR))) > 3:
                seen.clear()
                return False
            # A blinking cursor brings an earlier picture back, which is no change.
            seen.setdefault(self._pixels(SCREEN), time.monotonic())
            return time.monotonic() - max(seen.values()) > STILL_S

        wait_until(is_still, "the window to come to rest")

    def wait_for_button(self, label: Area) -> None:
        """Waits until a button is enabled, which turns its label from grey to black."""
        wait_until(lambda: min(self._pixels(label)) < 80, "a button to be enabled")
        self.settle()

    def save(self, name: str, area: Area) -> None:
        file = DOCS / "images" / f"{name}.png"
        self.sandbox.check(f"scrot --overwrite --quality 1 --autoselect {area} '{file}'")

    def _pixels(self, area: Area) -> bytes:
        file = self.sandbox.home / "screen.ppm"
        self.sandbox.check(f"scrot --overwrite --autoselect {area} '{file}'")
        return file.read_bytes()[-3 * area.width * area.height :]


@contextmanager
def running(
    words: list[str], sandbox: Sandbox, descriptors: tuple[int, ...] = ()
) -> Iterator[None]:
    try:
        process = subprocess.Popen(
            words,
            cwd=sandbox.folder,
            env=sandbox.environment,
            stderr=subprocess.DEVNULL,
            pass_fds=descriptors,
        )
    except FileNotFoundError:
        raise ExampleError(f"there is no {words[0]}") from None
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@contextmanager
def open_window(sandbox: Sandbox, experiment: str, device: str = "opencl:0") -> Iterator[Window]:
    settings = Path(sandbox.environment["XDG_CONFIG_HOME"]) / "ulpbench" / "window.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    name = f"{device.partition(':')[0]} {sandbox.device_names()[device]}"
    settings.write_text(SETTINGS.format(device=device, name=name))
    fonts = sandbox.home / "fonts.conf"
    fonts.write_text(FONTS)
    sandbox.environment["FONTCONFIG_FILE"] = str(fonts)
    # Xvfb picks a free display, and writes its number once it is ready.
    reader, writer = os.pipe()
    size = f"{SCREEN.width}x{SCREEN.height}x24"
    xvfb = ["Xvfb", "-displayfd", str(writer), "-screen", "0", size, "-nolisten", "tcp", "-noreset"]
    with running(xvfb, sandbox, (writer,)), open(reader) as display:
        os.close(writer)
        number = display.readline().strip()
        if not number:
            raise ExampleError("Xvfb did not start")
        sandbox.environment |= {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        with running(sandbox.isolate([str(sandbox.programs / "ulpbench"), experiment]), sandbox):
            window = Window(sandbox)
            main = window.find("Ulpbench")
            sandbox.check(f"xdotool windowmove {main} 0 0 mousemove {SCREEN.width - 1} 0")
            sandbox.check(f"xdotool windowsize {main} {SCREEN.width} {SCREEN.height}")
            window.settle()
            yield window
