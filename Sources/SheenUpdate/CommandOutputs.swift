import SheenBase
import SheenSystem

/// Decides what a command's standard output and error are, and holds the channels that carry them on.
struct CommandOutputs {
    struct Output {
        /// The command's streams that lead into it.
        let streams: [FileDescriptor]
        let channel: OutputChannel
    }

    /// Which outputs are pseudo-terminals, for a tool that shows its progress nowhere else.
    enum Terminals {
        case none
        /// Every output except a standard output that has a file to itself. That is taken for data, which xz and tar
        /// refuse to write to a terminal.
        case exceptForData
        case all
    }

    private(set) var all: [Output] = []
    /// The write end of each output, until the command has inherited them.
    private var writers: [FileDescriptor] = []

    init(terminals: Terminals, on loop: EventLoop) throws(SheenError) {
        // A stream that is closed stays so. A disk or a flash chip takes data, never progress, and its writer may need
        // to seek, to sync, or to write whole pages.
        let streams: [FileDescriptor] = [FileDescriptor.standardOutput, .standardError].filter {
            $0.isOpenForWriting && ($0.isTerminal || $0.identity?.isHardware != true)
        }
        // Two streams to one file share a pipe, since two pipes would lose their order.
        let isOneFile: Bool = streams.count == 2 && streams[0].identity == streams[1].identity
        for group in isOneFile ? [streams] : streams.map({ [$0] }) {
            let isData: Bool = group.map { $0.number } == [1] && group[0].identity?.isRegularFile == true
            let isTerminal: Bool = terminals == .all || (terminals == .exceptForData && !isData)
            let (reader, writer) = try Self.open(asTerminal: isTerminal, leadingTo: group[0])
            all.append(Output(streams: group, channel: try OutputChannel(from: reader, to: group[0], on: loop)))
            writers.append(writer)
        }
    }

    var isClosed: Bool { all.allSatisfy { $0.channel.isClosed } }
    var isDrained: Bool { all.allSatisfy { $0.channel.isDrained } }
    var failure: SheenError? { all.compactMap { $0.channel.failure }.first }

    /// Redirects the streams to the outputs. Call this in the process that is to become the command.
    func connect() throws(SheenError) {
        for (output, writer) in zip(all, writers) {
            for stream in output.streams { try writer.replace(stream) }
        }
    }

    /// Call this in the process that reads the outputs, which would otherwise never see end of file.
    mutating func closeWriters() { writers = [] }

    private static func open(asTerminal: Bool, leadingTo stream: FileDescriptor) throws(SheenError) -> (
        FileDescriptor, FileDescriptor
    ) {
        do { if asTerminal { return try FileDescriptor.pseudoTerminal(sizedLike: stream) } } catch {
            Log.standardError.warning(error.description + "; the bar will only pulse")
        }
        let (reader, writer) = try FileDescriptor.pipe()
        writer.allowReopening()
        return (reader, writer)
    }
}
