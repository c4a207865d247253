import Sheen

// Plain things that stay in place, and change their colour or their length.
extension Scene {
    static var shapeScenes: [Scene] {
        [
            Scene("empty") { stage in stage.everyFrame { stage.screen.content.fill = .color(.changing(frame: $0)) } },
            Scene("rectangle") { rectangles(on: $0, inARow: 1, percent: 30) },
            Scene("rectangles") { rectangles(on: $0, inARow: 3, percent: 25) },
            Scene("labels", labels),
            Scene("arcs", arcs),
        ]
    }

    private static func rectangles(on stage: Stage, inARow count: Int, percent: Int) -> Motion {
        let grid = stage.grid(columns: count, rows: count)
        let layers: [Layer] = (0..<grid.count).map { index in
            let layer = Layer()
            layer.frame = grid.frame(index, width: stage.width * percent / 100, height: stage.height * percent / 100)
            return layer
        }
        stage.screen.content.sublayers = layers
        return stage.everyFrame { frame in
            for (index, layer) in layers.enumerated() { layer.fill = .color(.changing(frame: frame, item: index)) }
        }
    }

    private static func labels(on stage: Stage) -> Motion {
        let size = stage.isSmall ? 20 : 26
        let grid = stage.grid(pitchAcross: 9 * size, down: 10 * size / 3)
        let labels = (0..<grid.count).map { _ in label("Good morning", size: size) }
        let cells = labels.map { $0.sized(width: Double(grid.cellWidth), height: Double(grid.cellHeight)) }
        stage.screen.page = grid.stack(of: cells)
        return stage.everyFrame { frame in
            for (index, label) in labels.enumerated() { label.style.color = .changing(frame: frame, item: index) }
        }
    }

    private static func arcs(on stage: Stage) -> Motion {
        let grid = stage.grid(pitchAcross: 160, down: 160)
        let arcs: [PathLayer] = (0..<grid.count).map { index in
            let stroke = Stroke(.color(.changing(frame: 0, item: index)), width: 10)
            let arc = PathLayer(Path(circleAt: Point(x: 50, y: 50), radius: 45), stroke: stroke)
            arc.frame = grid.frame(index, width: 100, height: 100)
            arc.strokeEnd = 0
            return arc
        }
        stage.screen.content.sublayers = arcs.map { $0 }
        return {
            for (index, arc) in arcs.enumerated() {
                backAndForth(frames: [60, 120, 180][index % 3]) {
                    arc.$strokeEnd.animate(to: $0 ? 1 : 0, $1, completion: $2)
                }
            }
        }
    }
}
