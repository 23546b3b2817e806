"""The project's image, built and run by buildah as compose.yaml says. It needs root, but no Docker engine."""

import json
import os
import re
import shlex
import shutil
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.support.needs import program

ROOT = Path(__file__).parents[2]
DEBIAN = {"debian:13-slim": "trixie"}
_OWN_AUTHORITIES = "usr/local/share/ca-certificates"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


def compose(**variables):
    """The services, as Docker Compose reads them."""
    config = ["--env-file", os.devnull, "--file", ROOT / "compose.yaml", "config", "--format", "json"]
    return json.loads(run(program("docker-compose"), *config, env=variables))["services"]


class Image:
    def __init__(self, folder):
        self._folder = folder
        store = ["--root", folder / "store", "--runroot", folder / "run", "--storage-driver", "vfs"]
        self.buildah = [program("buildah"), *store]

    def build(self):
        self._make_base(re.search(r"ARG BASE=(\S+)", (ROOT / "Dockerfile").read_text())[1])
        as_docker = ["--isolation", "chroot", "--format", "docker"]
        run(*self.buildah, "bud", *as_docker, "--build-arg", "BASE=localhost/base", "--tag", "dicecup", ROOT)

    @property
    def config(self):
        return json.loads(run(*self.buildah, "inspect", "--type", "image", "dicecup"))["Docker"]["config"]

    def _make_base(self, name):
        """The same Debian from its packages, as a test may reach no registry of images."""
        base = self._folder / "base"
        run(program("debootstrap"), "--variant=minbase", DEBIAN[name], base)
        # As in Debian's slim image, which saves copying and flushing.
        for unused in ("var/cache/apt", "usr/share/doc", "usr/share/locale"):
            shutil.rmtree(base / unused)
        (base / "etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
        with suppress(FileNotFoundError):  # A network's proxy for packages may need them.
            shutil.copytree(Path("/", _OWN_AUTHORITIES), base / _OWN_AUTHORITIES)
        container = run(*self.buildah, "from", "scratch")
        run(*self.buildah, "add", container, base, "/")
        run(*self.buildah, "commit", "--rm", container, "base")


class Container(ExitStack):
    """A service's command, volumes and capabilities. It shares the test's network, so it listens on a free port."""

    def __init__(self, image, service, folder):
        super().__init__()
        self._service, self._log, self._runner = service, folder / "container.log", None
        name = run(*image.buildah, "from", "localhost/dicecup")
        self.files = Path(run(*image.buildah, "mount", name))
        options = [f"--cap-drop={capability}" for capability in service["cap_drop"]]
        for volume in service["volumes"]:
            source = folder / volume["source"]
            if volume["type"] == "volume":  # Docker fills a new one from the image, with its owner.
                run("cp", "--archive", f"{self.files}{volume['target']}", source)
            options += ["--volume", f"{source}:{volume['target']}:{'ro' if volume.get('read_only') else 'rw'}"]
        self.inside = shlex.join(map(str, [*image.buildah, "run", "--isolation", "chroot", *options, name, "--"]))
        self.callback(self.kill)
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        command = [*shlex.split(self.inside), *self._service["command"], "--host=127.0.0.1", f"--port={self.port}"]
        with self._log.open("w") as log:
            self._runner = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        while "Ctrl-C" not in (said := self._log.read_text()):
            assert self._runner.poll() is None, said
            time.sleep(0.05)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", said)[1])

    def kill(self):
        if self._runner and self._runner.poll() is None:
            for process in self._runner.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    if process.name() == "dicecup":
                        process.kill()
            self._runner.wait()

    def run(self, *command):
        return subprocess.run([*shlex.split(self.inside), *command], capture_output=True, text=True)

    def is_healthy(self):
        kind, *check = self._service["healthcheck"]["test"]
        assert kind == "CMD"
        return self.run(*(word.replace(":8421/", f":{self.port}/") for word in check)).returncode == 0
