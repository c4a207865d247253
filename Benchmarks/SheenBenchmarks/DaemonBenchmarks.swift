import Sheen
import SheenClient
import SheenProtocol

/// The built daemon as a process, on a memory display.
struct DaemonBenchmarks {
    private let program: String
    private let directory: String

    init(program: String) throws(SheenError) {
        self.program = program
        directory = try Files.makeTemporaryDirectory()
    }

    private var socket: String { directory + "/sheen.sock" }

    func run() throws(SheenError) {
        defer { try? Files.remove(directory) }
        Report.row("\nthe daemon")
        var starts: [Double] = []
        for _ in 0..<21 {
            let start: Double = monotonicTime()
            try withDaemon("1920x1080") { _, _ in starts.append(monotonicTime() - start) }
        }
        Report.row("exec to first frame (median)", Report.milliseconds(starts.sorted()[10]) + " ms")

        for size in [PixelSize(width: 1920, height: 1080), PixelSize(width: 3840, height: 2160)] {
            try withDaemon(size.text) { process, daemon throws(SheenError) in
                var alert = AlertRequest("Update")
                alert.message = "It is ready."
                alert.buttons = ["A", "B"]
                alert.isDetached = true
                for command in [.message("Writing"), .progress(62), .open(.alert(alert)), Command.sync] {
                    try daemon.require(command)
                }
                let buffers: Double = 2 * 4 * Double(PixelRect(size: size).area)
                Report.row(
                    "RSS at \(size.text), buffers aside",
                    Self.megabytes(1024 * Self.field("VmRSS", of: process) - buffers))
            }
        }
        try withDaemon("1920x1080") { process, daemon throws(SheenError) in
            try flood(daemon)
            try daemon.require(.fail("Still"))
            try daemon.require(.sync)
            ThisProcess.sleep(seconds: 1)
            let before: Double = Self.field("voluntary_ctxt_switches", of: process)
            ThisProcess.sleep(seconds: 10)
            Report.row(
                "wake-ups in 10 s while still",
                (Self.field("voluntary_ctxt_switches", of: process) - before).decimalText)
            weigh(process)
        }
        try withDaemon("1920x1080") { _, _ in WrapperBenchmarks(program: program, socket: socket).run() }
    }

    /// In turns with the default theme.
    func compareFirstFrame(ofTheme theme: String) throws(SheenError) {
        defer { try? Files.remove(directory) }
        let themes = ["default", theme]
        var starts: [[Double]] = [[], []]
        for round in 0..<2 * 101 {
            let start = monotonicTime()
            try withDaemon("800x480", theme: themes[round % 2]) { _, _ in
                starts[round % 2].append(monotonicTime() - start)
            }
        }
        let medians = starts.map { $0.sorted()[50] }
        Report.row("\nexec to first frame at 800x480 (median)")
        for index in themes.indices {
            Report.row(Files.name(of: themes[index]), Report.milliseconds(medians[index]) + " ms")
        }
        Report.row("ratio", ((100 * medians[1] / medians[0]).rounded() / 100).decimalText)
    }

    private func flood(_ daemon: DaemonConnection) throws(SheenError) {
        let count = 100_000
        let frames = try daemon.require(.status)["frames"].number ?? 0
        let output = WipedBytes(
            (0..<count).lazy.flatMap { "progress \((Double($0) / 1000).decimalText)\n".utf8 })
        let start: Double = monotonicTime()
        var replies = 0
        while replies < count {
            let events = try daemon.socket.wait(for: output.isEmpty ? .readable : [.readable, .writable], timeout: 5)
            guard !events.isEmpty, events.isDisjoint(with: .hungUp) else {
                throw SheenError("the daemon has stopped answering")
            }
            if !output.isEmpty { try output.send(to: daemon.socket) }
            replies += try daemon.socket.read(upTo: 65_536)?.count { $0 == 0x0A } ?? 0
        }
        let seconds: Double = monotonicTime() - start
        let drawn: Double = (try daemon.require(.status)["frames"].number ?? 0) - frames
        Report.row("\(replies) progress commands", Report.milliseconds(seconds) + " ms", " \(drawn.decimalText) frames")
    }

    /// By what the process has mapped, and the font files that it needs.
    private func weigh(_ process: Int32) {
        func size(_ path: String) -> Double { Double((try? Files.read(path, limit: 1 << 26).count) ?? 0) }
        var libraries: [String] = []
        for line in String(utf8: (try? Files.read("/proc/\(process)/maps", limit: 1 << 20)) ?? []).pieces(
            separatedBy: "\n")
        {
            let path = String(utf8: line.utf8.drop { $0 != UInt8(ascii: "/") })
            let name: String = path.pieces(separatedBy: "/").last ?? ""
            if name.hasPrefix("lib") && !name.hasPrefix("libc.") && !name.hasPrefix("libm.")
                && !libraries.contains(path)
            {
                libraries.append(path)
            }
        }
        let fonts: [String] = (try? FontFamily.system().pathsInUse) ?? []
        Report.row("the program", Self.megabytes(size(program)))
        Report.row(
            "with its libraries and fonts", Self.megabytes(([program] + libraries + fonts).map(size).reduce(0, +)))
    }

    /// `body` runs once the first frame has been drawn.
    private func withDaemon(
        _ size: String, theme: String = "default", _ body: (Int32, DaemonConnection) throws(SheenError) -> Void
    )
        throws(SheenError)
    {
        let child = try ChildProcess(
            program, arguments: ["daemon", "--socket", socket, "--display", "memory:" + size, "--theme", theme])
        defer {
            child.terminate()
            _ = try? child.wait()
        }
        let deadline: Double = monotonicTime() + 5
        while monotonicTime() < deadline {
            guard let daemon = try? DaemonConnection(to: socket) else { continue }
            try daemon.require(.sync)
            return try body(child.id, daemon)
        }
        throw SheenError("\(program) did not start")
    }

    private static func field(_ name: String, of process: Int32) -> Double {
        let lines: [String] = String(utf8: (try? Files.read("/proc/\(process)/status", limit: 1 << 16)) ?? []).pieces(
            separatedBy: "\n")
        return lines.compactMap { $0.after(name + ":") }.first.flatMap {
            Double(decimal: $0.trimmed.pieces(separatedBy: " ")[0])
        } ?? .nan
    }

    private static func megabytes(_ bytes: Double) -> String { ((bytes / 1e4).rounded() / 100).decimalText + " MB" }
}

extension DaemonConnection {
    /// A figure means nothing if a command behind it has failed.
    @discardableResult
    fileprivate func require(_ command: Command) throws(SheenError) -> JSON {
        do { return try perform(command) ?? .null } catch { throw SheenError(error.description) }
    }
}
