import Sheen
import SheenClient
import SheenProtocol

/// The built daemon as a process, on a memory display.
struct DaemonBenchmarks {
    private let program: String
    private let directory: String

    init(program: String) throws(SheenError) {
        (self.program, directory) = (program, try Files.makeTemporaryDirectory())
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
            try withDaemon(size.text) { process, daemon in
                for line in [
                    "message Writing", "progress 62", "alert Update \"It is ready.\" --button A --button B --detach",
                    "sync",
                ] {
                    _ = try? daemon.perform(line, waits: true)
                }
                let buffers: Double = 2 * 4 * Double(PixelRect(size: size).area)
                Report.row(
                    "RSS at \(size.text), buffers aside",
                    Self.megabytes(1024 * Self.field("VmRSS", of: process) - buffers))
            }
        }
        try withDaemon("1920x1080") { process, daemon in
            flood(daemon)
            for line in ["fail Still", "sync"] { _ = try? daemon.perform(line, waits: true) }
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

    private func flood(_ daemon: DaemonConnection) {
        let (count, frames): (Int, Double) = (100_000, (try? daemon.perform("status"))?["frames"].number ?? 0)
        let output: WipedBytes = WipedBytes(
            (0..<count).lazy.flatMap { "progress \((Double($0) / 1000).decimalText)\n".utf8 })
        let start: Double = monotonicTime()
        var replies: Int = 0
        while replies < count,
            (try? daemon.socket.wait(for: output.isEmpty ? .readable : [.readable, .writable], timeout: 5))?.isEmpty
                == false
        {
            if !output.isEmpty { try? output.send(to: daemon.socket) }
            replies += (try? daemon.socket.read(upTo: 65_536))?.count { $0 == 0x0A } ?? 0
        }
        let seconds: Double = monotonicTime() - start
        let drawn: Double = ((try? daemon.perform("status"))?["frames"].number ?? 0) - frames
        Report.row("\(replies) progress commands", Report.milliseconds(seconds) + " ms", " \(drawn.decimalText) frames")
    }

    /// By what the process has mapped, and the fonts that it says it needs.
    private func weigh(_ process: Int32) {
        func size(_ path: String) -> Double { Double((try? Files.read(path, limit: 1 << 26).count) ?? 0) }
        var libraries: [String] = []
        for line in String(utf8: (try? Files.read("/proc/\(process)/maps", limit: 1 << 20)) ?? []).pieces(
            separatedBy: "\n")
        {
            let path: String = String(utf8: line.utf8.drop { $0 != UInt8(ascii: "/") })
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
    private func withDaemon(_ size: String, _ body: (Int32, DaemonConnection) -> Void) throws(SheenError) {
        let child: ChildProcess = try ChildProcess(
            program, arguments: ["daemon", "--socket", socket, "--display", "memory:" + size])
        defer {
            child.terminate()
            _ = try? child.wait()
        }
        let deadline: Double = monotonicTime() + 5
        while monotonicTime() < deadline {
            guard let daemon = try? DaemonConnection(to: socket) else { continue }
            do { try daemon.perform("sync") } catch { throw SheenError(error.description) }
            return body(child.id, daemon)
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
