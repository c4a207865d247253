internal import CLinux
import SheenBase
import SheenSystem

/// One virtual terminal. It is opened afresh for each call, because a getty hangs up every open file of its terminal.
struct Terminal {
    /// Who decides when the terminal is switched away from.
    enum Holder {
        case nobody, sheen, anotherProgram
    }

    /// The terminal's number. 0 means whichever terminal is active.
    let number: UInt16
    let hardware: any Hardware

    static func active(on hardware: any Hardware) throws(SheenError) -> Terminal {
        let device: Device = try Terminal(number: 0, hardware: hardware).open()
        let state: vt_stat = try device.exchange(VT_GETSTATE, vt_stat(), to: "find the active terminal")
        return Terminal(number: state.v_active, hardware: hardware)
    }

    var isActive: Bool { (try? Self.active(on: hardware))?.number == number }

    /// Who controls switches away from this terminal. Nil if the terminal cannot be queried.
    var holder: Holder? {
        guard let switching = try? open().exchange(VT_GETMODE, vt_mode(), to: "ask how it switches") else { return nil }
        guard switching.mode == VT_PROCESS else { return .nobody }
        return switching.relsig == Signals.consoleSwitchRequest ? .sheen : .anotherProgram
    }

    /// Whether it is some process's controlling terminal, as it is for a getty or a program that asks questions.
    var hasSession: Bool {
        let terminalMajor = 4
        return hardware.hasSession(onTerminal: terminalMajor, Int(number))
    }

    /// Sets graphics mode with VT_PROCESS, or text mode with VT_AUTO.
    ///
    /// With VT_AUTO, graphics mode would block switching for good. With VT_PROCESS, a switch waits to be allowed, and
    /// the kernel takes the terminal back by itself once this process has gone.
    func set(graphics: Bool) throws(SheenError) {
        let device: Device = try open()
        var switching: vt_mode = vt_mode()
        switching.mode = .init(graphics ? VT_PROCESS : VT_AUTO)
        switching.relsig = Int16(Signals.consoleSwitchRequest)
        try device.set(KDSETMODE, graphics ? KD_GRAPHICS : KD_TEXT, to: "set its mode")
        try device.exchange(VT_SETMODE, switching, to: "set how it switches")
    }

    /// Sets graphics mode without taking control of switching (VT_PROCESS).
    func hideText() throws(SheenError) { try open().set(KDSETMODE, KD_GRAPHICS, to: "set its mode") }

    /// Lets a switch away from it go ahead. False if nobody has asked for one.
    @discardableResult
    func allowSwitch() -> Bool { (try? open().set(VT_RELDISP, 1, to: "allow a switch")) != nil }

    /// Switches to this terminal, and polls for up to 0.25 s: the switch is asynchronous, and the kernel's call to wait
    /// for it could block for ever.
    /// - Parameter fromOurs: Whether the terminal that is active now waits for this process to allow the switch.
    func activate(fromOurs: Bool) throws(SheenError) {
        let current: Device = try Terminal(number: 0, hardware: hardware).open()
        try current.set(VT_ACTIVATE, number, to: "switch terminals")
        let deadline: Double = monotonicTime() + 0.25
        while try Self.active(on: hardware).number != number && monotonicTime() < deadline {
            if !fromOurs || (try? current.set(VT_RELDISP, 1, to: "allow the switch")) == nil {
                ThisProcess.sleep(seconds: 0.001)
            }
        }
    }

    /// Writes this terminal's lines on another, and clears them here. Only ASCII is the same in every console font.
    func moveText(to other: Terminal) throws(SheenError) {
        // Four bytes for the rows, the columns and the cursor, and then a glyph and a colour for each cell.
        let memory: [UInt8] = try hardware.open("/dev/vcsa\(number)").descriptor.readToEnd(limit: 1 << 20)
        guard memory.count > 4, memory[1] > 0 else { return }
        let columns = Int(memory[1])
        let cells: [UInt8] = stride(from: 4, to: memory.count, by: 2).map {
            (0x20..<0x7F).contains(memory[$0]) ? memory[$0] : 0x20
        }
        var text: [UInt8] = []
        for start in stride(from: 0, to: cells.count, by: columns) {
            let line: ArraySlice<UInt8> = cells[start...].prefix(columns).trimmed
            if !line.isEmpty { text += line + [0x0D, 0x0A] }
        }
        guard !text.isEmpty else { return }
        try other.open().driver.descriptor.write(text, timeout: 0.1)
        try open().driver.descriptor.write(Array("\u{1B}[H\u{1B}[J".utf8), timeout: 0.1)
    }

    private func open() throws(SheenError) -> Device { try Device("/dev/tty\(number)", on: hardware) }
}
