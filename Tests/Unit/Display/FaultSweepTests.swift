import CLinux
import Sheen
import Testing

@testable import SheenTestSupport

/// A whole life on fake devices, lived once for each call to them, with that call failing.
struct FaultSweepTests {
    enum Driver: Codable {
        case atomic, legacy, fbdev
    }

    static let codes: [Errno] = [.noMemory, .busy, .invalidArgument, .permissionDenied]

    @Test(arguments: [
        (Driver.atomic, "quit"), (.atomic, "quit --keep --timeout 0.1"), (.legacy, "quit"), (.fbdev, "quit"),
        (.fbdev, "quit --keep --timeout 0.1"),
    ])
    func anyCallMayFail(driver: Driver, ending: String) async {
        // In a process of its own, since descriptors are counted for the whole process.
        await #expect(processExitsWith: .success) { [driver = driver as Driver, ending = ending as String] in
            try FaultSweepTests().sweep(driver, ending: ending)
        }
    }

    private func sweep(_ driver: Driver, ending: String) throws {
        let counter = Saboteur()
        try #require(try live(on: driver, ending: ending, with: counter) == [])
        #expect(counter.calls.count > 60)
        let descriptors = descriptorCount()
        for (index, call) in counter.calls.enumerated() {
            // Each kind of call meets every error, at one time or another.
            let earlier = counter.calls[..<index].count { $0 == call }
            let isLast = !counter.calls[(index + 1)...].contains(call)
            let codes =
                isLast && earlier < Self.codes.count ? Self.codes[earlier...] : [Self.codes[earlier % Self.codes.count]]
            for code in codes {
                let saboteur = Saboteur()
                saboteur.target = (index, code)
                #expect(
                    try live(on: driver, ending: ending, with: saboteur) == [], "call \(index), \(call): \(code.text)")
            }
        }
        #expect(descriptorCount() == descriptors)
    }

    /// Starts, draws, gets a monitor and a keyboard, lends the display out and ends. Gives what was wrong.
    private func live(on driver: Driver, ending: String, with saboteur: Saboteur) throws -> [String] {
        let machine = try FakeMachine()
        let gpu = FakeGPU(("DSI-1", 96, 64), ("HDMI-A-1", 0, 0))
        let framebuffer = try FakeFramebuffer(canPan: true)
        let keyboard = FakeInput.keyboard
        defer { machine.shutDown() }
        machine.saboteur = saboteur
        gpu.isAtomic = driver == .atomic
        if driver == .fbdev { machine.nodes["/dev/fb0"] = framebuffer } else { machine.cards["/dev/dri/card0"] = gpu }
        machine.nodes["/dev/input/event0"] = FakeInput.slotted
        machine.addFramebufferConsole()
        var harm: [String] = []
        func check(_ what: String, _ isWell: () throws -> Bool) rethrows {
            // A fault may have come just now, and the next try is a second after it.
            if try !isWell() { machine.run(2.5) }
            if try !isWell() { harm.append(what) }
        }
        func checkPicture(_ when: String, screens: Int) throws {
            try check("the picture \(when)") {
                guard machine.displayNames.count == (driver == .fbdev ? 1 : screens) else { return false }
                return try machine.displayNames.indices.allSatisfy {
                    try (driver == .fbdev ? framebuffer.visible.picture() : gpu.picture($0))
                        == machine.expectedGlass($0)
                }
            }
        }

        var theme = Theme.default
        theme.reducesMotion = true
        try machine.boot(theme: SplashTheme(theme))
        try machine.send("progress 40 --duration 0.04")
        machine.run(0.1)
        try checkPicture("at the start", screens: 1)

        gpu.plug(1, (80, 48))
        machine.nodes["/dev/input/event1"] = keyboard
        machine.run(0.1)
        try checkPicture("after hotplug", screens: 2)
        check("the keyboard") { keyboard.openCount == 1 }

        for leave in ["release", "hide"] {
            try machine.send(leave)
            if gpu.master != nil { harm.append("master after \(leave)") }
            if leave == "hide" && machine.terminal.isGraphics { harm.append("the console after hide") }
            try machine.send("message After \(leave)", "resume")
            machine.run(0.1)
            try checkPicture("after \(leave)", screens: 2)
        }

        try machine.send(ending)
        check("the exit") { machine.runner.model.hasExited }
        if !machine.terminal.showsText || machine.terminal.active != 1 { harm.append("the console at the end") }
        if gpu.openCount + machine.nodes.values.map(\.openCount).reduce(0, +) > 0 { harm.append("an open device") }
        if gpu.buffers.count + gpu.framebuffers.count + gpu.blobs.count > 0 { harm.append("a buffer or a blob") }
        return harm
    }
}
