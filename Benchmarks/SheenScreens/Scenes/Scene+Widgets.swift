import Sheen

// A page of gauges, charts and controls, which scrolls while their values change.
extension Scene {
    static var widgetScene: Scene {
        Scene("widgets") { stage in
            let grid = stage.grid(columns: (stage.width - 16) / 256, rows: stage.height / 216 + 3)
            var setters: [(Double) -> Void] = []
            let panels: [Layer] = (0..<grid.count).map { index in
                switch (index + index / grid.columns) % 3 {
                case 0: panel("Load", gauge(adding: &setters))
                case 1: panel("Visitors", chart(index))
                default: panel("Settings", controls(adding: &setters))
                }
            }
            let scroll = stage.scroll(grid.stack(spacing: 16, padding: Insets(all: 16), of: panels), pixelsAFrame: 2)
            let change = stage.everyFrame { frame in
                for set in setters { set(Double(20 + swing(frame, over: 60)) / 100) }
            }
            return {
                scroll()
                change()
            }
        }
    }

    private static func panel(_ title: String, _ content: [Layer]) -> Layer {
        let heading = label(title, size: 20, weight: .bold)
        let panel = Stack(.vertical, spacing: 12, padding: Insets(all: 16), alignment: .start, [heading] + content)
        panel.fill = .color(.white)
        panel.border = Border(.color(.outline), width: 2)
        panel.cornerRadius = 8
        return panel.sized(width: 240, height: 200)
    }

    private static func gauge(adding setters: inout [(Double) -> Void]) -> [Layer] {
        let gauge = RingGauge()
        gauge.format = { "\(Int(($0 * 100).rounded()))%" }
        setters.append { gauge.setValue($0, duration: 0) }
        return [gauge.sized(width: 124, height: 124)]
    }

    private static func chart(_ index: Int) -> [Layer] {
        let points = (0..<12).map { Point(x: Double(4 + 18 * $0), y: Double(10 + ($0 * $0 * 31 + index * 17) % 100)) }
        let line = PathLayer(
            Path(through: points), stroke: Stroke(.color(.accent), width: 3, cap: .round, join: .round))
        return [line.sized(width: 208, height: 124)]
    }

    private static func controls(adding setters: inout [(Double) -> Void]) -> [Layer] {
        let slider = Slider()
        let bar = ProgressBar()
        setters.append {
            slider.value = $0
            bar.setValue($0, duration: 0)
        }
        let row = Stack(
            .horizontal, spacing: 16, alignment: .center, [Toggle(isOn: true), Button("Apply").sized(width: 96)])
        return [slider.sized(width: 208), bar.sized(width: 208, height: 16), row]
    }
}
