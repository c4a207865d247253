import Sheen

// Text that fills the screen and scrolls.
extension Scene {
    static var scrollingScenes: [Scene] {
        [Scene("list", list), Scene("text", paragraphs), Scene("screen-of-text", oneLongLabel)]
    }

    /// A finger drags the list, since nothing else moves one by the pixel.
    private static func list(on stage: Stage) -> Motion {
        stage.screen.page = ListView(count: 1000) {
            ListView.Item("Network number \($0 + 1)", detail: "Protected, on channel \($0 % 13 + 1)")
        }
        let start = Point(x: 100, y: stage.bounds.height - 5)
        let drag = stage.everyFrame { frame in
            guard frame > 0 else { return }
            stage.screen.touch(.moved, at: start - Point(x: 0, y: Double(14 * swing(frame, over: 120))))
        }
        return {
            stage.screen.touch(.began, at: start)
            drag()
        }
    }

    private static func paragraphs(on stage: Stage) -> Motion {
        var prose = Prose(width: stage.width - 32, size: 22)
        let labels: [Layer] = (0..<24).map { _ in label(prose.lines(6), size: 22) }
        return stage.scroll(Stack(.vertical, spacing: 16, padding: Insets(all: 16), labels), pixelsAFrame: 14)
    }

    private static func oneLongLabel(on stage: Stage) -> Motion {
        let (size, lineHeight) = stage.isSmall ? (20, 26) : (26, 34)
        var prose = Prose(width: stage.width - 32, size: size)
        let text = label(prose.lines((stage.height + 240) / lineHeight + 1), size: size)
        return stage.scroll(Stack(.vertical, padding: Insets(all: 16), [text]), pixelsAFrame: 2)
    }
}
