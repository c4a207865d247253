internal import CLinux

/// The virtual terminal under the picture. Graphics mode keeps its text and cursor off the screen.
///
/// That mode outlasts the process, so the terminal's number is also kept in a file, for ``recover(onlyIfRecorded:)``.
package final class Console {
    private let environment: DisplayEnvironment
    /// Nil to keep no record.
    private let recordPath: String?
    private var number: UInt16?

    package init(_ environment: DisplayEnvironment, recordPath: String?) {
        (self.environment, self.recordPath) = (environment, recordPath)
    }

    /// Puts the active terminal in graphics mode. A machine need not have one.
    func claim() {
        guard number == nil else { return }
        do {
            let active: UInt16 = try activeTerminal()
            if let recordPath { try? Files.write(Array("\(active)\n".utf8), to: recordPath, mode: 0o644) }
            number = active
            // With VT_AUTO, graphics mode would block switching for good. This way the kernel asks, with no signal,
            // and takes the terminal back by itself once this process has gone.
            try set(active, to: KD_GRAPHICS, switching: VT_PROCESS)
        } catch {
            if error.code != .notFound {
                environment.problems.report("\(error.description); console text may show through")
            }
        }
    }

    /// Lets a switch to another terminal go ahead, if someone has asked for one.
    func allowPendingSwitch() {
        guard let number else { return }
        try? open(number).set(VT_RELDISP, 1, to: "allow a switch")
    }

    /// Brings the text back. The kernel then shows it even over another program's picture.
    func restore() {
        guard let number else { return }
        do {
            try set(number, to: KD_TEXT, switching: VT_AUTO)
            leave()
        } catch {
            environment.problems.report(error.description)
        }
    }

    /// Leaves the terminal as it is, to a successor.
    func leave() {
        if number != nil, let recordPath { try? Files.remove(recordPath) }
        number = nil
    }

    /// Brings back a console that a process which has gone left in graphics mode.
    /// - Parameter onlyIfRecorded: Does so only if that process did not end in good order.
    package func recover(onlyIfRecorded: Bool) throws(SheenError) {
        number = recordPath.flatMap { try? Files.read($0, limit: 64) }.flatMap { UInt16(String(utf8: $0).trimmed) }
        guard number != nil || !onlyIfRecorded else { return }
        for path in DisplayOptions().cardPaths(on: environment.hardware)
        where (try? KMSDevice(path, environment: environment))?.isHeldByAnother == true {
            leave()
            if onlyIfRecorded { return }
            throw SheenError("\(path) is in use by another program, whose picture the console would cover")
        }
        let terminal: UInt16 = if let number { number } else { try activeTerminal() }
        try set(terminal, to: KD_TEXT, switching: VT_AUTO)
        leave()
    }

    private func activeTerminal() throws(SheenError) -> UInt16 {
        try open(0).exchange(VT_GETSTATE, vt_stat(), to: "find the active terminal").v_active
    }

    private func set(_ number: UInt16, to mode: Int32, switching: Int32) throws(SheenError) {
        let terminal: Device = try open(number)
        try terminal.set(KDSETMODE, mode, to: "set its mode")
        try terminal.exchange(
            VT_SETMODE, vt_mode(mode: .init(switching), waitv: 0, relsig: 0, acqsig: 0, frsig: 0),
            to: "set how it switches")
    }

    /// Afresh each time, because a getty hangs up every open file of its terminal.
    private func open(_ number: UInt16) throws(SheenError) -> Device {
        try Device("/dev/tty\(number)", on: environment.hardware)
    }
}
