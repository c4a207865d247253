import Sheen
import Testing

@testable import SheenTestSupport

/// Which ends of a process the screen calls a failure.
struct WatchTests {
    enum Setting: CaseIterable {
        case plain, container, noPidfd
        /// As under its unit, the daemon may not look at another process's namespaces.
        case containerAndSandbox

        var clients: [String] { self == .plain || self == .noPidfd ? [] : ["unshare", "-rpf", "--kill-child"] }

        var daemon: [String] {
            switch self {
            case .plain, .container: []
            case .noPidfd:
                ["strace", "-D", "-o", "/dev/null", "-e", "pidfd_open", "-e", "inject=pidfd_open:error=ENOSYS"]
            case .containerAndSandbox: ["unshare", "-r"]
            }
        }
    }

    @Test(arguments: Setting.allCases)
    func aProcessIsWatchedWhereverItRuns(setting: Setting) throws {
        let bench = try Workbench(RunningDaemon(prefix: setting.daemon))
        // Another container, whose processes have the same ids.
        let neighbour = try bench.start(
            "for i in $(seq 30); do sleep 60 & done; touch up; wait", prefix: ["unshare", "-rpf", "--kill-child"])
        try bench.run("until [ -e up ]; do sleep 0.02; done")
        let script = """
            failed() { sheen status | grep -q '"failed":true'; }
            fails() { until failed; do sleep 0.05; done; sheen mode boot; }
            # Waits for a saved state that is newer than this call, and in which the daemon watches the steps given.
            holds() {
                sheen log "$1"
                until grep "\\"$1\\"" "$SHEEN_SOCKET.state" | grep '"watch":null' | grep -q "\\"steps\\":$2"; do
                    if failed; then break; fi
                    sleep 0.05
                done 2>/dev/null
                if failed; then echo "$1 was called a failure"; fi
            }

            sleep 60 & sheen watch $!; holds "a running step" '\\[[^]]'; kill $!; fails
            sleep 60 & sheen watch $!; sheen unwatch $!; kill $!; wait; holds "a finished step" '\\[]'
            sh -c 'sheen mode update --watch $$; sheen progress 50'; fails
            sh -c 'sheen mode update --watch $$; sheen progress 100'; holds "a full bar" '\\[]'
            sheen mode boot; sheen run -- sleep 0.3; holds "a run" '\\[]'; sheen status | grep -o '"mode":"[a-z]*"'
            sheen run -- sh -c 'sleep 0.3; kill -KILL $PPID' || fails
            sheen watch 4000000 2>&1 || true
            """
        #expect(
            try bench.run(script, prefix: setting.clients)
                == "\"mode\":\"update\"\nsheen: cannot watch process 4000000: No such process")
        #expect(neighbour.isRunning)
    }

    @Test func aDaemonInAContainerShowsStepsThatItCannotWatch() throws {
        let bench = try Workbench(RunningDaemon(prefix: ["unshare", "-rpf", "--kill-child"]))
        try bench.run("sheen fail Old; sh -c 'sheen watch $$'; sheen run --format percent -- echo 40")
        try bench.daemon.awaitEndOfWatching()
        let status = try bench.daemon.status()
        #expect(status["mode"].string == "update")
        #expect(status["progress"].number == 100)
        #expect(!status["failed"].isTrue)
    }

    @Test(arguments: [
        "sheen run --format percent -- sh -c 'echo 40; cat hold'",
        "sheen mode update --watch $$; sheen progress 40; cat hold",
    ])
    func anEndThatNoDaemonSawIsNoFailure(script: String) throws {
        let bench = try Workbench()
        try bench.run("mkfifo hold")
        let update = try bench.start(script)
        try bench.run(#"until grep -q '"reported":0.4' sheen.sock.state; do sleep 0.05; done"#)
        bench.daemon.process.signal(9)
        try bench.daemon.process.finish()
        try bench.run(": >hold")
        #expect(try update.finish().status == 0)

        let restarted = try Workbench(RunningDaemon(in: bench.daemon.directory))
        #expect(try restarted.details(upTo: "its result is unknown").count == 1)
        #expect(try !restarted.daemon.status()["failed"].isTrue)
        #expect(try restarted.daemon.status()["progress"].number == 40)
    }
}
