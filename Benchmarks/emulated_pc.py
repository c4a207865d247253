"""The Debian system of build-comparison-image, on an emulated PC whose clock counts instructions."""

import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

FILES = Path(__file__).resolve().parent.parent / ".build/comparison"
WIDTH = 1280
HEIGHT = 800
WITHOUT_SHEEN = "sheen.enable=0"
# These units of Plymouth's run even when it is turned off, and would not be there without it.
WITHOUT_PLYMOUTH = "plymouth.enable=0 " + " ".join(
    f"systemd.mask=plymouth-{name}.service" for name in ("read-write", "quit", "quit-wait")
)
KERNEL_OPTIONS = {
    "neither": f"{WITHOUT_SHEEN} {WITHOUT_PLYMOUTH}",
    "sheen": f"splash {WITHOUT_PLYMOUTH}",
    "plymouth": f"splash {WITHOUT_SHEEN}",
}
PATIENCE_SECONDS = 900


class Guest:
    """A shell on the serial port, and the emulator's view of the screen and the clock."""

    def __init__(self, directory: str) -> None:
        self.dump = Path(directory, "dump")
        self.serial = connect(f"{directory}/serial")
        self.monitor = connect(f"{directory}/qmp")
        self.command("qmp_capabilities")

    def command(self, name: str, **arguments: Any) -> Any:
        print(json.dumps({"execute": name, "arguments": arguments}), file=self.monitor, flush=True)
        while "return" not in (message := json.loads(self.monitor.readline())):
            if "error" in message:
                raise RuntimeError(f"{name}: {message['error']}")
        return message["return"]

    def await_boot(self) -> None:
        while not self.serial.readline().strip().endswith("ready"):
            pass
        self.run("systemctl is-system-running --wait")

    def run(self, line: str) -> str:
        print(line, file=self.serial, flush=True)
        lines = []
        while not (reply := self.serial.readline().strip()).startswith("status "):
            lines.append(reply)
        if reply != "status 0":
            raise RuntimeError(f"{line} gave {reply}: {lines}")
        return "\n".join(lines)

    def clock(self) -> float:
        """Seconds on the guest's HPET, which counts at 100 MHz and can be read without disturbing it."""
        words = self.command("human-monitor-command", **{"command-line": "xp /2wx 0xfed000f0"}).split()
        return (int(words[2], 16) << 32 | int(words[1], 16)) / 1e8

    def pixels(self) -> bytes:
        """Red, green and blue for each pixel, or nothing while the screen is in another mode."""
        self.command("screendump", filename=str(self.dump))
        header = f"P6\n{WIDTH} {HEIGHT}\n255\n".encode()
        picture = self.dump.read_bytes()
        return picture[len(header) :] if picture.startswith(header) else b""

    def shows_a_splash(self) -> bool:
        """Whether anything is lit in the lower half, which a quiet console does not reach."""
        pixels = self.pixels()
        lower_half = pixels[len(pixels) // 2 :]
        return lower_half != bytes(len(lower_half))

    def time_of(self, name: str, condition: Callable[[], bool]) -> float:
        """The clock when the condition is first seen to hold. The guest stands still for each look."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.command("stop")
            seen = self.clock() if condition() else None
            self.command("cont")
            if seen is not None:
                return seen
            time.sleep(0.01)
        raise RuntimeError(f"{name} was never seen")

    def touch(self, x: int, y: int, *, is_down: bool) -> None:
        events = [
            {"type": "abs", "data": {"axis": "x", "value": x * 32767 // WIDTH}},
            {"type": "abs", "data": {"axis": "y", "value": y * 32767 // HEIGHT}},
            {"type": "btn", "data": {"button": "left", "down": is_down}},
        ]
        self.command("input-send-event", events=events)


def connect(path: str) -> TextIO:
    connection = socket.socket(socket.AF_UNIX)
    while connection.connect_ex(path) != 0:
        time.sleep(0.05)
    connection.settimeout(PATIENCE_SECONDS)
    return connection.makefile("rw", errors="replace")


@contextmanager
def started(splash: str, speed: int, *devices: str) -> Iterator[Guest]:
    """Powers on with a splash of KERNEL_OPTIONS, at 1,000, 500 or 250 million instructions a second."""
    shift = [1000, 500, 250].index(speed)
    with tempfile.TemporaryDirectory() as directory:
        words = (
            "qemu-system-x86_64 -accel tcg -smp 1 -m 1024 -nodefaults -nic none -display none -no-reboot "
            f"-icount shift={shift},sleep=on -device VGA,xres={WIDTH},yres={HEIGHT} "
            f"-serial unix:{directory}/serial,server=on,wait=on -qmp unix:{directory}/qmp,server=on,wait=off"
        ).split()
        for device in devices:
            words += ["-device", device]
        words += ["-kernel", FILES / "vmlinuz", "-initrd", FILES / f"{splash}.img"]
        words += ["-drive", f"file={FILES}/disk,if=virtio,format=raw,snapshot=on"]
        words += ["-append", f"root=/dev/vda rw quiet systemd.mask=getty@tty1.service {KERNEL_OPTIONS[splash]}"]
        with subprocess.Popen(words, stderr=subprocess.DEVNULL) as qemu:
            try:
                yield Guest(directory)
            finally:
                qemu.kill()
