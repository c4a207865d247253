import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// That the screen tells the truth about an update whose real processes have ended, in whatever way.
struct UpdateEndingTests {
    let bench: Workbench

    init() throws { bench = try Workbench() }

    private func claim() throws -> String {
        let status = try bench.daemon.status()
        return status["failed"].isTrue ? "failure" : status["done"].isTrue ? "success" : status["title"].string ?? ""
    }

    @Test(arguments: [
        ("exit 3", "failure"), ("kill -KILL $$", "failure"), ("sheen done; exit 3", "success"),
        ("sheen phase 50 100; sheen run -- true; true", ""), ("exit 0", ""),
    ])
    func aScriptThatEndsAfterAGoodStepEndsTheWarning(rest: String, expected: String) throws {
        try bench.daemon.directory.write(
            "sheen mode update; sheen phase 0 50; sheen run -- true; \(rest)\n".utf8, to: "script")
        try bench.run("sh script || true")
        try eventually("the claim \(expected)") { try claim() == expected }
    }

    @Test(arguments: [
        "sheen run --format percent -- pv -n image >/dev/full",
        "pv -n image 2>&1 >/dev/full | sheen pipe --format percent",
        "pv -n missing 2>&1 >/dev/null | sheen pipe --format percent",
    ])
    func aFailedWriteFailsItsLineAndCannotBeCalledDone(line: String) throws {
        try bench.run("head -c 1M /dev/urandom >image; sheen mode update")
        #expect(try bench.attempt("set +o pipefail; " + line).status != 0)
        #expect(try bench.attempt("sheen done").status != 0)
        #expect(try claim() == "failure")
        #expect(try bench.attempt("sheen run -- true; sheen done").status != 0)
    }

    @Test(arguments: ["timeout 60 sheen run -- true", "echo | sheen run -- cat"])
    func aLineThatIsTypedAtAShellIsAWholeUpdate(line: String) throws {
        try bench.run("tmux -S tmux.sock -f /dev/null new -d 'bash --norc'; tmux -S tmux.sock send '\(line)' Enter")
        defer { _ = try? bench.run("tmux -S tmux.sock kill-server") }
        try bench.expect(progress: 100)
        try eventually("the end of the warning") { try claim() == "" }
    }

    @Test func aCrashUndoesNeitherAFailureNorAnAnswer() throws {
        try bench.run(
            """
            sheen alert Q --button Go --button Stop --id q --detach; sheen sync; sheen run -- false || true
            sheen key right; sheen key enter; sheen answer q; kill -KILL \(bench.daemon.process.id)
            """)
        try bench.daemon.process.finish()
        let restarted = try Workbench(RunningDaemon(in: bench.daemon.directory))
        #expect(try restarted.run("sheen answer q --no-wait; sheen done || echo refused") == "Stop\nrefused")
    }

    @Test func aKioskThatRestartsInMidUpdateDoesNotTakeTheDaemonFromItsScript() throws {
        try bench.daemon.directory.write(
            "set -e; sheen mode update; sheen run -- sheen quit --keep --timeout 0; sheen message Still; sheen done\n"
                .utf8,
            to: "script")
        try bench.run("sh script")
        #expect(try bench.daemon.process.finish().status == 0)
    }

    @Test func runWaitsForItsCommandWhenItsRelayIsKilled() throws {
        let files = try bench.run(
            """
            mkfifo go; sheen run -- sh -c 'touch started; read line <go; touch finished' & runner=$!
            until [ -e started ]; do sleep 0.02; done
            relay=$(pgrep -P $runner); kill -KILL $relay; while [ -e /proc/$relay/cwd ]; do sleep 0.02; done
            sleep 0.3; kill -0 $runner; echo >go; wait $runner; ls finished
            """)
        #expect(files == "finished")
    }

    @Test(arguments: [0.0005, 0.001, 0.002, 0.003, 0.005, 0.008])
    func aFailureInTheMiddleOfAReplacementShows(delay: Double) throws {
        let runner = try bench.start(
            "mkfifo go; exec sheen run --format percent -- sh -c 'echo 10; read x <go; exit 1'")
        try bench.expect(progress: 10)
        let go = try #require(FileHandle(forWritingAtPath: bench.path + "/go"))
        let successor = try bench.daemon.start("daemon", "--replace", "--display", "memory:480x300")
        usleep(UInt32(delay * 1e6))
        try go.write(contentsOf: [0x0A])
        try bench.daemon.process.finish()
        #expect(try runner.finish().status == 1)
        try eventually("the failure") { try claim() == "failure" }
        #expect(successor.isRunning)
    }
}
