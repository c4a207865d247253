import CLinux
import Sheen
import Testing

@testable import SheenTestSupport

/// The canvas, and displays that a library user has made.
struct OwnDisplayTests {
    /// Over memory of its own, with gaps between the rows.
    final class Panel: Display {
        static let pitch = 70

        let info: DisplayInfo
        let events: DisplayEvents? = DisplayEvents()
        var onReady: (() -> Void)?
        var needsFrame = true
        var isBusy = false
        var wasStarted = false
        let memory = UnsafeMutableRawBufferPointer.allocate(byteCount: pitch * 20, alignment: 1)
        private var buffer: Framebuffer

        init() throws {
            info = DisplayInfo(
                name: "SPI-1", backend: "spi", size: PixelSize(width: 31, height: 20), format: .rgb565,
                rotation: .clockwise)
            memory.initializeMemory(as: UInt8.self, repeating: 0xAB)
            buffer = Framebuffer(
                try Surface(unsafeBytes: memory, size: info.size, format: info.format, pitch: Self.pitch))
        }

        deinit { memory.deallocate() }

        func start(on loop: EventLoop) { wasStarted = true }
        func nextBuffer() -> Framebuffer? { isBusy ? nil : buffer }

        func present(damage: Region) {
            buffer.stale = Region()
            needsFrame = false
        }

        subscript(x: Int, y: Int) -> UInt16 {
            memory.loadUnaligned(fromByteOffset: y * Self.pitch + 2 * x, as: UInt16.self)
        }
    }

    func draw(step: Int, on canvas: Canvas) throws {
        switch step {
        case 0: canvas.fill(canvas.bounds, with: Fill([.white, Color(hex: 0x204080)], angle: 135))
        case 1:
            canvas.stroke(
                Path(circleAt: Point(x: 20, y: 20), radius: 12), with: Stroke(.color(.black), width: 4), to: 0.7)
        case 2:
            canvas.draw(
                try Image(size: PixelSize(width: 9, height: 5)) { _, _ in Color(hex: 0xFF0000) }, at: Point(x: 55, y: 2)
            )
        default:
            canvas.fill(
                Rect(x: -9, y: 30.5, width: 40, height: 40), cornerRadius: 6, with: .color(Color(grey: 0, alpha: 0.5)))
        }
    }

    @Test(arguments: Rotation.allCases, 1...3)
    func aCanvasIsUprightOnEveryDisplayAndKeepsAllBuffersWhole(rotation: Rotation, buffers: Int) throws {
        let size = rotation.apply(to: PixelSize(width: 60, height: 40))
        let display = try MemoryDisplay(
            width: size.width, height: size.height, rotation: rotation, bufferCount: buffers)
        let upright = try MemoryDisplay(width: 60, height: 40)
        let (canvas, reference) = (try Canvas(for: display), try Canvas(for: upright))
        for step in 0..<4 {
            try draw(step: step, on: canvas)
            try draw(step: step, on: reference)
            #expect(canvas.present())
        }
        reference.present()
        #expect(display.picture() == upright.picture())
        #expect(display.picture()[59, 2] == 0xFFFF_0000)
        #expect(display.lastDamage.bounds.area == 31 * 10)
        canvas.present()
        #expect(display.frameCount == 4)
    }

    @Test func aCanvasWritesOnlyThePixelsOfAUsersMemoryAndWaitsForABusyDisplay() throws {
        let panel = try Panel()
        let canvas = try Canvas(for: panel)
        canvas.fill(Rect(x: 0, y: 0, width: 2, height: 1), with: .color(Color(hex: 0xFF0000)))
        panel.isBusy = true
        #expect(!canvas.present())
        panel.isBusy = false
        #expect(canvas.present())
        #expect([panel[30, 0], panel[30, 1], panel[30, 2], panel[29, 0]] == [0xF800, 0xF800, 0, 0])
        #expect((0..<20).allSatisfy { y in (31..<35).allSatisfy { panel[$0, y] == 0xABAB } })
    }

    @Test(arguments: [61, 74, .max, -1])
    func rowsThatDoNotFitTheMemoryAreRefused(pitch: Int) throws {
        let panel = try Panel()
        #expect(throws: SheenError("31x20 rgb565 with a pitch of \(pitch) does not fit in 1400 bytes")) {
            try Surface(unsafeBytes: panel.memory, size: panel.info.size, format: .rgb565, pitch: pitch)
        }
    }

    @Test func itsOwnInputReachesTheLayers() throws {
        let panel = try Panel()
        var presses = 0
        let application = try Application(.init(displays: .only(panel)), clock: .manual)
        application.onScreen = { $0.page = Stack(.vertical, [Button("") { presses += 1 }.sized(height: 5)]) }
        application.run(for: 1)
        for point in [Point(x: 29, y: 9), Point(x: 9, y: 2)] {
            for phase in [TouchPhase.began, .ended] {
                panel.events?.send(.touch(phase, at: panel.info.uprightPoint(of: point)))
            }
        }
        #expect(presses == 1)
        for key in [Key.tab, .enter] { panel.events?.send(.key(key)) }
        #expect(presses == 2)
        #expect(panel.wasStarted)
        application.loop.schedule(after: 1) { panel.events?.sendClose() }
        application.run(for: 9)
        #expect(application.loop.now == 2)
    }

    @Test func aBusyOneGetsItsFrameOnceItAnnouncesThatItIsReadyWhoeverHasItsCallback() throws {
        let panel = try Panel()
        panel.isBusy = true
        let application = try Application(.init(displays: .only(panel)), clock: .manual)
        application.run(for: 1)
        var calls = 0
        panel.onReady = { calls += 1 }
        panel.isBusy = false
        application.loop.run(for: 1)
        #expect(panel.needsFrame)
        panel.announceReady()
        application.loop.run(for: 1)
        #expect(!panel.needsFrame)
        #expect(calls == 1)
    }

    @Test func aReaderGivesATouchscreensAndAKeyboardsInputWithNoLayers() throws {
        let machine = try FakeMachine()
        let screen = FakeInput(keys: [BTN_TOUCH], absolute: [ABS_X, ABS_Y])
        let keyboard = FakeInput.keyboard
        machine.nodes["/dev/input/event0"] = screen
        machine.nodes["/dev/input/event1"] = keyboard
        var inputs: [DisplayInput] = []
        let manager = InputManager(on: machine, loop: machine.loop, log: machine.log.log)
        let reader = InputReader(manager, for: try Panel().info, Calibration()) { inputs.append($0) }
        screen.send([(EV_KEY, BTN_TOUCH, 1), (EV_ABS, ABS_X, 2047), (EV_ABS, ABS_Y, 0)])
        machine.run(0.1)
        keyboard.press(KEY_ENTER)
        withExtendedLifetime(reader) { machine.run(0.1) }
        guard case .touch(.began, let point)? = inputs.first else { throw Failure("no touch in \(inputs)") }
        #expect(point.length < 0.1)
        #expect(inputs.dropFirst() == [.key(.enter)])
    }
}
