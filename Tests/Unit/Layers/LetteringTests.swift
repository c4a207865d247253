import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenText

/// A label's fonts, weights, digits and baseline.
struct LetteringTests {
    static let inter = Project.fontDirectory + "/Inter-"
    static let noto = "/usr/share/fonts/truetype/noto/Noto"
    static let weights: [FontWeight] = [.light, .regular, .medium, .semibold, .bold]

    func width(of text: String, _ weight: FontWeight = .regular, isTabular: Bool = false, in fonts: FontFamily)
        -> Double
    {
        var lettering = Lettering(fonts: fonts, weight: weight)
        lettering.hasTabularDigits = isTabular
        return Paragraph(Array(text.unicodeScalars), styles: [], lettering).width
    }

    func picture(of label: Label, in fonts: FontFamily?) throws -> Image {
        label.frame = Rect(x: 0, y: 0, width: 200, height: 40)
        return try Scene(200, 40, fonts: fonts, label).picture(at: 0)
    }

    @Test(arguments: [
        ("##:##", 0x30), ("T#.#,#/A# #", 0x30), ("e\u{301}T#.#,#/A# #", 0x30), ("الوقت ##:## م", 0x30),
        ("الوقت ##:## م", 0x660), ("##٫##", 0x6F0), ("समय ##:##", 0x966),
    ])
    func tabularDigitsAreEquallyWide(pattern: String, zero: Int) throws {
        let fonts = try FontFamily.system()
        var random = Seeded(zero)
        let texts = (0..<30).map { _ in
            pattern.map { $0 == "#" ? String(Unicode.Scalar(zero + random.int(0...9))!) : String($0) }.joined()
        }
        #expect(Set(texts.map { width(of: $0, isTabular: true, in: fonts) }).count == 1)
        if zero != 0x966 { #expect(Set(texts.map { width(of: $0, in: fonts) }).count > 1) }
    }

    @Test func tabularDigitsAreTheFontsOwnOrElseCentred() throws {
        func one(in path: String) throws -> ShapedGlyph {
            var lettering = Lettering(fonts: try FontFamily(regular: path), weight: .regular)
            lettering.hasTabularDigits = true
            return Paragraph(["1"], styles: [], lettering).glyphs[0]
        }
        let directory = try TemporaryDirectory()
        let (full, bare) = (Self.inter + "Regular.otf", directory.path + "/Bare.otf")
        try run("hb-subset", full, "--unicodes=30-39", "--layout-features=", "--output-file=" + bare)
        let own = try one(in: full)
        #expect(own.index != own.typeface.index(of: "1") && own.offset.x == 0)
        let centred = try one(in: bare)
        let spare = centred.advance - centred.typeface.advance(of: centred.index)
        #expect(spare > 0.1 && abs(centred.offset.x - spare / 2) < 0.001)
    }

    @Test func weightsComeFromSiblingFilesWhenFirstUsed() throws {
        let fonts = try Project.fonts()
        _ = width(of: "a", .bold, in: fonts)
        #expect(fonts.typeface(.regular).relatives.isEmpty)
        let names = ["Light", "Regular", "Medium", "SemiBold", "Bold"]
        #expect(Self.weights.map { fonts.typeface($0).name } == names.map { Self.inter + $0 + ".otf" })
        #expect(fonts.typeface(.medium) === fonts.typeface(.medium))
    }

    @Test(arguments: ["minimum", "minimum\u{301}"])
    func weightsComeFromAVariableFontsAxis(text: String) throws {
        let (variable, fixed) = (try FontFamily(regular: SystemFontTests.variableInter), try Project.fonts())
        for weight in Self.weights {
            #expect(abs(width(of: text, weight, in: variable) - width(of: text, weight, in: fixed)) < 0.01)
        }
    }

    @Test func aMissingOrDamagedWeightFallsToTheNearerOne() throws {
        let directory = try TemporaryDirectory()
        for name in ["Regular.otf", "Bold.otf"] { try run("cp", Self.inter + name, directory.path) }
        _ = try directory.write("no font".utf8, to: "Inter-Medium.otf")
        try run("cp", Self.noto + "SansArabic-Regular.ttf", Self.noto + "SansArabic-Bold.ttf", directory.path)
        let fonts = try FontFamily.system(under: directory.path)
        for text in ["minimum", "مرحبا"] {
            let (regular, bold) = (width(of: text, in: fonts), width(of: text, .bold, in: fonts))
            #expect(regular != bold)
            #expect(Self.weights.map { width(of: text, $0, in: fonts) } == [regular, regular, regular, bold, bold])
        }
    }

    @Test func aLabelsOwnFontsComeBeforeTheScenes() throws {
        let (serif, system) = (try FontFamily(regular: Self.noto + "Serif-Regular.ttf"), try FontFamily.system())
        let label = Label("Receipt")
        let usual = try picture(of: label, in: system)
        label.fonts = serif
        #expect(try picture(of: label, in: system) == picture(of: Label("Receipt"), in: serif))
        #expect(try picture(of: label, in: nil) == picture(of: Label("Receipt"), in: serif))
        label.fonts = nil
        #expect(try picture(of: label, in: system) == usual)

        var lettering = Lettering(fonts: system, weight: .regular)
        lettering.ownFonts = serif
        let glyphs = Paragraph(["a", "ع"], styles: [], lettering).glyphs
        #expect(glyphs.map(\.typeface.name) == [Self.noto + "Serif-Regular.ttf", Self.noto + "SansArabic-Regular.ttf"])
    }

    @Test func theFirstBaselineIsWhereTheLettersStand() throws {
        final class Probe: Layer {
            let label = Label("H", style: TextStyle(color: .white))
            var baseline: Double?

            override func layout(in context: LayoutContext) {
                label.frame = Rect(size: label.sizeThatFits(width: 100, in: context))
                baseline = label.firstBaseline(width: 100, in: context)
                #expect(Label().firstBaseline(width: 100, in: context) == nil)
            }
        }
        var random = Seeded(4)
        let (fonts, serif) = (try Project.fonts(), try FontFamily(regular: Self.noto + "Serif-Regular.ttf"))
        for _ in 0..<40 {
            let (probe, scale) = (Probe(), random.pick([1, 1.25, 1.5, 2]))
            probe.sublayers = [probe.label]
            probe.label.style.size = random.real(24...40)
            probe.label.style.lineSpacing = random.real(1...2)
            probe.label.padding = Insets(top: random.real(0...9), bottom: random.real(0...9))
            probe.label.fonts = random.chance() ? serif : nil
            let ink = try Scene(120, 200, scale: scale, fonts: fonts, probe).picture(at: 0).cutAtHalfBrightness()
            #expect(abs(Double(ink.area(of: Color.white.pixel).maxY) - (probe.baseline ?? 0) * scale) < 1e-6)
        }
    }
}
