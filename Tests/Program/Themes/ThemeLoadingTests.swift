import Sheen
import Testing

@testable import SheenTestSupport

/// Themes as the built program finds them.
struct ThemeLoadingTests {
    let folder = ThemeFolder()

    @Test func theDaemonComesUpWithoutABrokenThemeAndKeepsAChosenOne() throws {
        let path = try folder.write("[logo]\nimage = gone.png")
        let daemon = try RunningDaemon("--theme", path)
        #expect(try daemon.status()["title"].string == "Starting")
        #expect(daemon.process.errors.contains("theme.ini:2: [logo] image: cannot open"))
        let check = try daemon.attempt("check", path)
        #expect(check.status == 1)
        #expect(check.errors.hasPrefix(path + ":2: "))
        #expect(try daemon.attempt("check", ThemeFolder.example).status == 0)

        try Workbench(daemon).run("cd \(ThemeFolder.example); sheen theme theme.ini")
        let successor = try RunningDaemon("--replace", in: daemon.directory)
        try daemon.process.finish()
        try eventually("the chosen theme") { try successor.status()["title"].string == "Welcome aboard" }
    }

    @Test(arguments: ["a.jpg", "a.png"])
    func whatCannotBeShownIsLoggedAndTriedAgainOnceItIsWhole(name: String) throws {
        try folder.draw(
            """
            a = Image.effect_noise((99, 99), 50).convert('RGB'); a.paste('white', (0, 0, 99, 40)); a.save('whole-\(name)')
            open('\(name)', 'wb').write(open('whole-\(name)', 'rb').read()[:2000])
            """)
        let daemon = try RunningDaemon("--theme", folder.write("[background]\nimage = \(name)"))
        try daemon.sheen("message", "Kept")
        try eventually("the log") { daemon.process.errors.contains("\(name) is cut short") }
        try run("mv", folder.path("whole-" + name), folder.path(name))
        try eventually("the picture") { try Image(decoding: daemon.sheen("screenshot", "-").bytes)[9, 9] == .max }
        #expect(try daemon.status()["message"].string == "Kept")
    }

    @Test func checkWarnsWithStatusZeroOfWhatStillLoads() throws {
        try folder.draw("Image.new('RGB', (400, 400)).save('a.png')")
        let result = try run(Project.binary(), "check", folder.write("[logo]\nimage = a.png\nframes = ."))
        #expect(result.output.hasSuffix("theme.ini: the theme loads, with warnings\n"))
        #expect(result.errors.contains("theme.ini: warning: [logo] image is hidden"))
    }

    @Test(arguments: [
        ("a.jpg", "a JPEG", "libturbojpeg.so.0", "libturbojpeg0"),
        ("a.webp", "a WebP", "libwebpdemux.so.2", "libwebpdemux2"),
    ])
    func aMissingDecoderIsNamedWithItsPackage(name: String, format: String, library: String, package: String) throws {
        try folder.draw("Image.new('RGB', (4, 4)).save('\(name)'); open('\(library)', 'w')")
        let path = try folder.write("[logo]\nimage = \(name)")
        let result = try Program(
            [Project.binary(), "check", path], environment: ["LD_LIBRARY_PATH": folder.directory.path]
        ).finish()
        #expect(result.errors.contains("\(name) is \(format), which needs \(library); install \(package), or"))
        #expect(result.status == 1)
    }

    @Test(arguments: ["a.webp", "a.svg"])
    func aMissingDecoderCostsTheDaemonOnePictureAndStopsPack(name: String) throws {
        try folder.draw(
            """
            Image.new('RGB', (4, 4)).save('a.webp'); open('a.svg', 'w').write('<svg/>')
            open('libwebpdemux.so.2', 'w'); open('librsvg-2.so.2', 'w')
            """)
        let path = try folder.write("[logo]\nimage = \(name)\n[words]\nboot = Kept")
        let environment = ["LD_LIBRARY_PATH": folder.directory.path]
        let daemon = try RunningDaemon(environment: environment)
        try daemon.sheen("theme", path)
        #expect(try daemon.status()["title"].string == "Kept")
        try eventually("the log") { daemon.process.errors.contains("going on without that picture") }
        let pack = try Program(
            [Project.binary(), "pack", path, "--output", folder.path("packed")], environment: environment
        ).finish()
        #expect(pack.status == 1 && pack.errors.contains("which needs lib"))
    }

