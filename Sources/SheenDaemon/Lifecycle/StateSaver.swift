import Sheen
import SheenModel

/// Keeps the state file and the file of end requests current, so that a crash loses next to nothing.
final class StateSaver {
    /// A flood of commands costs four writes a second.
    private static var delay: Double { 0.25 }
    /// While the disk is full.
    private static var retryDelay: Double { 1 }

    private let file: StateFile
    private let requests: EndRequests
    private let splash: Splash
    private let problems: ProblemLog
    /// The state that is being written out, if that takes several turns of the loop.
    private var writer: StateWriter?
    /// Whether the state has changed since that began.
    private var hasChanged: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        save()
    }

    init(socket: String, for splash: Splash) {
        file = StateFile(socket: socket)
        requests = EndRequests(socket: socket)
        self.splash = splash
        problems = ProblemLog(splash.application.log)
    }

    func saveSoon() {
        hasChanged = true
        if timer.deadline == nil { timer.fire(after: Self.delay) }
    }

    /// Saves the state now, after which it stands for the request that a client has left.
    func didTake(_ request: Command) {
        writer = nil
        do {
            try file.save(splash.model.saved)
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
            writer = StateWriter(splash.model)
            hasChanged = false
        }
        guard let bytes = writer?.proceed() else { return timer.fire(after: 0) }
        writer = nil
        if hasChanged { saveSoon() }
        do { try file.save(bytes) } catch { report(error) }
    }

    private func report(_ error: SheenError) {
        problems.report("\(error.description); a crash would lose the state", level: error.levelAfterSwitchOfRoot)
        if error.code == .noSpace { timer.fire(after: Self.retryDelay) }
    }
}
