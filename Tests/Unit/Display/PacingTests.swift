import Testing

@testable import Sheen
@testable import SheenTestSupport

/// How many frames are drawn, on a manual clock and a machine whose load and frames' cost the test sets.
final class PacingTests {
    let machine: FakeMachine

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = FakeGPU(("HDMI-A-1", 160, 120))
        machine.frameCost = 0.002
    }

    deinit { machine.shutDown() }

    func setRunnable(_ threads: Int) { machine.texts["/proc/loadavg"] = "0.41 0.12 0.04 \(threads)/97 412" }

    func frames(in seconds: Double) -> Int {
        let before = machine.frameCount
        machine.run(seconds)
        return machine.frameCount - before
    }

    func boot(runnable: Int, _ line: String) throws {
        setRunnable(runnable)
        try machine.boot()
        try machine.send(line)
        machine.run(1.4)
    }

    @Test(arguments: [(1, 1, 52...60), (1, 2, 10...11), (4, 4, 52...60), (4, 5, 10...11)])
    func thePulseGivesWayOnlyWhenNoCoreIsSpare(cores: Int, runnable: Int, rate: ClosedRange<Int>) throws {
        machine.coreCount = cores
        try boot(runnable: runnable, "progress pulse")
        #expect(rate.contains(frames(in: 1)))
    }

    @Test(arguments: [(0.00001, 52...60), (0.0002, 22...26), (0.009, 10...11), (0.05, 2...2), (0.5, 1...1)])
    func theRateOnABusyCoreFollowsAFramesCost(cost: Double, rate: ClosedRange<Int>) throws {
        machine.frameCost = cost
        try boot(runnable: 3, "progress pulse")
        #expect(rate.contains(frames(in: 1)))
    }

    @Test(arguments: [(1, 3), (3, 1), (4, 0), (5, 0)])
    func onlyTheIdleCoresOfACalmMachineHelpWithFrames(runnable: Int, spare: Int) {
        machine.coreCount = 4
        let load = LoadMonitor(machine)
        func spareCores(at time: Double) -> Int {
            _ = load.isBusy(at: time)
            return load.spareCores
        }
        setRunnable(runnable)
        #expect([0, 1].map(spareCores) == [0, spare])
        // A busy boot has its lulls.
        setRunnable(9)
        #expect([2, 3].map(spareCores) == [0, 0])
        setRunnable(1)
        #expect(spareCores(at: 4) == 0)
    }

    @Test func otherWorkOfTheDaemonsIsNotHeldAgainstTheFrames() throws {
        try boot(runnable: 3, "progress pulse")
        machine.otherCost += 0.5
        #expect((10...11).contains(frames(in: 1)))
    }

    @Test func theRateFollowsTheLoadButNotASingleSample() throws {
        try boot(runnable: 1, "progress pulse")
        // Past the turn of the swing, where the fill hardly moves.
        machine.run(0.5)
        setRunnable(2)
        #expect(frames(in: 0.24) >= 12)
        setRunnable(1)
        #expect(frames(in: 1) >= 52)
        setRunnable(2)
        machine.run(1)
        #expect(frames(in: 1) <= 11)
        setRunnable(1)
        machine.run(1)
        #expect(frames(in: 1) >= 52)
    }

    @Test(arguments: [nil, "", "nonsense", "0 0 0 x/y 0"])
    func nothingGivesWayIfTheLoadCannotBeRead(text: String?) throws {
        try boot(runnable: 9, "progress pulse")
        machine.texts["/proc/loadavg"] = text
        machine.run(1)
        #expect(frames(in: 1) >= 52)
    }

    @Test func aStreamOfProgressGivesWayAndStillEndsOnItsLastValue() throws {
        try boot(runnable: 2, "progress 50")
        var drawn = 0
        for percent in 51...100 {
            try machine.send("progress \(percent)")
            drawn += frames(in: 0.02)
        }
        #expect((9...12).contains(drawn))
        let sync = try machine.send("sync")
        machine.run(2)
        #expect(sync.line == "ok")
        #expect(try #require(machine.runner.host.screens[0].content.sublayers.first).percent == 100)
    }

    @Test func newTextShowsWithinATenthOfASecondHoweverDearFramesAre() throws {
        machine.frameCost = 0.5
        try boot(runnable: 2, "progress pulse")
        for count in 1...5 {
            try machine.send("message \(count)")
            #expect(frames(in: 0.1) == 1)
        }
    }

    @Test func anAlertEntersAtTheDisplaysRateOnABusyCore() throws {
        try boot(runnable: 2, "progress pulse")
        try machine.send("alert Question")
        machine.run(0.1)
        #expect(frames(in: 0.3) >= 17)
        machine.run(2)
        #expect(frames(in: 1) <= 11)
    }

    @Test func aKeyShowsInTheNextFrameOnABusyCore() throws {
        let keyboard = FakeInput.keyboard
        machine.nodes["/dev/input/event0"] = keyboard
        try boot(runnable: 2, "ask Name")
        machine.run(2)
        for _ in 0..<5 {
            keyboard.press(30)
            #expect(frames(in: 0.02) == 1)
        }
    }

    @Test func aTouchShowsInTheNextFrameOnABusyCore() throws {
        try boot(runnable: 2, "progress pulse")
        try machine.send("alert Question --button Yes")
        machine.run(2)
        while frames(in: 0.001) == 0 {}
        machine.runner.host.screens[0].touch(.began, at: try machine.status.button("Yes"))
        #expect(frames(in: 0.02) == 1)
    }
}

extension Layer {
    fileprivate var percent: Int? { sublayers.compactMap { $0 as? ProgressBar }.first.map { Int($0.shownValue * 100) } }
}
