import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The built program, from its command line.
struct ProgramTests {
    func sheen(_ words: String..., input: String = "") throws -> Program.Result {
        try Program([Project.binary()] + words, input: input, environment: ["SHEEN_SOCKET": "/nonexistent/sheen.sock"])
            .finish()
    }

    @Test func exitCodesWithNoDaemon() throws {
        #expect(try sheen("progress", "1").status == 3)
        #expect(try sheen("progress", "x").status == 2)
        #expect(try sheen("nonsense").status == 2)
        #expect(try sheen().status == 2)
        #expect(
            try [
                sheen("quit"), sheen("quit", "--keep"), sheen("release"), sheen("wait"),
                sheen("--if-running", "status"),
            ].allSatisfy { $0.status == 0 && $0.errors == "" })
        #expect(try sheen("daemon", "--display", "memory:9000x1").errors.contains("8192"))
    }

    @Test func everyCommandHasHelp() throws {
        let overview = try sheen("--help").output
        for name in Verb.all.map(\.name) + [
            "daemon", "start", "pipe", "run", "check", "assets", "follow", "render", "demo", "displays",
            "restore-console",
        ] {
            #expect(overview.contains("\n  \(name) "))
            #expect(try sheen("help", name).output.hasPrefix("Usage: sheen \(name)"))
        }
        #expect(try sheen("--version").output.wholeMatch(of: /sheen \d+\.\d+\.\d+\n/) != nil)
    }

    @Test(arguments: ["--help", "--socket", "\"quoted\"", "a\nquit", "back\\slash\\", " # spaced "])
    func anyTextStaysText(text: String) throws {
        let daemon = try RunningDaemon()
        #expect(try daemon.attempt("message", text).status == 0)
        let status = try JSONSerialization.jsonObject(with: Data(daemon.sheen("status").bytes)) as! [String: Any]
        #expect(status["message"] as? String == text)
    }

    @Test func aShellScriptGetsTheChoice() throws {
        let daemon = try RunningDaemon()
        let line = #"choice=$("$0" alert "Update ready" --button "Restart now" --button Later); echo "$? [$choice]""#
        for (action, expected) in [("key enter", "0 [Restart now]\n"), ("dismiss", "1 []\n")] {
            let script = try Program(
                ["sh", "-c", line, Project.binary()], environment: ["SHEEN_SOCKET": daemon.socket])
            try daemon.awaitOverlays(1)
            try daemon.connect().ask(action)
            #expect(try script.finish().output == expected)
        }
        #expect(
            try daemon.sheen("--json", "alert", "T", "--timeout", "0").output
                == #"{"index":1,"title":"OK","by":"timeout"}"# + "\n")
    }

    @Test func aHungDaemonIsGivenUpOn() throws {
        let daemon = try RunningDaemon()
        daemon.process.signal(SIGSTOP)
        let clients = try [daemon.start("progress", "1"), daemon.start("sync"), daemon.start("--if-running", "status")]
        #expect(try clients.map { try $0.finish().status } == [3, 3, 0])
    }

    @Test(arguments: [false, true])
    func quittingEndsEveryWaitAndRemovesTheSocket(bySignal: Bool) throws {
        let daemon = try RunningDaemon()
        let waiter = try daemon.start("wait")
        let asker = try daemon.start("alert", "Q")
        // `sheen wait` also succeeds if it finds no daemon, so this one shows that a waiter is answered.
        let wire = try daemon.connect()
        try wire.send("wait\nmessage Waiting\n".utf8)
        try eventually("the waiter") { try daemon.status()["message"].string == "Waiting" }
        try daemon.awaitOverlays(1)
        #expect(try wire.socket.read(upTo: 99) == nil)
        #expect(waiter.isRunning)
        if bySignal {
            daemon.process.signal(SIGTERM)
        } else {
            #expect(try [daemon.start("quit"), daemon.start("quit")].map { try $0.finish().status } == [0, 0])
        }
        #expect(try wire.line() == "ok")
        #expect(try [daemon.process, waiter, asker].map { try $0.finish().status } == [0, 0, 1])
        #expect(Files.kind(of: daemon.socket) == nil)
    }

    @Test func systemdIsToldOfReadinessWithNoDisplay() throws {
        let directory = try TemporaryDirectory()
        let manager = try FileDescriptor.bound(to: directory.path + "/notify", .datagram)
        let daemon = try RunningDaemon(
            "--display", "drm:/nonexistent", prefix: withoutHardware,
            environment: ["NOTIFY_SOCKET": manager.name, "WATCHDOG_USEC": "100000"],
            in: directory)
        let messages = try (0..<3).map { _ in
            _ = try manager.wait(for: .readable, timeout: 30)
            return String(utf8: try manager.read(upTo: 99) ?? [])
        }
        #expect(messages == ["READY=1", "WATCHDOG=1", "WATCHDOG=1"])
        #expect(try daemon.attempt("sync").status == 0)
        #expect(try daemon.attempt("screenshot", "-").status == 1)
    }

    @Test func screenshotsRendersAndTheLibraryAgreeOnEveryCPU() throws {
        let script =
            Samples.update + [
                "fail Still", "sheet S Text --detent large --colors #305,#063 --angle 120", "alert Q --detach", "sync",
            ]
        let stage = try Stage((480, 300))
        try stage.play(script)
        let expected = try stage.picture()
        for (prefix, kernels) in [
            (["qemu-x86_64-static", "-cpu", "qemu64"], "sse2"), (["qemu-x86_64-static", "-cpu", "max"], "avx2"),
        ] {
            let daemon = try RunningDaemon(prefix: prefix)
            let wire = try daemon.connect()
            for line in script { try wire.ask(line) }
            #expect(try daemon.status()["kernels"].string == kernels)
            #expect(try Image(decoding: daemon.sheen("screenshot", "-").bytes) == expected)
        }
        #expect(
            try Image(
                decoding: sheen(
                    "render", "--size", "480x300", "--output", "-", "-", input: script.joined(separator: "\r\n")
                )
                .bytes) == expected)
    }

    @Test func aMistakeInAScriptNamesItsLineAndWritesNothing() throws {
        let directory = try TemporaryDirectory()
        let script = try directory.write("progress 1\n\nsleep soon\n".utf8, to: "script")
        let result = try sheen("render", "--output", directory.path + "/out.png", script)
        #expect(result.status == 1)
        #expect(result.errors.hasPrefix("sheen: \(script):3: "))
        #expect(Files.names(in: directory.path) == ["script"])
    }

    @Test func anAnimatedPictureEndsOnTheStillOne() throws {
        let directory = try TemporaryDirectory()
        let script = try directory.write("progress 60\nalert Q\nsleep 0.5".utf8, to: "script")
        let movie = try directory.write(
            sheen("render", "--size", "320x240", "--animate", "--output", "-", script).bytes, to: "movie.png")
        let decode =
            "import sys; from PIL import Image; m = Image.open(sys.argv[1]); m.seek(m.n_frames - 1); m.convert('RGB').save(sys.argv[2]); print(m.n_frames)"
        let frames = Int(try run("/usr/bin/python3", "-c", decode, movie, directory.path + "/last.png").output.trimmed)!
        #expect((14...17).contains(frames))
        #expect(
            try Image(decoding: Files.read(directory.path + "/last.png", limit: 1 << 20))
                == Image(decoding: sheen("render", "--size", "320x240", "--output", "-", script).bytes))
    }

    @Test func theDemoSavesEveryScene() throws {
        let directory = try TemporaryDirectory()
        #expect(try sheen("demo", "--size", "480x400", "--output", directory.path).status == 0)
        let pictures = try Files.names(in: directory.path).map {
            try Files.read("\(directory.path)/\($0)", limit: 1 << 22)
        }
        #expect(Set(pictures).count == 11)
    }
}
