import Sheen

/// Builds a path of any shape, and draws it filled, stroked, trimmed, scaled and turned.
enum FuzzedPaths {
    static func run(_ bytes: [UInt8]) {
        var choices = Choices(bytes)
        let layer = PathLayer(fill: .color(.white))
        layer.fillRule = choices.pick([.nonZero, .evenOdd])
        layer.stroke = Stroke(
            .color(Color(hex: 0x3080FF)), width: choices.number(), cap: choices.pick([.butt, .round, .square]),
            join: choices.pick([.miter, .round, .bevel]), miterLimit: choices.number())
        layer.strokeStart = choices.number() / 100
        layer.strokeEnd = choices.number() / 50
        layer.scale = choices.flag() ? choices.number() / 10 : 1
        layer.rotationAngle = choices.flag() ? choices.number() : 0

        let scene = Scene(size: PixelSize(width: 67, height: 50), scale: 1, fonts: nil)
        let surface = try! Surface(size: scene.size, format: .xrgb8888)
        scene.root.sublayers = [layer]
        for frame in 0..<2 {
            for _ in 0..<8 where !choices.isAtEnd { extend(&layer.path, by: &choices) }
            scene.render(scene.update(at: Double(frame)), into: surface)
        }
        // What the partial repaint has left must be what a full one gives.
        precondition(try! scene.picture() == surface.picture())
    }

    private static func extend(_ path: inout Path, by choices: inout Choices) {
        func point() -> Point { Point(x: choices.number(), y: choices.number()) }
        switch choices.byte() % 7 {
        case 0: path.move(to: point())
        case 1: path.line(to: point())
        case 2: path.curve(to: point(), control: point())
        case 3: path.curve(to: point(), control1: point(), control2: point())
        case 4: path.arc(center: point(), radius: choices.number(), from: choices.number(), to: 4 * choices.number())
        case 5:
            let rect = Rect(origin: point(), size: Size(width: choices.number(), height: choices.number()))
            path.append(Path(rect, cornerRadius: choices.number()))
        default: path.close()
        }
    }
}
