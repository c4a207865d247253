import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Plymouth's socket, from Plymouth's own client and from Sheen under that name.
struct PlymouthTests {
    /// The socket's name is the machine's, so daemon and clients share a network namespace, in which they are root.
    struct Session {
        let bench: Workbench
        private let preamble: String

        init(ownClient: Bool = false) throws {
            bench = try Workbench(RunningDaemon("--plymouth", "--keyboard", "yes", prefix: ["unshare", "-rn"]))
            try bench.run("ln -s $(which sheen) plymouth")
            preamble = ownClient ? "PATH=.:$PATH; " : ""
        }

        func start(_ script: String) throws -> Program {
            try bench.start(
                preamble + script,
                prefix: ["nsenter", "-t", "\(bench.daemon.process.id)", "-U", "-n", "--preserve-credentials"])
        }

        func run(_ script: String) throws -> String {
            let result = try start(script).finish()
            return "\(result.status) \(result.output)".trimmed
        }

        func answer(_ script: String, typing answers: String...) throws -> String {
            let asker = try start(script)
            for text in answers {
                try bench.daemon.awaitOverlays(1)
                try bench.run("sheen type \(text); sheen key enter")
            }
            let result = try asker.finish()
            return "\(result.status) \(result.output)".trimmed
        }
    }

    @Test(arguments: [false, true])
    func messagesModesAndProgress(ownClient: Bool) throws {
        let session = try Session(ownClient: ownClient)
        func shown(after line: String) throws -> String {
            #expect(try session.run(line) == "0", "\(line)")
            let status = try session.bench.daemon.status()
            return
                "\(status["mode"].string!) \(status["progress"].text) \(status["displays"].elements.count) \(status["message"].string!)"
                .trimmed
        }
        #expect(
            try shown(after: "plymouth --ping; plymouth --has-active-vt; plymouth system-update --progress=9")
                == "boot 0 1")
        #expect(
            try shown(after: "plymouth change-mode --updates; plymouth system-update --progress=42") == "update 42 1")
        #expect(
            try shown(after: "plymouth display-message --text='Hi there'; plymouth hide-message --text=Other")
                == "update 42 1 Hi there")
        #expect(try shown(after: "plymouth hide-message --text='Hi there'; plymouth deactivate") == "update 42 0")
        #expect(try session.run("plymouth --has-active-vt") == "1")
        #expect(try shown(after: "plymouth reactivate; plymouth change-mode --reboot") == "reboot 0 1")
        #expect(try shown(after: "plymouth hide-splash") == "reboot 0 0")
        let rest = [
            "show-splash", "update --status=Step", "pause-progress", "unpause-progress", "report-error", "--sysinit",
            "update-root-fs --new-root-dir=/x",
        ]
        #expect(try shown(after: rest.map { "plymouth " + $0 }.joined(separator: "; ")) == "reboot 0 1")
        try eventually("the status in the details") {
            try session.bench.run("grep -c Step sheen.sock.state || true") == "1"
        }
    }

    @Test(arguments: [false, true])
    func passwordsTheirCacheAndQuestions(ownClient: Bool) throws {
        let session = try Session(ownClient: ownClient)
        #expect(try session.answer("plymouth ask-question --prompt=Name", typing: "lobby") == "0 lobby")
        #expect(try session.answer("plymouth ask-for-password --prompt=Key", typing: "first") == "0 first")
        let check = "plymouth ask-for-password --number-of-tries=3 --command='grep -qx right'"
        #expect(try session.answer(check, typing: "wrong", "right") == "0")
        #expect(try session.answer(check) == "0", "from the cache")

        let cancelled = try session.start("plymouth ask-for-password")
        try session.bench.daemon.awaitOverlays(1)
        try session.bench.run("sheen key escape")
        #expect(try cancelled.finish().bytes == [])
        do {
            let leaving = try session.start("exec plymouth ask-for-password")
            try withExtendedLifetime(leaving) { try session.bench.daemon.awaitOverlays(1) }
        }
        try session.bench.daemon.awaitOverlays(0)
    }

    @Test(arguments: [false, true])
    func keystrokesAndTheEnd(ownClient: Bool) throws {
        let session = try Session(ownClient: ownClient)
        let waiter = try session.start("plymouth --wait")
        for (action, expected) in [("sheen key x; sheen key n", "n"), ("plymouth ignore-keystroke --keys=yn", "")] {
            let watcher = try session.start("plymouth watch-keystroke --keys=yn")
            try eventually("the watch") { try session.bench.daemon.status()["buttons"].elements.count == 2 }
            #expect(try session.run(action) == "0")
            #expect(try watcher.finish().output == expected)
        }
        #expect(waiter.isRunning)
        #expect(try session.run("plymouth --wait quit") == "0")
        #expect(try waiter.finish().status == 0)
        #expect(try session.bench.daemon.process.finish().status == 0)
    }

    @Test(arguments: [("", "Continue", "\n"), ("--keys=yYnN", "n", "n")])
    func aTapAnswersAScriptThatWaitsForAKey(keys: String, button: String, expected: String) throws {
        let session = try Session()
        let watcher = try session.start("plymouth watch-keystroke " + keys)
        var buttons: [JSON] = []
        try eventually("the buttons") {
            buttons = try session.bench.daemon.status()["buttons"].elements
            return !buttons.isEmpty
        }
        #expect(buttons.map { $0["title"].string } == (keys.isEmpty ? ["Continue"] : ["y", "n"]))
        let place = try #require(buttons.first { $0["title"].string == button })
        try session.bench.run("sheen tap \(place["x"].integer! + 5) \(place["y"].integer! + 5)")
        #expect(try watcher.finish().output == expected)
        #expect(try session.bench.daemon.status()["buttons"] == .array([]))
    }

    @Test func requestsComeWholeBatchedOrAByteAtATime() throws {
        let session = try Session()
        let requests = [
            PlymouthRequest(.changeMode, "updates"), .init(.systemUpdate, "7"), .init(nil), .init(.cachedPasswords),
            .init(.reload),
        ]
        try session.bench.daemon.directory.write(requests.flatMap(\.bytes), to: "requests")
        for size in [1, 5, 4096] {
            let replies = try session.start(
                "socat -b \(size) -t 5 - ABSTRACT-CONNECT:/org/freedesktop/plymouthd <requests"
            ).finish().bytes
            #expect(replies == [6, 6, 0x15, 5, 6])
            #expect(try session.bench.daemon.status()["progress"].number == 7)
        }
    }
}
