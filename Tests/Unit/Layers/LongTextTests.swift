import Foundation
import Sheen
import Testing

@testable import SheenLayers
@testable import SheenTestSupport

/// That a text costs by what shows of it.
struct LongTextTests {
    static let licence = (1...1200).map { "\($0). The licensee may not." }.joined(separator: " ")

    func rasterizedGlyphs(in scene: Scene) -> Int {
        var list = DisplayList()
        list.replace(with: scene.drawing, in: PixelRect(size: scene.size))
        return list.items.reduce(0) { count, item in
            guard case .text(let ink, _, _) = item.mark.action else { return count }
            return count + ink.lines.map(\.glyphs.count).reduce(0, +)
        }
    }

    @Test func onlyTheLinesInSightAreRasterizedAndTheyLookAsAmongAll() throws {
        let label = Label(Self.licence, style: TextStyle(size: 20))
        let scrollView = ScrollView(label)
        let scene = Scene(300, 200, fonts: try Project.fonts(), scrollView)
        scrollView.frame = scene.root.bounds
        scene.update(at: 0)
        for (time, offset) in [0, 13, 5000, 4987, 20_000, Double.infinity].enumerated() {
            scrollView.scroll(to: offset, animated: false)
            let lazy = try scene.picture(at: Double(time))
            #expect((100...500).contains(rasterizedGlyphs(in: scene)))

            let whole = Label(Self.licence, style: label.style)
            whole.frame = label.frame
            let reference = Scene(300, 200, fonts: try Project.fonts(), whole)
            reference.update(at: 0)
            _ = whole.text?.block.wholeInk()
            // Its drawing is made anew, and so takes that ink.
            whole.fill = .color(.clear)
            let bar = PixelRect(x: 0, y: 0, width: 290, height: 200)
            #expect(try reference.picture(at: 0).cropped(to: bar) == lazy.cropped(to: bar))
            #expect(rasterizedGlyphs(in: reference) > 25_000)
        }
    }

    @Test(arguments: [
        "sheet Licence TEXT", "alert Licence TEXT --button Accept --button Decline", "ask Name --message TEXT",
        "fail TEXT",
        "choose Pick" + String(repeating: " --item PART", count: 12), "steps" + String(repeating: " PART", count: 12),
    ])
    func aTextThatIsSpreadOverFramesEndsAsOneThatIsNot(command: String) throws {
        let line = command.replacing("TEXT", with: "\"\(Self.licence)\"")
            .replacing("PART", with: "\"\(Self.licence.prefix(2000))\"")
        let (atOnce, spread) = (try Stage((480, 300)), try Stage((480, 300)))
        spread.screen.spreadLongWork()
        for stage in [atOnce, spread] { try stage.play(line, "sync", "key end", "sleep 9") }
        #expect(try #require(spread.screen.scene.fonts).allowance.round > 0)
        #expect(try #require(atOnce.screen.scene.fonts).allowance.round == 0)
        #expect(try spread.picture() == atOnce.picture())
        #expect(spread.status["overlays"] == atOnce.status["overlays"])
    }

    @Test func aLongTextDoesNotKeepTheButtonsUnderItWaiting() throws {
        let stage = try Stage((480, 300))
        stage.screen.spreadLongWork()
        try stage.send("message " + String(repeating: "Ж", count: 9000))
        try stage.send("alert Licence \"\(Self.licence)\" --button Accept")
        stage.screen.refresh()
        let labels = stage.screen.scene.root.descendants.compactMap { $0 as? Label }
        #expect(labels.first { $0.string == Self.licence }?.text?.block.isUnfinished == true)
        #expect(labels.first { $0.string == "Accept" }?.text?.block.lineCount == 1)
        #expect(!stage.screen.isSettled)
    }
}
