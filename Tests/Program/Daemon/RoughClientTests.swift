import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The built daemon, with 96 MiB of address space, and clients that misbehave.
struct RoughClientTests {
    let daemon: RunningDaemon

    init() throws { daemon = try RunningDaemon(prefix: ["prlimit", "--as=\(96 << 20)"]) }

    @Test func everyLimitIsRefusedByName() throws {
        let large = try daemon.directory.write([UInt8](repeating: 0x0A, count: Limit.fileBytes + 1), to: "large.ini")
        let wide = try Image(size: PixelSize(width: 1, height: 1)) { _, _ in .white }.png()
        try daemon.directory.write(wide[..<16] + [0, 0, 0x20, 1] + wide[20...], to: "wide.png")
        let theme = try daemon.directory.write("[logo]\nimage = wide.png\n".utf8, to: "wide.ini")
        let wire = try daemon.connect()
        let long = String(repeating: "x", count: 65_000)
        for _ in 0..<8 { #expect(try wire.ask("sheet S " + long) == "ok") }
        for _ in 0..<8 { #expect(try wire.ask("alert A \(long) --detach")?.hasPrefix("ok") == true) }
        #expect(try wire.ask("alert A \(long) --detach")?.contains("1 MiB of text") == true)
        for _ in 8..<32 { #expect(try wire.ask("alert A --detach")?.hasPrefix("ok") == true) }
        for (line, name) in [
            ("sheet S", "8 sheets"), ("alert A", "32 questions"), ("log " + long + long, "64 KiB"),
            ("alert A" + String(repeating: " --button B", count: 17), "16 buttons"), ("theme " + large, "1024 KiB"),
            ("theme " + theme, "8192 pixels"), ("type " + long, "2048 bytes"),
        ] {
            let reply = try wire.ask(line) ?? ""
            #expect(reply.hasPrefix("error"), "\(reply)")
            #expect(reply.contains(name), "\(reply)")
        }
        #expect(try daemon.attempt("daemon", "--display", "memory:8193x1").errors.contains("8192 pixels"))
        for _ in 0..<2500 { try wire.ask("log " + long.prefix(600)) }
        #expect(try wire.ask("sync") == "ok")
    }

    @Test func allTheClientsMayAskForMuchAndReadNothing() throws {
        let reader = try daemon.connect()
        try reader.ask("message " + String(repeating: "x", count: 60_000))
        let deaf = try (0..<255).map { _ in try daemon.connect() }
        for wire in deaf { try wire.ask("note") }
        for wire in deaf { try wire.send((String(repeating: "status\n", count: 24) + "log done\n").utf8) }
        for _ in 0..<30 { #expect(try reader.ask("status")?.count ?? 0 > 60_000) }
        withExtendedLifetime(deaf) {}
    }

    @Test func allTheClientsMayStopInTheMiddleOfALongLine() throws {
        let before = descriptorCount(of: daemon.process.id)
        do {
            let clients = try (0..<255).map { _ in try daemon.connect() }
            for wire in clients { try wire.send(("log " + String(repeating: "x", count: 65_000)).utf8) }
            #expect(try daemon.connect().ask("note") == "ok")
            withExtendedLifetime(clients) {}
        }
        try eventually("the end of their connections") { descriptorCount(of: daemon.process.id) <= before }
    }

    @Test func onlySomeMayStopInTheMiddleOfAListAndTheRestAreTold() throws {
        let clients = try (0..<120).map { _ in try daemon.connect() }
        let items = String(repeating: " --item " + String(repeating: "x", count: 1000), count: 1000)
        for wire in clients { try wire.send(("choose Pick --detach --id same" + items).utf8) }
        for wire in clients.dropLast(Limit.longLines) {
            #expect(try wire.line() == "error limit at most 8 lines of over 64 KiB can arrive at once")
            #expect(try wire.ask(" --item rest\nnote") == "ok")
        }
        for wire in clients.suffix(Limit.longLines) { #expect(try wire.ask("")?.hasPrefix("ok") == true) }
    }

    @Test func sheetsOfLongTextsAtAHugeSizeFit() throws {
        let wire = try daemon.connect()
        #expect(try wire.ask("theme " + daemon.directory.write("[sheet]\ntext-size = 128\n".utf8, to: "a.ini")) == "ok")
        let korean = (0..<21_000).map { String(Unicode.Scalar(0xAC00 + $0 * 37 % 11_172)!) }.joined()
        for _ in 0..<8 { #expect(try wire.ask("sheet Licence " + korean) == "ok") }
        #expect(try wire.ask("sync") == "ok")
    }

    @Test func aClientThatIsKilledTakesItsAlertAlong() throws {
        let asker = try daemon.start("alert", "Q")
        try daemon.awaitOverlays(1)
        asker.signal(SIGKILL)
        try daemon.awaitOverlays(0)
    }

    @Test func aQuestionIsAskedAndAnsweredInTheMiddleOfAFlood() throws {
        let flood = try Program(["socat", "-u", "EXEC:yes progress 50", "UNIX:" + daemon.socket])
        try eventually("the flood") { try daemon.status()["progress"].number == 50 }
        let frames = try daemon.status()["frames"].number!
        let asker = try daemon.start("alert", "Q", "--button", "Yes")
        try daemon.awaitOverlays(1)
        try eventually("frames") { try daemon.status()["frames"].number! > frames + 5 }
        try daemon.sheen("key", "enter")
        #expect(try asker.finish().output == "Yes\n")
        #expect(flood.isRunning)
    }

    @Test func withNoDescriptorsLeftClientsWaitTheirTurn() throws {
        let first = try daemon.connect()
        try first.ask("note")
        try run("prlimit", "--pid", "\(daemon.process.id)", "--nofile=\(descriptorCount(of: daemon.process.id) + 2)")
        var crowd = try (0..<8).map { _ in try daemon.connect() }
        let last = try daemon.connect()
        try last.send("title Last\n".utf8)
        try eventually("a log line") { daemon.process.errors.contains("Too many open files") }
        #expect(
            try ["progress 50", "alert Q --detach", "sync"].allSatisfy { try first.ask($0)?.hasPrefix("ok") == true })
        crowd.removeAll()
        #expect(try last.line() == "ok")
        #expect(daemon.process.errors.split(separator: "cannot accept a client: Too many").count == 2)
    }

    @Test func oddNumbersAndEndlessMarksTrapNothing() throws {
        let wire = try daemon.connect()
        let digits = String(repeating: "9", count: 400)
        let numbers = [
            "0", "-0", "1e308", "1e-320", "nan", "inf", "2147483648", "-9223372036854775808", digits,
            "0." + String(repeating: "0", count: 320) + "1",
        ]
        let forms = [
            "progress N", "progress N/N", "progress 1/N", "progress 9 --duration N", "phase N N",
            "phase 0 99 --seconds N",
            "alert A --timeout N --id a --detach", "alert A --default N --id a --detach", "sheet S --radius N --id s",
            "sheet S --colors #123,#456 --angle N --id s", "tap N N", "drag N 200 9 N --seconds 0.02", "unwatch N",
            "mode boot --watch N", "drag 9 200 99 280 --seconds 0N",
        ]
        let marks = ["\u{301}", "\u{5B4}", "\u{E48}", "\u{200D}"].map { "e" + String(repeating: $0, count: 21_000) }
        let texts = [
            "title N", "message N", "log N", "sheet S N --log --id s", "alert N --id a --detach",
            "alert A --button N --id a --detach",
        ]
        for (templates, values) in [(forms, numbers), (texts, marks)] {
            for value in values {
                for form in templates {
                    #expect(try wire.ask(form.replacingOccurrences(of: "N", with: value)) != nil, "\(form)")
                }
                #expect(try daemon.attempt("screenshot", "-").status == 0)
            }
        }
        #expect(try wire.ask("mode boot") == "ok")
        #expect(try wire.ask("sync") == "ok")
    }
}
