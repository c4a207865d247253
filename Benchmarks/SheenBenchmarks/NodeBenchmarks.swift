import Sheen

/// Screens of nodes, from a change of state to the last byte of the display's buffer, beside a memcpy of the frame.
struct NodeBenchmarks {
    private let frame: Frame = Frame(PixelSize(width: 1280, height: 800))

    func run() throws(SheenError) {
        Report.row("\nnodes at \(frame.size.text)", " count", " a frame", " memcpys", " % redrawn", " first frame")
        try compareRebuilds()
        try compareCharts()
        try compareControls()
        try compareContainers()
    }

    private func compareRebuilds() throws(SheenError) {
        try measure("texts, one changes", counts: [30, 300, 3000]) { count, turn in
            Grid(columns: 15, spacing: 1) { for index in 0..<count { Text(String(index == 7 ? turn : index)) } }
        }
        // A row is six nodes: itself, an icon, two texts, a gap and a modifier.
        try measure("keyed rows of six, one changes", counts: [5, 50, 500]) { count, turn in
            Scroll {
                Each(0..<count) { index in
                    Row {
                        Symbol(.bolt)
                        Text("Socket \(index)")
                        Gap()
                        Text(String(index == 3 ? turn : index)).faint()
                    }
                }
            }
        }
    }

    private func compareCharts() throws(SheenError) {
        let noisy = (0..<1_010_000).map { (index: Int) -> Double in
            let (wave, noise) = (abs(index % 2000 - 1000) + index / 1000 % 300, index % 1000 * 7919 % 13)
            return 50 + Double(wave) / 40 + Double(noise)
        }
        let series: [Int: [[Double]]] = [100, 10_000, 1_000_000].reduce(into: [:]) {
            $0[$1] = [Array(noisy.prefix($1)), Array(noisy.dropFirst($1 / 100).prefix($1))]
        }
        for (name, style) in [("line", ChartStyle.line), ("area", .area), ("bar", .bars)] {
            try measure("\(name) chart, all values move", counts: [100, 10_000, 1_000_000]) { count, turn in
                Chart(series[count]?[turn % 2] ?? [], style: style)
            }
        }
        try measure("gauges, one moves", counts: [1, 24]) { count, turn in
            Grid(columns: min(count, 6)) { for index in 0..<count { Gauge(index == 0 && turn % 2 == 0 ? 0.2 : 0.8) } }
        }
    }

    private func compareControls() throws(SheenError) {
        let controls: [(name: String, make: (Int) -> Node)] = [
            ("switches", { Switch("Title", fixed($0 % 2 == 0)) }),
            ("sliders", { Slide("Title", fixed(Double($0 % 100)), in: 0...100) }),
            ("steppers", { Stepper("Title", fixed($0 % 100), in: 0...100) }),
            ("segments", { Segments("Title", fixed($0 % 3), ["One", "Two", "Three"]) }),
            ("pickers", { Picker("Title", fixed($0 % 3), ["One", "Two", "Three"]) }),
            ("times", { TimePicker("Title", fixed(TimeOfDay(hour: 7, minute: $0 % 60))) }),
            ("entries", { Entry("Title", fixed(String($0)), kind: .number) }),
            ("texts with links", { Text(markdown: "Pay **\($0)** under the [terms](terms)") { _ in } }),
        ]
        for (name, make) in controls {
            try measure("\(name), one changes", counts: [5, 100]) { count, turn in
                Form { Section { for index in 0..<count { make(index == 0 ? turn : index) } } }
            }
        }
        try measure("keypad, a digit is added", counts: [1]) { _, turn in
            Text(String(turn))
            Keypad(fixed(""))
        }
    }

    private func compareContainers() throws(SheenError) {
        func rows(_ count: Int) -> Node { Form { Section { for index in 0..<count { Value("Row", String(index)) } } } }
        try measure("list, all rows change", counts: [20, 1_000_000]) { count, turn in
            List(0..<count) { Value("Row \($0)", String(turn)) }
        }
        try measure("tabs of rows, fading", counts: [5, 100]) { count, turn in
            Tabs(selection: fixed(turn / 15 % 2)) { for name in ["One", "Two"] { Tab(name) { rows(count) } } }
        }
        try measure("pager of rows, sliding", counts: [5, 100]) { count, turn in
            Pager(selection: fixed(turn / 15 % 2)) { for _ in 0..<2 { Column { rows(count) } } }
        }
        try measure("navigation of rows, sliding", counts: [5, 100]) { count, turn in
            Navigation("One") { rows(count).destination("Two", isOpen: fixed(turn / 15 % 2 == 1)) { rows(count) } }
        }
    }

    /// Each turn rebuilds the nodes and draws a frame, a sixtieth of a second after the last. It gives the mean turn.
    private func measure(
        _ name: String, counts: [Int], @NodeBuilder _ content: @escaping (_ count: Int, _ turn: Int) -> Node
    ) throws(SheenError) {
        let turnsInARound = 30
        for count in counts {
            let display = try MemoryDisplay(width: frame.size.width, height: frame.size.height)
            let application = try Application(Application.Options(displays: .only(display)), clock: .manual)
            var (turn, redrawn) = (0, 0.0)
            application.theme = .dark
            application.show { content(count, turn) }
            let start = monotonicTime()
            application.run(for: 0)
            let first = monotonicTime() - start
            func playRound() {
                for _ in 0..<turnsInARound {
                    turn += 1
                    application.run(for: 1.0 / 60)
                    redrawn += display.lastDamage.reduce(0) { $0 + Double($1.width * $1.height) }
                }
            }
            let times = race(rounds: 5, [playRound, { for _ in 0..<turnsInARound { frame.memcpy() } }])
            guard display.frameCount > turn / 2 else {
                throw SheenError("\(name): only \(display.frameCount) frames in \(turn) turns")
            }
            let percent = 100 * redrawn / Double(turn * frame.size.width * frame.size.height)
            Report.row(
                name, String(count), Report.milliseconds(times[0] / Double(turnsInARound)),
                Report.ratio(times[0], times[1]),
                percent.text(decimals: 2), Report.milliseconds(first))
        }
    }
}

private func fixed<Value>(_ value: Value) -> Binding<Value> { Binding(get: { value }, set: { _ in }) }
