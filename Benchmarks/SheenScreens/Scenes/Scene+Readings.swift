import Sheen

// One label among many changes. The scenes with a number in their name show how a frame's cost grows with that number.
extension Scene {
    static var readingScenes: [Scene] {
        var scenes = [Scene("reading", table)]
        for count in [300, 3000] {
            scenes += [
                Scene("still-\(count)") { besideTinyLabels(count, areHidden: false, on: $0) },
                Scene("hidden-\(count)") { besideTinyLabels(count, areHidden: true, on: $0) },
                Scene("out-of-sight-\(count)") { atTopOfColumn(count, on: $0) },
                Scene("scrolling-\(count)") {
                    $0.scroll(column(of: readings(count, size: 20)), pixelsAFrame: 14)
                },
            ]
        }
        return scenes + [4, 8, 16, 32].map { depth in Scene("depth-\(depth)") { nested(depth, on: $0) } }
    }

    private static func table(on stage: Stage) -> Motion {
        let grid = stage.grid(columns: 15, rows: 20)
        let labels = readings(grid.count, size: stage.isSmall ? 14 : 20)
        let table = grid.stack(of: labels.map { $0.sized(flex: 1) })
        for row in table.sublayers { row.sizing.flex = 1 }
        stage.screen.page = table
        return change(labels[157], on: stage)
    }

    private static func besideTinyLabels(_ count: Int, areHidden: Bool, on stage: Stage) -> Motion {
        let others: [Layer] = (0..<count).map { index in
            let other = label("\(index % 100)", size: 6).sized(width: 13, height: 8)
            other.isHidden = areHidden
            return other
        }
        let reading = label("", size: 20)
        stage.screen.page = Stack(.vertical, [reading, stage.grid(columns: 60, rows: count / 60).stack(of: others)])
        return change(reading, on: stage)
    }

    private static func atTopOfColumn(_ count: Int, on stage: Stage) -> Motion {
        let labels = readings(count, size: 20)
        stage.screen.page = ScrollView(column(of: labels))
        return change(labels[0], on: stage)
    }

    /// Rows and columns in turn, each of which holds a short label and the next stack.
    private static func nested(_ depth: Int, on stage: Stage) -> Motion {
        let reading = label("", size: 20)
        var inner: Layer = reading
        for level in 0..<depth {
            inner = Stack(level % 2 == 0 ? .horizontal : .vertical, spacing: 2, [label("\(level)", size: 14), inner])
        }
        stage.screen.page = inner
        return change(reading, on: stage)
    }

    /// Embedded Swift cannot convert a whole array to one of a superclass.
    private static func column(of labels: [Label]) -> Stack { Stack(.vertical, labels.map { $0 }) }

    private static func readings(_ count: Int, size: Int) -> [Label] {
        (0..<count).map { label(readingText($0), size: size) }
    }

    private static func change(_ label: Label, on stage: Stage) -> Motion {
        stage.everyFrame { label.string = readingText($0) }
    }

    private static func readingText(_ number: Int) -> String {
        let tenths = 1000 + number % 9000 * 1237 % 9000
        return "\(tenths / 10).\(tenths % 10)"
    }
}
