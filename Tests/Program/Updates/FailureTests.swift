import Sheen
import Testing

@testable import SheenTestSupport

/// What a customer reads when a step fails.
struct FailureTests {
    let bench: Workbench

    init() throws { bench = try Workbench() }

    @Test func aTextOfOnesOwnTakesThePlaceOfTheTools() throws {
        let run = try bench.record("sheen run --failure 'Call the help desk.' -- sh -c 'echo EIO at 0x40 >&2; exit 3'")
        #expect(run.result.status == 3)
        #expect(run.failure == "Call the help desk.")
        #expect(run.commands.details == ["EIO at 0x40"])
        let pipe = try bench.record("echo 'LastError: Bad' | sheen pipe --format rauc --failure Sorry")
        #expect(pipe.failure == "Sorry")
        #expect(pipe.commands.details == ["LastError: Bad"])
    }

    @Test(arguments: [(0, false), (4, false), (24, false), (1, true)] as [(Int32, Bool)])
    func aListedStatusIsSuccessAndIsPassedOn(status: Int32, fails: Bool) throws {
        let run = try bench.record("sheen run --ok-status '4, 24' -- sh -c 'exit \(status)'")
        #expect(run.result.status == status)
        #expect((run.failure != nil) == fails)
        #expect(run.commands.percents == (fails ? [] : [100]))
    }

    @Test func anAnnouncedFailureDoesNotCountIfTheCommandRecovers() throws {
        #expect(try bench.record("sheen run --format apt -- echo 'E: The first mirror is down'").failure == nil)
    }

    /// With no format, so that nothing says which tool it is.
    @Test(arguments: [
        ("curl -o image $site/image.cut", "curl: (18) transfer closed with 1048576 bytes remaining to read"),
        ("curl -# -o image $site/image.cut", "curl: (18) transfer closed with 1048576 bytes remaining to read"),
        ("curl -f $site/missing", "curl: (22) The requested URL returned error: 404"),
        ("sh -c 'wget -q --show-progress -O image $site/image.slow; echo Bad sum; exit 1'", "Bad sum"),
        (
            "sh -c 'wget -q --show-progress --progress=bar:force -O image $site/image.slow; echo Bad sum; exit 1'",
            "Bad sum"
        ),
        ("dd if=www/image of=/dev/full status=progress", "dd: writing to '/dev/full': No space left on device"),
        ("sh -c 'rsync --info=progress2 www/image copy; echo Bad sum; exit 1'", "Bad sum"),
        ("sh -c 'pv -f -L 4m -i 0.1 www/image >copy; echo Bad sum >&2; exit 1'", "Bad sum"),
        ("sh -c 'seq -f \"Writing %g%%\" 30; echo The disk is 100% full; exit 1'", "The disk is 100% full"),
        ("sh -c 'echo Bad sum >&2; sleep 0.1; cat www/image; exit 1' >copy", "Bad sum"),
        (
            "sh -c 'seq 1000 | cat - www/image >data; echo Bad sum >&2; sleep 0.1; dd if=data bs=32k count=1 status=none; exit 1' >copy",
            "Bad sum"
        ),
        ("sh -c 'tput -T xterm setaf 1; printf Red; tput -T xterm sgr0; exit 1'", "Red"),
    ])
    func noMeterAndNoDataIsShownAsTheError(command: String, expected: String) throws {
        let script = Workbench.webServer + "head -c 2M /dev/urandom >www/image; sheen run -- " + command
        #expect(try bench.record(script, prefix: Workbench.loopback).failure == expected)
    }

    @Test(arguments: [
        ("-- sh -c 'seq -f \"File %g\" 3000; echo Bad sum >&2; exit 1'", "File 2999\nFile 3000\nBad sum"),
        ("-- sh -c 'seq -f \"Warning %g\" 3 >&2; sleep 1; echo Bad sum; exit 1'", "Warning 2\nWarning 3\nBad sum"),
        (
            "--format any -- sh -c 'echo Writing 20%; echo Writing 40%; echo Error: the disk is 100% full; exit 1'",
            "Error: the disk is 100% full"
        ),
        ("--failure '' -- sh -c 'echo Bad sum; exit 1'", "Bad sum"),
    ])
    func theErrorIsAmongTheLines(arguments: String, expected: String) throws {
        #expect(try bench.record("sheen run " + arguments).failure == expected)
    }

    @Test func theEndOfAFloodIsStillRead() throws {
        let run = try bench.record(
            "sheen run --format percent -- sh -c 'seq -f \"line %.0f\" 2000000; echo 42; echo Last; exit 1' >/dev/null")
        #expect(run.failure == "line 1999999\nline 2000000\nLast")
        #expect(run.commands.percents == [42])
    }
}
