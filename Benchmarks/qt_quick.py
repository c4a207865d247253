"""Runs the scenes in Benchmarks/Qt with Qt Quick's software renderer.

Qt's offscreen platform has only 32-bit buffers, and they cannot be read from outside. So RGB565 is timed on a virtual
X server of that depth, and every picture is taken from such a server. The server's own time is not counted.
"""

import os
import struct
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from screens import Display

QML: str = "/usr/lib/qt6/bin/qml"
FOLDER: Path = Path(__file__).resolve().parent / "Qt"
LONGEST_RUN_SECONDS: int = 120
# Qt can start at any frame, and has filled its caches after so many.
WARM_UP: int = 8


@dataclass(frozen=True)
class XServer:
    name: str
    screen_file: Path

    def picture(self) -> Image.Image:
        """Reads the screen, which the server keeps in the format of xwd."""
        data = self.screen_file.read_bytes()
        header = struct.unpack_from(">25I", data)
        start = header[0] + 12 * header[19]
        layout = "BGR;16" if header[11] == 16 else "BGRX"
        return Image.frombytes("RGB", header[4:6], data[start:], "raw", layout, header[12])


@contextmanager
def x_server(display: Display, folder: Path) -> Iterator[XServer]:
    width, height = display.buffer_size
    screen = ["-screen", "0", f"{width}x{height}x{display.depth}", "-fbdir", str(folder)]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                raise RuntimeError("Xvfb did not start.")
            yield XServer(f":{number}", folder / "Xvfb_screen0")
        finally:
            server.terminate()


@dataclass(frozen=True)
class Qt:
    display: Display
    pictures: Path
    server: XServer

    def milliseconds(self, scene: str, frames: int, after: int) -> float:
        """The mean processor time, over all of Qt's threads, of so many frames that follow a frame."""
        platform = "xcb" if self.display.depth == 16 else "offscreen"
        with self._playing(scene, platform, frames, after) as process:
            _wait_for("warm", process)
            start = _processor_seconds(process.pid)
            _wait_for("done", process)
            return 1000 * (_processor_seconds(process.pid) - start) / frames

    def picture(self, scene: str, frame: int) -> Image.Image:
        """What is on the screen at that frame, upright."""
        with self._playing(scene, "xcb", 0, frame) as process:
            _wait_for("done", process)
            return self.server.picture().rotate(self.display.rotation, expand=True)

    @contextmanager
    def _playing(self, scene: str, platform: str, frames: int, after: int) -> Iterator[subprocess.Popen[str]]:
        display = self.display
        words = [scene, display.width, display.height, display.rotation, self.pictures]
        words += [max(0, after - WARM_UP), after, after + frames]
        environment = {
            "DISPLAY": self.server.name,
            "FONTCONFIG_FILE": str(FOLDER / "fonts.conf"),
            "LANG": "C.UTF-8",
            "PATH": os.environ["PATH"],
            "QT_ENABLE_HIGHDPI_SCALING": "0",
            "QT_FORCE_STDERR_LOGGING": "1",
            "QT_QPA_PLATFORM": platform,
            "QT_QPA_UPDATE_IDLE_TIME": "0",
            "QT_QUICK_BACKEND": "software",
            "QT_XCB_GL_INTEGRATION": "none",
            "XDG_CACHE_HOME": str(self.server.screen_file.parent),
            "XDG_RUNTIME_DIR": str(self.server.screen_file.parent),
        }
        command = [QML, str(FOLDER / "main.qml"), "--", *map(str, words)]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
            # A scene that stops changing gets no more frames, and would never end.
            watchdog = threading.Timer(LONGEST_RUN_SECONDS, process.kill)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.kill()


def _wait_for(word: str, process: subprocess.Popen[str]) -> None:
    complaints: list[str] = []
    for line in process.stderr:
        if line.strip() == f"qml: {word}":
            return
        complaints.append(line)
        # A broken binding only gets a warning, which names its file.
        if ".qml:" in line:
            break
    raise RuntimeError(f"Qt did not get as far as '{word}'.\n{''.join(complaints)}")


def _processor_seconds(pid: int) -> float:
    # The id that clock_getcpuclockid gives on Linux. Python has no binding of that function.
    return time.clock_gettime(~pid << 3 | 2)
