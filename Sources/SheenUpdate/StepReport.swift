import SheenBase
import SheenProtocol
import SheenSystem

/// Tells the daemon about one step of an update: its start, its progress, and how it ended.
final class StepReport {
    private static var linesInAFailure: Int { 3 }
    /// More lines are kept than a failure shows, since some may turn out to be a progress meter's.
    private static var linesKept: Int { 64 }
    /// Two pipes keep no order between lines that are closer in time than this.
    private static var orderSeconds: Double { 0.25 }

    /// What one of the command's outputs has said.
    private struct Words {
        var lastLines: [String] = []
        var time: Double = 0
        /// The last failure that the tool has announced. Only the tool's exit status decides whether it has failed.
        var cause: String = ""
    }

    private let relay: Relay
    private let bar: BarDriver
    private let options: ProgressOptions
    private var output: Words = Words()
    private var errors: Words = Words()

    /// - Parameter job: Names the work, so that the daemon can recognise a retry.
    init(to socket: String, job: Command, options: ProgressOptions, on loop: EventLoop) {
        self.options = options
        relay = Relay(to: socket, on: loop)
        bar = BarDriver(options.format, on: loop, send: relay.send)
        relay.send([job, .watch(ThisProcess.id)])
    }

    func add(_ events: [OutputEvent], fromErrors: Bool) {
        var words: Words = fromErrors ? errors : output
        var shown: [OutputEvent] = []
        for event in events {
            if case .fail(let cause)? = event.command { words.cause = cause } else { shown.append(event) }
            if case .wasMeter(let line) = event { words.lastLines.removeAll { $0.trimmed == line } }
            guard case .log(let line)? = event.command else { continue }
            words.lastLines.append(line)
            words.time = monotonicTime()
        }
        words.lastLines.removeFirst(max(0, words.lastLines.count - Self.linesKept))
        if fromErrors { errors = words } else { output = words }
        bar.add(shown)
    }

    /// - Parameter lostOutput: Why output was lost, if it was. The step then fails, whatever the status.
    func end(status: Int32, lostOutput: SheenError?) {
        let cause: String? = lostOutput?.description ?? (options.isSuccess(status) ? nil : toolsOwnWords)
        let result: Command = cause.map { .fail(options.failureText ?? $0) } ?? .progress(100)
        let details: [Command] = lostOutput.map { [.log($0.description)] } ?? []
        bar.finish(mayFill: false)
        relay.send(details + [result, .unwatch(ThisProcess.id)])
        relay.finish()
    }

    private var toolsOwnWords: String {
        // apt and RAUC give the cause on standard output, and only a summary on standard error.
        if let cause = [output.cause, errors.cause].first(where: { !$0.isEmpty }) { return cause.cut(toBytes: 600) }
        let inOrder: [Words] = output.time > errors.time + Self.orderSeconds ? [errors, output] : [output, errors]
        let lines: [String] = Meter.words(among: inOrder.flatMap { $0.lastLines })
        return lines.suffix(Self.linesInAFailure).map { $0.cut(toBytes: 200) }.joined(separator: "\n")
    }
}
