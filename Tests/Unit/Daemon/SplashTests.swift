import Sheen
import SheenModel
import SheenSplash
import Testing

@testable import SheenTestSupport

struct SplashTests {
    let stage: Stage

    init() throws { stage = try Stage((480, 300)) }

    var bar: ProgressBar { (stage.screen.content.sublayers[0] as! SplashLayer).bar }

    @Test func phasesMapProgressAndCreep() throws {
        try stage.play("phase 20 60", "progress 50")
        #expect(stage.status["progress"].text == "40")
        let start = stage.player.now
        try stage.play("phase 60 80 --seconds 100")
        #expect(stage.player.now - start < 1.1, "creeping does not hold sync up")
        try stage.play("sleep \(50 - (stage.player.now - start))")
        #expect(abs(bar.shownValue - 0.7) < 0.001)
        #expect(stage.status["progress"].text == "70")
        try stage.play("progress 90", "sleep 10")
        #expect(abs(bar.shownValue - 0.78) < 1e-9, "a report ahead of the creep holds")
        try stage.play("sleep 41")
        #expect(bar.shownValue == 0.8)
    }

    @Test func aSlowCreepLetsTheLoopSleep() throws {
        var still = Theme.default
        still.bar.shimmers = false
        let stage = try Stage((480, 300), theme: SplashTheme(still))
        try stage.play("phase 0 100 --seconds 50000", "sleep 5")
        #expect(try #require(stage.runner.host.loop.nextDeadline) > stage.player.now + 1)
    }

    @Test func aScriptMayHaveANoBreakSpaceAfterItsVerb() throws {
        try stage.play("message\u{A0}5\u{A0}km")
        #expect(stage.status["message"].string == "5\u{A0}km")
    }

    @Test func aFailureStaysUntilTheNextModeWhichKeepsOverlaysAndDetails() throws {
        try stage.play("mode update", "progress pulse", "log kept", "sheet Kept", "note Mine")
        #expect(stage.status["progress"] == .null)
        #expect(stage.status["note"].string == "Mine")
        try stage.play("note")
        #expect(stage.status["note"].string == "Do not switch off.")
        try stage.play("fail Disk full", "message Later", "progress 50")
        #expect(stage.status["failed"].isTrue)
        #expect(stage.status["message"].string == "Disk full")
        try stage.play("mode reboot")
        #expect(
            ["failed", "progress", "title", "message"].map { stage.status[$0].text } == [
                "false", "0", "\"Restarting\"", "\"\"",
            ])
        #expect(stage.status["overlays"].elements.count == 1)
        #expect(stage.runner.model.splash.details.lines == ["kept"])
    }

    @Test func twoDisplaysShowOneStateEachAtItsOwnSize() throws {
        let both = try Stage((320, 240), (1280, 720))
        try both.play(Samples.update + ["sleep 3"])
        for display in both.displays {
            let alone = try Stage((display.info.size.width, display.info.size.height))
            try alone.play(Samples.update + ["sleep 3"])
            #expect(try display.picture() == alone.picture())
        }
    }

    @Test func aStepRepaintsLittleAndAFloodNoFasterThanTheDisplay() throws {
        try stage.play("progress 50", "sleep 3", "progress 51 --duration 0", "sleep 0.1")
        #expect(stage.displays[0].lastDamage.reduce(0) { $0 + $1.area } <= 343 * 17)
        let before = stage.displays[0].frameCount
        try stage.play((0..<1000).flatMap { ["progress \(Double($0) / 10) --duration 0", "sleep 0.001"] })
        #expect((55...61).contains(stage.displays[0].frameCount - before))
    }

    @Test func syncIsAnsweredWhenADragOutlastsItsDisplay() throws {
        try stage.send("drag 9 9 99 99 --seconds 1")
        try stage.send("release")
        let reply = try stage.send("sync")
        #expect(reply.line == nil)
        try stage.play("sleep 2")
        #expect(reply.line == "ok")
    }

    @Test func withNoFontTheBarStillRunsAndTheLogSaysWhatToInstall() throws {
        let bare = try Stage((480, 300)) { $0.fontDirectory = "/nonexistent" }
        try bare.play("progress 50", "alert Still --button Works")
        try bare.tap("Works")
        try bare.play()
        #expect(bare.displays[0].picture()[100, 168].channels[0] > 150)
        #expect(
            bare.log.problems == [
                "text cannot be shown: no font in /nonexistent: install fonts-inter, fonts-noto-core or fonts-dejavu-core"
            ])
    }

    @Test(arguments: [([], true), (["mode update"], false), (["fail x"], false)])
    func theEndOfBootEndsOnlyAnUndisturbedBootSplash(lines: [String], exits: Bool) throws {
        try stage.play(lines + ["alert Q"])
        #expect(try stage.send("quit --if-booting").line == "ok")
        #expect(!stage.runner.model.hasExited)
        try stage.send("key enter")
        #expect(stage.runner.model.hasExited == exits)
    }
}
