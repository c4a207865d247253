import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// That a script gets what the person chose, and nobody else gets what they typed.
struct AnswerTests {
    let bench: Workbench

    init() throws { bench = try Workbench() }

    @Test(arguments: [("Back", "kept"), ("Erase", "erased")])
    func theCancelButtonStopsAChainOfCommands(button: String, result: String) throws {
        let script = try bench.start(
            "sheen alert Erase? --button Back --button Erase --cancel 1 >/dev/null && echo erased || echo kept")
        try bench.daemon.tap(button)
        #expect(try script.finish().output.trimmed == result)
    }

    @Test(
        arguments: [
            (#"Cafe \t80 %%\nCafe\t20 %%\n"#, Array("Cafe ".utf8)),
            (#"caf\xe9.raucb\nb\n"#, [99, 97, 102, 0xE9] + ".raucb".utf8),
            (#"\t32 GB\nSD card\t64 GB\n"#, []), (#"Café Müller\nold\xff\n"#, Array("Café Müller".utf8)),
        ] as [(String, [UInt8])])
    func chooseGivesTheNameBackByteForByte(lines: String, name: [UInt8]) throws {
        #expect(try bench.attempt("printf '\(lines)' | sheen choose T --default 1 --timeout 0").bytes == name + [0x0A])
    }

    @Test func aDialogGivesItsTagBackByteForByte() throws {
        let script = try bench.start(#"sheen dialog --menu Pick 0 0 0 "$(printf 'caf\351 ')" Item 2>&1"#)
        try bench.daemon.awaitOverlays(1)
        try bench.run("sheen key enter")
        #expect(try script.finish().bytes == [99, 97, 102, 0xE9, 32])
    }

    @Test(arguments: ["--", "-- not set --", "--help", "--- 3 files left ---"])
    func anyTextIsSafeAsTheLastWordOfSetAndStep(text: String) throws {
        try bench.run("sheen steps Copy; sheen set serial OLD; sheen set serial '\(text)'; sheen step 1 '\(text)'")
        let status = try bench.daemon.status()
        #expect(status["values"]["serial"].string == text)
        #expect(status["steps"].elements.first?["detail"].string == text)
    }

    @Test func anIdFromBeforeACrashNeverNamesAnotherQuestion() throws {
        let first = try bench.run("sheen alert First --button One --detach")
        bench.daemon.process.signal(SIGKILL)
        try bench.daemon.process.finish()
        try bench.run(": >sheen.sock.state")
        let restarted = try Workbench(RunningDaemon(in: bench.daemon.directory))
        let second = try restarted.run("sheen alert Second --button Two --detach; sheen sync; sheen key enter")
        #expect(second != first)
        #expect(try restarted.attempt("sheen answer \(first)").status == 1)
        #expect(try restarted.run("sheen answer \(second)") == "Two")
    }

    @Test func nothingThatHasHeldAPassphraseLeavesACoreFile() throws {
        let output = try bench.run(
            """
            ulimit -c unlimited; export SHEEN_SOCKET=$PWD/second.sock
            dumps() {
                /usr/bin/python3 -c 'import os, subprocess, sys, time
            child = subprocess.Popen(sys.argv[2:]); subprocess.run(["sh", "-ec", sys.argv[1]])
            child.send_signal(11); print(os.WCOREDUMP(os.waitpid(child.pid, 0)[1]))' "$@"
            }
            up='until sheen status >/dev/null 2>&1; do sleep 0.02; done'
            typed='until sheen status | grep -q prompt; do sleep 0.02; done; sheen type hunter2'
            dumps "$up" sheen daemon --display memory:64x64
            dumps "$up; sheen ask Key --secret >/dev/null 2>&1 & $typed" sheen daemon --display memory:64x64
            SHEEN_SOCKET=$PWD/sheen.sock dumps "$typed" sheen ask Key --secret
            """)
        #expect(output == "True\nFalse\nFalse")
    }
}
