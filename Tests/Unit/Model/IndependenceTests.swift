import SheenBase
import SheenModel
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// That no user changes another's question or gets its answer, over ids that meet, full limits and crashes.
struct IndependenceTests {
    /// A model with its saved state, as the daemon keeps both.
    struct Machine {
        var model = Model()
        var file: [UInt8] = []
        var crashes = 0
        /// All that each user has been told, by request.
        var replies: [UInt32: [Request.ID: String]] = [:]
        private var senders: [Request.ID: UInt32] = [:]

        init() { showScreen() }

        mutating func handle(_ event: Event, at now: Double) {
            if case .command(_, let request) = event { senders[request.id] = request.user }
            for effect in model.handle(event, now: now) {
                switch effect {
                case .replyOnceSaved(let reply, let request):
                    file = model.saved
                    tell(reply.line, to: request)
                case .reply(let reply, let request): tell(reply.line, to: request)
                case .answer(let outcome, let request): tell(outcome.choice?.text ?? "cancelled", to: request)
                default: break
                }
            }
        }

        /// What has changed since the last save is lost.
        mutating func crash(at now: Double) throws {
            crashes += 1
            var configuration = Model.Configuration()
            configuration.idPrefix = "\(crashes)-"
            model = file.isEmpty ? Model(configuration) : try Model(saved: file, configuration)
            handle(.restarted(continuesHandOver: false), at: now)
            showScreen()
        }

        private mutating func tell(_ line: String, to request: Request.ID) {
            replies[senders[request]!, default: [:]][request] = line
        }

        private mutating func showScreen() {
            var displays = DisplayState()
            displays.hasScreen = true
            handle(.displaysChanged(displays), at: 0)
        }
    }

    static let member: UInt32 = 1001

    /// Root's script runs twice, once alone and once beside a member, and the person treats root's questions alike.
    @Test(arguments: 1...8)
    func rootSeesAndHearsTheSameWhateverAMemberDoes(seed: Int) throws {
        var random = Seeded(seed)
        var alone = Machine()
        var shared = Machine()
        var request: Request.ID = 0
        for step in 0..<300 {
            let now = Double(step)
            for line in random.chance(0.03) ? flood(&random) : [line(&random, tag: "member", named: random.chance())] {
                request += 1
                shared.handle(.command(try Command(line: line), from: Request(id: request, user: Self.member)), at: now)
            }
            request += 1
            let command = try Command(line: line(&random, tag: "root", named: true))
            alone.handle(.timeout, at: now)
            shared.handle(.timeout, at: now)
            var events: [Event] = [.command(command, from: Request(id: request, user: 0))]
            // With no overlay of that id, root would be dismissing the member's.
            if case .dismiss(let id, _) = command, !alone.model.overlays.all.contains(where: { $0.id == id }) {
                events.removeLast()
            }
            for event in events
                + (0..<random.int(0...2)).map({ _ in .key(random.pick([.down, .enter, .character(" ")])) })
            {
                let isForMember = alone.model.overlays.question == nil
                if case .key = event, isForMember {} else { alone.handle(event, at: now) }
                shared.handle(event, at: now)
            }
            if random.chance(0.05) {
                (alone.file, shared.file) = (alone.model.saved, shared.model.saved)
                try alone.crash(at: now)
                try shared.crash(at: now)
            }
            let shown = shared.model.overlays.question.flatMap { $0.owner == 0 ? $0 : nil }
            try #require(shown?.request == alone.model.overlays.question?.request, "step \(step)")
            try #require(shown?.behavior == alone.model.overlays.question?.behavior, "step \(step)")
            try #require(answers(in: shared.replies[0]) == answers(in: alone.replies[0]), "step \(step)")
        }
        #expect(alone.replies[0]?.values.count { $0.contains("title") } ?? 0 > 20)
    }

    /// Each question's choices carry its number, so an answer shows which question it was given to.
    @Test(arguments: 1...8, [[0, member], [member, member + 1]])
    func anAnswerReachesOnlyWhoeverAskedThatQuestion(seed: Int, users: [UInt32]) throws {
        var random = Seeded(100 + seed)
        var machine = Machine()
        /// The number of the last question that each user has been promised under each id.
        var asked: [UInt32: [String: Request.ID]] = [:]
        var heard = 0
        for request in 1...Request.ID(600) {
            let (user, now) = (random.pick(users), Double(request))
            let id = random.pick(["a", "b"] + (asked[user] ?? [:]).keys.sorted().suffix(3))
            let naming = random.chance() ? " --id " + id : ""
            let isAsking = random.chance()
            let line = isAsking ? "alert Q --button q\(request) --detach" + naming : "answer \(id) --no-wait"
            machine.handle(.command(try Command(line: line), from: Request(id: request, user: user)), at: now)
            let reply = try #require(machine.replies[user]?[request])
            if isAsking, let given = JSON(parsing: reply.utf8.dropFirst(3))?["id"].string {
                try #require(!naming.isEmpty || asked[user]?[given] == nil, "the id \(given) was given out twice")
                asked[user, default: [:]][given] = request
            } else if let title = JSON(parsing: reply.utf8)?["title"].string {
                try #require(title == asked[user]?[id].map { "q\($0)" }, "\(line)")
                heard += 1
            }
            if random.chance(0.6) { machine.handle(.key(.enter), at: now) }
            if random.chance(0.1) { machine.file = machine.model.saved }
            if random.chance(0.1) { try machine.crash(at: now) }
        }
        #expect(heard > 20)
    }

    /// A refusal's words may say that another user has the id.
    private func answers(in replies: [Request.ID: String]?) -> [Request.ID: String] {
        (replies ?? [:]).mapValues { $0.hasPrefix("error") ? "error" : $0 }
    }

    private func line(_ random: inout Seeded, tag: String, named: Bool) -> String {
        let id = random.pick(["a", "b", "c"])
        let options =
            (random.chance() ? " --detach" : "") + (random.chance(0.3) ? " --timeout \(random.int(0...6))" : "")
            + (random.chance(0.3) ? " --default 2" : "") + (named ? " --id " + id : "")
        return random.pick([
            "alert \(tag) --button One --button Two" + options,
            "alert \(tag)" + options.replacing(" --default 2", with: ""),
            "choose \(tag) --item One --item Two" + options, "choose \(tag) --item One --item Two --multiple" + options,
            "answer " + id, "answer \(id) --no-wait", "dismiss --id " + id,
            tag == "root" ? "answer " + id : "language " + random.pick(["en", "ru"]),
        ])
    }

    /// Enough to reach one of a user's limits.
    private func flood(_ random: inout Seeded) -> [String] {
        let items = (1...128).map { " --item \($0)" + String(repeating: "x", count: 4000) }.joined()
        let all = (1...128).map { "\($0)" }.joined(separator: ",")
        return random.pick([
            Array(repeating: "alert Flood --detach --timeout 3", count: 40),
            Array(repeating: "alert Flood --detach --timeout 0", count: 30),
            random.chance(0.2)
                ? Array(repeating: "choose F\(items) --multiple --default \(all) --timeout 0 --detach", count: 5) : [],
        ])
    }
}
