import Sheen
import SheenDaemon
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

    @Test(arguments: [0, 40])
    func somethingStillMovesAfterAMinuteOfSilence(percent: Int) throws {
        var theme = Theme.default
        theme.bar.shimmers = false
        let stage = try Stage((320, 240), theme: theme)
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
        #expect(stage.splash.application.loop.nextDeadline == nil)
    }
}
