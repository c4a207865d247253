import SheenDisplay

func drawRings() throws(SheenError) {
    let loop = try EventLoop()
    let manager = DisplayManager(loop: loop)
    manager.onChange = {
        for display in manager.displays {
            guard let canvas = try? Canvas(for: display) else { continue }
            let ring = Path(circleAt: canvas.bounds.center, radius: 80)
            canvas.stroke(ring, with: Stroke(.color(.white), width: 12, cap: .round), to: 0.75)
            display.onReady = { canvas.present() }
            canvas.present()
        }
    }
    loop.run(for: 10)
    manager.close()
}

final class Panel: Display {
    let info = DisplayInfo(
        name: "SPI-1", backend: "spi", size: PixelSize(width: 240, height: 320), format: .rgb565, rotation: .clockwise)
    let events: DisplayEvents? = DisplayEvents()
    var onReady: (() -> Void)?
    private(set) var needsFrame = true
    private var buffer: Framebuffer
    private let transfer: (PixelRect) -> Void

    init(memory: UnsafeMutableRawBufferPointer, transfer: @escaping (PixelRect) -> Void) throws(SheenError) {
        buffer = Framebuffer(try Surface(unsafeBytes: memory, size: info.size, format: info.format))
        self.transfer = transfer
    }

    func nextBuffer() -> Framebuffer? { buffer }

    func present(damage: Region) {
        for block in damage { transfer(block) }
        buffer.stale = Region()
        needsFrame = false
    }

    /// For your touch controller's code to call, with a pixel of the panel.
    func touch(_ phase: TouchPhase, at pixel: Point) { events?.send(.touch(phase, at: info.uprightPoint(of: pixel))) }
}
