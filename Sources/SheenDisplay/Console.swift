internal import CLinux

/// Keeps console text off the picture, by moving to a virtual terminal that is in graphics mode and that nobody else
/// uses. On the first terminal, a getty that starts would bring the text back, and would read what is typed.
///
/// Graphics mode outlasts the process, so the terminal to go home to is also kept in a file, for
/// ``recover(onlyIfRecorded:)``.
package final class Console {
    private static var own: UInt16 { 63 }

    private let environment: DisplayEnvironment
    /// Nil to keep no record.
    private let recordPath: String?
    /// The terminal that was active. Nil while the console is none of our business.
    private var home: UInt16?
    private var isAway: Bool = false

    package init(_ environment: DisplayEnvironment, recordPath: String?) {
        (self.environment, self.recordPath) = (environment, recordPath)
    }

    /// Moves to our own terminal. A machine need not have any.
    func claim() {
        guard !isAway else { return }
        isAway = true
        do {
            let active: UInt16 = try activeTerminal()
            let wasParked: Bool = home == active
            let number: UInt16 = active != Self.own ? active : home ?? record?.home ?? 1
            home = number
            if let recordPath {
                try? Files.write(Array("\(number) \(ThisProcess.id)".utf8), to: recordPath, mode: 0o644)
            }
            try set(Self.own, graphics: true)
            try activate(Self.own, fromOurs: wasParked)
        } catch {
            if error.code != .notFound {
                environment.problems.report("\(error.description); console text may show through")
            }
        }
    }

    /// Readies our terminal, so that switching to it takes the display from a compositor without showing any text.
    func prepare() { if !isAway { try? open(Self.own).set(KDSETMODE, KD_GRAPHICS, to: "set its mode") } }

    /// Goes home without showing its text, since a successor may count on that terminal being the active one.
    func park() { if isAway { goHome(graphics: true) } }

    /// Brings the text back. The kernel then shows it even over another program's picture.
    func restore() {
        goHome(graphics: false)
        leave()
    }

    /// Lets a switch to another terminal go ahead, if someone has asked for one.
    func allowPendingSwitch() {
        if let home { try? open(home).set(VT_RELDISP, 1, to: "allow a switch") }
    }

    /// The same while our own terminal is active. True if there was a switch.
    func allowSwitchAway() -> Bool {
        guard isAway, let home else { return false }
        // Beforehand, as changing a terminal's mode drops a switch away from it that has been asked for meanwhile.
        try? set(home, graphics: false)
        guard (try? open(Self.own).set(VT_RELDISP, 1, to: "allow a switch")) != nil else { return false }
        try? set(Self.own, graphics: false)
        leave()
        return true
    }

    /// Leaves the terminal as it is, to a successor.
    func leave() {
        if let recordPath, record?.process == ThisProcess.id { try? Files.remove(recordPath) }
        (home, isAway) = (nil, false)
    }

    /// Brings back a console that a process which has gone left in graphics mode.
    /// - Parameter onlyIfRecorded: Does so only if that process did not end in good order.
    package func recover(onlyIfRecorded: Bool) throws(SheenError) {
        let recorded: UInt16? = record?.home
        guard recorded != nil || !onlyIfRecorded else { return }
        if let recordPath { try? Files.remove(recordPath) }
        for path in DisplayOptions().cardPaths(on: environment.hardware)
        where (try? KMSDevice(path, environment: environment))?.isHeldByAnother == true {
            if onlyIfRecorded { return }
            throw SheenError("\(path) is in use by another program, whose picture the console would cover")
        }
        let active: UInt16 = try activeTerminal()
        (home, isAway) = active == Self.own ? (recorded ?? 1, true) : (active, false)
        restore()
    }

    private var record: (home: UInt16, process: Int32)? {
        let words: [String] =
            recordPath.flatMap { try? Files.read($0, limit: 64) }.map { String(utf8: $0).pieces(separatedBy: " ") }
            ?? []
        guard words.count == 2, let home = UInt16(words[0]), let process = Int32(words[1]) else { return nil }
        return (home, process)
    }

    private func goHome(graphics: Bool) {
        defer { isAway = false }
        guard let home else { return }
        do {
            try insistently { () throws(SheenError) in
                try set(home, graphics: graphics)
                guard isAway else { return }
                try activate(home, fromOurs: true)
                if try activeTerminal() == home { try set(Self.own, graphics: false) }
            }
        } catch {
            environment.problems.report(error.description)
        }
    }

    /// The kernel switches in its own time, and its call to wait for that could wait for ever.
    private func activate(_ number: UInt16, fromOurs: Bool) throws(SheenError) {
        let current: Device = try open(0)
        try current.set(VT_ACTIVATE, number, to: "switch terminals")
        let deadline: Double = monotonicTime() + 0.25
        while try activeTerminal() != number && monotonicTime() < deadline {
            if !fromOurs || (try? current.set(VT_RELDISP, 1, to: "allow the switch")) == nil {
                ThisProcess.sleep(seconds: 0.001)
            }
        }
    }

    private func activeTerminal() throws(SheenError) -> UInt16 {
        try open(0).exchange(VT_GETSTATE, vt_stat(), to: "find the active terminal").v_active
    }

    /// With VT_AUTO, graphics mode would block switching for good. With VT_PROCESS, a switch waits to
    /// be allowed, and the kernel takes the terminal back by itself once this process has gone.
    private func set(_ number: UInt16, graphics: Bool) throws(SheenError) {
        let terminal: Device = try open(number)
        let switching: vt_mode = vt_mode(
            mode: .init(graphics ? VT_PROCESS : VT_AUTO), waitv: 0, relsig: Int16(Signals.terminalWanted), acqsig: 0,
            frsig: 0)
        try terminal.set(KDSETMODE, graphics ? KD_GRAPHICS : KD_TEXT, to: "set its mode")
        try terminal.exchange(VT_SETMODE, switching, to: "set how it switches")
    }

    /// Afresh each time, because a getty hangs up every open file of its terminal.
    private func open(_ number: UInt16) throws(SheenError) -> Device {
        try Device("/dev/tty\(number)", on: environment.hardware)
    }
}
