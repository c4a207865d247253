import SheenProtocol
import Testing

@testable import SheenTestSupport

struct DecoderTests {
    @Test(arguments: [
        (
            ProgressFormat.percent, "5\n1.0021 40\r\n 62,5 %\n250\nNaN\n-1",
            "progress 5|progress 40|progress 62.5|progress 100|log \"NaN\"|log \"-1\""
        ),
        (
            .zenity, "10\n# <b>Copying</b> a &amp; b\\nnow\npulsate:true\npulsate:false\n99,5x\nnoise\n",
            #"progress 10|message "Copying a & b\nnow"|progress pulse|progress 99.5|log "noise""#
        ),
        (.gauge, "7\nXXX\n50\nHalf\n60\nXXX\nXXX\nXXX\n8\n", #"progress 7|progress 50|message "Half\n60"|progress 8"#),
        (
            .dd, "\r250 bytes (250 B) copied, 1 s, 1 kB/s\r500 Bytes kopiert, 2 s, 0,2 kB/s\n1+0 records in\n",
            #"progress 25|transfer --bytes 250 --total 1000 --speed 1000|progress 50|transfer --bytes 500 --total 1000 --speed 200|log "1+0 records in""#
        ),
        (
            .apt, "dlstatus:1:50:File 1\npmstatus:libc6:amd64:50.0:Unpacking libc6:amd64\npmerror:a.deb:50:Broken\n",
            #"progress 15|message "File 1"|progress 65|message "Unpacking libc6:amd64"|log "pmerror:a.deb:50:Broken"|fail "Broken""#
        ),
        (
            .fsck, "1 4 8 /dev/a\n2 1 2 /dev/a\n5 8 8 /dev/a\n3 0 0 /dev/a\n6 1 1 x\n",
            #"progress 35|progress 80|progress 100|progress 90|log "6 1 1 x""#
        ),
        (
            .rauc, "installing\n  0% Installing\n 40% Checking \u{1B}[1mslot\n",
            #"log "installing"|progress 0|message "Installing"|progress 40|message "Checking slot""#
        ),
        (.mender, "Installing\n\r1%\r57%", #"log "Installing"|progress 1|progress 57"#),
        (.mender, "0%  50%  100%\n|--|\n..", "progress 0|progress 25|progress 50"),
        (
            .rauc, " 20% Checking\n 40% Checking failed.\nLastError: Too old\n100% Installing failed.\n",
            #"progress 20|message "Checking"|log "Checking failed."|log "LastError: Too old"|fail "Too old"|log "Installing failed."|fail "Too old""#
        ),
        (
            .curl, "\r 25 4096k   25 1024k    0     0  900k      0  0:00:04  0:00:01  0:00:03 1000k\r",
            "progress 25|transfer --bytes 1048576 --total 4194304 --speed 1024000"
        ),
        (
            .wget, " 1000K ..... ..... 35% 1.00M 3s\n\ra [1] 40%[=> ] 2.00M  10KB/s\n 50K ..... 2K\n",
            "progress 35|transfer --bytes 1024000|progress 40|transfer --bytes 2097152 --speed 10240|progress pulse|transfer --bytes 51200"
        ),
        (
            .rsync, "\r 1.048.576  45%  1,00MB/s  0:00:01\r 2.50M  50%  2.00kB/s  0:00:01\n",
            "progress 45|transfer --bytes 1048576 --speed 1048576|progress 50|transfer --bytes 2500000 --speed 2048"
        ),
        (
            .rsync, "\r 9 100% 1.00kB/s 0:00:00 (xfr#1, to-chk=3/4)\nb\n\r 5 50% 1.00kB/s 0:00:01\r",
            #"progress 25|transfer --speed 1024|log "b"|progress 37.5|transfer --speed 1024"#
        ),
        (.percent, "10\u{8}\u{8}25\u{8}\u{8}\u{8}\u{8}7\u{1B}[K\n", "progress 10|progress 25|progress 7"),
        (.percent, "\u{1B}7\u{1B}810\u{1B}820\u{1B}[1G30\u{1B}[u40", "progress 10|progress 20|progress 30|progress 40"),
        (
            .percent,
            "Größe: ü/\u{8}\u{8}x\nTables: 1/8\u{8}\u{8}\u{8}   \u{8}\u{8}\u{8}done\n\u{1B}[1ma\u{1B}[m\u{8}b\n",
            #"log "Größe: x/"|log "Tables: done"|log "b""#
        ),
        (
            .percent, "kept\r\nspinner\rlost\r\r 3% of 5M\n\r40%Error\nlast\r",
            #"log "kept"|progress 40|log "Error"|log "last""#
        ),
    ])
    func eachFormatBecomesCommands(format: ProgressFormat, output: String, expected: String) {
        let commands = decodeEveryWay(output.utf8, with: OutputDecoder(format, totalBytes: 1000))
        #expect(commands.map(\.line).joined(separator: "|") == expected)
    }

    @Test func aReportThatHasNoLineEndIsNotLate() {
        var dd = OutputDecoder(.dd, totalBytes: 100)
        var mender = OutputDecoder(.mender)
        #expect(
            dd.decode(Array("\r10 bytes copied, 1 s, 0.0 kB/s".utf8)) + dd.unfinishedProgress
                == [.command(.progress(10)), .command(.transfer(Transfer(bytes: 10, total: 100, speed: 0)))])
        #expect(mender.decode(Array("\r12%".utf8)) + mender.unfinishedProgress == [.command(.progress(12))])
    }

    @Test func outputCannotSmuggleInACommand() {
        let commands = decodeEveryWay("# x\\nquit\nquit\n\"\nquit\u{0}".utf8, with: OutputDecoder(.zenity))
        #expect(commands.map(\.verb) == ["message", "log", "log", "log"])
        #expect(commands.allSatisfy { !$0.line.contains("\n") })
    }

    @Test func theFIFOTakesPsplashAndFbsplash() {
        let sent =
            "MSG Hello there\0PROGRESS 42\0PROGRESS\0MSG\0PROGRESS -30\nPROGRESS 1e99\n77\n101\n 5\n-1\nNaN\nexit\nQUIT"
        #expect(
            decodeEveryWay(sent.utf8, with: FIFODecoder()) == [
                .message("Hello there"), .progress(42), .progress(30), .progress(1), .progress(77), .quit(), .quit(),
            ])
    }

