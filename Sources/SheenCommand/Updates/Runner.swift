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
        let signals: Signals = try Signals(catching: Signals.forwarded + [Signals.childEnded])
        let link: SupervisorLink = try SupervisorLink()
        let loop: EventLoop = try EventLoop()
        let watches: [EventLoop.Watch] = [
            try EventLoop.Watch(signals.descriptor, on: loop) { _ in loop.stop() },
            try EventLoop.Watch(link.news.reader, on: loop) { _ in loop.stop() },
        ]
        defer { withExtendedLifetime(watches) {} }
        guard let supervisor = try ChildProcess.fork() else { Supervisor.run(self, link: link, socket: socket) }

        var hasStarted: Bool = false
        while true {
            loop.run()
            while let number = signals.next() {
                if number != Signals.childEnded { link.send(signal: number) }
            }
            // Taken before the news, which a supervisor that has ended has then all written.
            let ownEnding: ChildProcess.Ending? = supervisor.takeEnding()
            while let news = link.nextNews() {
                switch news {
                case .starting:
                    hasStarted = true
                    inheritance.closeDescriptors()
                case .ended(let ending, let staysOn):
                    if !staysOn && ownEnding == nil { _ = try? supervisor.wait() }
                    return ending
                }
            }
            guard let ownEnding else { continue }
            guard hasStarted else { throw SheenError("the command's output cannot be read") }
            return ownEnding
        }
    }
}
