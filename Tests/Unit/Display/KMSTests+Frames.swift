import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// What reaches the glass, and how often.
extension KMSTests {
    @Test(arguments: [(180, 456, 48), (1366, 768, 40)])
    func paddingIsLeftAlone(width: Int, height: Int, padding: Int) throws {
        gpu.plug(0, (width, height))
        gpu.padding = padding
        try machine.boot()
        try expectWorking()
        for memory in gpu.buffers.values {
            let pitch = width * 4 + padding
            let spare =
                (1...height).flatMap { row in Array(memory.bytes[..<(row * pitch)].suffix(padding)) }
                + Array(memory.bytes.suffix(64))
            #expect(spare.allSatisfy { $0 == FakeGPU.marker })
        }
    }

    @Test(
        arguments: [
            (PixelFormat.xrgb8888, [0, 0, 255, 255]), (.argb8888, [0, 0, 255, 255]), (.xbgr8888, [255, 0, 0, 255]),
            (.bgrx8888, [255, 255, 0, 0]),
            (.bgra8888, [255, 255, 0, 0]), (.rgb888, [0, 0, 255]), (.bgr888, [255, 0, 0]), (.rgb565, [0, 0xF8]),
            (.bgr565, [0x1F, 0]),
        ] as [(PixelFormat, [UInt8])])
    func everyFormatHasItsBytesInDRMsOrder(format: PixelFormat, red: [UInt8]) throws {
        let surface = try Surface(size: PixelSize(width: 1, height: 1), format: format)
        surface.draw(try Image(size: surface.size) { _, _ in Color(hex: 0xFF0000) })
        #expect(surface.bytes == red)
        gpu.formats = [format]
        try machine.boot()
        try expectWorking()
    }

    @Test(arguments: Rotation.allCases, [1, 2])
    func declaredDamageIsEnough(rotation: Rotation, bufferCount: Int) throws {
        gpu.memoryLimit = bufferCount * 310_000
        try machine.boot { $0.displays.rotation = rotation }
        var random = Seeded(14)
        for step in 1...500 {
            try machine.send(
                random.pick(["progress \(random.int(0...100))", "message \(step)", "title \(step)", "note \(step)"]))
            machine.run(1.0 / 60)
            if step % 100 == 0 { try #require(try gpu.picture() == machine.expectedGlass()) }
        }
        #expect(gpu.blobs.isEmpty)
        #expect(machine.log.problems.count == 2 - bufferCount)
    }

    @Test func everyOneOfManyDamagedBlocksIsDeclared() throws {
        try machine.boot()
        machine.run(2)
        let screen = machine.runner.host.screens[0]
        screen.content.sublayers += (0..<30).map { makeLayer(Double(10 * $0), 5, 4, 4, fill: .color(.white)) }
        screen.setNeedsFrame()
        machine.run(1.0 / 60)
        #expect(try gpu.picture() == machine.expectedGlass())
    }

    @Test(arguments: [
        ("Normal", "", 0), ("Right Side Up", "fbcon=rotate:2", 90), ("Upside Down", "", 180), ("Left Side Up", "", 270),
        ("Normal", "a fbcon=map:0,rotate:1", 90), ("Normal", "video=HDMI-A-1:320x240M@60,rotate=90", 270),
        ("Normal", "video=HDMI-A-1:rotate=270 video=DSI-1:rotate=180", 90), ("Normal", "video=DSI-1:rotate=180", 0),
        ("Normal", "video=efifb:off video=320x240,rotate=180", 180), ("Normal", "video=HDMI-A-1:rotate=45", 0),
        ("Left Side Up", "video=HDMI-A-1:rotate=90", 180), ("Normal", "video=HDMI-A-1:rotate=90 fbcon=rotate:2", 180),
    ])
    func rotationComesFromThePanelOrTheConsole(orientation: String, commandLine: String, degrees: Int) throws {
        gpu.heads[0].connector.properties = [Property(id: 0, name: "panel orientation", value: 0, choice: orientation)]
        machine.texts["/proc/cmdline"] = commandLine
        try machine.boot()
        try expectWorking()
        #expect(machine.status["displays"].elements[0]["rotation"].integer == degrees)
        // The background is lightest at its top.
        let glass = gpu.picture()!
        let edges = [glass[160, 0], glass[319, 120], glass[160, 239], glass[0, 120]]
        #expect(edges.firstIndex(of: edges.max()!) == degrees / 90)
    }

    @Test(arguments: [true, false])
    func aFloodNeverHasTwoFlipsPending(isAtomic: Bool) throws {
        gpu.isAtomic = isAtomic
        gpu.confirmsFlipsAtOnce = false
        try machine.boot()
        for step in 1...10_000 {
            try machine.send("progress \(Double(step) / 125) --duration 0")
            machine.run(0.0001)
            if step % 400 == 0 { gpu.confirmFlips() }
        }
        gpu.confirmsFlipsAtOnce = true
        gpu.confirmFlips()
        try expectWorking()
        #expect(machine.log.problems == [])
        #expect(gpu.calls.contains("commit") == isAtomic)
    }

    @Test(arguments: [0, 0.01])
    func withNoVblankFramesArePacedAtSixty(rate: Double) throws {
        gpu.plug(0, (320, 240), rate: rate)
        try machine.boot()
        try machine.send("progress pulse")
        machine.run(2)
        #expect((110...121).contains(gpu.calls.count { $0 == "flip" }))
    }
}
