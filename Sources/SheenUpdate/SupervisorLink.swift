import SheenBase
import SheenSystem

/// The pipes between the two processes of `sheen run`. Each process keeps all four ends, so no write fails or waits.
struct SupervisorLink {
    enum News {
        case starting
        case started(command: Int32)
        /// The command has had this signal. These come just before ``commandEnded``.
        case delivered(signal: Int32)
        /// The command has ended, but its output and its result may still be on their way.
        case commandEnded
        /// `staysOn` says that the supervisor still has output to carry, and must not be waited for.
        case ended(ChildProcess.Ending, staysOn: Bool)
    }

    private enum Kind: UInt8 {
        case starting, started, delivered, commandEnded, exited, killed
    }

    let signals: (reader: FileDescriptor, writer: FileDescriptor)
    let news: (reader: FileDescriptor, writer: FileDescriptor)

    init() throws(SheenError) {
        signals = try FileDescriptor.pipe()
        news = try FileDescriptor.pipe()
    }

    /// If the supervisor has gone, the wrapper hears of it by the other pipe.
    func send(signal: Int32) { try? signals.writer.write([UInt8(signal)]) }

    /// The next signal from the wrapper. Nil if there is none, or the wrapper has gone.
    func nextSignal() -> Int32? { (try? signals.reader.read(upTo: 1))?.first.map { Int32($0) } }

    func send(_ message: News) {
        let (kind, number, flag): (Kind, Int32, Bool) =
            switch message {
            case .starting: (.starting, 0, false)
            case .started(let command): (.started, command, false)
            case .delivered(let signal): (.delivered, signal, false)
            case .commandEnded: (.commandEnded, 0, false)
            case .ended(.exited(let status), let staysOn): (.exited, status, staysOn)
            case .ended(.killed(let signal), let staysOn): (.killed, signal, staysOn)
            }
        // The wrapper may have been killed, which must harm nothing.
        try? news.writer.write([kind.rawValue, flag ? 1 : 0] + withUnsafeBytes(of: number) { Array($0) })
    }

    /// Every message that has arrived from the supervisor.
    func takeNews() -> [News] {
        var all: [News] = []
        while let next = nextNews() { all.append(next) }
        return all
    }

    /// Nil if there is none, or the supervisor has gone.
    private func nextNews() -> News? {
        guard let record = try? news.reader.read(upTo: 6), record.count == 6, let kind = Kind(rawValue: record[0])
        else { return nil }
        let number = record.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 2, as: Int32.self) }
        return switch kind {
        case .starting: .starting
        case .started: .started(command: number)
        case .delivered: .delivered(signal: number)
        case .commandEnded: .commandEnded
        case .exited: .ended(.exited(status: number), staysOn: record[1] == 1)
        case .killed: .ended(.killed(signal: number), staysOn: record[1] == 1)
        }
    }
}
