import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenText

/// Fonts where other distributions keep them.
struct SystemFontTests {
    static let variableInter = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf"
    static let ideographs = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

    let directory = try! TemporaryDirectory()

    func install(_ font: String, as name: String) throws {
        try run("install", "-D", font, "\(directory.path)/\(name)")
    }

    func width(of text: String, _ weight: FontWeight, in fonts: FontFamily) -> Double {
        Paragraph(Array(text.unicodeScalars), weight: weight, fonts: fonts).glyphs.reduce(0) { $0 + $1.advance }
    }

    @Test(arguments: [
        "google-noto-sans-cjk-vf-fonts/NotoSansCJK-VF.ttc", "noto/NotoSansCJK-Regular.ttc", "truetype/wqy-zenhei.ttc",
        "truetype/SourceHanSansJP-Regular.otf", "truetype/DroidSansFallback.ttf", "noto-2.0/NotoSansCJK-Regular.ttc",
    ])
    func aFallbackIsFoundUnderItsNameThere(name: String) throws {
        try install(Project.fontDirectory + "/Inter-Regular.otf", as: "inter/Inter-Regular.otf")
        #expect(try FontFamily.system(under: directory.path).missingCharacters(in: "更新").count == 2)
        try install(Self.ideographs, as: name)
        #expect(try FontFamily.system(under: directory.path).missingCharacters(in: "更新").isEmpty)
    }

    /// The font that a language's text has a character from.
    func typeface(of scalar: Unicode.Scalar, in code: String, under folder: String) throws -> Typeface? {
        var environment = Environment()
        environment.language = Language(code)
        return try FontFamily(environment.fontChoice, systemFontsUnder: folder).typeface(.regular, covering: [scalar])
    }

    @Test(arguments: [
        ("zh", HanForms.simplified), ("zh_TW", .traditional), ("zh_HK", .hongKong), ("ja", .japanese), ("ko", .korean),
    ])
    func eachLanguageHasItsOwnFormsOfTheChineseCharacters(code: String, forms: HanForms) throws {
        #expect(try typeface(of: "直", in: code, under: "/usr/share/fonts")?.hanForms == forms)
    }

    @Test func ofFontsForOneCountryEachTheLanguagesComesFirst() throws {
        try install(Project.fontDirectory + "/Inter-Regular.otf", as: "Inter-Regular.otf")
        for tag in ["CN", "JP", "TW"] { try install(Self.ideographs, as: "SourceHanSans\(tag)-Regular.otf") }
        for (code, tag) in [("ja", "JP"), ("zh", "CN"), ("zh_HK", "TW"), ("ko", "CN"), ("en", "CN")] {
            #expect(
                try typeface(of: "直", in: code, under: directory.path)?.name.hasSuffix(tag + "-Regular.otf") == true)
        }
    }

    @Test func whatAnyInstalledFontHasIsFound() throws {
        #expect(try FontFamily.system().missingCharacters(in: "🔒 ⏻ ♿ ⠋ বাংলা தமிழ் አማርኛ \u{10FFFD}") == ["\u{10FFFD}"])
    }

    @Test func theSearchForAFontIsSpreadOverFrames() throws {
        let fonts = try FontFamily.system()
        let text = ShapedText("தமிழ்", weight: .regular, fonts: fonts)
        var frames = 0
        repeat {
            fonts.allowance.beginFrame(isLimited: true)
            frames += 1
        } while text.paragraph(0, within: 100) == nil && frames < 100
        #expect((2..<100).contains(frames))
        #expect(text.paragraphs.first?.glyphs.allSatisfy { $0.typeface.name.contains("Tamil") } == true)
    }

    /// The second text has a combining mark, and so is shaped by HarfBuzz.
    @Test(arguments: ["google-noto-vf/NotoSans[wght].ttf", "inter/InterVariable.ttf"], ["minimum", "minimum\u{301}"])
    func aVariableFontHasBothWeights(name: String, text: String) throws {
        try install(Self.variableInter, as: name)
        let variable = try FontFamily.system(under: directory.path)
        let fixed = try Project.fonts()
        #expect(width(of: text, .bold, in: fixed) - width(of: text, .regular, in: fixed) > 0.1)
        for weight in [FontWeight.regular, .bold] {
            #expect(abs(width(of: text, weight, in: variable) - width(of: text, weight, in: fixed)) < 0.01)
        }
    }
}
