"""Estimates the cycles of a program's inner loop, from llvm-mca's model of a CPU's pipeline."""

import math
import re
import subprocess
from collections import Counter

from emulation import Instruction

CPUS: dict[str, str] = {"arm64": "cortex-a53", "armhf": "cortex-a9"}
TRIPLES: dict[str, str] = {"arm64": "aarch64", "armhf": "armv7a"}
ITERATIONS: int = 100
BRANCH_TARGET: re.Pattern[str] = re.compile(r"^((?:b|b\.?(?!ic|fi|fc)[a-z]{2}|[ct]bn?z) .*)#0x\w+$")


def cycles_per_pixel(arch: str, executions: Counter[Instruction], pixels: int) -> float:
    """For the instructions that ran at least half as often as any, on the way through so many pixels."""
    turns = max(executions.values())
    loop = sorted(instruction for instruction, count in executions.items() if 2 * count > turns)
    # A loop may leave the ends of each row to other code.
    pixels_per_turn = 2 ** round(math.log2(pixels / turns))
    return _cycles_per_turn(arch, loop) / pixels_per_turn


def _cycles_per_turn(arch: str, loop: list[Instruction]) -> float:
    assembly = "\n".join(BRANCH_TARGET.sub(r"\1elsewhere", instruction.text) for instruction in loop)
    model = [f"-mtriple={TRIPLES[arch]}", f"-mcpu={CPUS[arch]}", "-mattr=+neon", f"-iterations={ITERATIONS}"]
    # The view of resource pressure crashes LLVM 14 on the Cortex-A9.
    command = ["llvm-mca", *model, "-resource-pressure=false"]
    result = subprocess.run(command, input=assembly, capture_output=True, text=True, check=False)
    total = re.search(r"Total Cycles: +(\d+)", result.stdout)
    # It skips an instruction that it cannot read, and still succeeds.
    if total is None or "error" in result.stderr:
        raise RuntimeError(f"llvm-mca cannot model this loop:\n{assembly}\n{result.stderr}")
    return int(total[1]) / ITERATIONS
