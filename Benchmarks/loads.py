"""The loads that `measure-load` puts on a daemon. Each is a function of a session and a size."""

import json
import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw

GALLERY: Path = Path(__file__).resolve().parent.parent / "Examples/Themes"
ENGLISH: str = Path("/usr/share/common-licenses/GPL-3").read_text()
# Every syllable has a glyph of its own, and no cache can hold them all.
KOREAN: str = " ".join(
    "".join(chr(0xAC00 + (37 * word + 911 * place) % 11172) for place in range(4)) for word in range(6000)
)
HINDI: str = "अद्यतन स्थापित किया जा रहा है, कृपया प्रतीक्षा करें। "


class Client:
    def __init__(self, path: Path) -> None:
        self.socket: socket.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        self.replies = self.socket.makefile("rb")

    def send(self, *words: str) -> None:
        self.socket.sendall(json.dumps(words, ensure_ascii=False).encode() + b"\n")

    def expect(self, start: str = "ok") -> str:
        reply = self.replies.readline().decode()
        if not reply.startswith(start):
            raise RuntimeError(f"The daemon answered {reply[:200]!r}.")
        return reply

    def run(self, *words: str) -> str:
        self.send(*words)
        return self.expect()


class Session(Client):
    """A client that can bring others along, and has a folder for themes."""

    def __init__(self, path: Path, folder: Path) -> None:
        super().__init__(path)
        self.path: Path = path
        self.folder: Path = folder

    def others(self, count: int) -> list[Client]:
        clients = []
        for _ in range(count):
            clients.append(Client(self.path))
            clients[-1].run("progress", "0")
        return clients

    def use_theme(self, text: str) -> None:
        (self.folder / "theme.ini").write_text(text)
        self.run("theme", str(self.folder / "theme.ini"))
        self.run("sync")

    def photograph(self, megapixels: int, extension: str) -> str:
        """Grain keeps it from compressing better than a real one."""
        path = self.folder / f"photograph-{megapixels}.{extension}"
        if not path.exists():
            height = round((megapixels * 1e6 / 1.5) ** 0.5)
            size = (3 * height // 2, height)
            scene = Image.open(GALLERY / "highlands/noon.jpg").resize(size)
            grain = Image.merge("RGB", [Image.effect_noise(size, 60) for _ in "RGB"])
            Image.blend(scene, grain, 0.15).save(path, quality=92, compress_level=1)
        return path.name


def text(source: str, length: int) -> str:
    """So many bytes of it, less the room that JSON's escapes take."""
    repeated = (source * (1 + length // len(source))).encode()
    return repeated[: length * 97 // 100].decode(errors="ignore")


def options(name: str, values: Sequence[str]) -> list[str]:
    return [word for value in values for word in (name, value)]


def message(session: Session, length: int) -> None:
    session.run("message", text(ENGLISH, length))


def alert(session: Session, length: int) -> None:
    session.run("alert", "Licence", text(ENGLISH, length), "--timeout", "900", "--detach")
    session.run("key", "end")


def large_licence(session: Session, length: int) -> None:
    session.use_theme("[sheet]\ntext-size = 128\n")
    session.run("sheet", "Licence", text(ENGLISH, length))


def hindi_sheet(session: Session, length: int) -> None:
    session.run("sheet", "Licence", text(HINDI, length), "--detent", "large")


def marks(session: Session, length: int) -> None:
    for mark in "\u0301\u05b4\u0e48":
        session.run("alert", "e" + text(mark, length), "--id", "marks", "--detach")
        session.run("sync")


def korean_sheets(session: Session, length: int) -> None:
    for start in range(4):
        session.run("sheet", "Licence", text(KOREAN[1000 * start :], length))
    session.run("sync")
    session.run("theme", "classic")


def items(session: Session, count: int, length: int = 40) -> None:
    titles = [text(ENGLISH[index:], length) for index in range(count)]
    session.run("choose", "Pick", "--multiple", "--detach", *options("--item", titles))
    session.run("key", "end")


def long_items(session: Session, length: int) -> None:
    items(session, 250, length)


def steps(session: Session, count: int, length: int = 30) -> None:
    session.run("steps", *[text(ENGLISH[100 * index :].replace("\n", " "), length) for index in range(count)])
    for index in range(count):
        session.run("step", str(index + 1))


def long_steps(session: Session, length: int) -> None:
    steps(session, 32, length)


def jpeg(session: Session, megapixels: int) -> None:
    session.use_theme(f"[background]\nimage = {session.photograph(megapixels, 'jpg')}\n")


def png(session: Session, megapixels: int) -> None:
    session.use_theme(f"[background]\nimage = {session.photograph(megapixels, 'png')}\n")


def svg(session: Session, paths: int) -> None:
    strokes = "".join(f'<path d="M{7 * index % 600} 0L{13 * index % 600} 400"/>' for index in range(paths))
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400" stroke="orange">{strokes}</svg>'
    (session.folder / "drawing.svg").write_text(drawing)
    session.use_theme("[logo]\nimage = drawing.svg\n")


def screenshot(session: Session, megapixels: int) -> None:
    jpeg(session, megapixels)
    length = json.loads(session.run("screenshot").removeprefix("ok "))["bytes"]
    if len(session.replies.read(length)) < length:
        raise RuntimeError("The screenshot was cut short.")


def frames(session: Session, count: int) -> None:
    folder = session.folder / f"frames-{count}"
    if not folder.exists():
        folder.mkdir()
        for index in range(count):
            frame = Image.new("RGBA", (800, 600))
            ImageDraw.Draw(frame).arc((150, 50, 650, 550), 7 * index, 7 * index + 200, "orange", 40)
            frame.save(folder / f"{index}.png", compress_level=1)
    session.use_theme(f"[image film]\nframes = {folder.name}\n")
    time.sleep(3)


def subscribers(session: Session, count: int) -> None:
    listeners = session.others(count)
    for listener in listeners:
        listener.run("events")
    for percent in range(100):
        session.run("progress", str(percent))
        session.run("message", text(ENGLISH[percent:], 60))
    session.run("message", text(ENGLISH, 64_000))
    session.run("sync")


def script(session: Session, count: int) -> None:
    for _ in range(count // 500):
        session.socket.sendall(b"".join(b"progress %d\nlog Line %d\n" % (line % 100, line) for line in range(250)))
        for _ in range(500):
            session.expect()


def full_state(session: Session, length: int) -> None:
    """Every overlay that can be open, and the log, with as much text as they can have."""
    for _ in range(30):
        session.run("alert", "Licence", text(ENGLISH, length // 5), "--detach")
    for _ in range(2):
        items(session, 2000, length // 1700)
    for _ in range(8):
        session.run("sheet", "Licence", text(ENGLISH, length))
    lines = [text(ENGLISH[line : line + 600].replace("\n", " "), length // 128) for line in range(2000)]
    for start in range(0, len(lines), 100):
        session.run("log", "\n".join(lines[start : start + 100]))


def endless_lines(session: Session, count: int) -> None:
    """Past the limits: lists that never end."""
    senders = session.others(count)
    for sender in senders:
        sender.socket.sendall(b"choose Pick --item " + b"x" * 1_000_000)
    for sender in senders:
        sender.socket.sendall(b"x" * 100_000)
        sender.expect("error limit")


@dataclass(frozen=True)
class Load:
    play: Callable[[Session, int], None]
    unit: str
    usual: int
    display: str = "1280x800"

    @property
    def name(self) -> str:
        return self.play.__name__.replace("_", "-")


LOADS: list[Load] = [
    Load(message, "bytes", 6400),
    Load(alert, "bytes", 6400),
    Load(large_licence, "bytes", 6400),
    Load(hindi_sheet, "bytes", 6400),
    Load(marks, "bytes", 6400),
    Load(korean_sheets, "bytes", 6400),
    Load(items, "items", 200),
    Load(long_items, "bytes", 400),
    Load(steps, "steps", 3),
    Load(long_steps, "bytes", 200),
    Load(jpeg, "megapixels", 2),
    Load(png, "megapixels", 2),
    Load(svg, "paths", 100),
    Load(screenshot, "megapixels", 2, display="3840x2160"),
    Load(frames, "frames", 54),
    Load(subscribers, "clients", 25),
    Load(script, "commands", 10_000),
    Load(full_state, "bytes", 6400),
    Load(endless_lines, "clients", 25),
]
