import SheenBase
import SheenSystem

/// Keeps console text off the picture, by moving to a virtual terminal that is in graphics mode and that nobody else
/// uses. On the first terminal, a getty that starts would bring the text back, and would read what is typed.
///
/// Graphics mode outlasts the process, so the home terminal (the one that was active before) is also recorded in a
/// file, for ``recover(onlyIfRecorded:)``.
final class Console {
    /// How the program that has taken over the screen draws.
    enum Successor {
        /// It is DRM master, so the console's text goes to a buffer that is off screen.
        case drmMaster
        /// It is not DRM master, so the console's text would land on its picture.
        case other
    }

    private enum Place {
        case home
        /// On our own terminal, in graphics mode.
        case away
        /// On our own terminal, in text mode, for a program that asks its questions there.
        case lent
    }

    let renderer: FramebufferConsole

    private let environment: DisplayEnvironment
    private let record: CrashRecord?
    private let own: Terminal
    /// The terminal that was active before ``claim()``. Nil while Sheen is not managing the console.
    private var home: Terminal?
    private var place: Place = .home

    init(_ environment: DisplayEnvironment) {
        self.environment = environment
        renderer = FramebufferConsole(environment)
        record = environment.record("console")
        own = Terminal(number: 63, hardware: environment.hardware)
    }

    /// Whether Sheen has changed the console, and so has something to undo.
    var needsRestoring: Bool { home != nil }
    var homeNumber: UInt16? { home?.number }
    var isLent: Bool { place == .lent }
    var isOnOwnTerminal: Bool { own.isActive }

    /// Switches to our own terminal, which makes a compositor release the display. A machine with no terminals is fine.
    func claim() {
        guard place != .away else { return }
        place = .away
        renderer.inherit()
        do {
            let active: Terminal = try Terminal.active(on: environment.hardware)
            home = active.number != own.number ? active : home ?? recordedHome
            writeRecord()
            try own.set(graphics: true)
            try own.activate(fromOurs: active.holder == .sheen)
        } catch {
            if error.code != .notFound {
                environment.problems.report("\(error.description); console text may show through")
            }
        }
    }

    /// If the record cannot be written, only Alt-F1 brings the console back after a crash.
    func writeRecord() {
        guard let home else { return }
        do { try record?.write("\(home.number) \(ThisProcess.id)") } catch {
            environment.problems.report(error.description, level: error.levelAfterSwitchOfRoot)
        }
    }

    /// Sees to it that no text shows when the program that has the display exits, or is switched away from.
    func prepare() {
        // A failure comes up again, and is reported, when the terminal is claimed.
        if place == .home { try? own.hideText() }
        renderer.detach()
    }

    /// Switches to the home terminal without showing its text, since a successor may expect that terminal to be active.
    func park() { if place == .away { goHome(graphics: true) } }

    /// After ``park()``, lets a successor reset and switch terminals as it likes, with no text to be seen.
    func makeWay() {
        renderer.detach()
        // A switch away from a terminal that we hold would wait for us, and Weston does not wait for its switch.
        if renderer.isDetached && home?.holder == .sheen { goHome(graphics: false) }
    }

    /// Brings the text back. The kernel then shows it even over another program's picture.
    func restore() {
        renderer.attach()
        // What was written to /dev/console meanwhile, such as why the boot failed, has gone to our terminal.
        if place != .home, let home, !home.hasSession {
            do { try own.moveText(to: home) } catch {
                // Not every system has the /dev/vcsa devices that this needs.
                environment.problems.report(
                    "what was written to the console stays unseen: \(error.description)", level: .info)
            }
        }
        let wasHome: Bool = place == .home
        goHome(graphics: false)
        if wasHome { leaveDesertedTerminal() }
        forget()
    }

    /// Like ``restore()``, but stays on our terminal and shows its text if a program has opened /dev/console there.
    func reveal() {
        guard place != .home, home != nil, own.hasSession, (try? own.set(graphics: false)) != nil else {
            return restore()
        }
        renderer.attach()
        place = .lent
    }

    /// Switches from the home terminal back to ours while a program prompts there, since no key switches to ours.
    func returnToQuestion() {
        guard isLent, home?.isActive == true, own.hasSession else { return }
        do { try own.activate(fromOurs: false) } catch { environment.problems.report(error.description) }
    }

