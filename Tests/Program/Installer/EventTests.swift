import Foundation
import Sheen
import SheenClient
import Testing

@testable import SheenTestSupport

struct EventTests {
    let daemon: RunningDaemon

    init() throws { daemon = try RunningDaemon("--keyboard", "yes") }

    func subscribe() throws -> Wire {
        let wire = try daemon.connect()
        try #require(try wire.ask(#"["events"]"#) == "ok")
        return wire
    }

    /// All that comes before the event for a marker.
    func lines(from wire: Wire) throws -> [String] {
        let marker = "marker \(monotonicTime())"
        try daemon.sheen("note", marker)
        var lines: [String] = []
        while let line = try wire.line(), !line.contains(marker) { lines.append(line) }
        return lines
    }

    @Test func eachChangeIsOneLine() throws {
        let wire = try subscribe()
        try wire.send("status\n".utf8)
        wire.socket.finishSending()
        let commands = [
            "progress 42", "progress 42", "message Hi", "sheet S --id s", "dismiss", "fail Oh", "notice Hm",
            "mode boot", "done", "hide",
        ]
        for command in commands { try daemon.connect().ask(command) }
        #expect(
            try lines(from: wire) == [
                #"{"event":"progress","progress":42}"#, #"{"event":"message","message":"Hi"}"#,
                #"{"event":"open","id":"s","kind":"sheet","title":"S"}"#,
                #"{"event":"close","id":"s","kind":"sheet","title":"S"}"#,
                #"{"event":"title","title":"Something went wrong"}"#, #"{"event":"message","message":"Oh"}"#,
                #"{"event":"failure","text":"Oh"}"#, #"{"event":"title","title":""}"#,
                #"{"event":"message","message":"Hm"}"#, #"{"event":"notice","text":"Hm"}"#,
                #"{"event":"progress","progress":0}"#, #"{"event":"title","title":"Starting"}"#,
                #"{"event":"message","message":""}"#, #"{"event":"progress","progress":100}"#,
                #"{"event":"title","title":"Done"}"#, #"{"event":"done"}"#,
                #"{"event":"displays","displays":[]}"#,
            ])
        try daemon.sheen("quit")
        #expect(try [wire.line(), wire.line()] == [#"{"event":"exit"}"#, nil])
    }

    @Test func aPromptGivesAwayNeitherItsTextNorItsTouches() throws {
        let wire = try subscribe()
        let asker = try daemon.start("ask", "PIN", "--digits", "--initial", "77", "--id", "p")
        for key in ["4", "4", "4", "OK"] { try daemon.tap(key) }
        #expect(try asker.finish().output == "77444\n")
        #expect(
            try lines(from: wire) == [
                #"{"event":"open","id":"p","kind":"prompt","title":"PIN"}"#, #"{"event":"touch"}"#,
                #"{"event":"answer","id":"p","by":"user"}"#,
                #"{"event":"close","id":"p","kind":"prompt","title":"PIN"}"#,
            ])
    }

    @Test func anotherUserHearsOnlyItsOwnAnswers() throws {
        let bench = try Workbench(daemon)
        let stranger = "setpriv --reuid 65534 --regid 65534 --clear-groups socat -t 60 - UNIX:sheen.sock"
        let heard = try bench.run(
            """
            chmod 755 .; chmod 666 sheen.sock
            echo events | \(stranger) >heard & until grep -q ok heard; do sleep 0.05; done
            sheen alert Roots --timeout 0 --id roots >/dev/null
            echo 'choose Own --item a --timeout 0 --id own' | \(stranger) >/dev/null
            sheen quit; wait; grep answer heard
            """)
        #expect(heard == #"{"event":"answer","id":"own","error":"cancelled","by":"timeout"}"#)
    }

    @Test func aSubscriberThatDoesNotReadIsSentNothingAndThenCatchesUp() throws {
        let wire = try subscribe()
        let filler = String(repeating: "x", count: 500)
        let flood = (1...20_000).map { "message \($0) \(filler)\n" }.joined() + "progress 77\n"
        let replies = try run("socat", "-t", "60", "-", "UNIX:" + daemon.socket, input: flood).output
        #expect(replies.count == 3 * 20_001)
        var lines: [String] = []
        while let line = try wire.line() {
            lines.append(line)
            if line.contains("20000 x") { break }
        }
        // What its socket held, and then the present state.
        #expect(lines.count < 1000)
        #expect(lines.suffix(2).first == #"{"event":"progress","progress":77}"#)
    }

    @Test func theProgramGoesOnWithTheNextDaemonAfterACrash() throws {
        let listener = try Workbench(daemon).start("sheen events >heard")
        func awaitEvent(from daemon: RunningDaemon, _ word: String) throws {
            try eventually(word) {
                try daemon.sheen("message", "\(word) \(monotonicTime())")
                return (try? String(contentsOfFile: daemon.directory.path + "/heard", encoding: .utf8))?.contains(word)
                    == true
            }
        }
        try awaitEvent(from: daemon, "before")
        daemon.process.signal(SIGKILL)
        try daemon.process.finish()
        let next = try RunningDaemon(in: daemon.directory)
        try awaitEvent(from: next, "after")
        try next.sheen("quit")
        #expect(try listener.finish().status == 0)
    }
}
