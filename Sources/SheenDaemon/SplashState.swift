import Sheen
import SheenProtocol

/// Everything that the splash shows, apart from any display. It does no I/O and reads no clock.
package struct SplashState: Equatable {
    package private(set) var mode: SplashMode = .boot
    package private(set) var progress: Progress = Progress()
    /// Nil for the theme's wording.
    package private(set) var title: String?
    package private(set) var message: String = ""
    /// Nil for Sheen's own.
    package private(set) var note: String?
    package private(set) var failure: String?
    package private(set) var details: LogLines = LogLines()
    /// The process whose end is a failure unless the bar is full.
    package private(set) var watchedProcess: Int32?
    /// The processes of the steps under way, whose end is a failure in any case.
    package private(set) var steps: [Int32] = []
    package var overlays: Overlays = Overlays()
    /// The name or path from the last `theme` command.
    package var theme: String?

    private var estimate: TimeEstimate = TimeEstimate()
    /// When the bar was last told anything.
    private var lastReport: Double = 0

    private static var quietSeconds: Double { 10 }

    package init() {}

    var watchedProcesses: [Int32] { steps + (watchedProcess.map { [$0] } ?? []) }

    /// When the picture will next change with no command.
    func nextChange(after now: Double) -> Double? {
        guard mode == .update, failure == nil else { return nil }
        return [lastReport + Self.quietSeconds, estimate.expiry ?? now].filter { $0 > now }.min()
    }

    /// Whether an update is under way whose sender has said nothing for a while.
    func isQuiet(at now: Double) -> Bool {
        mode == .update && failure == nil && !progress.isReportedFull && progress.creep == nil
            && now >= lastReport + Self.quietSeconds
    }

    mutating func noteEnd(_ end: ProcessWatcher.End, of process: Int32, now: Double) {
        if failure == nil && (steps.contains(process) || !progress.isReportedFull) {
            let unknown: String = "Process \(process) ended while the splash was not running, so its result is unknown."
            apply(end == .seen ? .fail("") : .log(unknown), now: now)
        }
        steps.removeAll { $0 == process }
        if watchedProcess == process { watchedProcess = nil }
    }

    /// Carries out a command that is about the bar or the texts.
    package mutating func apply(_ command: Command, now: Double) {
        switch command {
        // The bar stays where the work failed.
        case .progress where failure != nil, .pulse where failure != nil, .phase where failure != nil: break
        case .progress(let percent, let duration, let curve):
            progress.report(percent / 100, Timing(duration: duration ?? 1, curve: curve ?? .easeInOut))
            estimate.add(progress.target(at: now), at: now)
            lastReport = now
        case .pulse:
            progress.pulse()
            estimate = TimeEstimate()
        case .bootProgress(let percent): progress.advance(to: percent / 100)
        case .phase(let from, let to, let seconds):
            progress.beginPhase(from / 100...max(from, to) / 100, creeping: seconds.map { now...now + $0 })
            (estimate, lastReport) = (TimeEstimate(), now)
        case .title(let text): title = text
        case .message(let text): message = text
        case .note(let text): note = text.isEmpty ? nil : text
        case .log(let text): details.append(text)
        case .fail(let text):
            failure = text
            progress.freeze(at: now)
        case .mode(let newMode, let process):
            (mode, watchedProcess, title, message, note, failure) = (newMode, process, nil, "", nil, nil)
            (steps, estimate, lastReport) = ([], TimeEstimate(), now)
            progress.reset()
        case .watch(let process):
            if mode != .update { apply(.mode(.update), now: now) }
            // After a failure this is another try, and after a full bar another job.
            if failure != nil || progress.isReportedFull { progress.report(0, Timing(duration: 0)) }
            if progress.phase == 0...1 && progress.creep == nil && progress.target(at: now) == 0 { progress.pulse() }
            failure = nil
            lastReport = now
            if process != Command.unseenProcess && !steps.contains(process) { steps.append(process) }
        case .unwatch(let process): steps.removeAll { $0 == process }
        default: break
        }
    }

    /// The three lines as they are shown.
    package func lines(in words: Theme.Words, at now: Double) -> (title: String, message: String, note: String) {
        if let failure {
            let cause: String = failure.isEmpty ? words[.stopped] : failure
            return (title ?? (mode == .update ? words[.updateFailure] : words[.failure]), cause, note ?? "")
        }
        return switch mode {
        case .boot: (title ?? words[.boot], message, note ?? "")
        case .update:
            (
                title ?? words[.update], message,
                note
                    ?? (words[.updateNote] + (estimate.secondsLeft(at: now).map { " " + words.timeLeft($0) } ?? ""))
                    .trimmed
            )
        case .shutdown: (title ?? words[.shutdown], message, note ?? "")
        case .reboot: (title ?? words[.reboot], message, note ?? "")
        }
    }
}

extension SplashState {
    /// Raised only if an older reader would misread a newer state. Unknown members are ignored.
    private static var formatVersion: Int { 1 }

    /// The state written out, for a successor in the same boot: times are on the monotonic clock.
    ///
    /// A question whose asker is connected is left out, as it ends with the connection. So no typed text is ever in it.
    package var saved: JSON {
        JSON([
            "version": JSON(Self.formatVersion), "mode": JSON(mode.rawValue), "progress": progress.saved,
            "title": JSON(title),
            "message": JSON(message), "note": JSON(note), "failure": JSON(failure),
            "details": .array(details.lines.map { JSON($0) }),
            "watch": JSON(watchedProcess.map { Double($0) }), "steps": .array(steps.map { JSON(Double($0)) }),
            "overlays": overlays.saved, "theme": JSON(theme),
        ])
    }

    package init(saved json: JSON) throws(SheenError) {
        guard json["version"].integer == Self.formatVersion,
            let mode = json["mode"].string.flatMap({ SplashMode(rawValue: $0) })
        else {
            throw SheenError("the saved state is damaged, or of a version other than \(Self.formatVersion)")
        }
        (self.mode, progress, overlays) = (mode, Progress(saved: json["progress"]), Overlays(saved: json["overlays"]))
        (title, message, note, failure) = (
            json["title"].string, json["message"].string ?? "", json["note"].string, json["failure"].string
        )
        theme = json["theme"].string
        watchedProcess = json["watch"].integer.map { Int32($0) }
        steps = json["steps"].elements.compactMap { $0.integer.map { Int32($0) } }
        for line in json["details"].elements { details.append(line.string ?? "") }
    }
}
