import Sheen
import SheenDaemon
import SheenProtocol

/// Whole frames of the daemon on a double-buffered memory display: animation, layout, damage, drawing and write-out.
struct SceneBenchmarks {
    private let frame: Frame
    private let display: MemoryDisplay
    private let player: ScriptPlayer

    init(_ frame: Frame) throws(SheenError) {
        self.frame = frame
        display = try MemoryDisplay(width: frame.size.width, height: frame.size.height)
        player = try ScriptPlayer(Application.Options(displays: .only(display)), theme: .default, log: .standardError)
    }

    func run() throws(SheenError) {
        Report.row("\na frame of", " Sheen", " memcpy", " of memcpy", " Cairo", " vs Cairo")
        let start: [String] = ["dismiss --all", "mode update", "message Writing root filesystem (2 of 3)"]
        // From a tenth to full, in step with one sweep of the shimmer.
        let bar: Double = try measure(
            after: start + ["sleep 3", "progress 10 --duration 0", "sleep 0.05"],
            ["progress 100 --duration 1.4 --curve linear"], seconds: 1.4)
        try player.play(start + ["sleep 0.1", "progress 62 --duration 0", "sleep 3"], name: "benchmark")
        let cairo = try CairoBar(like: player.splash.application.screens[0], on: frame)
        row(
            "the moving, shimmering bar", bar,
            cairo: race(rounds: 4, [cairo.drawSweep])[0] / Double(CairoBar.framesInASweep))

        let behind: [String] = start + ["progress 62", "sync"]
        let text = "Version 2.4 is installed. The kiosk needs to restart to use it."
        let alert = "alert Update \"\(text)\" --button Restart --button Later"
        let entering: Double = try measure(after: behind, [alert], seconds: 0.5)
        try player.play(["dismiss --all", "fail", "sync"], name: "benchmark")
        let page: Image = display.picture()
        try player.play([alert], name: "benchmark")
        let peer = try CairoAlert(over: page, like: display.picture(), on: frame) {
            Alert("Update", message: text, buttons: ["Restart", "Later"], theme: $0)
        }
        row("an alert entering, all dimming", entering, cairo: race([peer.draw])[0])
        let sheets: [String] =
            behind + (1...20).map { "log Line \($0) of the details" } + ["sheet Details --log", "sync"]
        row("a sheet rising, all scaling", try measure(after: sheets, ["detent large"], seconds: 0.3))
        row(
            "two stacked sheets scaling",
            try measure(after: sheets + ["sheet Second --playground", "sync"], ["detent large"], seconds: 0.3))
    }

    /// Once every kind of frame has been drawn before.
    func countAllocations() throws(SheenError) {
        Report.row("\nheap allocations in a frame of")
        let scenes: [(name: String, lines: [String])] = [
            ("the shimmer", ["progress 62", "sleep 9.1"]), ("the pulse", ["progress pulse", "sleep 4"]),
            ("the shimmer under an alert", ["progress 62", "alert Q", "sleep 9.1"]),
            (
                "the bar moving, with its number",
                ["dismiss", "progress 10", "sleep 5", "progress 100 --duration 9 --curve linear", "sleep 1"]
            ),
        ]
        for (name, lines) in scenes {
            try player.play(lines, name: "benchmark")
            let frames = display.frameCount
            let allocations = allocationCount
            player.splash.application.run(for: 4.5)
            Report.row(
                name, (Double(100 * (allocationCount - allocations) / (display.frameCount - frames)) / 100).decimalText)
        }
    }

    /// The mean time of the frames in so many seconds after some commands, in the best of several rounds.
    private func measure(after setUp: [String], _ lines: [String], seconds: Double) throws(SheenError) -> Double {
        var best: Double = .infinity
        for _ in 0..<6 {
            try player.play(setUp, name: "benchmark")
            let frames = display.frameCount
            let start = monotonicTime()
            try player.play(lines + ["sleep \(seconds.decimalText)"], name: "benchmark")
            best = min(best, (monotonicTime() - start) / Double(display.frameCount - frames))
        }
        return best
    }

    private func row(_ name: String, _ time: Double, cairo: Double? = nil) {
        let memcpy: Double = race([frame.memcpy])[0]
        Report.row(
            name, Report.milliseconds(time), Report.milliseconds(memcpy), Report.ratio(time, memcpy),
            cairo.map(Report.milliseconds) ?? "", cairo.map { Report.ratio($0, time) } ?? "")
    }
}
