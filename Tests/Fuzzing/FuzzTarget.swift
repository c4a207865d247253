import Sheen
import SheenDaemon
import SheenModel
import SheenProtocol
import SheenSettings

/// Everything of ours that reads bytes from outside. Each takes any bytes, and traps if the product is wrong.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case commands, sequences, themes, state, plymouth, fifo, pipe, swupdate, passwords, uevents, evdev, bgrt, png
    case dialog, machine, pictures, drawings, fonts, imports, paths, events

    static let chosen = FuzzTarget(rawValue: ThisProcess.environment("SHEEN_FUZZ_TARGET") ?? "")!

    package func run(_ bytes: [UInt8]) {
        switch self {
        case .commands: Self.parseCommands(bytes)
        case .sequences: Self.play(bytes)
        case .themes: Self.applyTheme(bytes)
        case .state:
            guard let model = try? Model(saved: bytes) else { return }
            precondition((try? Model(saved: model.saved)) != nil)
            let bench = Bench(model: model)
            bench.runner.resume(continuingHandOver: true)
            bench.perform([.status, .key(.down), .key(.enter), .progress(50)])
        case .plymouth:
            var rest = bytes[...]
            while case .request(let request, let length) = PlymouthRequest.parse(rest) {
                precondition((2...rest.count).contains(length))
                if case .malformed = PlymouthRequest.parse(request.bytes[...]) { preconditionFailure() }
                Self.checkSendable(SplashMode.allCases.compactMap { request.command(in: $0, showing: "") })
                rest = rest.dropFirst(length)
            }
        case .fifo: Self.checkSendable(Self.decode(bytes, FIFODecoder()))
        case .pipe:
            let lines = String(utf8: bytes).pieces(separatedBy: "\n")
            precondition(Meter.words(among: lines).count <= lines.count)
            for format in ProgressFormat.allCases {
                var decoder = OutputDecoder(format)
                _ = decoder.decode(bytes)
                Self.checkSendable(decoder.unfinishedProgress.compactMap(\.command))
                var bar = OneBar(format)
                let events = Self.decode(bytes, OutputDecoder(format, totalBytes: bytes.count % 2 == 0 ? 1e3 : nil))
                Self.checkSendable(events.enumerated().flatMap { bar.add([$1], at: Double($0)) })
            }
        case .swupdate: Self.checkSendable(Self.decode(bytes, SWUpdateDecoder(watching: 1)))
        case .passwords:
            guard let request = PasswordAgent.Request(bytes: bytes, now: 1) else { return }
            Bench().perform([.open(.prompt(request.prompt)), .key(.enter)])
        case .uevents, .evdev: FuzzedHardware.run(bytes, asUevents: self == .uevents)
        case .bgrt: Self.showFirmwareLogo(bytes)
        case .png:
            if bytes.count < 24 || bytes[16...18] + bytes[20...22] == [0, 0, 0, 0, 0, 0] {
                _ = try? Image(decoding: Self.withChecksums(bytes))
            }
        case .dialog: Self.parseDialog(bytes)
        case .machine: FuzzedMachine.run(bytes)
        case .pictures: FuzzedFiles.decodePicture(bytes.starts(with: [0x89]) ? Self.withChecksums(bytes) : bytes)
        case .drawings: FuzzedFiles.reviewDrawing(bytes)
        case .fonts: FuzzedFiles.setText(inFont: bytes)
        case .imports: FuzzedFiles.importTheme(bytes)
        case .paths: FuzzedPaths.run(bytes)
        case .events: FuzzedEvents.run(bytes)
        }
    }

    /// What a decoder gives must not depend on how the bytes are cut.
    private static func decode<Decoder: CommandDecoder>(_ bytes: [UInt8], _ fresh: Decoder) -> [Decoder.Output] {
        var whole = fresh
        var parted = fresh
        let cut = Int(bytes.last ?? 0) * bytes.count / 255
        let commands = whole.decode(bytes) + whole.finish()
        precondition(
            commands == parted.decode(Array(bytes[..<cut])) + parted.decode(Array(bytes[cut...])) + parted.finish())
        return commands
    }

    /// On the wire, a command is one line that reads back as the same command.
    private static func checkSendable(_ commands: [Command]) {
        for command in commands {
            let line = Array(command.line.utf8)
            precondition(!line.contains { $0 < 0x20 }, command.line)
            // Typed text is the one thing that is not cleaned when it is read.
            let cleaned: Command =
                if case .type(let text) = command { .type(WipedBytes(String(utf8: text).printable.utf8)) } else {
                    command
                }
            precondition((try? Command.parse(line: line)) == cleaned, command.line)
        }
    }

    private static func parseCommands(_ bytes: [UInt8]) {
        var lines = LineSplitter()
        lines.buffer.append(contentsOf: bytes)
        while case .text(let range)? = lines.next(atEnd: true) {
            do {
                checkSendable(try Command.parse(line: lines.buffer[range]).map { [$0] } ?? [])
            } catch {
                precondition(!Reply.error(error).line.unicodeScalars.contains { $0.isControl })
            }
        }
    }

    /// The words of a call, between bars.
    private static func parseDialog(_ bytes: [UInt8]) {
        let words = String(utf8: bytes).pieces(separatedBy: "|")
        for dialect in [DialogBox.Dialect.whiptail, .dialog] {
            for box in (try? DialogBox.parse(words, as: dialect)) ?? [] {
                let text = box.text(of: box.argument).unwrapped
                precondition(text.pages(ofBytes: 16).joined().utf8.elementsEqual(text.utf8))
                precondition(box.rows.count == box.entries.count)
                _ = box.output(for: box.defaults + [0, box.entries.count, box.entries.count + 1])
            }
        }
    }

    /// The first byte picks the display, and each line's length the time until the next.
    private static func play(_ bytes: [UInt8]) {
        let bench = Bench(variant: Int(bytes.first ?? 0))
        for line in bytes.dropFirst().split(separator: 0x0A).prefix(24) {
            guard let command = try? Command.parse(line: line), !command.isPrivilegedTheme else { continue }
            bench.perform([command], seconds: Double(line.count % 4) / 50)
        }
        bench.checkPicture()
    }

    private static func applyTheme(_ bytes: [UInt8]) {
        let file = INIFile(bytes: bytes)
        var settings = Settings()
        _ = settings.read(file, at: "/nonexistent/sheen.conf")
        // No input is to name one of this machine's own files.
        guard !file.entries.contains(where: { $0.value.contains("/") && $0.key != "qr" }) else { return }
        var alert = AlertRequest("Title")
        var sheet = SheetRequest("Title")
        alert.message = "Text"
        alert.qrText = "x"
        alert.timeout = 9
        sheet.showsLog = true
        let bench = Bench(variant: bytes.count, theme: SplashTheme.read(file, at: "/nonexistent/theme.ini").theme)
        bench.perform(
            [
                .progress(50, duration: 0), .fail("Text"), .open(.sheet(sheet)), .open(.alert(alert)), .key(.enter),
                .open(.prompt(PromptRequest("Key"))),
            ], seconds: 0.017)
    }

    /// The first five bytes are the table's numbers.
    private static func showFirmwareLogo(_ bytes: [UInt8]) {
        guard bytes.count > 5 else { return }
        let files = [
            ("xoffset", Array("\(Int(bytes[0]) * Int(bytes[1]))".utf8)),
            ("yoffset", Array("\(Int(bytes[2]) * Int(bytes[3]))".utf8)),
            ("status", Array("\(bytes[4])".utf8)), ("image", Array(bytes[5...])),
        ]
        var theme = SplashTheme()
        theme.logo.firmware = FuzzedFiles.withFolder(of: files) { FirmwareLogo(directory: $0) }
        if theme.logo.firmware != nil { Bench(variant: Int(bytes[4]), theme: theme).checkPicture() }
    }

    /// Random checksums would keep every input from the decoder.
    private static func withChecksums(_ bytes: [UInt8]) -> [UInt8] {
        var file = bytes
        var chunk = 8
        while chunk + 12 <= file.count {
            let end = chunk + 8 + file[chunk..<chunk + 4].reduce(0) { $0 << 8 | Int($1) }
            guard end + 4 <= file.count, file.count % 7 != 0 else { break }
            let sum = ~file[chunk + 4..<end].reduce(UInt32.max) { sum, byte in
                (0..<8).reduce(sum ^ UInt32(byte)) { x, _ in x >> 1 ^ (x & 1) * 0xEDB8_8320 }
            }
            file.replaceSubrange(end..<end + 4, with: [24, 16, 8, 0].map { UInt8(sum >> $0 & 0xFF) })
            chunk = end + 4
        }
        return file
    }
}

extension Command {
    fileprivate var isPrivilegedTheme: Bool { if case .theme = self { access == .trusted } else { false } }
}

/// libFuzzer's way in.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    FuzzTarget.chosen.run(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}
