import Sheen
import Testing

@testable import SheenLayers
@testable import SheenTestSupport
@testable import SheenText

struct SpanTests {
    static let (red, blue) = (Color(hex: 0xFF0000), Color(hex: 0x0000FF))

    let label = Label(style: TextStyle(size: 28, color: .white))
    let scene: Scene

    init() throws {
        scene = Scene(600, 400, scale: 2, fonts: try FontFamily.system(), label)
        label.frame = Rect(x: 0, y: 0, width: 300, height: 200)
    }

    func picture(_ spans: [TextSpan]) throws -> Image {
        label.spans = spans
        return try scene.picture(at: 0)
    }

    func picture(_ string: String) throws -> Image {
        label.string = string
        return try scene.picture(at: 0)
    }

    @Test func spansAndTheStringReplaceEachOther() throws {
        let spans = [TextSpan("a "), TextSpan("b", weight: .bold, link: "x")]
        let styled = try picture(spans)
        #expect(label.string == "a b" && label.links.count == 1)
        let block = label.text?.block
        label.spans = spans
        #expect(!label.tracker.pending.contains(.layout))
        #expect(scene.update(at: 0).isEmpty && label.text?.block === block)
        #expect(try picture("a b") != styled)
        #expect(label.spans.isEmpty && label.links.isEmpty)
        label.spans = []
        #expect(label.string == "")
    }

    /// Order, joining, kerning and line breaks would all show it if a span were laid out by itself.
    @Test(arguments: [
        "AVATAR To wrap, or\n\nnot to\twrap", "ادفع عبر Volt Pay (2.4) الآن بسرعة", "कृपया प्रतीक्षा करें", "正在安装更新，请勿关闭电源。",
        "a" + String(repeating: "\u{301}", count: 40) + " b",
    ])
    func cuttingATextIntoSpansMovesNoGlyph(text: String) throws {
        var random = Seeded(5)
        let whole = try picture(text)
        for _ in 0..<4 {
            var spans = [TextSpan("")]
            for scalar in text.unicodeScalars {
                if random.chance(0.4) { spans.append(TextSpan("", color: random.chance() ? .white : nil)) }
                spans[spans.count - 1].text.unicodeScalars.append(scalar)
            }
            // Glyphs that overlap are blended in another order, which rounds differently.
            #expect(try picture(spans).difference(from: whole).largest <= 1)
        }
    }

    @Test func aChangeOfWeightKeepsTheOrderAndTheJoins() throws {
        func glyphs(_ markdown: String) throws -> [ShapedGlyph] {
            _ = try picture([TextSpan](markdown: markdown))
            return try #require(label.text?.block.lines[0].inVisualOrder)
        }
        #expect(try glyphs("عبر Volt **Pay** لك").map(\.cluster) == glyphs("عبر Volt Pay لك").map(\.cluster))
        let (mixed, bold) = (try glyphs("س**ع**ر")[1], try glyphs("**سعر**")[1])
        #expect(mixed.typeface === bold.typeface && mixed.index == bold.index)
        #expect(try glyphs("**ع**")[0].index != bold.index)
    }

    @Test func eachSpanHasItsOwnLookInEveryParagraph() throws {
        let spans = [TextSpan("é\u{7}\u{1B}[1m\n"), TextSpan("H", color: Self.red), TextSpan("\nH")]
        let area = try picture(spans).area(of: Self.red.pixel)
        #expect(try picture([TextSpan("\nH\n ", color: Self.red)]).area(of: Self.red.pixel) == area && !area.isEmpty)

        #expect(try picture([TextSpan("a", weight: .regular)]) == picture("a"))
        let bold = try picture([TextSpan("Il0 key_1", weight: .semibold)])
        label.style.weight = .semibold
        #expect(try picture("Il0 key_1") == bold)
    }

    @Test func italicsLeanToTheRightAndLeaveUprightTextAlone() throws {
        let upright = try picture("I")
        let (straight, leaning) = (
            upright.area(of: Color.white.pixel),
            try picture([TextSpan("I", isItalic: true)]).area(of: Color.white.pixel)
        )
        #expect(leaning.height == straight.height && leaning.maxX >= straight.maxX + 4)
        #expect(try picture("I") == upright)
    }

    @Test(
        arguments: [LayoutDirection.leftToRight, .rightToLeft],
        ["See [the terms of sale](t) now", "اقرأ [شروط البيع Volt Pay كلها](t) الآن"])
    func aLinksFramesAreWhereItIsDrawn(direction: LayoutDirection, markdown: String) throws {
        scene.root.layoutDirection = direction
        label.frame = Rect(x: 20, y: 10, width: 240, height: 180)
        label.padding = Insets(top: 4, leading: 30, bottom: 0, trailing: 6)
        label.linkColor = Self.blue
        let picture = try picture([TextSpan](markdown: markdown))
        let frames = try #require(label.links.first).frames
        #expect(Set(frames.map(\.y)).count > 1)
        for frame in frames {
            var shown = frame.offset(by: label.frame.origin).scaled(by: 2)
            if direction == .rightToLeft { shown.x = 600 - shown.maxX }
            // The tails of Arabic letters reach into the top of the next line, and an underline is in the lower half.
            let line = picture.mapped { x, y in
                (shown.center.y..<shown.maxY).contains(Double(y)) ? picture.plane[x, y] : 0
            }
            let ink = line.area(of: Self.blue.pixel)
            #expect(abs(Double(ink.minX) - shown.x) <= 2 && abs(Double(ink.maxX) - shown.maxX) <= 2)
        }
    }

    @Test func linksAreJoinedSplitAndCut() throws {
        label.style.size = 14
        _ = try picture([TextSpan](markdown: "[a **b**](x) [c](x)[d](y)"))
        #expect(label.links.map { "\($0.target) \($0.text) \($0.frames.count)" } == ["x a b 1", "x c 1", "y d 1"])
        _ = try picture([TextSpan](markdown: "[عبر Volt](x) Pay"))
        #expect(label.links.map(\.frames.count) == [2])
        label.lineLimit = 1
        _ = try picture([TextSpan](markdown: "[a](x)\n[b](y)"))
        #expect(label.links.map(\.target) == ["x"])
    }

    @Test func aNewLinkColourIsDrawnWithoutANewLayout() throws {
        _ = try picture([TextSpan("H", link: "x"), TextSpan("H", color: Self.red, link: "y")])
        let block = label.text?.block
        label.linkColor = Self.blue
        #expect(!scene.update(at: 0).isEmpty && label.text?.block === block)
        let picture = try scene.picture()
        #expect(picture.area(of: Self.blue.pixel).maxX == picture.area(of: Self.red.pixel).minX)
    }

    @Test func anySpansCanBeShownAtAnyWidth() {
        var random = Seeded(6)
        let pieces = ["", "\n", " ", "word ", "\u{AD}", "\u{301}", "\u{200D}", "\u{1B}[", "لا", "12", "\u{202E}", "更"]
        for _ in 0..<200 {
            label.spans = (0..<random.int(0...12)).map { _ in
                TextSpan(
                    random.pick(pieces), weight: random.pick([nil, .light, .bold]), isItalic: random.chance(),
                    link: random.pick([nil, "x", "y"]))
            }
            label.style.hasTabularDigits = random.chance()
            label.lineLimit = random.pick([0, 1, 2, .max])
            label.frame.width = random.real(0...120)
            scene.update(at: 0)
            #expect(label.links.allSatisfy { !$0.frames.isEmpty })
        }
    }
}
