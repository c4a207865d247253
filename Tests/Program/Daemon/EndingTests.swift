import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// However a request to end and the loss of a daemon fall together, no splash is left.
struct EndingTests {
    static let requests = [["quit"], ["quit", "--if-booting"], ["quit", "--keep"]]
    let restart = ["daemon", "--replace", "--display", "memory:480x300"]

    func expectEnd(of program: Program, after old: RunningDaemon, sourceLocation: SourceLocation = #_sourceLocation)
        throws
    {
        #expect(try program.finish(within: 20).status == 0, sourceLocation: sourceLocation)
        #expect(
            Files.names(in: old.directory.path).filter { $0 != "sheen.sock.ids" } == [], sourceLocation: sourceLocation)
    }

    @Test(arguments: requests, [SIGKILL, SIGSTOP])
    func aRequestThatFindsItDeadOrHungEndsTheNextDaemon(request: [String], signal: Int32) throws {
        let old = try RunningDaemon()
        old.process.signal(signal)
        if signal == SIGKILL { try old.process.finish() }
        #expect(try old.start(request).finish().status == (signal == SIGKILL ? 0 : 3))
        old.process.signal(SIGKILL)
        try old.process.finish()
        try expectEnd(of: old.start(restart), after: old)
    }

    @Test(arguments: [nil, SIGKILL, SIGSTOP])
    func anEndThatWaitsForAnAnswerOutlastsItsDaemon(signal: Int32?) throws {
        let old = try RunningDaemon()
        let wire = try old.connect()
        for line in ["alert Q --detach", "quit --if-booting"] { try wire.ask(line) }
        if let signal { old.process.signal(signal) }
        let new = try old.start(restart)
        try old.process.finish()
        try eventually("the new daemon") { try old.attempt("dismiss").status == 0 }
        try expectEnd(of: new, after: old)
    }

    @Test(arguments: requests)
    func aRequestInTheMiddleOfAReplacementEndsBoth(request: [String]) throws {
        let old = try RunningDaemon()
        // The old daemon finds both waiting, and may take either first.
        old.process.signal(SIGSTOP)
        let new = try old.start(restart)
        try eventually("the successor's connection") { try socketCount(at: old.socket + ".replace") == 2 }
        let client = try old.start(request)
        try eventually("the request") { Files.kind(of: old.socket + ".end") != nil }
        old.process.signal(SIGCONT)
        #expect(try client.finish().status == 0)
        #expect(try old.process.finish().status == 0)
        try expectEnd(of: new, after: old)
    }

    @Test func aSuccessorThatArrivesAsTheSplashEndsEndsToo() throws {
        let old = try RunningDaemon()
        let wire = try old.connect()
        try wire.ask("status")
        old.process.signal(SIGSTOP)
        try wire.send("quit\n".utf8)
        let new = try old.start(restart)
        try eventually("the successor's connection") { try socketCount(at: old.socket + ".replace") == 2 }
        old.process.signal(SIGCONT)
        try expectEnd(of: new, after: old)
    }

    @Test func theEndOfBootLeavesAnUpdateAloneInTheNextDaemonToo() throws {
        let old = try RunningDaemon()
        for line in ["mode update", "quit --if-booting"] { try old.connect().ask(line) }
        old.process.signal(SIGKILL)
        try old.process.finish()
        try old.sheen("quit", "--if-booting")
        let new = try old.start(restart)
        #expect(try old.status()["mode"].string == "update")
        #expect(new.isRunning)
        #expect(Files.kind(of: old.socket + ".end") == nil)
    }

    @Test(arguments: [false, true])
    func aRequestDoesNotEndASplashThatBeginsLater(hasCrashed: Bool) throws {
        let old = try RunningDaemon()
        old.process.signal(hasCrashed ? SIGKILL : SIGTERM)
        try old.process.finish()
        try old.sheen("quit")
        let new = try old.start(restart.filter { !hasCrashed || $0 != "--replace" })
        #expect(try old.status()["mode"].string == "boot")
        #expect(try old.attempt("sync").status == 0)
        #expect(new.isRunning)
    }

    @Test func forceKillsADaemonThatHangsAndNoOther() throws {
        for (signal, status): (Int32, Int32) in [(SIGCONT, 0), (SIGSTOP, 137)] {
            let daemon = try RunningDaemon()
            daemon.process.signal(signal)
            #expect(try daemon.attempt("quit", "--force").status == 0)
            #expect(try daemon.process.finish().status == status)
        }
    }

    /// The listener, and the connections that wait for it.
    private func socketCount(at path: String) throws -> Int {
        try String(utf8: Files.read("/proc/net/unix", limit: 1 << 24)).split(separator: "\n").count {
            $0.hasSuffix(path)
        }
    }
}
