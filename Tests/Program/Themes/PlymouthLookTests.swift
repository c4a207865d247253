import Sheen
import SheenImport
import Testing

@testable import SheenTestSupport

/// Debian's plymouthd draws a theme on an X server, and Sheen must draw the same from the imported theme.
struct PlymouthLookTests {
    struct Look: CustomTestStringConvertible {
        let theme: String
        var size: (width: Int, height: Int) = (800, 600)
        /// An update stands at 40%, and a boot at its start.
        var isUpdate: Bool = false
        /// Plymouth is caught at any of its frames, so Sheen tries each.
        var frames: Int = 1
        var frameRate: Double = 1
        /// The rows of each text, which is in another font and so has only to be in the same place.
        var texts: [Range<Int>] = []
        /// Whether its background is noise, which the program would darken for the texts' sake.
        var isNoisy: Bool = false
        /// Whether the import gives its update Sheen's title and warning, which Plymouth does not show.
        var gainsWords: Bool = false

        var testDescription: String { theme + (isUpdate ? " in an update" : "") }
    }

    private static let peers: String = Project.root + "/.build/peers"
    /// The two dither their gradients differently.
    private static let tolerance: Int = 3

    @Test(arguments: [
        Look(theme: "spinner", frames: 30, frameRate: 15),
        Look(theme: "bgrt", isUpdate: true, texts: [190..<250, 250..<300, 426..<470]),
        Look(theme: "spinfinity", frames: 34, frameRate: 17),
        // Plymouth draws no bar that is wider than the screen.
        Look(theme: "spinfinity", size: (1920, 600), isUpdate: true, frames: 34, frameRate: 17, gainsWords: true),
        Look(theme: "glow", isUpdate: true, gainsWords: true),
    ])
    func debiansThemesLookTheSame(look: Look) throws {
        try compare(look, in: "\(Self.peers)/usr/share/plymouth/themes")
    }

    @Test(arguments: ["spinner", "bgrt", "spinfinity", "glow", "script"])
    func debiansThemesAreLegibleOnceImported(name: String) throws {
        let bench = try Workbench()
        let report = try bench.run(
            "sheen import \(Self.peers)/usr/share/plymouth/themes/\(name) --output new >/dev/null; sheen check new 2>&1"
        )
        #expect(report == "new/theme.ini: a sound theme")
        let small = try bench.run("sheen check new --size 480x272 --size 320x240 2>&1")
        // Pictures keep their size, as in Plymouth.
        let warnings = small.split(separator: "\n").filter { $0.contains("warning:") }
        #expect(warnings.allSatisfy { $0.contains("[image ") && $0.contains("is cut off") }, "\(small)")
    }

    @Test func theOtherPicturesOfTwoStepAreInTheirPlaces() throws {
        let themes = try makeTheme(
            "two-step", keys: "WatermarkHorizontalAlignment=.3\nWatermarkVerticalAlignment=.96\nVerticalAlignment=.7",
            pictures: ["lock", "entry", "bullet", "watermark", "corner-image", "header-image", "background-tile"])
        try compare(Look(theme: "own", isNoisy: true), in: themes.directory.path)
    }

    @Test func aScriptsFramesLookTheSame() throws {
        let script = """
            Window.SetBackgroundTopColor(0.1, 0.3, 0.5);
            Window.SetBackgroundBottomColor(0, 0, 0.2);
            logo = Sprite(Image("logo.png"));
            logo.SetPosition(Window.GetWidth() - 100, 25, 1);
            for (i = 0; i < 3; i++) frames[i] = Image("f" + i + ".png");
            player = Sprite();
            player.SetX(Window.GetWidth() / 2 - frames[0].GetWidth() / 2);
            player.SetY(Window.GetHeight() * 0.6 - frames[0].GetHeight() / 2);
            tick = 0;
            fun refresh() { player.SetImage(frames[Math.Int(tick / 5) % 3]); tick++; }
            Plymouth.SetRefreshFunction(refresh);
            """
        let themes = try makeTheme("script", script: script, pictures: ["logo", "f0", "f1", "f2"])
        try compare(Look(theme: "own", frames: 3, frameRate: 10), in: themes.directory.path)
    }

