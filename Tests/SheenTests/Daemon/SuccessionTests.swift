import Foundation
import Sheen
import SheenDaemon
import SheenWire
import Testing

/// What outlasts one daemon, and what boots need of it.
struct SuccessionTests {
    let members = ["mode", "progress", "title", "message", "overlays"]

    func busyDaemon() throws -> RunningDaemon {
        let daemon = try RunningDaemon()
        let wire = try daemon.connect()
        for line in [
            "mode update", "phase 20 60", "progress 50", "title Kept", "message Too", "alert Q --id q --detach", "sync",
        ] { try wire.ask(line) }
        return daemon
    }

    @Test(arguments: [nil, SIGKILL, SIGSTOP])
    func theNextDaemonHasTheState(signal: Int32?) throws {
        let old = try busyDaemon()
        let before = try old.status()
        try eventually("the state on file") {
            (try? String(contentsOfFile: old.socket + ".state", encoding: .utf8))?.contains("alert") == true
        }
        if let signal { old.process.signal(signal) }
        let new = try old.start("daemon", "--replace", "--display", "memory:480x300")
        #expect(try old.process.finish().status == (signal == nil ? 0 : 137))
        try eventually("the new daemon") { try old.sheen("sync").status == 0 }
        #expect(try members.map { try old.status()[$0] } == members.map { before[$0] })
        try old.sheen("quit")
        #expect(try new.finish().status == 0 && Files.names(in: old.directory.path) == [])
    }

    @Test func aDamagedStateIsLoggedAndLeftBehind() throws {
        let directory = try TemporaryDirectory()
        try directory.write("{\"state\":".utf8, to: "sheen.sock.state")
        let daemon = try RunningDaemon(in: directory)
        #expect(try daemon.status()["mode"].string == "boot" && daemon.process.errors.contains("starting afresh"))
    }

    @Test func startBringsADaemonUpOrBack() throws {
        let directory = try TemporaryDirectory()
        func sheen(_ words: String...) throws -> Program.Result {
            try Program([Project.binary(), "--socket", directory.path + "/s"] + words).finish()
        }
        defer { _ = try? sheen("quit") }
        #expect(
            try sheen("start", "--mode", "update").status == 0 && sheen("status").output.contains(#""mode":"update""#))
        #expect(
            try sheen("title", "Same").status == 0 && sheen("start").status == 0
                && sheen("status").output.contains("Same"))
    }

    @Test func bootProgressNeverGoesBackAndCountsOnlyInABoot() throws {
        let stage = try Stage((320, 240))
        try stage.play("progress 30 --boot", "progress 20 --boot")
        #expect(stage.status["progress"].text == "30")
        #expect(
            try stage.send("mode update").refusal == nil
                && stage.send("progress 50 --boot").refusal?.code == .unavailable)
        #expect(stage.status["progress"].text == "0")
    }

    @Test func aTimedBootMovesEvenlyAndNeverFillsEarly() {
        var (first, second) = (BootEstimate(), BootEstimate())
        #expect([0.5, 0.2, 0.7].map { first.share(after: 1, jobsDone: $0) } == [0.5, 0.5, 0.7])
        second.load(first.saved(afterBootOf: 20))
        #expect([5, 10, 15].map { second.share(after: $0, jobsDone: 0.9) } == [0.25, 0.5, 0.75])
        #expect(
            (0.99..<1).contains(second.share(after: 600, jobsDone: 0.9)) && second.share(after: 601, jobsDone: 1) == 1)
        #expect(String(utf8: second.saved(afterBootOf: 600)) == "{\"version\":1,\"seconds\":25}\n")
    }

    @Test func passwordRequestsAreAnsweredWithdrawnAndExpired() throws {
        let (stage, directory) = (try Stage((320, 240)), try TemporaryDirectory())
        let socket = try FileDescriptor.bound(to: directory.path + "/socket", .datagram)
        let agent = try PasswordAgent(directory: directory.path, for: stage.splash)
        func request(_ name: String, _ extra: String = "") throws {
            try directory.write(
                "[Ask]\nSocket=\(socket.name)\nMessage=\(name) # \"1\"\n\(extra)".utf8, to: "ask." + name)
            try stage.play("sleep 0.1")
        }
        func titles() -> [String?] { stage.status["overlays"].elements.map { $0["title"].string } }
        for (keys, reply) in [(["type pässword", "key enter"], "+pässword"), (["key escape"], "-")] {
            try request(reply)
            #expect(titles() == ["\(reply) # \"1\""])
            try stage.play(keys + ["sleep 2"])
            #expect(try String(utf8: socket.read(upTo: 99) ?? []) == reply && titles() == [])
        }
        try request("withdrawn")
        try Files.remove(directory.path + "/ask.withdrawn")
        try request("orphaned", "PID=2147483647")
        try request("expiring", "NotAfter=\(Int((stage.player.now + 5) * 1e6))")
        #expect(titles() == ["expiring # \"1\""] && stage.status["waiting"].integer == 0)
        try stage.play("sleep 5")
        #expect(try titles() == [] && socket.read(upTo: 99) == nil)
        withExtendedLifetime(agent) {}
    }
}
