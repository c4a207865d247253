import SheenBase
import SheenProtocol
import SheenSystem

/// `sheen run`: a command under the update screen, which behaves and ends as it would alone.
///
/// This process only stands in for the command: it receives the command's signals, and ends as the command did. The
/// ``Supervisor``, a second process, is the command's parent and carries its output. So killing the wrapper harms
/// nothing, and processes that the command leaves running keep their output after the wrapper has ended.
package struct Wrapper {
    /// The command and its arguments as they were given, which need not be UTF-8.
    let words: [[UInt8]]
    let options: ProgressOptions
    let inheritance: Inheritance = Inheritance()
    let leadsProcessGroup: Bool = ThisProcess.leadsProcessGroup

    private let caller: Int32 = Caller.find()

    /// The same command line counts as a retry of the same job. It may hold a secret, so only its fingerprint is sent.
    var job: Command { .job(name: Array(words.joined(separator: [0])).fingerprint, caller: caller) }

    package init(words: [[UInt8]], options: ProgressOptions) {
        self.words = words
        self.options = options
    }

    package func run(socket: String) -> Never {
        do { ThisProcess.end(like: try standIn(socket: socket)) } catch {
            Log.standardError.warning("\(error.description); running the command without the splash")
            becomeCommand()
        }
    }

    /// Executes the command in this process. If that fails, this exits with 127 or 126, as a shell would.
    func becomeCommand() -> Never {
        let error: SheenError = inheritance.execute(words)
        Log.standardError.error(error.description)
        ThisProcess.exit(error.code == .notFound ? 127 : 126)
    }

    /// It throws only if the command has not been started.
    private func standIn(socket: String) throws(SheenError) -> ChildProcess.Ending {
        let signals = try Signals(catching: Signals.forwarded + [Signals.childEnded])
        let link = try SupervisorLink()
        let loop = try EventLoop()
        let watches: [EventLoop.Watch] = [
            try EventLoop.Watch(signals.descriptor, on: loop) { _ in loop.stop() },
            try EventLoop.Watch(link.news.reader, on: loop) { _ in loop.stop() },
        ]
        defer { withExtendedLifetime(watches) {} }
        ThisProcess.adoptOrphans()
        guard let supervisor = try ChildProcess.fork() else { Supervisor.run(self, link: link, socket: socket) }
        return try awaitEnding(from: supervisor, over: link, signals: signals, socket: socket, on: loop)
    }

    /// Replaces a supervisor that has been killed, as when memory ran out, since the caller must not go on while the
    /// command runs.
    /// - Parameter known: The command's ending, if that has come already.
    private func takeOver(
        _ command: ChildProcess, from supervisor: ChildProcess, ended known: ChildProcess.Ending?, signals: Signals,
        socket: String, on loop: EventLoop
    ) -> ChildProcess.Ending {
        let report = StepReport(to: socket, job: job, options: options, on: loop)
        report.add([.command(.unwatch(supervisor.id))], fromErrors: false)
        var ending = known ?? command.takeEnding()
        while ending == nil {
            loop.run()
            while let signal = signals.next() { if signal != Signals.childEnded { command.send(signal) } }
            ending = command.takeEnding()
        }
        report.end(status: ending?.status ?? 1, lostOutput: nil)
        return ending ?? .exited(status: 1)
    }

    /// The loop stops whenever there is a signal or news.
    private func awaitEnding(
        from supervisor: ChildProcess, over link: SupervisorLink, signals: Signals, socket: String, on loop: EventLoop
    )
        throws(SheenError) -> ChildProcess.Ending
    {
        var command: ChildProcess?
        var hasStarted = false
        var hasCommandEnded = false
        var result: ChildProcess.Ending?
        // Requests to stop that the command is not known to have had.
        var interruptions: [Int32] = []
        while true {
            loop.run()
            // In this order, an ending is never seen before its news, nor news before the signal that caused it.
            // What the command has left running may have become this process's child too.
            var endings: [(id: Int32, ending: ChildProcess.Ending)] = []
            while let next = ChildProcess.takeAnyEnding() { endings.append(next) }
            let ownEnding = endings.first { $0.id == supervisor.id }?.ending
            let news: [SupervisorLink.News] = link.takeNews()
            interruptions += pass(signals, to: link)
            for item in news {
                switch item {
                case .starting:
                    hasStarted = true
                    inheritance.closeDescriptors()
                case .started(let id): command = ChildProcess(id: id)
                case .delivered(let signal): interruptions.removeAll { $0 == signal }
                case .commandEnded: hasCommandEnded = true
                case .ended(let ending, let staysOn):
                    result = ending
                    // The supervisor is only reaped. The result is already known.
                    if !staysOn && ownEnding == nil { _ = try? supervisor.wait() }
                    interruptions += pass(signals, to: link)
                }
            }
            // To the caller the command is still running, and a shell stops its script only if Control-C has killed it.
            if hasCommandEnded, let signal = interruptions.first { return .killed(signal: signal) }
            guard ownEnding == nil || hasStarted else { throw SheenError("the command's output cannot be read") }
            if result == nil, ownEnding != nil, !hasCommandEnded, let command {
                let known = endings.first { $0.id == command.id }?.ending
                // The supervisor may have been killed between reaping the command and reporting that.
                if known != nil || ThisProcess.canSee(process: command.id) {
                    return takeOver(command, from: supervisor, ended: known, signals: signals, socket: socket, on: loop)
                }
            }
            if let ending = result ?? ownEnding { return ending }
        }
    }

    /// Passes the pending signals on to the supervisor, and returns the ones that ask this process to stop.
    private func pass(_ signals: Signals, to link: SupervisorLink) -> [Int32] {
        var interruptions: [Int32] = []
        while let signal = signals.next() {
            if signal != Signals.childEnded { link.send(signal: signal) }
            if Signals.interrupting.contains(signal) && !Signals.isIgnored(signal) { interruptions.append(signal) }
        }
        return interruptions
    }
}
