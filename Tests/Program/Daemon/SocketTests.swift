import Foundation
import Sheen
import SheenClient
import Testing

@testable import SheenTestSupport

/// The built daemon, driven through its socket.
struct SocketTests {
    let daemon: RunningDaemon

    init() throws { daemon = try RunningDaemon() }

    @Test func socatMovesTheBar() throws {
        #expect(try run("socat", "-", "UNIX:" + daemon.socket, input: "progress 42\n").output == "ok\n")
        #expect(try daemon.status()["progress"].number == 42)
        #expect(try FileManager.default.attributesOfItem(atPath: daemon.socket)[.posixPermissions] as? Int == 0o660)
    }

    @Test func anErrorChangesNothingAndLeavesTheConnectionOpen() throws {
        let wire = try daemon.connect()
        for byte in "progress 10\r\n\n# skipped\nprogress x\0nonsense\n".utf8 { try wire.send([byte]) }
        try wire.send(("title " + String(repeating: "x", count: 70_000)).utf8)
        let codes = try (0..<4).map { _ in try wire.line()!.split(separator: " ").prefix(2).joined(separator: " ") }
        #expect(
            codes == ["ok", "error bad-argument", "error unknown-command", "error limit"],
            "the limit is refused before its line ends")
        try wire.send("\nmessage last".utf8)
        wire.socket.finishSending()
        #expect(try wire.line() == "ok")
        #expect(try wire.line() == nil)
        #expect(
            try ["progress", "title", "message"].map { try daemon.status()[$0].text } == [
                "10", "\"Starting\"", "\"last\"",
            ])
    }

    @Test func commandsRunBehindAQuestionButNotBehindSync() throws {
        let wire = try daemon.connect()
        try wire.send("alert Q --button Yes\nprogress 70 --duration 600\nsync\nmessage held\n".utf8)
        wire.socket.finishSending()
        try eventually("progress behind the alert") { try daemon.status()["progress"].number == 70 }
        #expect(try daemon.status()["message"].string == "")
        try daemon.connect().ask("key enter\nprogress 70 --duration 0")
        #expect(
            try (0..<5).map { _ in try wire.line() } == [
                #"ok {"index":1,"title":"Yes","by":"user"}"#, "ok", "ok", "ok", nil,
            ])
        #expect(try daemon.status()["message"].string == "held")
    }

    @Test func aClientThatLeavesOrNeverReadsLosesNoCommands() throws {
        try daemon.connect().send("progress 5\nsync\ntitle Left".utf8)
        let deaf = try daemon.connect()
        try deaf.send((String(repeating: "status\n", count: 20_000) + "message Deaf\n").utf8)
        try eventually("both clients' last commands") {
            try daemon.status()["title"].string == "Left" && daemon.status()["message"].string == "Deaf"
        }
        withExtendedLifetime(deaf) {}
    }

    @Test func hangingUpWithdrawsAQuestionUnlessItIsDetached() throws {
        do {
            let wire = try daemon.connect()
            try wire.send("alert Gone\nask Gone\nalert Stays --detach\n".utf8)
            try eventually("three questions") { try daemon.status()["waiting"].integer == 2 }
            withExtendedLifetime(wire) {}
        }
        try eventually("the withdrawal") {
            try daemon.status()["overlays"].elements.map { $0["title"].string } == ["Stays"]
        }
    }

    @Test func clientsThatHangUpDuringSyncLeaveNothingBehind() throws {
        try daemon.sheen("progress", "100", "--duration", "600")
        for _ in 0..<300 {
            let wire = try daemon.connect()
            #expect(try wire.ask("note\nask Gone\nsync") == "ok")
        }
        try daemon.awaitOverlays(0)
    }

    @Test func repliesBehindAWaitingOneAreBounded() throws {
        let wire = try daemon.connect()
        try wire.ask("message " + String(repeating: "x", count: 60_000))
        try wire.send(("wait\n" + String(repeating: "status\n", count: 3000) + "title Done\n").utf8)
        #expect(try wire.line() == nil)
        try eventually("the last command") { try daemon.status()["title"].string == "Done" }
    }

    @Test func aClientThatReadsGetsEveryReplyHoweverLarge() throws {
        let wire = try daemon.connect()
        try wire.ask("message " + String(repeating: "x", count: 60_000))
        try wire.send(String(repeating: "status\n", count: 40).utf8)
        wire.socket.finishSending()
        var count = 0
        try eventually("the end of the replies") {
            while let more = try wire.socket.read(upTo: 1 << 20) {
                if more.isEmpty { return true }
                count += more.count { $0 == 0x0A }
            }
            return false
        }
        #expect(count == 40)
    }

    @Test func oneClientTooManyIsRefusedByName() throws {
        let clients = try (0..<256).map { _ in try daemon.connect() }
        #expect(try clients[255].ask("note") == "ok")
        #expect(try daemon.connect().line() == "error limit at most 256 clients can be connected")
        withExtendedLifetime(clients) {}
    }

    @Test func clientsThatHaveGoneKeepNobodyOutAndLoseNoCommands() throws {
        try daemon.sheen("progress", "100", "--duration", "600")
        for index in 0..<300 { #expect(try daemon.connect().ask("note\nsync\nlog gone \(index)") == "ok") }
        try daemon.sheen("progress", "100", "--duration", "0")
        try eventually("their last commands") {
            let saved = (try? Files.read(daemon.socket + ".state", limit: 1 << 20)) ?? []
            return JSON(parsing: saved)?["state"]["details"].elements.count == 300
        }
    }

    @Test func otherUsersClientsDoNotKeepRootOut() throws {
        try run("chmod", "-R", "a+rwX", daemon.directory.path)
        let crowd = """
            import os, socket, sys, time
            os.setuid(4001); clients = [socket.socket(socket.AF_UNIX) for _ in range(257)]
            for client in clients: client.connect(sys.argv[1])
            print(clients[-1].recv(99).decode(), file=sys.stderr, flush=True); time.sleep(600)
            """
        let members = try Program(["/usr/bin/python3", "-c", crowd, daemon.socket])
        try eventually("the limit") { members.errors.contains("at most 256 clients") }
        try daemon.sheen("quit")
        #expect(try daemon.process.finish().status == 0)
        withExtendedLifetime(members) {}
    }

    @Test(arguments: [("100", 0, false), ("50", 0, true), ("100", 3, true)])
    func aWatchedProcessThatEndsEarlyOrBadlyIsAFailure(percent: String, status: Int, fails: Bool) throws {
        let mark = daemon.directory.path + "/end"
        let updater = try Program(["sh", "-c", "until [ -e $0 ]; do sleep 0.02; done; exit \(status)", mark])
        try daemon.sheen("mode", "update", "--watch", "\(updater.id)")
        try daemon.sheen("progress", percent)
        try daemon.directory.write([], to: "end")
        try updater.finish()
        try daemon.awaitEndOfWatching()
        #expect(try daemon.status()["failed"].isTrue == fails)
    }

    @Test func aSecondDaemonIsRefusedAndAStaleSocketIsReplaced() throws {
        try daemon.sheen("progress", "9")
        let second = try daemon.attempt("daemon", "--display", "memory:8x8")
        #expect(second.status == 1)
        #expect(second.errors.contains("already running"))
        #expect(try daemon.status()["progress"].number == 9)
        daemon.process.signal(SIGKILL)
        try daemon.process.finish()
        #expect(Files.kind(of: daemon.socket) == .socket)
        #expect(try RunningDaemon(in: daemon.directory).status()["mode"].string == "boot")

        let file = try daemon.directory.write("precious".utf8, to: "file")
        #expect(try daemon.attempt("daemon", "--display", "memory:8x8", "--socket", file).status == 1)
        #expect(try Files.read(file, limit: 99) == Array("precious".utf8))
    }

    @Test func aSecretIsNowhereInTheDaemonsMemoryAfterwards() throws {
        func isInMemory(_ text: String) throws -> Bool {
            let memory = FileHandle(forReadingAtPath: "/proc/\(daemon.process.id)/mem")!
            return try String(utf8: Files.read("/proc/\(daemon.process.id)/maps", limit: 1 << 20)).split(
                separator: "\n"
            ).contains { line in
                let ends = line.prefix { $0 != " " }.split(separator: "-").map { UInt64($0, radix: 16)! }
                guard line.contains(" rw") else { return false }
                try memory.seek(toOffset: ends[0])
                return try memory.read(upToCount: Int(ends[1] - ends[0]))?.range(of: Data(text.utf8)) != nil
            }
        }
        let asker = try daemon.start("ask", "Passphrase", "--secret")
        try daemon.awaitOverlays(1)
        try daemon.sheen("type", "padding before it: correct horse battery")
        #expect(try isInMemory("correct horse"))
        try daemon.sheen("key", "enter")
        #expect(try asker.finish().output == "padding before it: correct horse battery\n")
        try daemon.sheen("sync")
        #expect(try !isInMemory("correct horse"))
        #expect(!daemon.process.errors.contains("horse"))
    }
}
