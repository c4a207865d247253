"""Counts the instructions that an ARM program executes under qemu-user.

The emulator lists each block of instructions when it translates it, and logs a line whenever it enters one.
"""

import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

ROOT: Path = Path(__file__).resolve().parent.parent
EMULATORS: dict[str, str] = {"arm64": "qemu-aarch64-static", "armhf": "qemu-arm-static"}
GNU_NAMES: dict[str, str] = {"arm64": "aarch64-linux-gnu", "armhf": "arm-linux-gnueabihf"}

# A block's listing, and the line that stands for each entry into it.
TRANSLATION: re.Pattern[bytes] = re.compile(rb"IN:.*\n((?:0x.*\n)+)\n(Trace .*)\n")
LISTED_INSTRUCTION: re.Pattern[str] = re.compile(r"0x(\w+):  \w+(?: \w+)? +(.*)")


class Instruction(NamedTuple):
    address: int
    text: str


@dataclass(frozen=True)
class Run:
    output: bytes
    executions: Counter[Instruction]


def trace(arch: str, command: Sequence[str | Path]) -> Run:
    """Runs a command with the libraries of the arch's sysroot. Raises CalledProcessError if it fails."""
    reader, writer = os.pipe()
    sysroot = ROOT / ".build/sysroot" / arch
    # The emulator does not redirect statx, with which the 32-bit loader looks for its folders.
    libraries = f"{sysroot}/lib/{GNU_NAMES[arch]}:{sysroot}/usr/lib/{GNU_NAMES[arch]}"
    emulator = [EMULATORS[arch], "-L", sysroot, "-E", f"LD_LIBRARY_PATH={libraries}"]
    logging = ["-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{writer}"]
    with tempfile.TemporaryFile() as output, open(reader, "rb") as log:
        with subprocess.Popen([*emulator, *logging, *command], stdout=output, pass_fds=[writer]) as process:
            os.close(writer)
            executions = _executions(log)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Run(output.read(), executions)


def _executions(log: BinaryIO) -> Counter[Instruction]:
    listings: dict[bytes, bytes] = {}
    lines: Counter[bytes] = Counter()
    for piece in _pieces(log):
        listings.update((entry, listing) for listing, entry in TRANSLATION.findall(piece))
        lines.update(piece.split(b"\n"))

    if not listings or any(line.startswith(b"Trace ") and line not in listings for line in lines):
        raise RuntimeError("The emulator ran a block that it did not list. Was it built without a disassembler?")
    executions: Counter[Instruction] = Counter()
    for entry, listing in listings.items():
        for address, text in LISTED_INSTRUCTION.findall(listing.decode()):
            executions[Instruction(int(address, 16), text.strip())] += lines[entry]
    return executions


def _pieces(log: BinaryIO) -> Iterator[bytes]:
    """The log, which may be gigabytes long, in pieces that each end with an entry and so split no translation."""
    while piece := log.read(1 << 20):
        piece += log.readline()
        while line := log.readline():
            piece += line
            if line.startswith(b"Trace "):
                break
        yield piece
