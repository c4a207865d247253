import SheenProtocol
import Testing

@testable import SheenTestSupport

/// From a tool's bytes to the bar, on a clock that the test moves.
struct OneBarTests {
    /// What `pipe` would send for pieces of output that come so many seconds apart.
    func play(_ pieces: [String], as format: ProgressFormat = .any, every gap: Double = 0.5, total: Double? = nil)
        -> [Command]
    {
        var decoder = OutputDecoder(format, totalBytes: total)
        var bar = OneBar(format)
        var commands: [Command] = []
        for (index, piece) in pieces.enumerated() {
            var now = Double(index) * gap
            commands += bar.add(decoder.decode(Array(piece.utf8)) + decoder.unfinishedProgress, at: now)
            while let deadline = bar.deadline(after: now), deadline < Double(index + 1) * gap {
                now = deadline
                commands += bar.advance(to: now)
            }
        }
        return commands + bar.add(decoder.finish(), at: Double(pieces.count) * gap) + bar.finish(mayFill: true)
    }

    /// Where the bar has been, in whole percent.
    func places(_ commands: [Command]) -> [Int] {
        commands.percents.map { Int($0 + 1e-9) }.reduce([]) { $0.last == $1 ? $0 : $0 + [$1] }
    }

    @Test(arguments: [
        ("a 5% b 12,5 %", 12), ("Copying...40%", 40), ("12/345", 3), ("Unpacking (3 of 7)", 42), ("[02/10] Go", 20),
        ("Files:250/1,000", 25), ("3 out of 4.", 75), ("10 MB / 40 MB", 25), ("512KiB/2MiB", 25), ("1,5/6 GB", 25),
        ("300 kB of 1.2 MB", 25), ("(14.21/100%)", 14), ("Receiving objects: 33% (5/15)", 33), ("(3/8) 50%, done", 31),
        ("Read: 1.000 MiB /  4.00 MiB ==> 75%", 25), (" 51.2 %  1.6 MiB / 2.1 MiB = 0.761", 51),
        ("12% [1 vim 1,234 kB/5,000 kB 25%]", 12), ("2024/01/02 10:30:00 /dev/1/2 30/40", 75),
        ("[step 1/3] [file 2/9] 40%", 40), ("40% [step 1/3] [file 2/9]", 40), ("image 40 MB -> /dev/sda 40%", 40),
    ])
    func anAmountIsFound(line: String, percent: Int) {
        #expect(places(play([line + "\n"])).last == percent)
    }

