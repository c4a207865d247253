import Sheen
import SheenModel
import SheenProtocol
import SheenRunner
import Testing

@testable import SheenTestSupport

/// That the model holds all of the state, over every kind of command, gesture and overlay.
struct PropertyTests {
    /// `SHEEN_SEEDS=500 make check FILTER=PropertyTests` searches further.
    static let seeds = 1...(ThisProcess.environment("SHEEN_SEEDS").flatMap { Int($0) } ?? 6)

    @Test(arguments: seeds)
    func aViewThatWasUpdatedStepByStepDrawsAsAFreshOne(seed: Int) throws {
        var random = Seeded(seed)
        let rig = try Rig(fonts: Project.fonts())
        var history: [String] = []
        for _ in 0..<120 {
            let line = rig.nextLine(&random)
            history.append(String(line.replacing(Samples.long, with: "…").prefix(200)))
            _ = rig.runner.perform(try Command(line: line), by: random.user())
            // Commands come in the same turn, in the middle of animations, and at rest.
            if random.chance() { rig.loop.run(for: random.real(0...0.5)) }
            guard random.chance(0.3) else { continue }
            settle([rig])
            for screen in rig.runner.host.screens {
                try Look(of: screen).require(
                    toEqual: Look(of: rig.freshScreen(like: screen)), after: history.suffix(12))
            }
        }
    }

    /// A restart ends every connection, so the splash that goes on loses its clients at the same moments.
    @Test(arguments: seeds)
    func savingAndRestoringAtAnyStepChangesNoLaterReplyPictureOrExit(seed: Int) throws {
        var random = Seeded(1000 + seed)
        let fonts = try Project.fonts()
        var rigs = [try Rig(fonts: fonts), try Rig(fonts: fonts)]
        var replies: [[PendingReply]] = [[], []]
        var history: [String] = []
        for _ in 0..<60 {
            // An end that has to wait for a question is the one that must be saved.
            let isAsking = rigs[0].runner.model.overlays.question?.traits.role == .detachedQuestion
            let line = random.chance(isAsking ? 0.15 : 0.02) ? random.endingLine() : rigs[0].nextLine(&random)
            let user = random.user()
            history.append(String(line.replacing(Samples.long, with: "…").prefix(200)))
            // These two hold a count of frames and a shimmer. What else they hold is compared below.
            guard line != "status" && line != "screenshot" else { continue }
            for side in 0...1 { replies[side].append(rigs[side].runner.perform(try Command(line: line), by: user)) }
            settle(rigs)
            try #require(replies[0].map(\.line) == replies[1].map(\.line), "\(history.suffix(12))")

            if random.chance(0.4) && !rigs[1].runner.model.hasExited {
                history.append("(restart)")
                for reply in replies[0] { rigs[0].runner.withdraw(reply) }
                replies = [[], []]
                try rigs[1].restart()
                settle(rigs)
            }
            try requireAlike(rigs[0], rigs[1], after: history.suffix(12))
            if rigs[0].runner.model.hasExited { rigs = [try Rig(fonts: fonts), try Rig(fonts: fonts)] }
        }
    }

    /// In step, so that all keep the same time.
    private func settle(_ rigs: [Rig]) {
        repeat {
            for rig in rigs { rig.loop.run(for: 1) }
        } while !rigs.allSatisfy(\.runner.isSettled)
    }

    private func requireAlike(_ kept: Rig, _ restarted: Rig, after history: [String]) throws {
        try #require(kept.runner.model.hasExited == restarted.runner.model.hasExited, "\(history)")
        let statuses = [kept, restarted].map { $0.status.text.replacing(/"frames":\d+/, with: "") }
        try #require(statuses[0] == statuses[1], "\(history)")
        for (one, other) in zip(kept.runner.host.screens, restarted.runner.host.screens) {
            try Look(of: one).require(toEqual: Look(of: other), after: history)
        }
    }
}
