import Sheen
import SheenRunner
import SheenScenes

/// Whole frames of the daemon, beside a `memcpy` of one and beside Cairo.
struct SceneBenchmarks {
    private static var rounds: Int { 6 }

    private let frame: Frame
    private let panel: Panel

    init(_ frame: Frame) throws(SheenError) {
        self.frame = frame
        panel = try Panel(frame.size)
    }

    func run() throws(SheenError) {
        Report.row("\na frame of", " Sheen", " memcpy", " of memcpy", " Cairo", " vs Cairo")
        try compareBar()
        let upright = try compareAlert("an alert entering, all dimming", on: panel)
        let turned = try measure(.alert, on: Panel(frame.size, rotation: .clockwise))
        row("the same turned by 90°", turned)
        Report.row("  beside the upright one", Report.ratio(turned, upright))
        row(
            "the same over a photograph",
            try measure(.alert, on: Panel(frame.size, theme: .overAPhotograph(of: frame.size))))
        row("a sheet rising, all scaling", try measure(.sheet, on: panel))
        row("two stacked sheets scaling", try measure(.stackedSheets, on: panel))
    }

    func runInRGB565() throws(SheenError) {
        try compareAlert("an alert at \(frame.size.text), RGB565", on: Panel(frame.size, format: .rgb565))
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
            try panel.play(lines)
            let frames = panel.display.frameCount
            let allocations = allocationCount
            panel.player.runner.host.run(for: 4.5)
            let hundredths = 100 * (allocationCount - allocations) / (panel.display.frameCount - frames)
            Report.row(name, (Double(hundredths) / 100).decimalText)
        }
    }

    private func compareBar() throws(SheenError) {
        let time = try measure(.bar, on: panel)
        try panel.play(Motion.updating + ["sleep 0.1", "progress 62 --duration 0", "sleep 3"])
        let cairo = try CairoBar(like: panel.player.runner.host.screens[0], on: frame)
        row(
            "the moving, shimmering bar", time,
            cairo: race(rounds: 4, [cairo.drawSweep])[0] / Double(CairoBar.framesInASweep))
    }

    /// Gives Sheen's time.
    @discardableResult
    private func compareAlert(_ name: String, on panel: Panel) throws(SheenError) -> Double {
        let time = try measure(.alert, on: panel)
        try panel.play(["dismiss --all", "fail", "sync"])
        let page = panel.display.picture()
        try panel.play(Motion.alert.commands)
        let cairo = try CairoAlert(over: page, like: panel.display.picture(), format: panel.display.info.format) {
            Alert("Update", message: Motion.alertText, buttons: ["Restart", "Later"], theme: $0)
        }
        row(name, time, cairo: race([cairo.draw])[0])
        return time
    }

    /// The mean time of its frames, in the best round.
    private func measure(_ motion: Motion, on panel: Panel) throws(SheenError) -> Double {
        var best = Double.infinity
        for _ in 0..<Self.rounds {
            try panel.play(motion.setUp)
            let start = monotonicTime()
            let frames = try panel.play(motion)
            best = min(best, (monotonicTime() - start) / Double(frames))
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
