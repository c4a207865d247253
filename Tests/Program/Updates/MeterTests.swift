import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Debian's own tools that have several meters, passes or parts, or that report only to a terminal.
struct MeterTests {
    static let run = "sheen run --format any -- "
    static let runOnTerminal = "sheen run --format any --terminal -- "

    let bench: Workbench

    init() throws { bench = try Workbench() }

    /// The bar rose, by way of its middle, and was full only at the end.
    func expectOneBar(_ recording: Workbench.Recording, sourceLocation: SourceLocation = #_sourceLocation) {
        let percents = recording.commands.percents
        recording.expectSteadyRise(sourceLocation: sourceLocation)
        #expect(percents.contains { (10...90).contains($0) }, "\(percents)", sourceLocation: sourceLocation)
        #expect(percents.count { $0 == 100 } == 1, "\(percents)", sourceLocation: sourceLocation)
    }

    @Test func aQuickPassAndThenTwoPercentagesThroughAPipe() throws {
        let script = #"""
            { echo 'Elapsed: 00:00:01, Remaining: 00:00:00, Completed: 100.00%'; sleep 0.4
              for used in 20 40 60; do
                printf '\rElapsed: 00:00:02, Remaining: 00:00:09, Completed: %6.2f%%, 300.00MB/min,\n' $used
                until sheen status | grep -q "\"progress\":$used,"; do sleep 0.05; done
                printf '\rcurrent block: 5000, total block: 100000, Complete: %6.2f%%\033[A\r' $((used / 4)); sleep 0.1
              done; } | sheen pipe --format any
            """#
        let piped = try bench.record(script)
        #expect(piped.commands.percents == piped.commands.percents.sorted())
        #expect(Set(piped.commands.percents) == [20, 40, 60])
        #expect(piped.status["transfer"]["speed"].number == 5e6)
        #expect(piped.status["note"].string == "Do not switch off.\n5.0 MB/s")
    }

    @Test(arguments: ["Image truncated: got 1200 of 4000 bytes", "Not enough space: 120 MB of 400 MB", "Battery at 5%"])
    func aCauseWithFiguresIsShownAndMovesNothing(cause: String) throws {
        let failed = try bench.record(Self.run + "sh -c 'echo Verifying; echo \(cause) >&2; exit 1'")
        #expect(failed.failure == "Verifying\n" + cause)
        #expect(failed.commands.percents.allSatisfy { $0 == 0 })
        let meter = "echo Got 900 kB of 4 MB; echo Got 2 MB of 4 MB"
        #expect(try bench.record(Self.run + "sh -c '\(meter); echo \(cause); echo \(cause); exit 1'").failure == cause)
    }

    @Test func pvBesideDd() throws {
        try bench.run("head -c 4M /dev/zero >image")
        expectOneBar(try bench.record(Self.run + "sh -c 'pv -f -L 1m image | dd of=copy bs=64k status=progress'"))
    }

    @Test func partclone() throws {
        try bench.run("mkdir files; head -c 12M /dev/urandom >files/data; mke2fs -q -t ext4 -d files disk 64M")
        let slowly = " -L log -f 1 -c -s disk -o - | pv -q -L 6m >image"
        let cloned = try bench.record(Self.run + "partclone.ext4" + slowly)
        expectOneBar(cloned)
        #expect(cloned.commands.transfers.contains { ($0.speed ?? 0) > 1e5 })
        let restore = "truncate -s 64M copy; pv -q -L 6m image | \(Self.run) partclone.ext4 -L log -f 1 -r -s - -O copy"
        expectOneBar(try bench.record(restore + "; debugfs -R 'cat data' copy | cmp - files/data"))
    }

    @Test func ostree() throws {
        let script = """
            mkdir tree; for name in $(seq 12); do head -c 250k /dev/urandom >tree/$name; done
            ostree init --repo=www/repo --mode=archive; ostree commit --repo=www/repo -b os tree
            ostree init --repo=repo --mode=bare-user-only; ostree --repo=repo remote add --no-gpg-verify origin $site/repo
            \(Self.runOnTerminal) ostree --repo=repo pull origin os >log 2>&1
            """
        let pulled = try bench.record(Self.slowServer + script, prefix: Workbench.loopback)
        expectOneBar(pulled)
        #expect(pulled.commands.transfers.contains { ($0.bytes ?? 0) > 1e5 && ($0.speed ?? 0) > 1e4 })
        // ostree leaves its summary out if the pull ends just after a report.
        let hasSummary = String(utf8: try bench.read("log")).contains("objects fetched")
        #expect(pulled.commands.details.contains { $0.contains("objects fetched") } == hasSummary, "\(pulled.commands)")
    }

    @Test(arguments: [(run, "C"), (runOnTerminal, "C.UTF-8")])
    func flatpakInstallsARuntimeAndAnApplication(wrapper: String, locale: String) throws {
        let script = """
            export HOME=$PWD FLATPAK_USER_DIR=$PWD/installed LC_ALL=\(locale); mkdir -p {base,app}/{files,usr,export}
            head -c 1200k /dev/urandom >base/usr/data; head -c 1200k /dev/urandom >app/files/data
            printf '[Runtime]\\nname=org.example.Base\\n' >base/metadata
            printf '[Application]\\nname=org.example.App\\nruntime=org.example.Base/%s/master\\n' $(flatpak --default-arch) >app/metadata
            flatpak build-export --runtime www/repo base; flatpak build-export www/repo app
            flatpak --user remote-add --no-gpg-verify origin $site/repo
            \(wrapper) flatpak --user install -y origin org.example.App </dev/null
            """
        let installed = try bench.record(Self.slowServer + script, prefix: Workbench.loopback)
        expectOneBar(installed)
        let percents = installed.commands.percents
        #expect(
            percents.contains { (1..<50).contains($0) } && percents.contains { (51..<99).contains($0) }, "\(percents)")
    }

    @Test func xzReportsOnlyToATerminalAndItsDataIsUntouched() throws {
        try bench.run("head -c 3M /dev/urandom >image; xz -0k image")
        // xz knows its input's size only if that is a file, so it is its output that is slowed down.
        let unpacked = try bench.record(Self.runOnTerminal + "xz -dcv image.xz | pv -q -L 1m | cmp - image")
        expectOneBar(unpacked)
        #expect(unpacked.commands.transfers.contains { ($0.bytes ?? 0) > 1e5 })
        try bench.record(Self.runOnTerminal + "xz -0cv image >copy.xz; cmp copy.xz image.xz").expectEnd()
    }

    @Test func zstdsRatioIsNotItsProgress() throws {
        // It shrinks to next to nothing at first, and hardly at all later, so the ratio ends near 50%.
        try bench.run("{ head -c 2M /dev/zero; head -c 2M /dev/urandom; } >image")
        let packed = try bench.record(
            Self.run + "zstd -1 --single-thread --no-asyncio --progress -c image | pv -q -L 1m >image.zst")
        packed.expectSteadyRise()
        #expect(packed.commands.percents.contains { (60...99).contains($0) }, "\(packed.commands)")
        #expect(packed.commands.transfers.contains { $0.total == 4_194_304 })
        let unpack = "sheen run --format any --total 4M --terminal -- zstd -d -o copy; cmp copy image"
        expectOneBar(try bench.record("pv -q -L 1m image.zst | " + unpack))
    }

    @Test(arguments: [
        "--format curl -- curl -o a $site/a.slow -o b $site/b.slow",
        "--format any -- curl -o a $site/a.slow -o b $site/b.slow",
        "--format wget -- wget $site/small $site/a.slow $site/b.slow",
        "--format any --terminal -- wget $site/small $site/a.slow $site/b.slow",
        "--format any -- rsync --progress --bwlimit 1500 www/small www/a www/b .",
    ])
    func severalFiles(arguments: String) throws {
        let files = "echo sum >www/small; for name in a b; do head -c 1500k /dev/urandom >www/$name; done\n"
        let fetched = try bench.record(
            Workbench.webServer + files + "sheen run " + arguments, prefix: Workbench.loopback)
        expectOneBar(fetched)
        #expect(fetched.commands.transfers.contains { ($0.speed ?? 0) > 1e4 }, "\(fetched.commands)")
    }

    @Test func mke2fsLeavesNoOverwrittenCountInTheDetails() throws {
        let made = try bench.record(Self.runOnTerminal + "mke2fs -t ext4 disk 1G")
        made.expectEnd()
        #expect(made.commands.details.map(\.trimmed).contains("Writing inode tables: done"), "\(made.commands)")
    }

    @Test(arguments: [
        (">log 2>&1; cat log", "1 2"), (">log 2>/dev/null; cat log", "2"), ("2>/dev/null | cat", "1 2"),
    ])
    func everyOutputIsATerminalButAFileOfData(redirection: String, terminals: String) throws {
        let script = "sheen run --terminal -- sh -c 'for n in 0 1 2; do [ ! -t $n ] || echo $n; done' </dev/null "
        #expect(try bench.run(script + redirection).replacing("\n", with: " ") == terminals)
    }

    @Test func theTerminalHasTheSizeOfTheRealOneOrElseTheUsual() throws {
        let size = "sheen run --terminal --total -- sh -c 'stty size <&1' 2>/dev/null"
        #expect(try bench.run(size + " | cat") == "24 80")
        #expect(try bench.run("script -qec \"stty rows 30 cols 100; \(size)\" /dev/null") == "30 100")
    }

    @Test(
        arguments: [
            ("run --format curl --total 5M -- true", 0, "--total goes with --format dd or any; going on without it"),
            ("follow systemd --take", 2, "--take goes with swupdate"),
            ("follow systemd --from a", 2, "--from goes with"),
            ("render --fps 5 --output a.png /dev/null", 2, "--fps goes with --animate"),
            ("demo --script --output a", 2, "--script and --output exclude each other"),
        ] as [(String, Int32, String)])
    func anOptionThatWouldDoNothingIsNamed(arguments: String, status: Int32, cause: String) throws {
        let result = try bench.attempt("sheen " + arguments)
        #expect(result.status == status)
        #expect(result.errors.contains(cause), "\(result.errors)")
    }

    /// As ``Workbench/webServer``, but all connections together get 1 MB/s, and a path is a file's whole name.
    static let slowServer = """
        ip link set lo up; export no_proxy=127.0.0.1 site=http://127.0.0.1:8080; mkdir -p www
        python3 \(Project.root)/Tests/WebServer/slow.py 2>/dev/null &
        trap 'kill $(jobs -p)' EXIT; until curl -s -o /dev/null $site; do sleep 0.05; done

        """
}
