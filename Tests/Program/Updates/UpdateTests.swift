import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// `sheen run` and `sheen pipe`, which must never be what breaks an update.
struct UpdateTests {
    @Test func runPassesOutputAndStatusOnAndSeveralRunsMakeOneBar() throws {
        let bench = try Workbench()
        #expect(try bench.run("echo in | sheen run -- cat") == "in")
        #expect(try bench.daemon.status()["mode"].string == "update")
        try bench.run("sheen title Kept; sheen phase 0 40; sheen run --format percent -- echo 10; sheen phase 40 80")
        let result = try bench.start(
            #"sheen run --format percent -- sh -c 'echo 50; sleep 0.2; printf "a\nb\nc\n\377d" >&2; exit 7'"#
        ).finish()
        #expect(result.status == 7)
        #expect(result.output == "50\n")
        #expect(result.errors == "a\nb\nc\n\u{FFFD}d")
        let status = try bench.daemon.status()
        #expect(status["failed"].isTrue)
        #expect(status["title"].string == "Kept")
        #expect(status["progress"].number == 60)
        #expect(status["message"].string == "b\nc\n\u{FFFD}d")
        #expect(try bench.start("sheen run -- /missing").finish().status == 127)
    }

    @Test(arguments: [("kill -TERM $!", 9), ("kill -KILL -- -$!", 137)] as [(String, Int32)])
    func aSignalIsForwardedAndADeadUpdaterDoesNotLookAlive(killing: String, status: Int32) throws {
        let bench = try Workbench()
        let runner = try bench.start(
            """
            set -m; sheen run --format percent -- sh -c 'trap "exit 9" TERM; while echo 30; do sleep 0.05; done' &
            until sheen status | grep -q '"progress":30'; do sleep 0.02; done; \(killing); wait $!
            """)
        #expect(try runner.finish().status == status)
        try eventually("the failure") { try bench.daemon.status()["failed"].isTrue }
    }

    @Test(arguments: [(50, true), (100, false)])
    func aWatchedScriptFailsUnlessItFillsTheBar(percent: Int, fails: Bool) throws {
        let bench = try Workbench()
        try bench.run("sh -c 'sheen mode update --watch $$; sheen progress \(percent)'")
        try bench.daemon.awaitEndOfWatching()
        #expect(try bench.daemon.status()["failed"].isTrue == fails)
    }

    @Test(arguments: [SIGSTOP, SIGKILL, SIGTERM])
    func aPipeDrainsAndACommandRunsWhateverHasBecomeOfTheDaemon(signal: Int32) throws {
        let bench = try Workbench()
        bench.daemon.process.signal(signal)
        #expect(
            try bench.run("seq -f 'line %g' 300000 | sheen pipe --format percent; sheen run -- seq 100000 | tail -n 1")
                == "100000")
    }

    @Test func aPipeTellsARestartedDaemonWhatItMissed() throws {
        let bench = try Workbench()
        try bench.run("sheen quit; mkfifo hold")
        let pipe = try bench.start("{ printf '# Copying\\n42\\n'; cat hold; } | sheen pipe --format zenity")
        for _ in 0..<2 {
            let restarted = try Workbench(RunningDaemon(in: bench.daemon.directory))
            try restarted.expect(progress: 42)
            #expect(try restarted.daemon.status()["message"].string == "Copying")
            #expect(try restarted.run("sheen quit") == "")
        }
        try bench.run(": >hold")
        #expect(try pipe.finish().status == 0)
    }
}
