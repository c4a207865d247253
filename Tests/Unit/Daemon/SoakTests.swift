import CMalloc
import Sheen
import Testing

@testable import SheenTestSupport

/// Thirty days on the manual clock, in bursts of commands with a still screen between. `make soak` sends a million.
struct SoakTests {
    static let month = 30.0 * 86_400
    static let commandsInABurst = 250

    /// In a process of its own, since both are counted for the whole process.
    @Test func memoryAndDescriptorsStayFlat() async {
        await #expect(processExitsWith: .success) { try SoakTests().liveAMonth() }
    }

    private func liveAMonth() throws {
        let bursts =
            (ThisProcess.environment("SHEEN_SOAK_COMMANDS").flatMap { Int($0) } ?? 10_000) / Self.commandsInABurst
        let machine = try FakeMachine()
        let gpu = FakeGPU(("DSI-1", 320, 240), ("HDMI-A-1", 0, 0))
        defer { machine.shutDown() }
        machine.cards["/dev/dri/card0"] = gpu
        try machine.boot()
        for line in 0..<2000 { try machine.send("log \(line) fills the details to their limit") }

        var random = Seeded(15)
        var heap = [Int]()
        var descriptors = Set<Int>()
        heap.reserveCapacity(bursts)
        for burst in 1...bursts {
            for step in 0..<Self.commandsInABurst {
                try machine.send(command(&random))
                if step % 25 == 0 { machine.run(0.03) }
                if step == 100 { plug(true, machine, gpu, width: random.int(100...400)) }
            }
            plug(false, machine, gpu)
            try machine.send("resume", "theme default", "dismiss --all", "mode boot", "steps", "fail Still")
            machine.announce()
            machine.run(Self.month * Double(burst) / Double(bursts) - machine.loop.now)
            try #require(machine.log.problems == [])
            // The fakes' own records are not the product's memory.
            gpu.calls = []
            machine.log.clear()
            heap.append(heapBytes())
            descriptors.insert(descriptorCount())
            let expected = try machine.expectedGlass()
            try #require(machine.loop.nextDeadline == nil && gpu.picture() == expected)
        }
        // Caches fill and empty, so it is their peaks that must not rise.
        let peaks = (early: heap[..<(bursts / 2)].max()!, late: heap[(bursts / 2)...].max()!)
        #expect(peaks.late - peaks.early < 300_000, "the heap's peak in bytes, in each fortnight: \(peaks)")
        #expect(descriptors.count == 1)
    }

    @Test func anApplicationKeepsNothingOfADisplayOrATerminalThatItHasLeft() async {
        await #expect(processExitsWith: .success) { try SoakTests().switchDisplaysAndTerminals() }
    }

    private func switchDisplaysAndTerminals() throws {
        let machine = try FakeMachine()
        let gpu = FakeGPU(("DSI-1", 320, 240))
        machine.cards["/dev/dri/card0"] = gpu
        machine.nodes["/dev/input/event0"] = FakeInput.slotted
        let application = try machine.application()
        var screenCount = 0
        application.onScreen = { screen in
            screenCount += 1
            // As in any application, the page's actions hold the screen that holds the page.
            screen.page = Button("Ask") { screen.present(Alert("Sure?")) }
            screen.onActivity = { _ = screen }
        }
        var held: [(heap: Int, handles: [Int])] = []
        for round in 1...60 {
            machine.run(1)
            for phase in [Touch.Phase.began, .ended] { application.screens[0].touch(phase, at: Point(x: 160, y: 120)) }
            application.displays.hide()
            machine.run(1)
            application.displays.resume()
            for size in [nil, (320, 240)] {
                gpu.plug(0, size)
                machine.announce()
                machine.run(1)
            }
            application.screens[0].press(.enter)
            machine.run(2)
            gpu.calls = []
            machine.log.clear()
            guard round % 30 == 0 else { continue }
            held.append((heapBytes(), [descriptorCount(), gpu.openCount, gpu.buffers.count, gpu.framebuffers.count]))
        }
        #expect(screenCount == 1)
        #expect(held[0].handles == held[1].handles)
        #expect(gpu.buffers.count <= 2)
        #expect(held[1].heap - held[0].heap < 20_000, "\(held)")
    }

    @Test func theShimmerIsAsSmoothAfterAMonth() throws {
        let bar = ProgressBar(theme: .default)
        let scene = Scene(343, 26)
        scene.root.sublayers = [bar]
        bar.setValue(1, duration: 0)
        scene.update(at: 0)
        func sweep(from start: Double) throws -> [Image] {
            try (1..<90).map { try scene.picture(at: start + Double($0) / 60) }
        }
        // A month is a whole number of the shimmer's periods.
        let first = try sweep(from: 0)
        let last = try sweep(from: Self.month)
        #expect(zip(first, last).allSatisfy { $0.difference(from: $1).largest <= 1 })
        #expect(zip(last, last.dropFirst()).dropFirst(10).dropLast(10).allSatisfy { $0 != $1 })
    }

    private func command(_ random: inout Seeded) -> String {
        let number = random.int(0...100)
        let id = "--id \(random.int(0...40))"
        let text = String(
            String.UnicodeScalarView((0..<8).map { _ in Unicode.Scalar(UInt32(random.int(0xC0...0x24F)))! }))
        guard random.chance(0.2) else { return random.pick(["progress \(number)", "message \(text)", "log \(text)"]) }
        return random.pick([
            "alert \(text) --timeout 0.1 --detach", "alert A \(text) --qr \(text) --detach \(id)",
            "ask \(text) --secret",
            "sheet \(text) --log --radius \(number / 2) \(id)",
            "sheet S --playground --colors #123,#456 --angle \(number)",
            "choose \(text) --item \(text) --item B --multiple --timeout 0.1 --detach",
            "choose L --item A --detach \(id)",
            "ask \(text) --digits --error \(text) --idle 0.1", "steps \(text) B C", "step \(number % 3 + 1) \(text)",
            "done",
            "set name\(number % 50) \(text)", "language " + random.pick(["en", "de", "ru"]), "key down", "key space",
            "dismiss", "dismiss --all", "key enter", "key tab", "type a", "tap \(3 * number) 150",
            "drag 160 130 160 \(number)",
            "detent large", "phase 0 \(number) --seconds 9", "progress pulse", "mode update", "status", "sync",
            "theme " + random.pick(["default", "classic", ThemeFolder.example]),
            random.pick(["hide", "release", "resume", "resume"]),
        ])
    }

    private func plug(_ isIn: Bool, _ machine: FakeMachine, _ gpu: FakeGPU, width: Int = 0) {
        gpu.plug(1, isIn ? (width, 200) : nil)
        machine.nodes["/dev/input/event0"]?.channel = nil
        machine.nodes["/dev/input/event0"] = isIn ? FakeInput.slotted : nil
    }

    private func heapBytes() -> Int {
        let figures = mallinfo2()
        return figures.uordblks + figures.hblkhd
    }
}
