import Sheen
import SheenModel
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// What the update screen does by itself as time passes.
struct UpdateScreenTests {
    @Test func theTimeLeftShowsOnlyWhileTheSpeedIsSteady() throws {
        let stage = try Stage((320, 240))
        func note(after steps: some Sequence<Int>) throws -> String? {
            try stage.play(steps.flatMap { ["sleep 2", "progress \($0)"] } + ["sleep 0"])
            return stage.status["note"].string
        }
        try stage.play("mode update")
        #expect(try note(after: 1...3) == "Do not switch off.")
        #expect(try note(after: 4...10) == "Do not switch off. About 3 minutes left.")
        #expect(try note(after: 11...90) == "Do not switch off. Less than a minute left.")
        try stage.play("sleep 11")
        #expect(stage.status["note"].string == "Do not switch off.", "the sender has gone quiet")
        try stage.play("mode update")
        #expect(try note(after: [1, 2, 3, 4, 30, 60, 80]) == "Do not switch off.")
    }

    /// The download takes 20 minutes.
    @Test(arguments: [(2, 3), (5, 15), (10, 30), (1, 11)])
    func aDownloadInBurstsHasItsTimeLeft(busy: Int, idle: Int) {
        let share = 100.0 / 1200 * Double(busy + idle) / Double(busy)
        let errors = errorsOfTimeLeft(from: 8 * (busy + idle)) { $0 % (busy + idle) < busy ? share : 0 }
        #expect(errors.count > 500)
        #expect(errors.allSatisfy { ($0 ?? 1) < 0.3 }, "\(errors)")
    }

    @Test(arguments: 1...4)
    func aDownloadInUnevenBurstsMostlyHasItsTimeLeft(seed: Int) {
        var random = Seeded(seed)
        var isBusy = true
        let errors = errorsOfTimeLeft(from: 200) { _ in
            if random.chance(0.2) { isBusy.toggle() }
            return isBusy ? random.real(0.1...0.2) : 0
        }
        #expect(errors.count { ($0 ?? 1) < 0.4 } > errors.count * 8 / 10, "\(errors)")
    }

    @Test func theTimeLeftFollowsALastingChangeOfSpeed() {
        let errors = errorsOfTimeLeft(from: 245) { $0 < 200 ? 0.3 : 0.04 }
        #expect(errors.count > 500)
        #expect(errors.allSatisfy { ($0 ?? 1) < 0.2 }, "\(errors)")
    }

    /// By what fraction the minutes on the screen are wrong in each second, while over five are left. Nil if none show.
    func errorsOfTimeLeft(from start: Int, gain: (_ second: Int) -> Double) -> [Double?] {
        var model = Model()
        _ = model.handle(.command(.mode(.update), from: Request(id: 0, user: 0)), now: 0)
        var percent = 0.0
        var shown: [Double?] = []
        while percent < 100 {
            let now = Double(shown.count)
            percent += gain(shown.count)
            _ = model.handle(.command(.progress(percent), from: Request(id: 0, user: 0)), now: now)
            shown.append(
                model.splash.lines(in: model.words, at: now).note.firstMatch(of: /\d+/).flatMap { Double($0.0) })
        }
        return (start..<shown.count - 300).map { second in
            shown[second].map { abs($0 * 60 / Double(shown.count - second) - 1) }
        }
    }

    @Test(arguments: [
        ("en", "--bytes 12345678 --total 1234567890 --speed 999600", "12 MB of 1.2 GB (1.0 MB/s)"),
        ("en", "--bytes 7", "7 B"), ("en", "--speed 9960", "10 kB/s"), ("en", "--bytes 1e12", "1.0 TB"),
        ("fr", "--bytes 1500000 --total 4e7 --speed 250000", "1,5 Mo sur 40 Mo (250 ko/s)"),
        ("ru", "--bytes 1500000 --speed 250000", "1,5 МБ (250 кБ/с)"),
    ])
    func bytesAndSpeedStandUnderTheWarning(language: String, options: String, line: String) throws {
        let stage = try Stage((240, 135))
        try stage.play("language \(language)", "mode update", "progress 40", "transfer " + options, "sleep 1")
        #expect(stage.status["note"].string == stage.runner.model.words[.updateNote] + "\n" + line)
        #expect(stage.texts.contains { $0.hasSuffix(line) })
    }

    @Test(arguments: [
        "sleep 10", "transfer", "phase 50 100", "fail", "done", "notice Undone", "mode update", "unwatch 1",
    ])
    func bytesAndSpeedGoWhenTheyNoLongerHold(line: String) throws {
        let stage = try Stage((320, 240))
        try stage.play("mode update", "transfer --bytes 5 --speed 2", "sleep 1")
        #expect(stage.status["transfer"].text == #"{"bytes":5,"total":null,"speed":2}"#)
        try stage.play(line, "sleep 0.1")
        #expect(!stage.texts.contains { $0.contains("B/s") })
        #expect(stage.status["transfer"] == .null)
    }

    @Test(arguments: [0, 40])
    func somethingStillMovesAfterAMinuteOfSilence(percent: Int) throws {
        var theme = Theme.default
        theme.bar.shimmers = false
        let stage = try Stage((320, 240), theme: SplashTheme(theme))
        try stage.play("mode update", "progress pulse", "progress 100", "progress \(percent)", "sleep 60")
        let before = stage.screen.frameCount
        try stage.play("sleep 5")
        #expect(stage.screen.frameCount > before + 30)
    }

    @Test func aFailureOutlastsItsSenderAndAStillSceneArmsNoTimer() throws {
        let stage = try Stage((320, 240))
        try stage.play(
            "mode update", "progress 30", "fail No root", "alert Sorry --detach", "quit --if-booting", "sleep 20")
        #expect(stage.status["failed"].isTrue)
        #expect(stage.status["overlays"].elements.count == 1)
        #expect(stage.runner.host.loop.nextDeadline == nil)
    }
}
