import Sheen
import SheenModel
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The checklist, success, and the hidden bar.
struct StepTests {
    let stage = try! Stage((480, 300))

    var states: String { stage.status["steps"].elements.compactMap { $0["state"].string }.joined(separator: " ") }
    var percent: Double? { stage.status["progress"].number }

    @Test func aStepHasItsWeightsPartOfTheBar() throws {
        try stage.play("steps A B C --weights 1,2,5")
        #expect(states == "waiting waiting waiting")
        try stage.play("step 2")
        #expect(states == "done running waiting")
        #expect(percent == 12.5)
        try stage.play("progress 50", #"step 2 "half way""#)
        #expect(percent == 25)
        #expect(stage.texts.contains("half way"))
        try stage.play("step 3", "progress 100")
        #expect(percent == 100)
        #expect(states == "done done running")
    }

    @Test func aFailedStepCanBeTriedAgain() throws {
        try stage.play("steps A B", "step 2", "progress 50", "fail Broken")
        #expect(states == "done failed")
        try stage.play("step 2")
        #expect(states == "done running")
        #expect(!stage.status["failed"].isTrue)
        #expect(percent == 50)
    }

    @Test func aStepThatIsNotThereChangesNothing() throws {
        #expect(try stage.send("step 1").line == "error unavailable there is no checklist; `steps` makes one")
        try stage.play("steps A B", "step 1")
        #expect(try stage.send("step 3").line == "error bad-argument there is no step 3; the last is 2")
        #expect(states == "running waiting")
    }

    @Test(arguments: [("watch \(ThisProcess.id)", "done running", 75.0), ("mode update", "", 0), ("steps", "", 50)])
    func onlyAModeOrNoNamesClearsIt(line: String, expected: String, percent: Double) throws {
        try stage.play("steps A B", "step 2", line, "progress \(expected.isEmpty ? percent : 50)")
        #expect(states == expected)
        #expect(self.percent == percent)
    }

    @Test func successHasAFullBarAndNoWarning() throws {
        try stage.play(
            "mode update", "note Keep it plugged in", "steps A B", "step 1", "done All is well", "progress 3")
        #expect(stage.texts == ["Update installed", "All is well"])
        #expect(percent == 100)
        #expect(states == "done done")
        #expect(try stage.restarted().status["done"].isTrue)
    }

    @Test(arguments: ["mode update", "watch \(ThisProcess.id)", "step 1", "fail Broken"])
    func successLastsUntil(line: String) throws {
        try stage.play("mode update", "steps A", "done All is well", line)
        #expect(stage.status["done"] == .bool(false))
        #expect(!stage.texts.contains("All is well"))
    }

    @Test(arguments: ["watch 7", "mode update --watch 7"])
    func aWatchedProcessMayEndAfterASuccess(watching: String) throws {
        var model = Model()
        for command in [try Command(line: watching), .done("")] {
            _ = model.handle(.command(command, from: Request(id: 1, user: 0)), now: 0)
        }
        _ = model.handle(.processEnded(7, .seen), now: 1)
        #expect(model.splash.failure == nil)
    }

    @Test func aProcessThatEndsWhileAStepRunsHasFailedThoughTheBarIsFull() throws {
        var model = Model()
        for line in ["mode update --watch 7", "steps A B", "step 2", "progress 100"] {
            _ = model.handle(.command(try Command(line: line), from: Request(id: 1, user: 0)), now: 0)
        }
        _ = model.handle(.processEnded(7, .seen), now: 1)
        #expect(model.splash.failure != nil)
    }

    @Test(arguments: ["progress 5", "progress pulse", "phase 10 20", "step 1", "mode boot"])
    func theBarIsHiddenUntil(line: String) throws {
        let bar = try #require(stage.screen.content.descendants.lazy.compactMap { $0 as? ProgressBar }.first)
        try stage.play("steps A", "progress none", "message Hello", "progress 50 --boot")
        #expect(bar.isHidden)
        #expect(stage.texts == ["Starting", "A", "Hello"])
        #expect(try stage.restarted().status["progress"] == .null)
        try stage.play(line)
        #expect(!bar.isHidden)
    }

    @Test func aLongChecklistKeepsTheRunningStepInSight() throws {
        try stage.play("steps " + (1...32).map { "S\($0)" }.joined(separator: " "))
        for step in [1, 17, 32] {
            try stage.play("step \(step)")
            #expect(stage.texts.contains("S\(step)"))
        }
    }
}
