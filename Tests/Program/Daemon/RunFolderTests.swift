import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The daemon where its folder, its socket or its log lets it down.
struct RunFolderTests {
    /// In a mount namespace, with the socket on a small file system of its own.
    func runOnSmallDisk(_ script: String) throws -> String {
        let setUp = """
            mkdir run; mount -t tmpfs -o size=64k none run; export SHEEN_SOCKET=$PWD/run/s; trap 'kill $(jobs -p)' EXIT
            up() { sheen daemon --display memory:64x64 "$@" & daemon=$!; until sheen sync 2>/dev/null; do sleep 0.02; done; }
            await() { until "$@"; do sleep 0.02; done; }

            """
        return try Workbench().run(setUp + script, prefix: ["unshare", "-rm"])
    }

    @Test(arguments: ["", String(repeating: "x", count: 30_000)])
    func aFullDiskLeavesNoStaleStateBehind(message: String) throws {
        let script = """
            up; sheen fail Stale; await grep -q Stale run/s.state; cat /dev/zero >run/filler 2>/dev/null || true
            sheen mode boot; sheen message \(message); await eval '! grep -q Stale run/s.state'
            kill -9 $daemon; wait $daemon || true; up; sheen status
            """
        #expect(try runOnSmallDisk(script).contains(#""failed":false"#))
    }

    @Test(arguments: [
        "mount -o remount,ro run", "limit='prlimit --nofile=8'",
        "kill -STOP $daemon; mv run/s run/moved; mkdir run/s; kill -CONT $daemon; export SHEEN_SOCKET=$PWD/run/moved",
    ])
    func aReplacementThatCannotListenLeavesTheOldDaemon(mishap: String) throws {
        let script = """
            up; sheen title Kept; await grep -q Kept run/s.state; \(mishap)
            $limit sheen daemon --replace --display memory:9x9 --socket run/s || echo "status $?"; sheen status
            """
        let output = try runOnSmallDisk(script)
        #expect(output.hasPrefix("status 1\n"))
        #expect(output.contains(#""title":"Kept""#))
    }

    @Test(arguments: ["rm run/s", "rm -r run"], ["quit", "quit --keep", "quit --if-booting"])
    func quitEndsASplashWhoseSocketHasBeenDeleted(deletion: String, quit: String) throws {
        let script = """
            export SHEEN_SOCKET=$PWD/run/s; sheen daemon --display memory:64x64 & trap 'kill $! || true' EXIT
            until sheen sync; do sleep 0.02; done; kill -STOP $!; \(deletion); kill -CONT $!
            sheen \(quit); wait $!; ls run
            """
        #expect(try Workbench().run(script) == "")
    }

    @Test(arguments: ["", "--replace"])
    func aDaemonThatStartsJustAfterADeletionLeavesExactlyOne(flag: String) throws {
        let script = """
            export SHEEN_SOCKET=$PWD/s; sheen daemon --display memory:64x64 & old=$!; trap 'kill $(jobs -p) || true' EXIT
            until sheen title Kept; do sleep 0.02; done; rm s s.replace
            sheen daemon \(flag) --display memory:64x64 & new=$!
            wait \(flag.isEmpty ? "$new" : "$old") || true; until sheen status; do sleep 0.02; done; sheen quit; wait
            """
        #expect(try Workbench().run(script).contains(#""title":"Kept""#))
    }

    @Test func aDaemonElsewhereWithTheSameRelativePathIsNotThisOne() throws {
        let script = """
            export SHEEN_SOCKET=s; mkdir other; sheen daemon --display memory:64x64 & trap 'kill $!' EXIT
            until sheen title Kept; do sleep 0.02; done; (cd other; sheen quit); sheen status
            """
        #expect(try Workbench().run(script).contains(#""title":"Kept""#))
    }

    @Test func quitFailsWhileADaemonThatItCannotReachIsRunning() throws {
        let daemon = try RunningDaemon()
        daemon.process.signal(SIGSTOP)
        try Files.remove(daemon.socket)
        let result = try daemon.attempt("--socket", daemon.directory.path + "/./sheen.sock", "quit")
        #expect(result.status == 3)
        #expect(result.errors.contains("its socket"))
    }

    @Test func aDaemonThatHasBeenReplacedTakesNoMoreCommands() throws {
        let old = try RunningDaemon()
        let wire = try old.connect()
        try wire.ask("note")
        // Another client's turn takes this one off the kernel's list of those that are ready.
        try old.sheen("sync")
        // Both wait for its next turn, and the successor has come first.
        old.process.signal(SIGSTOP)
        let successor = try Wire(to: old.socket + ".replace")
        try wire.send("quit\n".utf8)
        old.process.signal(SIGCONT)
        #expect(try wire.line() == nil)
        withExtendedLifetime(successor) {}
    }

    @Test func aFullLogHoldsNothingUp() throws {
        let script = """
            mkfifo log; exec 9<>log; head -c 65536 /dev/zero >&9; export SHEEN_SOCKET=$PWD/s
            sheen daemon --display memory:64x64 --theme missing 2>&9 & trap 'kill -9 $! || true' EXIT
            until sheen sync; do sleep 0.02; done
            head -c 65536 <&9 >/dev/null; rm s; head -n 1 <&9; kill $!; wait $!
            """
        #expect(try Workbench().run(script) == "sheen: the log was full, and lost 1 lines")
    }

    /// Python stands in for systemd, which goes on holding the socket that it has passed.
    @Test(arguments: ["held", "chosen"])
    func aDaemonWithAPassedSocketIsReachedAtItsSettingAndCanBeReplacedByHand(name: String) throws {
        let holder = """
            import os, socket, subprocess, sys, time
            held = socket.socket(socket.AF_UNIX); held.bind(os.path.abspath('held')); held.listen()
            start = 'LISTEN_FDS=1 LISTEN_PID=$$ exec sheen daemon --display memory:64x64 3<&%d' % held.fileno()
            subprocess.run(['sh', '-c', start], pass_fds=[held.fileno()]); open('ended', 'w'); time.sleep(600)
            """
        let bench = try Workbench()
        try bench.daemon.directory.write(holder.utf8, to: "holder.py")
        let script = """
            export SHEEN_SOCKET=$PWD/\(name); trap 'sheen quit; kill $(jobs -p)' EXIT; python3 holder.py &
            until sheen title Kept; do sleep 0.02; done
            sheen daemon --replace --display memory:32x32 &
            until [ -e ended ]; do sleep 0.02; done; until sheen status; do sleep 0.02; done
            """
        let status = try #require(JSON(parsing: try bench.run(script).utf8))
        #expect(status["title"].string == "Kept")
        #expect(status["displays"].elements.first?["width"].integer == 32)
    }

    @Test func clientsGoByTheFlagThenTheEnvironmentThenTheSetting() throws {
        let bench = try Workbench()
        let script = """
            unset SHEEN_SOCKET; mkdir -p etc/sheen; printf '[sheen]\\r\\nSocket = "%s"\\r\\n' $PWD/sheen.sock >etc/sheen/sheen.conf
            mount --bind etc /etc
            sheen title Set; echo 42 | sheen pipe --format percent; sheen run -- true
            SHEEN_SOCKET=$PWD/none sheen status || echo $?
            SHEEN_SOCKET=$PWD/none sheen --socket sheen.sock note Flag
            """
        #expect(try bench.run(script, prefix: withoutHardware) == "3")
        #expect(try bench.daemon.status()["mode"].string == "update")
        #expect(try bench.daemon.status()["note"].string == "Flag")
    }
}