    @Test func withoutLittleCMSOnlyTheProfileIsLostAndAPackedThemeNeedsNone() throws {
        try folder.draw(
            """
            profile = open('/usr/share/color/icc/colord/SwappedRedAndGreen.icc', 'rb').read()
            Image.new('RGB', (200, 200), 'red').save('a.png', icc_profile=profile); open('liblcms2.so.2', 'w')
            """)
        let output = try Workbench().run(
            """
            cd \(folder.directory.path); sheen pack a.png --output packed --size 320x240 >/dev/null
            sheen assets --lean --theme a.png | grep -c liblcms2
            export LD_LIBRARY_PATH=$PWD
            for theme in a.png packed/; do sheen render --size 320x240 --theme $theme --output ${theme%[./]*}.out /dev/null; done 2>&1
            sheen check a.png 2>&1; sheen pack a.png --output wrong 2>&1
            """)
        let problem =
            "a.png shows in the wrong colours, since its colour profile needs liblcms2.so.2; install liblcms2-2"
        #expect(
            output.hasPrefix("1\n") && output.split(separator: "\n").count { $0.contains(problem) } == 3, "\(output)")
        #expect(try folder.image("a.out")[160, 120] == .red)
        #expect(
            zip(try folder.image("packed.out")[160, 120].channels, UInt32.lime.channels).allSatisfy { abs($0 - $1) < 4 }
        )
    }

    /// The large one is too slow to look at before the daemon answers.
    @Test(arguments: ["a.svg", "a.webp", "large.png"])
    func aPictureIsAThemeWhereverOneIsNamed(name: String) throws {
        try folder.draw(
            """
            a = Image.new('RGBA', (300, 300)); a.paste('black', (50, 50, 250, 250)); a.save('a.webp'); a.resize((3000, 3000)).save('large.png')
            open('a.svg', 'w').write('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 6"><path d="M1 1h4v4H1z"/></svg>')
            open('sheen.conf', 'w').write('theme = \(name)')
            """)
        func awaitLogo(on daemon: RunningDaemon) throws {
            try eventually("a black logo on white") {
                let picture = try Image(decoding: daemon.sheen("screenshot", "-").bytes)
                return picture[9, 9] == .max && picture[picture.size.width / 2, picture.size.height / 2] == 0xFF00_0000
            }
        }
        try awaitLogo(on: RunningDaemon("--theme", folder.path(name)))
        let bench = try Workbench()
        let output = try bench.run(
            """
            cd \(folder.directory.path); sheen theme \(name); sheen check \(name); sheen check sheen.conf
            sheen pack --config sheen.conf --output packed --size 400x240 >/dev/null
            draw() { echo 'mode update' | sheen render --size 400x240 "$@" --output - -; }
            cmp <(draw --theme \(name)) <(draw --theme packed/)
            """)
        #expect(output == "\(name): a sound theme\nsheen.conf: a sound config")
        try awaitLogo(on: bench.daemon)
    }

    @Test func anInitramfsIsToldWhatTheThemeNeeds() throws {
        try folder.draw("Image.new('RGB', (4, 4)).save('logo.png')")
        try folder.write("[logo]\nimage = logo.png\n[words]\nboot = שלום\n[failure]\nqr = x")
        let config = try folder.directory.write("theme = theme.ini".utf8, to: "sheen.conf")
        let paths = try run(Project.binary(), "assets", "--lean", "--config", config).output.split(separator: "\n")
        let names = paths.map { $0.split(separator: "/").last! }
        #expect(
            names == [
                "sheen.conf", "theme.ini", "logo.png",
                "NotoSansHebrew-Regular.ttf", "NotoSansHebrew-Bold.ttf",
                "libharfbuzz.so.0", "libfribidi.so.0",
            ])
    }
}
