import SheenBase
import SheenProtocol
import SheenValues

/// The splash under the overlays: its mode, bar and texts, and the processes that they report on.
package struct Splash: Equatable {
    /// The texts as they are shown.
    package struct Lines: Equatable {
        package let title: String
        package let message: String
        package let note: String
        /// A download's bytes and speed. They show only with the default note, never with a script's note.
        package let figures: String

        package init(title: String = "", message: String = "", note: String = "", figures: String = "") {
            self.title = title
            self.message = message
            self.note = note
            self.figures = figures
        }

        /// The figures have a line of their own, so that the note stays still while they change.
        package var noteWithFigures: String { [note, figures].filter { !$0.isEmpty }.joined(separator: "\n") }
    }

    private static var quietSeconds: Double { 10 }

    package internal(set) var mode: SplashMode = .boot
    package internal(set) var progress: Progress = Progress()
    /// Nil to use the theme's title.
    package internal(set) var title: String?
    package internal(set) var message: String = ""
    /// Nil to use Sheen's default note.
    package internal(set) var note: String?
    package internal(set) var failure: String?
    package internal(set) var isDone: Bool = false
    /// Whether the work has ended with a notice, which is neither a success nor a failure.
    package internal(set) var isNotice: Bool = false
    /// Whether the update's processes have ended without a result. The screen then shows no default title or note until
    /// more is reported.
    package internal(set) var isUnattended: Bool = false
    var setbacks: UnretriedFailures = UnretriedFailures()
    var checklist: Checklist = Checklist()
    package internal(set) var details: LogLines = LogLines()
    /// The process that `mode --watch` has named, whose end is the update's end.
    var script: Int32?
    /// The process that has begun the update without asking to be watched. It may be a hook that ends at once.
    package internal(set) var caller: Int32?
    /// The name from the `job` command, kept until the job's steps have ended or it has failed.
    var job: String?
    /// Whether the caller has had a step of its own, and so is no mere hook.
    var hasCallerWorked: Bool = false
    /// The processes of the running steps. If one ends while it is still watched, its step has failed, whatever its
    /// status.
    package internal(set) var stepProcesses: [Int32] = []
    var estimate: TimeEstimate = TimeEstimate()
    var transferReport: TransferReport?
    /// When progress was last reported.
    var lastReport: Double = 0

    package var watchedProcesses: [Int32] { stepProcesses + [script, caller].compactMap { $0 } }
    /// Whether a process is alive that has more commands to send.
    var isAttended: Bool {
        !stepProcesses.isEmpty || script != nil
            || (caller != nil && (hasCallerWorked || (isOpen && progress.reported > 0)))
    }

    /// Whether the work has no result yet: no failure, success or notice.
    package var isOpen: Bool { failure == nil && !isDone && !isNotice }
    var isUpdating: Bool { mode == .update && isOpen && !isUnattended }

    /// When the picture will next change with no command.
    func nextChange(after now: Double) -> Double? {
        guard isUpdating else { return nil }
        let times = [lastReport + Self.quietSeconds, estimate.expiry ?? now, transferReport?.expiry ?? now]
        return times.filter { $0 > now }.min()
    }

    /// Whether an update is under way whose sender has said nothing for a while.
    package func isQuiet(at now: Double) -> Bool {
        guard isUpdating, !progress.isReportedFull, progress.creep == nil else { return false }
        return now >= lastReport + Self.quietSeconds
    }

    package func lines(in words: Words, at now: Double) -> Lines {
        if let failure {
            let usualTitle = words[mode == .update ? .updateFailure : .failure]
            return Lines(
                title: title ?? usualTitle, message: failure.isEmpty ? words[.stopped] : failure, note: note ?? "")
        }
        if isDone {
            return Lines(
                title: title ?? words[mode == .update ? .updateDone : .done], message: message, note: note ?? "")
        }
        if isNotice || isUnattended { return Lines(title: title ?? "", message: message, note: note ?? "") }
        let usualTitle =
            switch mode {
            case .boot: words[.boot]
            case .update: words[.update]
            case .shutdown: words[.shutdown]
            case .reboot: words[.reboot]
            }
        guard mode == .update, note == nil else {
            return Lines(title: title ?? usualTitle, message: message, note: note ?? "")
        }
        let timeLeft = estimate.secondsLeft(at: now).map { words.timeLeft($0) }
        return Lines(
            title: title ?? usualTitle, message: message, note: (words[.updateNote] + " " + (timeLeft ?? "")).trimmed,
            figures: transfer(at: now)?.text(in: words) ?? "")
    }
}
