import SheenBase
import SheenSystem

/// How long the splash is master of its cards.
package enum CardTenure {
    /// For as long as it shows.
    case kept
    /// For each commit and no longer, so that any program which opens a card becomes its master.
    case shared
}

/// Takes and drops DRM master for one card, as the environment's ``CardTenure`` asks.
///
/// Linux makes a program master only if the card has none at the instant of its `open`. One that opens it during a
/// commit has lost, and cannot be helped, so the log says what would have. Many programs open a card, close it and open
/// it again, so after any `open` a shared card is left alone.
final class Mastership {
    private static var advice: String {
        "if it was to take the screen, run `sheen quit --keep` before it, as with ExecStartPre=-+sheen quit --keep"
    }

    /// Whether the card counts as ours. While it is shared, that means that nobody else has been seen to take it.
    private(set) var isOurs: Bool = false
    /// Whether another program has come for the card while it was shared, since the last ``release()``.
    private(set) var isOusted: Bool = false
    /// When another program last opened it, as far as is known.
    private(set) var lastOpen: Double = -.infinity

    private let card: any Card
    private let environment: DisplayEnvironment
    private var isHeld: Bool = false
    /// How many calls of ``holding(_:)`` are under way.
    private var depth: Int = 0
    private var opens: OpenMonitor?

    init(of card: any Card, environment: DisplayEnvironment) {
        self.card = card
        self.environment = environment
    }

    /// Does work that needs master, if the card is free, and makes the card ours. Returns false if it is not free.
    func claim(for work: () throws(SheenError) -> Void) throws(SheenError) -> Bool {
        guard !isOusted, try take() else { return false }
        isOurs = true
        if environment.tenure != nil && opens == nil {
            // Without the monitor, another master is still noticed at the next commit.
            opens = try? OpenMonitor(of: card.descriptor.name, loop: environment.loop) { [unowned(unsafe) self] in
                noteOpen()
            }
        }
        try holding(work)
        return true
    }

    /// Does work that needs master. It fails as that work would if another program is master.
    func holding(_ work: () throws(SheenError) -> Void) throws(SheenError) {
        guard isOurs, try take() else { throw SheenError("\(card.descriptor.name) is in use", .permissionDenied) }
        depth += 1
        defer {
            depth -= 1
            dropIfShared()
        }
        try work()
    }

    /// Follows a change of the tenure.
    func renew() { try? holding {} }

    /// Notes that the card has refused a call which needs master.
    func forfeit() { (isOurs, isHeld) = (false, false) }

    func release() {
        // Opening the card may have made this process master, even if it never claimed it. If not, this fails harmlessly.
        do { try retrying(card.dropMaster) } catch {
            if isHeld && error.code != .noDevice { environment.problems.report(error.description) }
        }
        (isOurs, isHeld, isOusted) = (false, false, false)
    }

    private func take() throws(SheenError) -> Bool {
        guard !isHeld else { return true }
        if opens?.takeOpens() == true { noteOpen() }
        guard !isOusted else { return false }
        isHeld = try card.takeIfFree()
        if !isHeld && isOurs { giveUp() }
        return isHeld
    }

    private func dropIfShared() {
        // On an older kernel only root may drop master, so any other user keeps the card.
        guard environment.tenure == .shared, depth == 0, isHeld, (try? card.dropMaster()) != nil else { return }
        isHeld = false
        guard opens?.takeOpens() == true else { return }
        // That open came during the commit, unless it has made its program master in the instant since.
        if (try? card.takeIfFree()) == true {
            isHeld = (try? card.dropMaster()) == nil
            reportLostOpen()
        }
        noteOpen()
    }

    private func noteOpen() {
        lastOpen = environment.loop.now
        guard isOurs else { return }
        if isHeld { reportLostOpen() } else if environment.tenure == .shared { giveUp() }
    }

    private func giveUp() {
        (isOurs, isOusted) = (false, environment.tenure == .shared)
        environment.requestScan()
    }

    private func reportLostOpen() {
        environment.problems.report(
            "a program has opened \(card.descriptor.name) while the splash had it; \(Self.advice)",
            level: environment.tenure == .shared ? .warning : .info)
    }
}
