import Sheen

/// The pipes between the two processes of `sheen run`. Each keeps all four ends, so no write fails or waits.
struct SupervisorLink {
    enum News {
        case starting
        /// The command has had this signal. These come just before ``commandEnded``.
        case delivered(signal: Int32)
        /// Its output and its result may still be on their way.
        case commandEnded
        /// `staysOn` says that the supervisor still has output to carry, and must not be waited for.
        case ended(ChildProcess.Ending, staysOn: Bool)
    }

    private enum Kind: UInt8 {
        case starting, delivered, commandEnded, exited, killed
    }

    let signals: (reader: FileDescriptor, writer: FileDescriptor)
    let news: (reader: FileDescriptor, writer: FileDescriptor)

    init() throws(SheenError) {
        signals = try FileDescriptor.pipe()
        news = try FileDescriptor.pipe()
    }

    /// If the supervisor has gone, the wrapper hears of it by the other pipe.
    func send(signal: Int32) { try? signals.writer.write([UInt8(signal)]) }

    /// Nil if there is none, or the wrapper has gone.
    func nextSignal() -> Int32? { (try? signals.reader.read(upTo: 1))?.first.map { Int32($0) } }

    func send(_ message: News) {
        let record: [UInt8] =
            switch message {
            case .starting: [Kind.starting.rawValue, 0, 0]
            case .delivered(let signal): [Kind.delivered.rawValue, UInt8(signal), 0]
            case .commandEnded: [Kind.commandEnded.rawValue, 0, 0]
            case .ended(.exited(let status), let staysOn): [Kind.exited.rawValue, UInt8(status), staysOn ? 1 : 0]
            case .ended(.killed(let signal), let staysOn): [Kind.killed.rawValue, UInt8(signal), staysOn ? 1 : 0]
            }
        // The wrapper may have been killed, which must harm nothing.
        try? news.writer.write(record)
    }

    /// All that has come.
    func takeNews() -> [News] {
        var all: [News] = []
        while let next = nextNews() { all.append(next) }
        return all
    }

    /// Nil if there is none, or the supervisor has gone.
    private func nextNews() -> News? {
        guard let record = try? news.reader.read(upTo: 3), record.count == 3, let kind = Kind(rawValue: record[0])
        else { return nil }
        return switch kind {
        case .starting: .starting
        case .delivered: .delivered(signal: Int32(record[1]))
        case .commandEnded: .commandEnded
        case .exited: .ended(.exited(status: Int32(record[1])), staysOn: record[2] == 1)
        case .killed: .ended(.killed(signal: Int32(record[1])), staysOn: record[2] == 1)
        }
    }
}