    @Test(arguments: [
        ("MSG One\n\nexit 1\n7\nMSG Two\0", #"message "One\n\nexit 1\n7\nMSG Two""#),
        (
            "MSG One\nPROGRESS 5\nPROGRESS 5 of 9\nQUIT now\nQUIT\0",
            #"message "One\nPROGRESS 5 of 9\nQUIT now"|progress 5|quit"#
        ),
        ("MSG One\n7\nMSG Two\nexit\n", #"message "One"|progress 7|message "Two"|quit"#),
        ("5\nMSG One\r\nTwo\r\n\0MSG  \0", #"progress 5|message "One\nTwo"|message """#),
    ])
    func aMessageThatEndsInANULHasLines(sent: String, expected: String) {
        #expect(decodeEveryWay(sent.utf8, with: FIFODecoder()).map(\.line).joined(separator: "|") == expected)
    }

    @Test(arguments: [
        "\u{1B}[1;31ma\u{1B}(B\u{1B}[mb", "\u{1B}[?25la\u{1B}[2 qb\u{1B}[", "\u{1B}]0;A title\u{7}ab",
        "a\u{1B}7\u{1B}Mb\u{1B}c",
        "\u{1B}]8;;http://host/é\u{1B}\\a\u{1B}]8;;\u{1B}\\b", "a\u{1B}P1$r0m\u{1B}\\b\u{1B}]0;cut short",
        "\u{9B}1ma\u{9D}0;x\u{9C}b",
    ])
    func escapeSequencesGoWholeFromEveryText(text: String) throws {
        let lines = [
            "message \(text)", "fail \"\(text)\"", "alert \"\(text)\" --button \"\(text)\"", "ask \"\(text)\"",
        ]
        let commands =
            try lines.compactMap {
                try Command.parse(line: Array($0.replacing("\\", with: $0.contains("\"") ? "\\\\" : "\\").utf8))
            }
            + decodeEveryWay(text.utf8, with: OutputDecoder(nil))
            + decodeEveryWay("MSG \(text)\0".utf8, with: FIFODecoder())
            + [PlymouthRequest(.message, text).command(in: .boot, showing: "")!]
        #expect(
            commands.map(\.line) == [
                #"message "ab""#, #"fail "ab""#, #"alert "ab" "" --button "ab""#, #"ask "ab""#, #"log "ab""#,
                #"message "ab""#,
                #"message "ab""#,
            ])
        #expect((text + "\nc").printable == "ab\nc")
        #expect(text.excerpt == "\"ab\"")
    }

    @Test(arguments: [
        (2400, 12, 0, false), (2416, 24, 0, false), (2416, 24, 0x10000, false), (2416, 24, 0x20000, true),
        (2408, 20, 0x20000, true),
    ])
    func swupdateMakesOneBarInEveryLayout(size: Int, steps: Int, version: Int, greets: Bool) {
        func word(_ value: Int) -> [UInt8] { [0, 8, 16, 24].map { UInt8(value >> $0 & 0xFF) } }
        func record(
            _ status: Int, download: Int = 0, step: Int = 0, percent: Int = 0, source: Int = 4, isNews: Bool = false
        ) -> [UInt8] {
            let head = word(version) + word(status) + word(download) + [UInt8](repeating: 0, count: steps - 12)
            let body = head + word(2) + word(step) + word(percent) + "image\(step)".utf8
            // A text stays in every later record, with a length of 0.
            let text = #"{"7": { "id" : "6", "stopId" : "5"}}"#.utf8
            let whole =
                body + [UInt8](repeating: 0, count: steps + 332 - body.count) + word(source)
                + word(isNews ? text.count : 0) + text
            return whole + [UInt8](repeating: 0, count: size - whole.count)
        }
        let local = [
            record(1), record(2, step: 1), record(8, step: 1, percent: 50), record(2, step: 2),
            record(8, step: 2, percent: 50), record(3), record(6),
        ]
        let fetched = [record(1), record(5, download: 60), record(8, step: 1, percent: 80), record(4), record(1)]
        let greeting = greets ? word(version) + "ACK\0".utf8 : []
        let commands = decodeEveryWay(greeting + (local + fetched).joined(), with: SWUpdateDecoder(watching: 9))
        #expect(commands.percents == [25, 50, 75, 100, 30, 50])
        #expect(commands.messages.prefix(3) == ["image1", "image1", "image2"])
        let others: [String] = commands.map(\.verb).filter { !["progress", "message"].contains($0) }
        #expect(others == ["watch", "unwatch", "watch", "fail", "unwatch", "watch", "fail", "unwatch"])

        func verbs(_ records: [[UInt8]]) -> [String] {
            decodeEveryWay(greeting + records.joined(), with: SWUpdateDecoder(watching: 9)).map(\.verb)
        }
        let cancellation = record(4, isNews: true)
        #expect(verbs([cancellation, record(6), cancellation]) == [])
        #expect(verbs([record(1), record(4), cancellation]) == ["watch", "fail", "unwatch"], "a local update failed")
        #expect(
            verbs([record(1), record(4, source: 2), cancellation]).suffix(3) == ["watch", "notice", "unwatch"])
        #expect(
            verbs([record(1), record(5, download: 90), record(3), record(5, download: 100)])
                == ["watch", "progress", "progress", "unwatch"], "a late report begins no update")
    }

    @Test func plymouthRequestsAreFramedOrRefused() {
        let request = PlymouthRequest(.message, "Hi")
        #expect(request.bytes == [0x4D, 2, 3, 0x48, 0x69, 0])
        #expect(PlymouthRequest.parse(request.bytes[...]) == .request(request, length: 6))
        #expect((0..<6).allSatisfy { PlymouthRequest.parse(request.bytes[..<$0]) == .incomplete })
        #expect(
            [[0x4D, 1, 1], [0x4D, 2, 0], [0x4D, 2, 1, 0x48]].allSatisfy { PlymouthRequest.parse($0[...]) == .malformed }
        )
        #expect(
            PlymouthRequest(.status, "fsckd:1:12.5:Checking: 12%").command(in: .boot, showing: "")
                == .message("Checking: 12%"))
    }
}
