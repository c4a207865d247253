import SheenProtocol
import Testing

@testable import SheenModel
@testable import SheenTestSupport

/// What the screen claims, and whether the keys are held back, for each way in which an update can end.
struct EndingOfUpdateTests {
    enum Claim {
        case updating, success, failure, nothing
    }

    /// Besides commands, a line may be `PID ends`, `PID fails`, `PID is missed` or `handed over`.
    struct Story {
        var model = Model()
        var lastEffects: [Effect] = []

        init(_ lines: String) throws { try go(lines) }

        mutating func go(_ lines: String) throws {
            let ends: [Substring: ProcessEnd] = ["ends": .seen, "fails": .failed, "missed": .missed]
            for line in lines.split(separator: "; ") {
                let words = line.split(separator: " ")
                let event: Event =
                    if let id = Int32(words[0]) { .processEnded(id, ends[words.last!]!) } else if line == "handed over"
                    {
                        .handedOver
                    } else { .command(try Command(line: String(line)), from: Request(id: 0, user: 0)) }
                lastEffects = model.handle(event, now: 0)
            }
        }

        var claim: Claim {
            let lines = model.splash.lines(in: model.words, at: 0)
            let warns = lines.note == "Do not switch off."
            #expect(warns == (lines.title == "Installing update"))
            return model.splash.failure != nil
                ? .failure : model.splash.isDone ? .success : warns ? .updating : .nothing
        }
    }

    static let good = "job --id good --caller 1; watch 2; progress 100; unwatch 2"
    static let bad = "job --id bad --caller 1; watch 2; fail No room; unwatch 2"
    static let script = "mode update --watch 1"

    @Test(arguments: [
        ("\(script); \(good)", Claim.updating),
        ("\(script); \(good); 1 ends", .nothing),
        ("\(script); \(good); 1 fails", .failure),
        ("\(script); phase 0 50; \(good); 1 ends", .failure),
        ("\(script); steps A; step 1; \(good); 1 ends", .failure),
        ("\(script); watch 2; progress 100; 1 ends", .failure),
        ("\(script); 1 is missed", .nothing),
        ("\(script); watch 2; 2 is missed", .updating),
        ("\(script); \(good); done; 1 fails", .success),
        ("\(script); \(bad); notice Undone; 1 fails", .nothing),
        ("\(script); \(bad); done", .failure),
        ("\(script); \(bad); \(good); done", .updating),
        ("\(script); \(bad); \(good); done; 1 ends", .failure),
        ("\(script); \(bad); fail In other words; \(good); done; 1 ends", .failure),
        ("\(script); \(bad); job --id bad; watch 2; progress 100; unwatch 2; done", .success),
        ("\(script); steps A B; step 1; \(bad); step 2; \(good); done; 1 ends", .failure),
        ("\(script); steps A B; step 1; \(bad); step 1; \(good); step 2; done", .success),
        ("\(good)", .updating),
        ("\(good); 1 ends", .nothing),
        ("\(good); 1 fails", .nothing),
        ("\(good); 1 ends; phase 50 100", .updating),
        ("\(good); 1 ends; done", .success),
        ("mode update; phase 0 40; \(good); 1 ends", .nothing),
        ("mode update; phase 0 40; \(good); 1 fails", .failure),
        ("\(script); job --id pipe; fail Full; \(good); done; 1 ends", .failure),
        ("\(script); fail No network; \(good); done", .success),
        ("\(bad); 1 fails; \(good); done", .success),
        ("mode update; job --caller 1; 1 fails", .failure),
        ("mode update; job --caller 1; progress 5; 1 ends", .updating),
        ("job --caller 1; watch 2; 1 ends", .updating),
        ("job --caller 1; watch 2; 1 ends; progress 100; unwatch 2; 2 ends", .nothing),
        ("watch 2; 2 is missed", .nothing),
        ("watch 2; 2 is missed; fail Late", .failure),
        ("watch 2; progress 100; unwatch 2 --last", .success),
        ("\(script); watch 2; progress 100; unwatch 2 --last", .updating),
    ])
    func theScreenSaysOnlyWhatIsKnown(lines: String, claim: Claim) throws {
        let story = try Story(lines)
        #expect(story.claim == claim)
        #expect(story.model.guardsUpdate == (claim == .updating))
        #expect(try Model(saved: story.model.saved) == story.model.lasting)
    }

    @Test func aFailedStepKeepsItsMarkUntilItIsTriedAgain() throws {
        var story = try Story("mode update; steps A B C; step 1; fail X; step 2; step 3")
        #expect(story.model.splash.checklistRows.map(\.state) == [.failed, .done, .running])
        try story.go("done")
        #expect(story.lastEffects.count == 1 && !story.model.splash.isDone)
        try story.go("step 1")
        #expect(story.model.splash.checklistRows.map(\.state) == [.running, .waiting, .waiting])
    }

    @Test(arguments: [script + "; watch 2", "job --id a --caller 1; watch 2"])
    func aHandOverInMidUpdateLeavesTheDaemonForTheScript(beginning: String) throws {
        var story = try Story(beginning + "; quit --keep; handed over")
        #expect(story.model.guardsUpdate)
        try story.go("progress 100; unwatch 2; done")
        #expect(story.model.splash.isDone && !story.model.hasExited && !story.model.guardsUpdate)
        try story.go("1 ends")
        #expect(story.model.hasExited)
    }

    @Test func aDaemonThatStaysForAScriptStillDoesAfterACrash() throws {
        let story = try Story(Self.script + "; watch 2; quit --keep; handed over")
        var model = try Model(saved: story.model.saved)
        _ = model.handle(.restarted(continuesHandOver: false), now: 0)
        #expect(!model.hasExited && model.isLingering)
    }

    @Test func aHandOverEndsAnUpdateInWhichNothingHasRun() throws {
        #expect(try !Story("mode update; job --caller 1; progress 30; quit --keep; handed over").model.hasExited)
        #expect(try Story("mode update; job --caller 1; quit --keep; handed over").model.hasExited)
    }

    @Test func aBootThatIsBegunAfreshStillEndsWithItsLastQuestion() throws {
        #expect(try Story("alert Q --detach; quit --if-booting; mode boot; dismiss").model.hasExited)
        #expect(try !Story("alert Q --detach; quit --if-booting; mode update; dismiss").model.hasExited)
    }
}
