import Sheen
import Testing

@testable import SheenTestSupport

/// The fonts that a brand comes with.
struct FontFileTests {
    let folder = ThemeFolder()

    @Test(arguments: ["woff", "woff2"])
    func aWebFontIsShapedAsItsOriginalIs(ending: String) throws {
        try run("cp", ScriptTests.noto + "Devanagari-Regular.ttf", folder.path("a.ttf"))
        try run("woff2_compress", folder.path("a.ttf"))
        try run("sfnt2woff", folder.path("a.ttf"))
        func picture(_ font: String) throws -> Image { try folder.picture("[text]\nfont = " + font, "title स्थापित क्षेत्र") }
        #expect(try picture("a." + ending) == picture("a.ttf"))
    }

    @Test func aVariableFontServesForBothWeights() throws {
        let listing = try run("dpkg", "-L", "fonts-inter-variable").output.split(separator: "\n")
        let variable = try #require(listing.first { $0.hasSuffix(".ttf") && !$0.lowercased().contains("italic") })
        func ink(_ keys: String, bold: Bool) throws -> Int {
            let picture = try folder.picture(
                "[background]\ncolor = black\n[bar]\nshow = no\n[title]\nbold = \(bold)\n[text]\n" + keys)
            return (0..<picture.size.height).reduce(0) { $0 + picture.plane.row($1).reduce(0) { $0 + $1.channels[1] } }
        }
        for bold in [false, true] {
            let fixed = try ink("font = \(Project.fontDirectory)/Inter-\(bold ? "Bold" : "Regular").otf", bold: bold)
            for keys in [
                "font = \(variable)", "font = \(ScriptTests.noto)Hebrew-Regular.ttf\nfallback-fonts = \(variable)",
            ] {
                #expect(try abs(ink(keys, bold: bold) - fixed) < fixed / 12, "\(keys)")
            }
        }
    }

    @Test func aTextFallsBackToFontsThatHaveComeSince() throws {
        try run("cp", Project.fontDirectory + "/Inter-Regular.otf", folder.directory.path)
        func stage() throws -> Stage { try Stage((320, 240)) { $0.fontDirectory = folder.directory.path } }
        let early = try stage()
        try early.play("title 更新")
        #expect(early.status["missing"].elements.count == 2)
        try run("cp", ScriptTests.chinese, folder.directory.path)
        try early.play("message 完了")
        #expect(early.status["missing"].elements == [])
        let late = try stage()
        try late.play("title 更新", "message 完了")
        #expect(try early.picture() == late.picture())
    }
}
