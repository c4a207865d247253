import Sheen
import SheenSettings
import SheenSplash
import Testing

@testable import SheenTestSupport

/// A picture's file as a whole theme.
struct PictureThemeTests {
    let folder = ThemeFolder()

    private func drawLogo(ink: String = "red", on ground: String = "#0000", as name: String = "a.png") throws {
        try folder.draw(
            "a = Image.new('RGBA', (200, 100), '\(ground)'); a.paste('\(ink)', (20, 20, 180, 80)); a.save('\(name)', 'PNG')"
        )
    }

    @Test(arguments: ["boot", "shutdown", "reboot"], [(800, 480), (480, 800)])
    func itIsALogoInTheMiddleAndNothingElse(mode: String, size: (Int, Int)) throws {
        let name = #"my "logo" ; 1"#
        try drawLogo(on: "red", as: name)
        let stage = try Stage(size, theme: ThemeLibrary().load(folder.path(name)))
        try stage.play("mode " + mode, "message Starting the network", "progress 40", "sleep 1")
        let picture = try stage.picture()
        let logo = picture.area(of: .red)
        #expect(abs(logo.minX + logo.maxX - size.0) <= 1 && abs(logo.minY + logo.maxY - size.1) <= 1)
        let expected = try Image(size: picture.size) { x, y in
            logo.intersects(PixelRect(x: x, y: y, width: 1, height: 1)) ? Color(hex: 0xFF0000) : .black
        }
        #expect(logo.width >= 200 && picture == expected)
    }

    @Test(arguments: [
        (["mode update", "message Writing", "progress 50"], ["Installing update", "Writing", "Do not switch off."]),
        (["fail No disk."], ["Something went wrong", "No disk."]),
        (["alert Restart? --button Now"], ["Restart?", "Now"]),
    ])
    func newsAndQuestionsStillShow(lines: [String], texts: [String]) throws {
        try drawLogo()
        let stage = try Stage((800, 480), theme: SplashTheme(file: folder.path("a.png")))
        try stage.play(lines + ["sleep 2"])
        let picture = try stage.picture()
        let shown = stage.screen.scene.texts(in: stage.screen.scene.root).map(\.label.string)
        #expect(texts.allSatisfy(shown.contains), "\(shown)")
        let bar = try #require(stage.screen.content.sublayers.first as? SplashLayer).bar
        #expect(bar.isHidden == (lines[0] != "mode update"))
        #expect(lines[0].hasPrefix("alert") || !picture.area(of: .red).isEmpty)
    }

    @Test(arguments: [
        ("white", "#0000", 0x000000), ("black", "#0000", 0xFFFFFF), ("#102040", "#0000", 0xFFFFFF),
        ("blue", "#0000", 0x000000), ("red", "white", 0xFFFFFF), ("red", "#e8e8e8", 0xE8E8E8),
        ("white", "#303030", 0x303030), ("white", "navy", 0x000080), ("white", "gray", 0x000000),
        ("white", "white", 0x000000), ("black", "black", 0xFFFFFF),
    ])
    func itsPageSuitsThePictureAndEveryTextIsLegible(ink: String, ground: String, page: UInt32) throws {
        try drawLogo(ink: ink, on: ground)
        #expect(
            try SplashTheme(file: folder.path("a.png")).widgets.background.colors.map(\.pixel) == [0xFF00_0000 | page])
        #expect(try folder.findings("[theme]\nbase = a.png", size: (800, 480)) == [])
    }

    @Test(arguments: [("#e05a10", "black", 0xFFFFFF), ("#e05a10", "white", 0x000000), ("white", "black", 0x000000)])
    func itsPageIsTheOneThatLosesLess(emblem: String, wordmark: String, page: UInt32) throws {
        try folder.draw(
            "a = Image.new('RGBA', (300, 100)); a.paste('\(emblem)', (5, 5, 95, 95)); "
                + "a.paste('\(wordmark)', (120, 45, 180, 55)); a.save('a.png')")
        #expect(
            try SplashTheme(file: folder.path("a.png")).widgets.background.colors.map(\.pixel) == [0xFF00_0000 | page])
    }

    /// The letters stand beside the mark, or on it.
    @Test(arguments: [(120, 1), (20, 0)])
    func checkTellsOfLettersThatVanishOnThePage(left: Int, warnings: Int) throws {
        try folder.draw(
            "a = Image.new('RGBA', (300, 100)); a.paste('#102a80', (5, 5, 95, 95)); "
                + "a.paste('white', (\(left), 45, \(left + 60), 55)); a.save('a.png')")
        let findings = try folder.findings("[theme]\nbase = a.png", size: (800, 480))
        #expect(findings.count == warnings && findings.allSatisfy { $0.hasPrefix("part of [logo] vanishes") })
    }

    @Test(arguments: ["a.gif", "a.png", "a.webp"])
    func anAnimationsPageSuitsItsLaterFrames(name: String) throws {
        try folder.draw(
            "a = Image.new('RGBA', (200, 100)); b = a.copy(); b.paste('#102040', (20, 20, 180, 80)); "
                + "a.save('\(name)', save_all=True, append_images=[b], duration=100, lossless=True)")
        #expect(try SplashTheme(file: folder.path(name)).widgets.background.colors == [.white])
    }

    @Test(arguments: [
        ("a.png", "", "a.png is empty"), ("a.png", "text", "a.png is not a PNG, JPEG"),
        ("a.pdf", "%PDF-1.4", "is a PDF"),
        ("a.png", "<!DOCTYPE html>", "is a web page"),
        ("a.json", #"{"v":"5.7.4","fr":30,"layers":[]}"#, "is a Lottie animation"),
        ("a.png", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    ])
    func whatIsNoPictureIsNamed(name: String, text: String, cause: String) throws {
        let path = try folder.directory.write(text.utf8, to: name)
        #expect(#expect(throws: SheenError.self) { try SplashTheme(file: path) }?.description.contains(cause) == true)
    }

    @Test func aThemeFileMayHaveAnyNameAndSpeakOfSVG() throws {
        let path = try folder.directory.write("# BM <svg>\n[words]\nboot = Hello".utf8, to: "brand.conf")
        #expect(try SplashTheme(file: path).origin.pictureKeys == nil)
    }
}
