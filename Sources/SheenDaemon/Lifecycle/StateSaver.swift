import Sheen
import SheenModel
import SheenPaths
import SheenProtocol
import SheenRunner

/// Keeps the state file and the file of end requests current, so that a crash loses next to nothing.
final class StateSaver {
    /// A flood of commands costs four writes a second.
    private static var delay: Double { 0.25 }
    /// While the disk is full.
    private static var retryDelay: Double { 1 }

    private let file: StateFile
    private let requests: EndRequests
    private let runner: SplashRunner
    private let problems: ProblemLog
    /// The state that is being written out, if that takes several turns of the loop.
    private var writer: StateWriter?
    /// Whether the state has changed since that began.
    private var hasChanged: Bool = false
    /// Those who wait for the state that is being written out, and for the one after it.
    private var waitingForThis: [() -> Void] = []
    private var waitingForNext: [() -> Void] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        save()
    }

    init(socket: String, for runner: SplashRunner) {
        file = StateFile(socket: socket)
        requests = EndRequests(socket: socket)
        self.runner = runner
        problems = ProblemLog(runner.host.log)
    }

    func saveSoon() {
        hasChanged = true
        if timer.deadline == nil { timer.fire(after: Self.delay) }
    }

    /// Saves the state without the usual delay. That begins in the next turn, since this one may have read a long command.
    func save(then completion: @escaping () -> Void) {
        waitingForNext.append(completion)
        hasChanged = true
        timer.fire(after: 0)
    }

    /// For when the state has been saved or passed on in another way, or is no longer needed.
    func releaseWaiting() {
        let waiting = waitingForThis + waitingForNext
        (waitingForThis, waitingForNext) = ([], [])
        for completion in waiting { completion() }
    }

    /// Saves the state now, after which it stands for the request that a client has left.
    func didTake(_ request: Command) {
        writer = nil
        defer { releaseWaiting() }
        do {
            try file.save(runner.model.saved)
            try requests.remove(request)
        } catch {
            report(error)
        }
    }

    /// After an orderly end there is nothing to come back to.
    func removeFiles() {
        do {
            try file.remove()
            try requests.clear()
        } catch {
            problems.report(error.description)
        }
    }

    private func save() {
        if writer == nil {
            writer = StateWriter(runner.model)
            hasChanged = false
            (waitingForThis, waitingForNext) = (waitingForNext, [])
        }
        guard let bytes = writer?.proceed() else { return timer.fire(after: 0) }
        writer = nil
        if !waitingForNext.isEmpty { timer.fire(after: 0) } else if hasChanged { saveSoon() }
        // A state that cannot be saved takes the old one with it, so nothing wrong can come back either.
        do { try file.save(bytes) } catch { report(error) }
        while !waitingForThis.isEmpty { waitingForThis.removeFirst()() }
    }

    private func report(_ error: SheenError) {
        problems.report("\(error.description); a crash would lose the state", level: error.levelAfterSwitchOfRoot)
        if error.code == .noSpace { timer.fire(after: Self.retryDelay) }
    }
}
