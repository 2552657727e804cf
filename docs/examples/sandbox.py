"""A copy of the examples with its own store and settings, in which commands are run."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
DOCS = EXAMPLES.parent
TIME_LIMIT_S = 180

# sshd wants this folder, which only a machine that runs it as a service has.
SSHD_FOLDER = "mount -t tmpfs -o mode=755 tmpfs /run && mkdir /run/sshd"

# ssh starts sshd on a pipe, so nothing listens and nothing is left running.
SSH_CONFIGURATION = """Host server
ProxyCommand /usr/sbin/sshd -i -f {0}/sshd_config
IdentityFile {0}/key
IdentitiesOnly yes
IdentityAgent none
HostKeyAlias server
UserKnownHostsFile {0}/known_hosts
"""
SSHD_CONFIGURATION = """HostKey {0}/key
AuthorizedKeysFile {0}/key.pub
StrictModes no
PasswordAuthentication no
SetEnv HOME={0} XDG_DATA_HOME={0}/.local/share XDG_CACHE_HOME={0}/.cache
"""


class ExampleError(Exception):
    """An example did not do what its page says."""


class Sandbox:
    def __init__(self, programs: Path, home: Path, cache: Path) -> None:
        self.programs = programs
        self.home = home
        self.folder = home / "examples"
        self._preparations = ["ip link set lo up"]
        shutil.copytree(EXAMPLES, self.folder)
        path = [home / "bin", programs, Path(sys.executable).parent, os.environ["PATH"]]
        self.environment = {
            **os.environ,
            "PATH": ":".join(map(str, [*path, "/usr/sbin"])),
            "XDG_DATA_HOME": str(home / ".local/share"),
            "XDG_CONFIG_HOME": str(home / ".config"),
            "XDG_CACHE_HOME": str(cache),
            "PYTHONPATH": str(self._link_package()),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_PLUGINS": "ulpbench.pytest_plugin",
            "LC_ALL": "C.UTF-8",
        }

    def isolate(self, words: list[str]) -> list[str]:
        """Open MPI, which the set-up checks start too, listens on every interface that it has."""
        rights = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
        script = " && ".join([*self._preparations, 'exec "$@"'])
        return ["unshare", "--net", "--mount", *rights, "sh", "-c", script, "sh", *words]

    def run(self, command: str, folder: str = ".", isolated: bool = False) -> tuple[int, str]:
        """The exit code, and both output streams in the order that a terminal shows them."""
        words = ["bash", "-c", command]
        with subprocess.Popen(
            self.isolate(words) if isolated else words,
            cwd=self.folder / folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as process:
            try:
                output, _ = process.communicate(timeout=TIME_LIMIT_S)
            except subprocess.TimeoutExpired:
                raise ExampleError(f"'{command}' took over {TIME_LIMIT_S} s") from None
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
        output = output.replace(f"{self.folder / folder}/", "")
        for home in (self.home / "server", self.home):
            output = output.replace(str(home), "~")
        return process.returncode, output

    def check(self, command: str) -> str:
        code, output = self.run(command)
        if code != 0:
            raise ExampleError(f"'{command}' exited with {code}:\n{output}")
        return output

    def device_names(self) -> dict[str, str]:
        listed = json.loads(self.check("ulpbench-cli devices --json 2> /dev/null"))
        return {device["id"]: device["name"] for device in listed["devices"]}

    def provide_server(self) -> None:
        """Makes `ssh server` log in to this machine, with an empty home folder."""
        server = self.home / "server"
        if server.exists():
            return
        server.mkdir()
        self._preparations.append(SSHD_FOLDER)
        self.check(f"ssh-keygen -q -t ed25519 -N '' -f {server}/key")
        (server / "known_hosts").write_text("server " + (server / "key.pub").read_text())
        (server / "ssh_config").write_text(SSH_CONFIGURATION.format(server))
        (server / "sshd_config").write_text(SSHD_CONFIGURATION.format(server))
        ssh = self.home / "bin" / "ssh"
        ssh.parent.mkdir()
        ssh.write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F {server}/ssh_config "$@"\n')
        ssh.chmod(0o755)

    def _link_package(self) -> Path:
        """Lays the Python package out as a build does, so that it finds these programs."""
        build = self.home / "build"
        (build / "python").mkdir(parents=True)
        (build / "bin").symlink_to(self.programs)
        (build / "python" / "ulpbench").symlink_to(DOCS.parent / "app" / "python" / "ulpbench")
        return build / "python"
