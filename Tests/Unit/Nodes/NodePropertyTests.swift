import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Any series of updates, at any pace, comes to rest as a fresh tree of its last state does.
struct NodePropertyTests {
    /// A description of nodes, as a value that can be changed at random.
    struct Sketch {
        static let leaves = 16
        static let containers = 11
        static let modifiers = 14

        var key: Int
        var kind: Int
        var number: Int
        var modifiers: [Int]
        var children: [Sketch]

        init(_ random: inout Seeded, depth: Int) {
            key = random.int(0...20)
            number = random.int(0...9)
            kind =
                depth > 0 && random.chance(0.7)
                ? Self.leaves + random.int(0...Self.containers - 1) : random.int(0...Self.leaves - 1)
            modifiers = (0..<random.int(0...2)).map { _ in random.int(0...Self.modifiers - 1) }
            children = depth > 0 ? (0..<random.int(1...3)).map { _ in Sketch(&random, depth: depth - 1) } : []
        }

        mutating func mutate(_ random: inout Seeded, depth: Int) {
            if !children.isEmpty && random.chance(0.65) {
                return children[random.int(0...children.count - 1)].mutate(&random, depth: depth - 1)
            }
            switch random.int(0...6) {
            case 0, 1: number = random.int(0...9)
            case 2: modifiers = Sketch(&random, depth: 0).modifiers
            case 3: children.shuffle(using: &random)
            case 4: children.insert(Sketch(&random, depth: max(0, depth - 1)), at: random.int(0...children.count))
            case 5: children = Array(children.dropFirst())
            default: kind = Sketch(&random, depth: depth).kind
            }
        }

        var node: Node { modifiers.reduce(kind < Self.leaves ? leaf : container, modified) }

        private var text: String { String(repeating: "word \(number) ", count: number / 3) + "\(key)" }
        private var color: Color { Color(red: Double(number) / 9, green: 0.5, blue: 0.8) }

        private func fixed<Value>(_ value: Value) -> Binding<Value> { GalleryTests.fixed(value) }

        private var leaf: Node {
            switch kind {
            case 0: Text(text)
            case 1: Text(markdown: number > 4 ? "a **b** [c](d)" : text) { _ in }
            case 2:
                Action(text, icon: number == 2 ? .gear : nil, role: [.plain, .prominent, .destructive][number % 3]) {}
            case 3: Switch(number > 2 ? text : "", fixed(number > 5))
            case 4: Slide(text, fixed(Double(number)), in: 0...Double(5 + key), step: 1)
            case 5: Stepper(text, fixed(number), in: 0...9)
            case 6: Segments(number > 4 ? text : "", fixed(number % 4), Array(["A", "B", "C"].prefix(1 + number % 3)))
            case 7: Gauge(Double(number) / 9, text: number > 5 ? "x" : nil, sweep: Double(90 + 30 * number))
            case 8:
                Chart(
                    (0..<3 * number).map { $0 == 4 ? .nan : Double($0 * key % 7) },
                    style: [.line, .area, .bars][number % 3])
            case 9: number > 5 ? Bar(Double(number) / 12) : Symbol(Icon.all[number])
            case 10: number > 4 ? Gap() : Divider()
            case 11:
                Entry(
                    text, fixed("\(number)"), kind: [.text, .pin, .ipv4][number % 3], error: number == 7 ? "Wrong" : "")
            case 12: Item(text, detail: number > 4 ? "more" : "", isSelected: number % 2 == 0) {}
            case 13: Value(text, "\(number)")
            case 14: List(0..<3 * number) { Text("Row \($0 + key)").size(height: Double(20 + $0 % 3 * 20)) }
            default: QR(text, side: 50)
            }
        }

        private var container: Node {
            let content =
                number % 2 == 0
                ? Each(children, id: \.key) { $0.node } : Group { for child in children { child.node } }
            return switch kind - Self.leaves {
            case 0: Row(spacing: Double(number), alignment: [.center, .fill, .baseline][number % 3]) { content }
            case 1: Column(alignment: [.center, .fill, .end][number % 3]) { content }
            case 2: Overlaid(Placement(rawValue: number % 9)!) { content }
            case 3: Grid(columns: 1 + number % 3) { content }
            case 4: Scroll(number > 6 ? .horizontal : .vertical) { content }
            case 5: Section(number > 4 ? text : "") { content }
            case 6: Pager(selection: fixed(number % 3)) { content }
            case 7: Tabs(selection: fixed(number % 3)) { for child in children { Tab("\(child.key)") { child.node } } }
            case 8: Navigation(text) { content.destination("Next", isOpen: fixed(number > 5)) { content } }
            case 9: Group { if number > 4 { content } else { Text(text) } }
            default: Remember(0) { _ in content }
            }
        }

        private func modified(_ node: Node, by modifier: Int) -> Node {
            switch modifier {
            case 0: node.padding(Double(number))
            case 1: node.card()
            case 2: node.background(color, cornerRadius: Double(number))
            case 3: node.size(width: number > 4 ? Double(20 * number) : nil, height: number % 2 == 0 ? 60 : nil)
            case 4: node.grow(Double(number % 3))
            case 5: node.opacity(Double(number) / 9)
            case 6: node.offset(x: Double(number), y: 3).scale(number > 6 ? 0.5 : 1)
            case 7: node.font(number > 4 ? .title : .caption)
            case 8: node.color(number > 2 ? color : nil)
            case 9: node.disabled(number > 4)
            case 10: node.theme(number > 5 ? .light : number > 2 ? .contrast : .default)
            case 11: node.language(Language(number > 4 ? "ar" : "de"))
            case 12: node.onTap {}
            default: node.maximumWidth(Double(80 + 20 * number))
            }
        }
    }

    /// The first few are cases in which a size or a baseline can depend on what has shown before.
    static let seeds =
        [61, 272, 378, 1738, 1848] + (1...(ThisProcess.environment("SHEEN_SEEDS").flatMap { Int($0) } ?? 24))

    @Test(arguments: seeds)
    func anySeriesOfUpdatesDrawsAsAFreshTree(seed: Int) throws {
        var random = Seeded(seed)
        var sketch = Sketch(&random, depth: 3)
        sketch.kind = Sketch.leaves + seed % Sketch.containers
        let kiosk = try Kiosk.showing(400, 300) { sketch.node }
        for round in 0..<3 {
            for _ in 0..<6 {
                sketch.mutate(&random, depth: 3)
                kiosk.application.run(for: random.pick([0, 0.02, 0.1, 0.5]))
            }
            let fresh = try Kiosk.showing(400, 300) { [sketch] in sketch.node }
            let (updated, expected) = (kiosk.picture(), fresh.picture())
            #expect(kiosk.screen.elements.map(\.description) == fresh.screen.elements.map(\.description))
            guard updated != expected else { continue }
            let files = try [
                updated.saveAsFailure("nodes-\(seed)-updated"), expected.saveAsFailure("nodes-\(seed)-fresh"),
            ]
            Issue.record("round \(round) differs by \(updated.difference(from: expected)): \(files)")
            return
        }
    }
}
