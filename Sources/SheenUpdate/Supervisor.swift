import SheenBase
import SheenProtocol
import SheenSystem

/// The second process of `sheen run`: the command's parent, which carries its output and reports on it.
///
/// No signal but SIGKILL ends it. It stays for as long as anything can write to the command's outputs.
final class Supervisor {
    /// How long a reader that has stalled can hold up the end of a command that a signal has stopped.
    private static var timeout: Double { 0.5 }

    private let link: SupervisorLink
    private let loop: EventLoop
    private let signals: Signals
    private var outputs: CommandOutputs
    private var watches: [EventLoop.Watch] = []
    /// For saying that standard output could not be written.
    private var errorOutput: FileDescriptor?
    /// Nil once the command has ended, after which its process id may be reused.
    private var command: (process: ChildProcess, signals: SignalForwarder)?
    /// Nil once the result has been reported.
    private var report: StepReport?
    private var ending: ChildProcess.Ending?
    private lazy var timeout: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in conclude() }

    static func run(_ wrapper: Wrapper, link: SupervisorLink, socket: String) -> Never {
        // `killall sheen` and its like are meant for the daemon or the wrapper, and would break the command's pipes.
        ThisProcess.rename(to: "update-relay")
        do {
            let supervisor = try Supervisor(link, options: wrapper.options)
            link.send(.starting)
            try supervisor.start(wrapper, socket: socket)
            withExtendedLifetime(supervisor) { supervisor.loop.run() }
            ThisProcess.exit(0)
        } catch {
            Log.standardError.error(error.description)
            ThisProcess.exit(126)
        }
    }

    private init(_ link: SupervisorLink, options: ProgressOptions) throws(SheenError) {
        self.link = link
        loop = try EventLoop()
        signals = try Signals(catching: Signals.all)
        outputs = try CommandOutputs(terminals: options.terminals, on: loop)
        if outputs.all.count == 2 { errorOutput = try FileDescriptor.standardError.duplicate() }
        for descriptor in [signals.descriptor, link.signals.reader] {
            watches.append(try EventLoop.Watch(descriptor, on: loop) { [unowned(unsafe) self] _ in takeSignals() })
        }
    }

    private func start(_ wrapper: Wrapper, socket: String) throws(SheenError) {
        // The update screen is asked for first, so that it does not undo what the command itself tells the daemon.
        let report = StepReport(to: socket, job: wrapper.job, options: wrapper.options, on: loop)
        guard let process = try ChildProcess.fork() else {
            link.send(.started(command: ThisProcess.id))
            try outputs.connect()
            wrapper.becomeCommand()
        }
        outputs.closeWriters()
        wrapper.inheritance.closeDescriptors()
        Signals.interruptOnAlarm()
        // Signals that came before the command existed have not reached it.
        while signals.next() != nil {}
        command = (process, SignalForwarder(to: process, wrapperLeadsGroup: wrapper.leadsProcessGroup, on: loop))
        self.report = report
        for output in outputs.all { read(output, into: report, with: wrapper.options.decoder) }
        takeSignals()
    }

    private func read(_ output: CommandOutputs.Output, into report: StepReport, with decoder: OutputDecoder) {
        let numbers: [Int32] = output.streams.map { $0.number }
        output.channel.reader = OutputReader(decoder, mayBeData: numbers == [1], on: loop) {
            report.add($0, fromErrors: numbers == [2])
        }
        output.channel.onChange = { [unowned(unsafe) self] in proceed() }
    }

    private func takeSignals() {
        while let signal = signals.next() { command?.signals.witness(signal) }
        while let signal = link.nextSignal() { command?.signals.request(signal) }
        if let newEnding = command?.process.takeEnding() { commandDidEnd(newEnding) }
    }

    private func commandDidEnd(_ newEnding: ChildProcess.Ending) {
        // The signal that has ended the command may have only just reached this process.
        while let signal = signals.next() { command?.signals.witness(signal) }
        let interruptions: [Int32] = command?.signals.delivered.filter(Signals.interrupting.contains) ?? []
        for signal in interruptions { link.send(.delivered(signal: signal)) }
        link.send(.commandEnded)
        command = nil
        ending = newEnding
        let wasStopped: Bool =
            if case .exited(let status) = newEnding { status != 0 && !interruptions.isEmpty } else { true }
        if wasStopped { timeout.fire(after: Self.timeout) }
        for output in outputs.all { output.channel.drain() }
        proceed()
    }

    private func proceed() {
        guard ending != nil else { return }
        if report != nil && outputs.isDrained { return conclude() }
        if report == nil && outputs.isClosed { loop.stop() }
    }

    private func conclude() {
        guard let report, let result else { return }
        self.report = nil
        timeout.deadline = nil
        for output in outputs.all { output.channel.reader.take()?.finish() }
        if let failure = outputs.failure {
            // This may be the very stream that has failed.
            _ = try? errorOutput?.writeBriefly(Array("sheen: \(failure.description)\n".utf8)[...])
        }
        errorOutput = nil
        report.end(status: result.status, lostOutput: outputs.failure)
        // From here on, what ends the caller's process group must not end the output of a daemon that has left it.
        ThisProcess.detach()
        ThisProcess.leaveDirectory()
        link.send(.ended(result, staysOn: !outputs.isClosed))
        proceed()
    }

    /// How the command would have ended without the wrapper. Lost output turns a success or a SIGPIPE into status 1.
    private var result: ChildProcess.Ending? {
        let hidesLoss: Bool = ending == .exited(status: 0) || ending == .killed(signal: Signals.brokenPipe)
        return outputs.failure != nil && hidesLoss ? .exited(status: 1) : ending
    }
}
