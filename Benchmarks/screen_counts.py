"""Counts what a frame of sheen-screens executes, and the memory that it moves."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import emulation
from screens import Display, Sheen

LINE_BYTES: int = 64
# The caches of a usual Cortex-A53: their bytes and their ways.
CACHES: dict[str, tuple[int, int]] = {"I1": (32 << 10, 2), "D1": (32 << 10, 4), "LL": (512 << 10, 16)}


class Traffic(NamedTuple):
    instructions: float
    bytes_read: float
    bytes_written: float
    # The simulated cache fetches a line before writing to it. A Cortex-A53 does not, in a run of whole lines.
    bytes_fetched_to_write: float


def instructions(sheen: Sheen, scene: str, display: Display, frames: int, warm_up: int) -> float:
    return _events(sheen, scene, display, frames, warm_up, [])["Ir"]


def traffic(sheen: Sheen, scene: str, display: Display, frames: int, warm_up: int) -> Traffic:
    caches = [f"--{name}={size},{ways},{LINE_BYTES}" for name, (size, ways) in CACHES.items()]
    events = _events(sheen, scene, display, frames, warm_up, ["--cache-sim=yes", "--simulate-wb=yes", *caches])
    return Traffic(
        instructions=events["Ir"],
        bytes_read=LINE_BYTES * (events["ILmr"] + events["DLmr"]),
        bytes_written=LINE_BYTES * (events["ILdmr"] + events["DLdmr"] + events["DLdmw"]),
        bytes_fetched_to_write=LINE_BYTES * events["DLmw"],
    )


def arm64_instructions(sheen: Sheen, scene: str, display: Display, frames: int, warm_up: int) -> float:
    """The difference between two runs, of which one has so many more frames. The picture files must exist."""
    os.environ["SHEEN_PICTURES"] = str(sheen.pictures)

    def total(count: int) -> int:
        command = [sheen.program, scene, display.name, str(count), str(warm_up)]
        return emulation.trace("arm64", command).executions.total()

    return (total(1 + frames) - total(1)) / frames


def _events(
    sheen: Sheen, scene: str, display: Display, frames: int, warm_up: int, options: list[str]
) -> dict[str, float]:
    """Callgrind's events for a frame. The program calls `clock` just before the measured frames and just after."""
    with tempfile.TemporaryDirectory() as folder:
        callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/dump", "--dump-before=clock"]
        sheen.run(scene, display.name, frames, warm_up, under=[*callgrind, *options])
        dumps = sorted(Path(folder).glob("dump.*"))
        if len(dumps) != 2:
            raise RuntimeError(f"Callgrind saw {len(dumps)} calls of clock, and not the two around the frames.")
        fields = dict(line.split(":", 1) for line in dumps[1].read_text().splitlines() if ":" in line)
    names = fields["events"].split()
    # Callgrind leaves out zeros at the end.
    totals = [*map(int, fields["totals"].split()), *[0] * len(names)]
    return {name: total / frames for name, total in zip(names, totals, strict=False)}