    /// Its pictures are noise of odd sizes, which shows a shift by one pixel.
    private func makeTheme(_ module: String, keys: String = "", script: String = "", pictures: [String]) throws
        -> ThemeFolder
    {
        let themes = ThemeFolder()
        let installed = "/usr/share/plymouth/themes/own"
        let file = """
            [Plymouth Theme]
            ModuleName=\(module)
            [\(module)]
            ImageDir=\(installed)
            ScriptFile=\(installed)/own.script
            \(keys)

            """
        try Files.makeDirectory(themes.directory.path + "/own")
        try themes.directory.write(file.utf8, to: "own/own.plymouth")
        try themes.directory.write(script.utf8, to: "own/own.script")
        try themes.draw(
            """
            import random; random.seed(1)
            for name in \(pictures): Image.frombytes('RGB', (61, 45), random.randbytes(8235)).save(f'own/{name}.png')
            """)
        return themes
    }

    private func compare(_ look: Look, in themes: String) throws {
        let output = try TemporaryDirectory()
        if look.isNoisy {
            try PlymouthImport("\(themes)/\(look.theme)").write(to: output.path)
        } else {
            try run(Project.binary(), "import", "\(themes)/\(look.theme)", "--output", output.path)
        }
        let words = look.gainsWords ? "[words]\nupdate =\nupdate-note =" : ""
        let path = try output.write("[theme]\nbase = \(output.path)/theme.ini\n\(words)".utf8, to: "compared.ini")
        let stage = try Stage(look.size, theme: SplashTheme(file: path))
        try stage.play(look.isUpdate ? ["mode update", "progress 40", "sleep 2"] : ["progress 0", "sleep 2.01"])
        var ours: [Image] = []
        for _ in 0..<look.frames {
            ours.append(try stage.picture())
            try stage.play("sleep \(1 / look.frameRate)")
        }

        let desktop = try Desktop(look.size.width, look.size.height)
        let plymouth = try startPlymouth(look, in: themes, on: desktop)
        var theirs = ours[0]
        do {
            try eventually("the same picture", within: 15) {
                // Plymouth's window is redrawn only when an event comes.
                try desktop.xdotool("key", "shift")
                theirs = try desktop.picture()
                return ours.contains { matches($0, theirs, texts: look.texts) }
            }
        } catch {
            let paths = [try ours[0].saveAsFailure(look.theme), try theirs.saveAsFailure(look.theme + "-plymouth")]
            throw Failure("\(error): see \(paths). \(plymouth.errors)")
        }
    }

    /// It sees the unpacked packages in /usr, and none of this machine's devices, sockets or processes.
    private func startPlymouth(_ look: Look, in themes: String, on desktop: Desktop) throws -> Program {
        let script = """
            mount -t overlay overlay -o "lowerdir=$1/usr:/usr" /usr
            mount --bind "$2" /usr/share/plymouth/themes
            for folder in /var/lib /var/log /var/cache; do mount -t tmpfs none $folder; done
            /usr/sbin/plymouthd --no-daemon --mode=$4 --kernel-command-line="splash plymouth.splash=$3" &
            until plymouth --ping; do sleep 0.02; done
            plymouth pause-progress
            plymouth show-splash
            # A fade between two frames goes on only when progress is reported.
            while plymouth system-update --progress=40; do sleep 0.2; done
            """
        let arguments = [Self.peers, themes, look.theme, look.isUpdate ? "updates" : "boot"]
        return try Program(
            withoutHardware + ["unshare", "--pid", "--kill-child", "sh", "-ec", script, "sh"] + arguments,
            environment: desktop.environment.merging(["NO_AT_BRIDGE": "1"]) { $1 })
    }

    private func matches(_ ours: Image, _ theirs: Image, texts: [Range<Int>]) -> Bool {
        // From the middle outwards, since that is where frames differ.
        let rows = (0..<ours.size.height).sorted { abs($0 - 370) < abs($1 - 370) }
        for y in rows where !texts.contains(where: { $0.contains(y) }) {
            let row = PixelRect(size: PixelSize(width: ours.size.width, height: 1)).offset(x: 0, y: y)
            let difference = ours.cropped(to: row).difference(from: theirs.cropped(to: row))
            if difference.largest > Self.tolerance { return false }
        }
        return texts.allSatisfy { rows in
            guard let a = inkCenter(of: ours, in: rows), let b = inkCenter(of: theirs, in: rows) else { return false }
            return abs(a.x - b.x) <= 4 && abs(a.y - b.y) <= 10
        }
    }

    /// Of white text on black.
    private func inkCenter(of picture: Image, in rows: Range<Int>) -> Point? {
        var xs: [Int] = []
        var ys: [Int] = []
        for y in rows {
            for x in 0..<picture.size.width where picture[x, y] & 0x80 != 0 {
                xs.append(x)
                ys.append(y)
            }
        }
        guard let left = xs.min(), let right = xs.max(), let top = ys.first, let bottom = ys.last else { return nil }
        return Point(x: Double(left + right) / 2, y: Double(top + bottom) / 2)
    }
}