    /// Leaves the screen to another program, and the terminal as that program would have found it with no splash.
    func leave(to successor: Successor) {
        // Only while fbcon is detached can a terminal go into text mode unseen.
        let isTextUnseen: Bool = place == .lent || (renderer.isDetached && successor == .drmMaster)
        let canSetMode: Bool = renderer.isDetached && home?.holder != .anotherProgram
        if place != .home || canSetMode { goHome(graphics: !isTextUnseen) }
        forget()
    }

    /// Stops managing the console: reattaches fbcon and removes the crash record, but leaves the terminals as they are.
    func forget() {
        renderer.attach()
        if recordedWords?.last == String(ThisProcess.id) { record?.remove() }
        home = nil
        place = .home
    }

    /// Lets a switch to another terminal go ahead, if someone has asked for one and it waits for us.
    func allowPendingSwitch() {
        if let home, home.holder == .sheen { home.allowSwitch() }
    }

    /// Lets a pending switch away from our own terminal go ahead. Returns true if there was one.
    func allowSwitchAway() -> Bool {
        guard place == .away, let home else { return false }
        // The mode is set before the switch, as changing a terminal's mode drops any pending switch away from it.
        if home.holder != .anotherProgram {
            environment.problems.reportFailure { () throws(SheenError) in try home.set(graphics: false) }
        }
        guard own.allowSwitch() else { return false }
        environment.problems.reportFailure { () throws(SheenError) in try own.set(graphics: false) }
        if own.hasSession { place = .lent } else { forget() }
        return true
    }

    /// Restores a console that an earlier process left in graphics mode.
    /// - Parameter onlyIfRecorded: Restores it only if that process did not exit cleanly, and so left its crash record.
    func recover(onlyIfRecorded: Bool) throws(SheenError) {
        renderer.inherit()
        defer { renderer.attach() }
        guard recordedWords != nil || !onlyIfRecorded else { return }
        let recorded: Terminal = recordedHome
        record?.remove()
        if let path = DisplayDevices(environment).cardHeldByAnother {
            if onlyIfRecorded { return }
            throw SheenError("\(path) is in use by another program, whose picture the console would cover")
        }
        let active: Terminal = try Terminal.active(on: environment.hardware)
        place = active.number == own.number ? .away : .home
        home = place == .away ? recorded : active
        // The kernel resets a terminal whose holder has died, and then does not redraw the one that it switches to.
        if place == .away { try own.set(graphics: true) }
        restore()
    }

    /// The words of the crash record: the home terminal's number and the process ID.
    private var recordedWords: [String]? { record?.read()?.pieces(separatedBy: " ") }

    private var recordedHome: Terminal {
        Terminal(number: recordedWords?.first.flatMap { UInt16($0) } ?? 1, hardware: environment.hardware)
    }

    private func goHome(graphics: Bool) {
        defer { place = .home }
        guard let home else { return }
        // Someone may have switched away from a terminal that was lent.
        let isThere: Bool = place == .home || (isLent && !own.isActive)
        do {
            try retrying { () throws(SheenError) in
                if isThere { try home.set(graphics: graphics) } else { try leaveOwn(for: home, graphics: graphics) }
            }
        } catch {
            environment.problems.report(error.description)
        }
    }

    /// Switches home from an empty terminal, which a successor leaves active if it switches to its own and then fails.
    private func leaveDesertedTerminal() {
        // If the active terminal cannot be queried, a switch would fail too.
        guard let home, let active = try? Terminal.active(on: environment.hardware),
            active.number != home.number, active.number != own.number,
            active.holder == .nobody, !active.hasSession
        else { return }
        do { try home.activate(fromOurs: false) } catch { environment.problems.report(error.description) }
    }

    private func leaveOwn(for home: Terminal, graphics: Bool) throws(SheenError) {
        // A compositor that waits there gets its terminal back as it was.
        let isReady: Bool = home.holder == .anotherProgram || (try? home.set(graphics: graphics)) != nil
        try home.activate(fromOurs: true)
        guard home.isActive else { throw SheenError("the kernel did not switch to terminal \(home.number)") }
        // A terminal that belongs to a user may be closed to us, but once it is active it is also /dev/tty0.
        if !isReady { try Terminal(number: 0, hardware: environment.hardware).set(graphics: graphics) }
        try own.set(graphics: false)
    }
}
