import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

struct TextTests {
    func block(_ text: String, width: Double = 1000, lines: Int = .max) throws -> TextBlock {
        TextBlock(
            ShapedText(text, weight: .regular, fonts: try Project.fonts()),
            style: .init(
                pixelSize: 20, weight: .regular, alignment: .left, lineSpacing: 1.3, width: width, lineLimit: lines))
    }

    @Test(arguments: [Project.fontDirectory + "/Inter-Regular.otf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"])
    func kerningEqualsHarfBuzz(path: String) throws {
        let text = "AVATAR To. Wavy, Type-Yoke LT P.A Äußere"
        let shaped = try run(
            "hb-shape", "--output-format=json", "--font-size=100000", "--features=-liga,-calt", path, text
        ).bytes
        let advances = (try JSONSerialization.jsonObject(with: Data(shaped)) as! [[String: Any]]).map {
            Double($0["ax"] as! Int) / 100_000
        }
        let face = try Typeface(FontFile(path))
        let glyphs = text.unicodeScalars.map(face.index(of:))
        let kerning = zip(glyphs, glyphs.dropFirst()).map(face.kerning) + [0]
        #expect(kerning.count { $0 != 0 } >= 8)
        #expect(advances.count == glyphs.count)
        for index in glyphs.indices {
            #expect(abs(face.advance(of: glyphs[index]) + kerning[index] - advances[index]) < 1e-4, "glyph \(index)")
        }
    }

    @Test func linesBreakAtBlanksAndInsideWordsThatAreTooLong() throws {
        #expect(try block("one two three", width: 85).wholeInk().lines.map(\.glyphs.count) == [6, 5])
        #expect(try block("one\n\ntwo").wholeInk().lines.map(\.glyphs.count) == [3, 0, 3])
        let long = try block(String(repeating: "m", count: 30), width: 100)
        #expect(long.size.width <= 100)
        #expect(long.wholeInk().lines.map(\.glyphs.count).reduce(0, +) == 30)
    }

    @Test func textThatIsCutEndsInAnEllipsis() throws {
        let cut = try block("Writing root filesystem to slot B", width: 150, lines: 1)
        let ellipsis = try block("…")
        #expect(cut.wholeInk().lines.count == 1)
        #expect(cut.size.width <= 150)
        #expect(cut.size.width > 120)
        #expect(abs(cut.wholeInk().lines[0].glyphs.last!.frame.width - ellipsis.bounds.width) <= 1)
        #expect(cut.wholeInk().lines[0].glyphs.last!.frame.height == ellipsis.bounds.height)
    }

    @Test func glyphsAreCachedAndMarksAreBounded() throws {
        let twice = try block("a\na")
        #expect(Set(twice.wholeInk().lines.map { ObjectIdentifier($0.glyphs[0].owner) }).count == 1)
        #expect(try block("e" + String(repeating: "\u{301}", count: 30_000)).wholeInk().lines[0].glyphs.count <= 9)
    }

    @Test func aFileThatIsNoFontIsNamed() throws {
        let directory = try TemporaryDirectory()
        let path = try directory.write("not a font".utf8, to: "Inter-Regular.otf")
        let error = #expect(throws: SheenError.self) { try FontFamily.system(under: directory.path) }
        #expect(error?.description.hasPrefix("\(path) is not a scalable font") == true)
    }
}
