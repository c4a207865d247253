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
    /// Called after the next save.
    private var completions: [() -> Void] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop, stage: .alone) {
        [unowned(unsafe) self] in save()
    }

    init(socket: String, for runner: SplashRunner) {
        file = StateFile(socket: socket)
        requests = EndRequests(socket: socket)
        self.runner = runner
        problems = ProblemLog(runner.host.log)
    }

    func saveSoon() { if timer.deadline == nil { timer.fire(after: Self.delay) } }

    /// Saves the state in the next turn, without the usual delay.
    func save(then completion: @escaping () -> Void) {
        completions.append(completion)
        timer.fire(after: 0)
    }

    /// Calls back whoever waits for a save, as the state has been saved or passed on, or is no longer needed.
    func releaseWaiting() {
        let waiting = completions
        completions = []
        for completion in waiting { completion() }
    }

    /// Saves the state, and then removes the record of a client's request to end the splash, which the state now holds.
    func didTake(_ request: Command) {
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
        // A failed save removes the old file, so a crash cannot bring back a wrong state.
        do { try file.save(runner.model.saved) } catch { report(error) }
        releaseWaiting()
    }

    private func report(_ error: SheenError) {
        problems.report("\(error.description); a crash would lose the state", level: error.levelAfterSwitchOfRoot)
        if error.code == .noSpace { timer.fire(after: Self.retryDelay) }
    }
}
