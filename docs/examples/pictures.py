"""What is done in the window for the pictures of each page. Places are pixels on SCREEN."""

from collections.abc import Callable

from sandbox import Sandbox
from window import SCREEN, Area, open_window

PANES = Area(0, 61, SCREEN.width, 604)
RESULTS = Area(641, 61, 639, 640)


def failing_kernel(sandbox: Sandbox) -> None:
    with open_window(sandbox, "variance") as window:
        window.press("ctrl+b", "ctrl+r")
        window.save("failing-kernel", PANES._replace(height=545))


def whole_window(sandbox: Sandbox) -> None:
    with open_window(sandbox, "heat", "cpu:0") as window:
        window.press("ctrl+r")
        window.click(465, 75)  # step.cpp
        window.save("window", SCREEN)
        window.press("alt+4")
        window.click(793, 109)  # what to show of the array
        window.press("e", "Return")
        window.save("data", RESULTS)


def mend(sandbox: Sandbox) -> None:
    with open_window(sandbox, "variance") as window:
        window.press("ctrl+b", "ctrl+r")
        window.press("ctrl+m")
        window.save("mend", PANES)


def compare(sandbox: Sandbox) -> None:
    sandbox.check("""sed -i '1a precisions = ["f32"]' variance/experiment.toml""")
    sandbox.check("ulpbench-cli run variance --label before; ulpbench-cli pin last")
    sandbox.check("ulpbench-cli mend variance --set mean=50 --digits 7 --output mended")
    sandbox.check("cp mended/variance.cl variance")
    with open_window(sandbox, "variance") as window:
        window.press("ctrl+r")
        window.press("ctrl+e", "ctrl+d")
        window.save("compare", PANES._replace(height=640))


def tune(sandbox: Sandbox) -> None:
    with open_window(sandbox, "tiles") as window:
        window.press("ctrl+b", "ctrl+e", "ctrl+t")
        window.save("tune", PANES)


def wizard(sandbox: Sandbox) -> None:
    with open_window(sandbox, "variance") as window:
        window.press("alt+h", "s")
        dialog = window.area_of(window.find("^Set up"))
        window.settle()
        # Save report, which is enabled when the last check has ended.
        window.wait_for_button(Area(dialog.left + 130, dialog.top + dialog.height - 30, 80, 14))
        # The OpenCL page. The first one shows this machine's paths.
        window.click(dialog.left + 75, dialog.top + 80)
        window.save("set-up", dialog)


SCENES: dict[str, Callable[[Sandbox], None]] = {
    "failing-kernel": failing_kernel,
    "window": whole_window,
    "mend": mend,
    "compare": compare,
    "tune": tune,
    "set-up": wizard,
}
