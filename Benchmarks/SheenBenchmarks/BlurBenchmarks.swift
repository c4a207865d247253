import Sheen

/// Whole frames with a backdrop blur, from the change to the last byte of the display's buffer, beside a memcpy of one.
struct BlurBenchmarks {
    private enum Change {
        /// All that lies behind the glass moves by a pixel.
        case backdrop
        /// A small square changes its colour.
        case spotBehind, spotInFront
    }

    private let frame: Frame = Frame(PixelSize(width: 1280, height: 800))

    func run() throws(SheenError) {
        let whole = PixelRect(size: frame.size).rect
        let card = Rect(x: 440, y: 280, width: 400, height: 240)
        Report.row("\nblur at \(frame.size.text)", " widgets", " memcpys", " photograph", " memcpys")
        try compare("no blur, only the tint", glass: whole, sigma: 0)
        for sigma in [2.0, 4, 8, 20, 60] { try compare("full screen, sigma \(Int(sigma))", glass: whole, sigma: sigma) }
        try compare("400x240, sigma 20", glass: card, sigma: 20)
        try compare("full screen, 20, a spot behind", glass: whole, sigma: 20, change: .spotBehind)
        try compare("full screen, 20, a spot in front", glass: whole, sigma: 20, change: .spotInFront)
    }

    private func compare(_ name: String, glass: Rect, sigma: Double, change: Change = .backdrop) throws(SheenError) {
        let times = race(
            rounds: 50,
            [
                try frames(of: makeWidgets(), under: glass, sigma: sigma, change: change),
                try frames(of: makePhotograph(), under: glass, sigma: sigma, change: change), frame.memcpy,
            ])
        Report.row(
            name, Report.milliseconds(times[0]), Report.ratio(times[0], times[2]), Report.milliseconds(times[1]),
            Report.ratio(times[1], times[2]))
    }

    /// Each call of the result makes the change and draws a frame.
    private func frames(of backdrop: Layer, under area: Rect, sigma: Double, change: Change) throws(SheenError)
        -> () -> Void
    {
        let scene = Scene(size: frame.size, scale: 1, fonts: nil)
        let surface = try Surface(size: frame.size, format: .xrgb8888)
        let glass = makeLayer(area, fill: .color(Color(grey: 1, alpha: 0.3)), radius: 16)
        glass.backdropBlur = sigma
        let spot = makeLayer(Rect(x: 600, y: 380, width: 40, height: 40), fill: .color(.white))
        scene.root.sublayers = change == .spotInFront ? [backdrop, glass, spot] : [backdrop, spot, glass]
        var isOdd = false
        func drawFrame() {
            isOdd.toggle()
            if change == .backdrop {
                backdrop.position.y += isOdd ? -1 : 1
            } else {
                spot.fill = .color(isOdd ? .black : .white)
            }
            scene.renderFrame(scene.update(at: 0), into: surface, rotation: .upright, spareCores: 0)
        }
        drawFrame()
        return drawFrame
    }

    /// A page of 24 cards, each with a disc and a bar.
    private func makeWidgets() -> Layer {
        let page = makeLayer(Rect(x: 0, y: 0, width: 1280, height: 801), fill: .color(Color(hex: 0x101828)))
        page.sublayers = (0..<24).map { index in
            let place = Rect(x: Double(20 + index % 6 * 210), y: Double(20 + index / 6 * 195), width: 190, height: 175)
            let card = makeLayer(place, fill: .color(Color(hex: 0x283850)), radius: 12)
            card.sublayers = [
                makeLayer(Rect(x: 20, y: 20, width: 60, height: 60), fill: .color(Color(hex: 0xFF9020)), radius: 30),
                makeLayer(Rect(x: 20, y: 130, width: 150, height: 12), fill: .color(Color(hex: 0x2898FF)), radius: 6),
            ]
            return card
        }
        return page
    }

    /// An opaque picture that lies pixel on pixel. What it shows makes no difference to the time.
    private func makePhotograph() throws(SheenError) -> Layer {
        let image = try Image(size: PixelSize(width: 1280, height: 801)) { x, y in
            Color(red: Double(x % 97) / 96, green: Double(y % 61) / 60, blue: Double((x ^ y) & 255) / 255)
        }
        return makeLayer(PixelRect(size: image.size).rect, fill: .image(image))
    }

    private func makeLayer(_ frame: Rect, fill: Fill, radius: Double = 0) -> Layer {
        let layer = Layer()
        (layer.frame, layer.fill, layer.cornerRadius) = (frame, fill, radius)
        return layer
    }
}
