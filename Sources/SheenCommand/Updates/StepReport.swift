import Sheen
import SheenProtocol

/// Tells the daemon about one step of an update: its start, its progress, and how it ended.
final class StepReport {
    private static var linesInAFailure: Int { 3 }
    /// Among them may be a meter's.
    private static var linesKept: Int { 64 }

    private let relay: Relay
    private let options: ProgressOptions
    private var lastLines: [String] = []
    /// The last failure that the tool has announced on each stream. Only its status says whether there is one.
    private var announced: [Int32: String] = [:]

    init(to socket: String, options: ProgressOptions, on loop: EventLoop) {
        self.options = options
        relay = Relay(to: socket, on: loop)
        relay.send([.watch(ThisProcess.id)])
    }

    func add(_ commands: [Command], from stream: Int32) {
        var shown: [Command] = []
        for command in commands {
            if case .fail(let cause) = command { announced[stream] = cause } else { shown.append(command) }
            if case .log(let line) = command { lastLines.append(line) }
        }
        lastLines.removeFirst(max(0, lastLines.count - Self.linesKept))
        relay.send(shown)
    }

    /// - Parameter lostOutput: Makes it a failure, whatever the status.
    func end(status: Int32, lostOutput: SheenError?) {
        let cause: String? = lostOutput?.description ?? (options.isSuccess(status) ? nil : toolsOwnWords)
        let result: Command = cause.map { .fail(options.failureText ?? $0) } ?? .progress(100)
        let details: [Command] = lostOutput.map { [.log($0.description)] } ?? []
        relay.send(details + [result, .unwatch(ThisProcess.id)])
        relay.finish()
    }

    /// apt and RAUC give the cause on standard output, and only a summary on standard error.
    private var toolsOwnWords: String {
        let causes: [String] = [announced[1], announced[2]].compactMap { $0 }.filter { !$0.isEmpty }
        let lines: [String] = causes.first.map { [$0] } ?? Meter.words(among: lastLines)
        return lines.suffix(Self.linesInAFailure).map { $0.cut(toBytes: 200) }.joined(separator: "\n")
    }
}
