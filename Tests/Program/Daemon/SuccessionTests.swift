import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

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
        try eventually("the new daemon") { try old.attempt("sync").status == 0 }
        #expect(try members.map { try old.status()[$0] } == members.map { before[$0] })
        try old.sheen("quit")
        #expect(try new.finish().status == 0)
        #expect(Files.names(in: old.directory.path) == ["sheen.sock.ids"])
    }

    @Test func aDamagedStateIsLoggedAndLeftBehind() throws {
        let directory = try TemporaryDirectory()
        try directory.write("{\"state\":".utf8, to: "sheen.sock.state")
        let daemon = try RunningDaemon(in: directory)
        #expect(try daemon.status()["mode"].string == "boot")
        #expect(daemon.process.errors.contains("starting afresh"))
    }

    @Test func startBringsADaemonUpOrBack() throws {
        let directory = try TemporaryDirectory()
        func sheen(_ words: String...) throws -> Program.Result {
            try Program(withoutHardware + [Project.binary(), "--socket", directory.path + "/s"] + words).finish()
        }
        defer { _ = try? sheen("quit") }
        #expect(try sheen("start", "--mode", "update").status == 0)
        #expect(try sheen("status").output.contains(#""mode":"update""#))
        #expect(try sheen("title", "Same").status == 0)
        #expect(try sheen("start").status == 0)
        #expect(try sheen("status").output.contains("Same"))
    }
}
