"""The scenes and displays of sheen-screens, and how to run that program."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Those that Qt draws too.
SCENES: list[str] = [
    *["slide", "fade", "list", "text", "zoom", "dial", "reading", "empty", "wallpaper", "rectangle", "rectangles"],
    *["pictures", "translucent-pictures", "turned-pictures", "labels", "screen-of-text", "arcs", "cards"],
    *["cards-overlay", "cards-translucent", "cards-group", "cards-scrolling", "widgets"],
]
SCENES_OF_SHEEN_ALONE: list[str] = ["slide-eased", "theme", "large-zoom"]


@dataclass(frozen=True)
class Display:
    """A display, by the size of its upright picture."""

    width: int
    height: int
    depth: int = 24
    rotation: int = 0

    @property
    def name(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def buffer_size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.rotation else (self.width, self.height)

    def __str__(self) -> str:
        return f"{self.name} in {'RGB565' if self.depth == 16 else 'XRGB8888'}{', turned' if self.rotation else ''}"


DISPLAYS: list[Display] = [Display(800, 480, depth=16), Display(1280, 800), Display(1080, 1920, rotation=90)]


@dataclass(frozen=True)
class Sheen:
    program: Path
    pictures: Path

    def run(self, *words: object, under: Sequence[str] = (), timeout: float | None = None) -> dict[str, float]:
        """The figures that the program prints, by name. Raises RuntimeError if it fails."""
        command = [*under, str(self.program), *map(str, words)]
        environment = {**os.environ, "SHEEN_PICTURES": str(self.pictures)}
        result = subprocess.run(command, check=False, env=environment, capture_output=True, text=True, timeout=timeout)
        if result.returncode != 0:
            raise RuntimeError(f"{' '.join(command)} failed: {result.stderr.strip()}")
        printed = result.stdout.split()
        return {name: float(value) for name, value in zip(printed[::2], printed[1::2], strict=True)}

    def write_pictures(self, scene: str, display: Display) -> None:
        """Has the program write the picture files of a scene, so that a later run need only read them."""
        self.run(scene, display.name, 1, 0)
