import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The world's writing systems.
struct ScriptTests {
    static let chinese = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
    static let noto = "/usr/share/fonts/truetype/noto/NotoSans"
    static let samples = [
        "Größere Änderungen · Zażółć gęślą jaźń · Обновление · Ενημέρωση · Vie\u{302}\u{323}t",
        "업데이트를 설치하는 중입니다. 전원을 끄지 마세요.",
        "アップデートをインストールしています。電源を切らないでください。", "正在安装更新，请勿关闭电源。", "جارٍ تثبيت التحديث (Version 2.4)، لا تطفئ الجهاز",
        "מתקין עדכון 2.4, נא לא לכבות", "กำลังติดตั้งการอัปเดต โปรดอย่าปิดเครื่อง", "अद्यतन स्थापित किया जा रहा है, कृपया प्रतीक्षा करें",
    ]

    func glyphs(_ text: String, _ fonts: FontFamily) -> [ShapedGlyph] {
        Paragraph(Array(text.unicodeScalars), weight: .regular, fonts: fonts).glyphs.inVisualOrder
    }

    @Test(arguments: [
        ("Arabic", "جارٍ تثبيت التحديث، لا تُطفئ"), ("Hebrew", "מַתְקִין עִדְכּוּן"), ("Thai", "กำลังติดตั้ง ปิดเครื่อง"),
        ("Devanagari", "कृपया प्रतीक्षा करें स्थापित"),
        ("", "Vie\u{302}\u{323}t q\u{307}\u{323} и\u{301}"),
    ])
    func glyphsAndPositionsEqualHbShape(script: String, text: String) throws {
        let path = "\(Self.noto)\(script)-Regular.ttf"
        let output = try run("hb-shape", "--output-format=json", "--no-glyph-names", "--font-size=1000", path, text)
            .bytes
        let expected = try #require(JSON(parsing: output)).elements.map { glyph in
            ["g", "ax", "dx", "dy"].map { glyph[$0].integer! }
        }
        let shaped = glyphs(text, try FontFamily(regular: path)).map {
            [Int($0.index)] + [$0.advance, $0.offset.x, -$0.offset.y].map { Int(rounding: $0 * 1000) }
        }
        #expect(shaped == expected)
        #expect(expected.count > 8)
    }

    @Test func mixedDirectionsAreOrderedAndBracketsMirrored() throws {
        let path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
        let fonts = try FontFamily(regular: path)
        let face = try Typeface(FontFile(path))
        for (text, seen) in [("אב (cd 12) ג", "ג (cd 12) בא"), ("ab אב 12 גד!", "ab דג 12 בא!")] {
            #expect(glyphs(text, fonts).map(\.index) == seen.unicodeScalars.map(face.index(of:)))
        }
    }

    /// The width is for so many characters of one em.
    @Test(arguments: [
        ("正在安装更新", 4.1, [4, 2]), ("正在安装。更新", 4.1, [3, 4]), ("正在安「更新」", 4.1, [3, 4]), ("アップデート", 4.1, [3, 3]),
        ("설치 중입니다", 5.1, [2, 4]),
        ("Donau\u{AD}dampf\u{AD}schiff", 7.5, [11, 6]), ("a 10\u{A0}km", 3.3, [1, 4]),
        ("กำลัง\u{200B}ติดตั้ง", 3.2, [6, 7]),
    ])
    func linesBreakAsTheLanguageAsks(text: String, ems: Double, counts: [Int]) throws {
        let style = TextBlock.Style(
            pixelSize: 20, weight: .regular, alignment: .left, lineSpacing: 1.3, width: 20 * ems, lineLimit: 9)
        let shaped = try ShapedText(text, weight: .regular, fonts: FontFamily.system())
        #expect(TextBlock(shaped, style: style).wholeInk().lines.map(\.glyphs.count) == counts)
    }

    @Test func statusListsWhatNoFontHas() throws {
        let rich = try Stage((320, 240)) { $0.fontDirectory = "/usr/share/fonts" }
        let poor = try Stage((320, 240))
        try rich.play("message " + Self.samples.joined() + "\u{10FFFD}")
        try poor.play("message 更a更", "ask 新", "type 密")
        #expect(rich.status["missing"].elements == [JSON("\u{10FFFD}")])
        #expect(poor.status["missing"].elements == [JSON("更"), JSON("新")])
    }
}
