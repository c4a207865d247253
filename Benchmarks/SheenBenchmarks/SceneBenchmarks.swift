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
        let cairo: CairoBar = try CairoBar(like: player.splash.application.screens[0], on: frame)
        row(
            "the moving, shimmering bar", bar,
            cairo: race(rounds: 4, [cairo.drawSweep])[0] / Double(CairoBar.framesInASweep))

        let behind: [String] = start + ["progress 62", "sync"]
        let alert: String =
            "alert \"Update ready\" \"Version 2.4 is installed. The kiosk needs to restart to use it.\" --button Restart --button Later"
        row("an alert entering, all dimming", try measure(after: behind, [alert], seconds: 0.5))
        let sheets: [String] =
            behind + (1...20).map { "log Line \($0) of the details" } + ["sheet Details --log", "sync"]
        row("a sheet rising, all scaling", try measure(after: sheets, ["detent large"], seconds: 0.3))
        row(
            "two stacked sheets scaling",
            try measure(after: sheets + ["sheet Second --playground", "sync"], ["detent large"], seconds: 0.3))
    }

    /// The mean time of the frames in so many seconds after some commands, in the best of several rounds.
    private func measure(after setUp: [String], _ lines: [String], seconds: Double) throws(SheenError) -> Double {
        var best: Double = .infinity
        for _ in 0..<6 {
            try player.play(setUp, name: "benchmark")
            let (frames, start): (Int, Double) = (display.frameCount, monotonicTime())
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