    @Test(arguments: [
        "get v2%20final", "250%", "%", "12/25/2024", "2024/01/02", "Built 10/2024", "01/02 started", "12/25 10:30 up",
        "Released on 3/7", "/dev/pts/1/2", "usb/1/2", "1/2/file", "3/4.txt", "http://host:80/100", "10.0.0.0/8",
        "192.168.1.1/24", "Open 24/7", "x86/64", "1.2/3.4", "to-chk=29/31", "Retry 1/3", "attempt 2 of 5", "0/0",
        "disk: 41/16384 files (4.9% non-contiguous), 21513/65536 blocks", "text: 3189.0 KiB / 4149.9 KiB = 0.768",
        "text : 75.45% ( 4.05 MiB => 3.06 MiB, text.zst)", "Device size: 67.1 MB", "Error: the disk is 100% full",
    ])
    func whatIsNoAmountGoesToTheDetails(line: String) { #expect(play([line + "\n"]) == [.log(line)]) }

    static let partclone =
        ["Elapsed: 00:00:01, Remaining: 00:00:00, Completed: 100.00%\n"]
        + [(20, 5), (40, 70), (60, 15)].flatMap {
            [
                "\rElapsed: 00:00:02, Completed: \($0).00%, 300.00MB/min,\n",
                "\rcurrent block: 5, Complete: \($1).00%\u{1B}[A\r",
            ]
        }

    static let meters: [(String, [String], [Int])] = [
        ("a quick pass, and then two meters", partclone, [20, 40, 60]),
        ("a pass within one moment", ["\rScan 1%\rScan 90%\rScan 100%\n", "\rCopy 10%", "\rCopy 100%"], [10, 100]),
        ("two slow passes", ["\rGet 60%", "\rGet 100%\n", "\rPut 0%", "\rPut 50%", "\rPut 100%"], [60, 80, 100]),
        ("a fresh start", ["\r60%", "\r0%", "\r50%"], [60, 80]),
        ("a total that grows", ["\r40%", "\r30%", "\r35%", "\r50%"], [40, 50]),
        ("a pass that stops short", ["\rGet 60%"] + [0, 0, 0, 0, 0, 50].map { "\rPut \($0)%" }, [60, 80]),
        ("a meter that names its files", ["a 10%\n", "b 20%\n", "c 30%\n", "d 40%\n"], [30, 40]),
        ("one that names them last", ["[ 10%] a\n", "[ 20%] b\n", "[ 30%] c\n"], [20, 30]),
        ("a stray figure within a pass", ["Put 0%\n", "Put 10%\n", "Battery: 95%\n", "Put 20%\n"], [10, 20]),
        ("a stray figure that comes again", ["Disk 95%\n", "Disk 95%\n", "Disk 94%\n", "\r10%"], [10]),
        ("a padded count", ["01", "02", "09", "10"].map { "Package \($0)/12\n" }, [0, 8, 66, 75]),
        ("a count that looks like a date", ["01", "02", "09", "10"].map { "Zone \($0)/12\n" }, [16, 75, 83]),
        ("a total that looks like a year", ["1", "12", "201"].map { "Copying file \($0)/2000\n" }, [0, 10]),
        ("a date beside a meter", ["10", "20", "30"].map { "01/02 Writing \($0)%\n" }, [20, 30]),
        ("bare fractions", ["1/4\n", "2/4\n", "3/4\n"], [50, 75]),
        (
            "a step that is slow to report",
            ["1", "2"].flatMap { ["Step \($0)/2: install\n", "", "", "", "", "", "20%\n", "80%\n", "100%\n"] },
            [0, 10, 40, 50, 60, 90, 100]
        ),
        ("a meter for each file as well", ["All 10%\n", "a 0%\n", "a 90%\n", "All 20%\n", "b 99%\n"], [10, 20]),
        ("parts", ["In 1/2…\n", "In 1/2… 50%\n", "In 1/2… 100%\n", "In 2/2…\n", "In 2/2… 50%\n"], [0, 25, 50, 75]),
        (
            "headings", ["a (1/2)\n", "", "\r50 %", "\r100 %\n", "b (2/2)\n", "\r50 %", "\r100 %\n"],
            [0, 25, 50, 75, 100]
        ),
        ("headings alone", ["[1/4] a\n", "", "", "", "[2/4] b\n", "[3/5] c\n", "[5/5] d\n"], [0, 25, 40, 80, 100]),
        ("a count within a part", ["Step 1 of 2\n", "\r50/100", "\nStep 2 of 2\n", "\r50/100"], [0, 25, 50, 75]),
        ("a count within a pass", ["Get 50%\n", "Get 60%\n", "Mirror (1/3)\n", "Get 70%\n"], [60, 70]),
        ("a count of what is done", ["\rparts: 0/3 1 MB/10 MB", "\rparts: 1/3 5 MB/10 MB"], [10, 50]),
        ("a count that is cut short", ["\r10/345", "\r20/34", "5"], [2, 5]),
        (
            "backspaces", ["Tables: 0/8\u{8}\u{8}\u{8}", "2/8\u{8}\u{8}\u{8}", "4/8", "\u{8}\u{8}\u{8}done\n"],
            [0, 25, 50]
        ),
        ("a summary", ["\r50%", "\r100%\n", "99.9% of the size\n16.2% of the table\n"], [50, 100]),
        ("lines after a redrawn meter", ["\r50%\n", "Put 60%\n", "Put 70%\n", "Put 80%\n"], [50, 70, 80]),
        ("git's server", ["remote: Counting: 50% (3/6)\r", "Receiving: 10% (1/10)\r"], [10]),
    ]

    @Test(arguments: meters)
    func severalMetersMakeOneBar(name: String, pieces: [String], expected: [Int]) {
        #expect(places(play(pieces)) == expected)
    }

    @Test(arguments: [
        "Disk: 28 GB of 30 GB free", "Battery: 95%", "Battery: 95%\r", "Using 3/4 cores", "Using slot 1/2",
        "Using 1/4 cores", "Writing to slot 1/2", "Using 3/4 cores\nBattery: 95%",
        "tmpfs 1G 0 1G 0% /dev\ntmpfs 1G 9M 1G 1% /run\n/dev/sda1 30G 28G 2.0G 93% /",
    ])
    func aStrayFigureTakesNoneOfTheBarAndStaysInTheDetails(lines: String) {
        let commands = play([lines + "\n", "", "", "", ""] + [1, 10, 50, 90].map { "Writing \($0)%\n" })
        #expect(places(commands) == [10, 50, 90])
        #expect(commands.transfers == [])
        #expect(commands.details == lines.split(whereSeparator: \.isNewline).map(String.init) + ["Writing 1%"])
    }

    @Test func aSizeBeforeAnArrowIsNotTheBytesSoFar() {
        #expect(play(["\rimage 40 MB -> /dev/sda 40%"]).transfers == [])
    }

    @Test func anotherToolsPulseLeavesAMeterAlone() {
        let pieces = [0, 20, 40].map { "\r1MiB 0:00:01 [==> ] \($0)%\r\r1000 bytes (1 kB) copied, 1 s, 1 kB/s\r" }
        #expect(places(play(pieces)) == [0, 20, 40])
        #expect(!play(pieces).contains(.pulse))
    }

    @Test func aPassWithNoRoomOnTheBarShowsAsTheMessage() {
        let pieces = ["Get", "Put"].flatMap { name in [0, 25, 50, 99, 100].map { "\(name): \($0)%\n" } }
        #expect(places(play(pieces)) == [25, 50, 99, 100])
        #expect(play(pieces).messages == ["Put 25%", "Put 50%", "Put 99%", "Put 100%", ""])
        #expect(play(Array(pieces.prefix(5))).messages == [])
    }

    @Test(arguments: [ProgressFormat.rsync, .any])
    func rsyncsFirstFileAndTheFoldersBeforeItDoNotTakeTheBar(format: ProgressFormat) {
        let files = (1...4).flatMap {
            ["m/f\($0)\n\r 5 50% 1.00kB/s 0:00:01", "\r 9 100% 1.00kB/s 0:00:00 (xfr#\($0), to-chk=\(4 - $0)/45)\n"]
        }
        #expect(places(play(["./\nm/\n"] + files, as: format)) == [25, 37, 50, 62, 75, 87, 100])
        #expect(places(play(Array(files.prefix(1)), as: format)) == [50], "a file by itself")
    }

    @Test(arguments: [(10, 5, 1), (16, 3, 8), (8, 6, 64), (8, 4, 1024)], [ProgressFormat.wget, .any])
    func wgetsDotsAreCounted(style: (cluster: Int, clusters: Int, kibibytes: Int), format: ProgressFormat) {
        let cluster = " " + String(repeating: ".", count: style.cluster)
        let row = style.cluster * style.clusters * style.kibibytes
        let padding = String(repeating: " ", count: cluster.count * (style.clusters - 1) - 3)
        let rows = [
            "     0K\(String(repeating: cluster, count: style.clusters)) 75% 1.23M 1s\n",
            "  \(row)K\(cluster) ..\(padding)100% 1.23M=4s\n",
        ]
        let expected = [row, row + (style.cluster + 2) * style.kibibytes].map { Double($0 * 1024) }
        #expect(play(rows, as: format, every: 2).transfers.map(\.bytes) == expected)
    }

    /// wget's output for a file, in pieces of five rows. The first row of each takes half a second, and the others none.
    func wget(rows: Int, heading: String = "Length") -> [String] {
        let dots = String(repeating: " ..........", count: 5)
        let lines = (0..<rows).map {
            " \($0 * 50)K\(dots) \(($0 + 1) * 100 / rows)% \($0 % 5 == 0 ? "100K" : "400M") 1s\n"
        }
        return ["\(heading): \(rows * 51_200) (1M) [text/plain]\n"]
            + stride(from: 0, to: rows, by: 5).map { lines[$0..<$0 + 5].joined() }
    }

    @Test(arguments: [ProgressFormat.wget, .any], ["Length", "Taille\u{A0}"])
    func wgetsDotsGiveTheSpeedOfManyRowsAndTheTotal(format: ProgressFormat, heading: String) throws {
        let transfers = play(wget(rows: 200, heading: heading), as: format).transfers
        #expect(transfers.allSatisfy { $0.total == 10_240_000 })
        #expect(transfers.first?.speed == nil)
        #expect(transfers.compactMap(\.speed).allSatisfy { (3e5...6e5).contains($0) })
        #expect(abs(try #require(transfers.last?.speed) - 512_000) < 5000)
    }

    @Test(arguments: [ProgressFormat.wget, .any])
    func wgetsBarHasATotalUnlessThatIsAnotherFiles(format: ProgressFormat) {
        let bar = "\ra  50%[==>  ]  5.00M  1.00MB/s\n"
        #expect(play(["Length: 10485760 (10M)\n", bar], as: format).transfers.map(\.total) == [10_485_760])
        #expect(play(["Length: 90000000 (86M)\n", bar], as: format).transfers.map(\.total) == [nil])
    }

    @Test(arguments: [ProgressFormat.wget, .any])
    func aSmallFileTakesNoneOfTheBarUnlessItIsSlow(format: ProgressFormat) {
        #expect(places(play(wget(rows: 15) + wget(rows: 25), as: format)) == [20, 40, 60, 80, 96, 100])
        #expect(places(play(wget(rows: 15), as: format, every: 2)) == [66, 93, 100])
    }

    @Test func burstsGiveASteadySpeedAndAStallNone() {
        func speeds(_ rates: [Int]) -> [Double] {
            play(rates.map { "\r40% \($0) MB/s\r" }, every: 1).transfers.compactMap(\.speed)
        }
        let bursty = speeds((0..<30).map { $0 % 3 == 0 ? 3 : 0 })
        #expect(bursty.count >= 29)
        #expect(bursty.dropFirst(4).allSatisfy { (9e5...1.3e6).contains($0) }, "\(bursty)")
        #expect(speeds([0, 0, 2]) == [2e6])
        #expect(speeds([2] + Array(repeating: 0, count: 11)).last == 0)
    }

    @Test func aNewPassHasItsOwnSpeed() {
        let pieces = ["80 MB / 90 MB 80 MB/s", "1 MB / 90 MB 1 MB/s", "9 MB / 900 MB 9 MB/s"].map { "\r\($0)\r" }
        #expect(play(pieces, every: 2).transfers.map(\.speed) == [8e7, 1e6, 9e6])
    }

    /// Each report is the megabytes, the seconds and whether it is a summary. The total is 20 MB.
    static let ddRuns: [(String, [(Int, String, Bool)], [Double])] = [
        ("two runs", [(5, "1", false), (10, "2.1", true), (5, "1", false), (10, "2.1", true)], [5, 10, 15, 20]),
        ("a faster second run", [(2, "3.5", true), (9, "1", false)], [2, 11]),
        ("quick runs", [(1, "5.1e-05", true), (1, "0,0213", true), (9, "1", false)], [1, 2, 11]),
        ("summaries on a signal", [(4, "2.01", true), (8, "4.02", true), (8, "6.03", true)], [4, 8, 8]),
        ("two in a pipeline", [(5, "1", false), (10, "2.11", true), (10, "2.1", true)], [5, 10, 10]),
        ("a check of the whole", [(20, "4.2", true), (5, "1", false)], [20, 5]),
    ]

    @Test(arguments: ddRuns, [ProgressFormat.dd, .any])
    func runsOfDDAddUp(runs: (String, [(Int, String, Bool)], [Double]), format: ProgressFormat) {
        let pieces = runs.1.map { size, seconds, isSummary in
            let report = "\(size)000000 bytes (\(size) MB, 1 MiB) copied, \(seconds) s, 5 MB/s"
            return isSummary ? "\n1+0 records in\n1+0 records out\n\(report)\n" : "\r\(report)\r"
        }
        let commands = play(pieces, as: format, every: 2, total: 2e7)
        #expect(commands.transfers.map(\.bytes) == runs.2.map { $0 * 1e6 })
        #expect(places(commands).last == Int(5 * runs.2[runs.2.count - 1]))
    }

    @Test(arguments: [ProgressFormat.curl, .any], ["", "0"])
    func curlsParallelTableMovesTheBar(format: ProgressFormat, queued: String) {
        let rows = ["--  --  0 0", " 25 --  2048k 0", " 75 --  6144k 0"].map {
            "\r\($0)  2  2  \(queued)  0:00:03 --:--:--  0:00:02 1024k   "
        }
        let commands = play(rows, as: format, every: 2)
        #expect(places(commands) == [25, 75])
        #expect(commands.transfers.last == Transfer(bytes: 6_291_456, speed: 1_048_576))
        #expect(commands.details == [])
    }

    @Test func pvsFirstReportCounts() {
        let reports = [39, 78].map { "3.00MiB 0:00:03 [ 994KiB/s] [====>   ] \($0)% ETA 0:00:04\r" }
        #expect(places(play(reports)) == [39, 78])
        #expect(play(reports).details == [])
    }

    @Test func aScriptMayStillSendTheBarBack() {
        #expect(places(play(["100\n", "20\n"], as: .percent)) == [100, 20])
    }

    @Test func aSecondFileDoesNotMakeTheBarPulse() {
        let rows = ["0 0 0 0", "50 10M 50 5M", "100 10M 100 10M", "0 0 0 0", "50 10M 50 5M"]
        let commands = play(rows.map { "\r\($0) 0 0 0 0 --:--:-- --:--:-- --:--:-- 0" }, as: .curl)
        #expect(commands.lastIndex(of: .pulse).map { Array(commands[..<$0]).percents } == [])
        #expect(places(commands) == [50, 75])
    }

    @Test(arguments: [
        ("\rReceiving: 33% (5/15) 1.6\u{A0}MB/s 2.6\u{A0}MB", Transfer(bytes: 2.6e6, speed: 1.6e6)),
        ("\rReceiving: 33% (5/15) 1.6?MB/s 2.6?MB", Transfer(bytes: 2.6e6, speed: 1.6e6)),
        ("\r1.2 MB / 40 MB, 60MB/min", Transfer(bytes: 1.2e6, total: 4e7, speed: 1e6)),
        ("\r --- %  1.0 MiB / 2.0 MiB = 0.500  1.0 MiB/s", Transfer(bytes: 2_097_152, speed: 1_048_576)),
        ("\rimage : 128 KiB...", Transfer(bytes: 131_072)),
    ])
    func bytesAndSpeedAreFound(line: String, expected: Transfer) { #expect(play([line]).transfers.last == expected) }

    @Test func aTotalTurnsBytesIntoAnAmount() {
        #expect(places(play(["\rimage : 1 MB...", "\rimage : 3 MB..."], total: 4e6)) == [25, 75])
    }

    @Test func figuresChangeOnceASecondAndTheLastIsNotLost() {
        let transfers = play((1...40).map { "\r\($0) MB / 40 MB" }, every: 0.1).transfers
        #expect((4...6).contains(transfers.count))
        #expect(transfers.last?.bytes == 4e7)
    }

    @Test func aLineThatSaysMoreThanItsNumbersIsKept() {
        let lines = ["[3/7] Checking the disk", "Writing failed at 40%", "No room for 40 MB"]
        #expect(play([lines[0] + "\n", lines[1] + "\r\n", "\r" + lines[2] + "\n"]).details == lines)
    }

    @Test(arguments: [ProgressFormat.any, .curl, .wget, .rsync, .dd, .apt, .fsck, .rauc, .mender, .bmaptool])
    func theBarNeverFallsAndIsFullOnlyAtTheEnd(format: ProgressFormat) {
        var moves = 0
        for seed in 1...40 {
            var random = Seeded(seed)
            let text = (0..<150).map { _ in
                random.meter() + random.pick(["\n", "\r", "\r", "\r\n", "\u{1B}8", "\u{8}\u{8}"])
            }
            let pieces = text.joined().split(separator: "|").map(String.init)
            let commands = play(pieces, as: format, every: random.pick([0.01, 0.2, 3]), total: 1000)
            let percents = commands.percents
            #expect(percents == percents.sorted(), "seed \(seed)")
            #expect(percents.dropLast().allSatisfy { $0 >= 0 && $0 < 100 }, "seed \(seed)")
            #expect(!commands.drop { [$0].percents.allSatisfy { $0 == 0 } }.contains(.pulse), "seed \(seed)")
            moves += Set(percents).count
        }
        #expect(moves > 80)
    }
}

extension Seeded {
    /// A report in any tool's manner. A `|` marks the end of a read.
    fileprivate mutating func meter() -> String {
        let percent = pick([0, 100, int(0...100), int(0...100)])
        let count = "\(int(0...3))/|\(pick([3, 3, 40]))"
        let name = pick(["Get", "Put", ""])
        return pick([
            "\(name) \(percent)%|", "\(name) \(count)", "\(name) \(count)… \(percent)%|", "\(percent) MB / 1|00 MB",
            "\(percent) 10k \(percent) 5k 0 0 0 0 --:--:-- --:--:-- --:--:-- 0|", "50K ..... \(percent)% 1M 3s|",
            "50K ... 1M|",
            "9 \(percent)% 1.00kB/s 0:00:01 (xfr#1, to-chk=\(count))", "\(percent)0 bytes (1 kB) copied, 1 s, 1 kB/s|",
            pick(["dl", "pm"]) + "status:1:\(percent):Text|", "\(int(1...5)) \(percent) 100 disk|", "\(percent)% Step|",
            "bmaptool: info: \(percent)% copied|", "-|", "\(percent)%|",
        ])
    }
}
