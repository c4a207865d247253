import Sheen
import SheenProtocol

/// `sheen run`: a command under the update screen, which behaves and ends as it would alone.
///
/// This process only stands in for the command: it takes its signals, and ends as it did. The ``Supervisor``, a second
/// process, is the command's parent and carries its output. So whoever kills this one harms nothing, and the output of
/// what the command leaves running goes on after this one has ended.
struct Runner {
    /// As they were given, which need not be UTF-8.
    let words: [[UInt8]]
    let options: ProgressOptions
    let inheritance: Inheritance = Inheritance()
    let leadsProcessGroup: Bool = ThisProcess.leadsProcessGroup

    func run(socket: String) -> Never {
        do { ThisProcess.end(like: try standIn(socket: socket)) } catch {
            Log.standardError.warning("\(error.description); running the command without the splash")
            becomeCommand()
        }
    }

    /// If it cannot be run, this ends as a shell would.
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
        guard let supervisor = try ChildProcess.fork() else { Supervisor.run(self, link: link, socket: socket) }
        return try awaitEnding(from: supervisor, over: link, signals: signals, on: loop)
    }

    /// The loop stops whenever there is a signal or news.
    private func awaitEnding(
        from supervisor: ChildProcess, over link: SupervisorLink, signals: Signals, on loop: EventLoop
    )
        throws(SheenError) -> ChildProcess.Ending
    {
        var hasStarted = false
        var hasCommandEnded = false
        var result: ChildProcess.Ending?
        // Requests to stop that the command is not known to have had.
        var interruptions: [Int32] = []
        while true {
            loop.run()
            // In this order, an ending is never seen before its news, nor news before the signal that caused it.
            let ownEnding: ChildProcess.Ending? = supervisor.takeEnding()
            let news: [SupervisorLink.News] = link.takeNews()
            interruptions += pass(signals, to: link)
            for item in news {
                switch item {
                case .starting:
                    hasStarted = true
                    inheritance.closeDescriptors()
                case .delivered(let signal): interruptions.removeAll { $0 == signal }
                case .commandEnded: hasCommandEnded = true
                case .ended(let ending, let staysOn):
                    result = ending
                    // It is only reaped. The result is already known.
                    if !staysOn && ownEnding == nil { _ = try? supervisor.wait() }
                    interruptions += pass(signals, to: link)
                }
            }
            // To the caller the command is still running, and a shell stops its script only if Control-C has killed it.
            if hasCommandEnded, let signal = interruptions.first { return .killed(signal: signal) }
            guard ownEnding == nil || hasStarted else { throw SheenError("the command's output cannot be read") }
            if let ending = result ?? ownEnding { return ending }
        }
    }

    /// Passes on the signals that have come, and gives those that ask this process to stop.
    private func pass(_ signals: Signals, to link: SupervisorLink) -> [Int32] {
        var interruptions: [Int32] = []
        while let signal = signals.next() {
            if signal != Signals.childEnded { link.send(signal: signal) }
            if Signals.interrupting.contains(signal) && !Signals.isIgnored(signal) { interruptions.append(signal) }
        }
        return interruptions
    }
}
