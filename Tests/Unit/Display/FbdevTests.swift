import CLinux
import Sheen
import Testing

@testable import SheenTestSupport

final class FbdevTests {
    let machine: FakeMachine

    init() throws { machine = try FakeMachine() }

    deinit { machine.shutDown() }

    func expectWorking(_ device: FakeFramebuffer, sourceLocation: SourceLocation = #_sourceLocation) throws {
        for line in ["message At \(machine.loop.now)", "progress 20 --duration 0", "progress 70"] {
            try machine.send(line)
            machine.run(line == "progress 70" ? 3 : 0.1)
        }
        #expect(try device.visible.picture() == machine.expectedGlass(), sourceLocation: sourceLocation)
    }

    @Test(arguments: [
        PixelFormat.xrgb8888, .bgrx8888, .bgr888, .bgr565,
        PixelFormat(
            bytesPerPixel: 2, red: .init(offset: 10, length: 5), green: .init(offset: 5, length: 5),
            blue: .init(offset: 0, length: 5), hasAlpha: false)!,
    ])
    func anyLayoutIsDrawnInPlaceAndNowhereElse(format: PixelFormat) throws {
        let device = try FakeFramebuffer(format)
        machine.nodes["/dev/fb3"] = device
        try machine.boot()
        try expectWorking(device)
        let columns = 5 * format.bytesPerPixel..<185 * format.bytesPerPixel
        #expect(
            device.memory.bytes.indices.allSatisfy {
                ((3..<123).contains(($0 - 0x40) / 768) && columns.contains(($0 - 0x40) % 768))
                    || device.memory.bytes[$0] == FakeGPU.marker
            })
    }

    @Test(arguments: [false, true])
    func itPansWhereThatWorks(refuses: Bool) throws {
        let device = try FakeFramebuffer(canPan: true)
        device.refusesToPan = refuses
        machine.nodes["/dev/fb0"] = device
        try machine.boot()
        try expectWorking(device)
        #expect((device.pans > 30) == !refuses)
        #expect(machine.log.problems.count == (refuses ? 1 : 0))
    }

    @Test func aPaletteDeviceIsRefusedByName() throws {
        let device = try FakeFramebuffer()
        device.fixed.visual = UInt32(FB_VISUAL_PSEUDOCOLOR)
        machine.nodes["/dev/fb0"] = device
        try machine.boot()
        #expect(machine.displayNames == [])
        #expect(machine.log.problems.count == 1)
        #expect(machine.log.problems[0].contains("/dev/fb0 () is a palette device"))
    }

    @Test func aDeviceThatMisreportsCanBeOverruled() throws {
        let device = try FakeFramebuffer()
        device.variable.bits_per_pixel = 16
        machine.nodes["/dev/fb0"] = device
        try machine.boot { $0.displays.format = .xrgb8888 }
        try expectWorking(device)
    }

    @Test func itGivesWayToAnotherOfItsNameAndToACard() throws {
        let first = try FakeFramebuffer()
        let second = try FakeFramebuffer(.rgb565)
        let gpu = FakeGPU(("DSI-1", 320, 240))
        machine.nodes["/dev/fb0"] = first
        machine.texts["/proc/cmdline"] = "fbcon=rotate:3"
        try machine.boot()
        first.isGone = true
        machine.nodes["/dev/fb0"] = second
        try expectWorking(second)
        machine.cards["/dev/dri/card0"] = gpu
        machine.run(3)
        #expect(try gpu.picture() == machine.expectedGlass())
        #expect(first.openCount + second.openCount == 0)
        #expect(machine.runner.host.screens[0].display.info.rotation == .counterclockwise)
    }

    @Test(arguments: [false, true])
    func afterReleaseItNeitherDrawsNorQuitsOverASuccessor(successorDraws: Bool) throws {
        let device = try FakeFramebuffer()
        machine.nodes["/dev/fb0"] = device
        try machine.boot()
        try machine.send("release", "progress 80")
        if successorDraws { device.visible.draw(try Image(size: device.visible.size) { _, _ in .white }) }
        let before = device.visible.bytes
        machine.run(2)
        try machine.send("quit")
        #expect(device.visible.bytes == before)
        #expect(machine.terminal.isGraphics == successorDraws)
    }

    @Test func theLibrarysHandOverEndsAtOnce() throws {
        machine.nodes["/dev/fb0"] = try FakeFramebuffer()
        try machine.boot()
        var hasSuccessor: Bool?
        machine.runner.host.displays.handOver(timeout: 60) { hasSuccessor = $0 }
        #expect(hasSuccessor == true)
        #expect(machine.terminal.isGraphics)
    }

    @Test(arguments: [false, true])
    func aHandOverHoldsNobodyUpAndEndsInTheConsoleIfNothingDraws(successorDraws: Bool) throws {
        let device = try FakeFramebuffer()
        machine.nodes["/dev/fb0"] = device
        machine.addFramebufferConsole()
        try machine.boot()
        machine.terminal.hasShownText = false
        #expect(try machine.send("quit --keep --timeout 10", "wait").line == "ok")
        machine.terminal.reset(1)
        machine.run(5)
        if successorDraws { device.visible.draw(try Image(size: PixelSize(width: 70, height: 4)) { _, _ in .white }) }
        machine.run(1)
        #expect(machine.runner.model.hasExited == successorDraws)
        #expect(!machine.terminal.hasShownText)
        machine.run(5)
        #expect(machine.runner.model.hasExited)
        #expect(machine.terminal.hasRenderer)
        #expect(machine.terminal.showsText != successorDraws)
    }

    @Test(arguments: 0..<4)
    func itIsLeftOnItsFirstPage(frames: Int) throws {
        let device = try FakeFramebuffer(canPan: true)
        machine.nodes["/dev/fb0"] = device
        try machine.boot()
        for frame in 0..<frames {
            try machine.send("message \(frame)")
            machine.run(0.1)
        }
        let picture = device.visible.picture()
        try machine.send("release")
        #expect(device.variable.yoffset == 3)
        #expect(device.visible.picture() == picture)
    }

    @Test(arguments: [["fb1/name"], ["fb1/device/graphics/fb0/name", "fb1/device/graphics/fb1/name"]], [false, true])
    func anOverlayIsNoScreenUnlessItIsNamed(files: [String], isNamed: Bool) throws {
        let screen = try FakeFramebuffer()
        let overlay = try FakeFramebuffer()
        machine.nodes["/dev/fb0"] = screen
        machine.nodes["/dev/fb1"] = overlay
        for file in files { machine.texts["/sys/class/graphics/" + file] = "DISP3 FG" }
        try machine.boot { if isNamed { $0.displays.source = .fbdev("/dev/fb1") } }
        #expect(machine.displayNames == [isNamed ? "fb1" : "fb0"])
        #expect(overlay.blanks.isEmpty != isNamed)
    }
}
