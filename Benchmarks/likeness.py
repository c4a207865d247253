"""Decides whether two toolkits drew the same frame, although each smooths edges and places glyphs in its own way."""

from collections.abc import Callable, Sequence

from PIL import Image, ImageChops, ImageStat

BLOCK_SIDE: int = 4


def complaint(
    picture: Image.Image, expected: Image.Image, neighbours: Sequence[Image.Image], tolerance: int
) -> str | None:
    """Why a picture is not the expected frame, whose neighbours are frames just before and after. None if it is."""
    if picture.size != expected.size:
        return f"its size is {picture.size} and not {expected.size}"
    if (levels := worst_block(picture, expected)) > tolerance:
        return f"a block of it is {levels} levels off"
    # The tolerance would let a slow fade or scroll be a frame late.
    if any(_distance(picture, neighbour) <= _distance(picture, expected) for neighbour in neighbours):
        return "it is as close to an earlier or a later frame"
    return None


def worst_block(first: Image.Image, second: Image.Image) -> int:
    """By how many levels of 255, in the worst block's mean, pixels are unlike all near them in the other picture."""
    excess = ImageChops.lighter(_excess(first, second), _excess(second, first))
    return max(highest for _, highest in excess.reduce(BLOCK_SIDE).getextrema())


def _excess(picture: Image.Image, other: Image.Image) -> Image.Image:
    above = ImageChops.subtract(picture, _spread(other, ImageChops.lighter))
    below = ImageChops.subtract(_spread(other, ImageChops.darker), picture)
    return ImageChops.lighter(above, below)


def _spread(picture: Image.Image, pick: Callable[[Image.Image, Image.Image], Image.Image]) -> Image.Image:
    """Picks among the 3x3 pixels around each one, many times faster than Pillow's rank filters."""
    for x, y in (1, 0), (0, 1):
        picture = pick(picture, pick(ImageChops.offset(picture, x, y), ImageChops.offset(picture, -x, -y)))
    return picture


def _distance(first: Image.Image, second: Image.Image) -> float:
    return sum(ImageStat.Stat(ImageChops.difference(first, second)).sum2)
