internal import CSystem
import SheenBase

/// A serial console that delivers whole lines and does not echo them, until this object is released.
package final class SerialLine {
    package let descriptor: FileDescriptor
    private var originalModes: termios = termios()

    package init(_ path: String) throws(SheenError) {
        descriptor = try FileDescriptor.open(path, for: .device)
        var modes = termios()
        try systemCall("cannot read the modes of \(path)") { tcgetattr(descriptor.number, &modes) }
        originalModes = modes
        modes.c_lflag = modes.c_lflag & ~tcflag_t(ECHO | ISIG) | tcflag_t(ICANON | ECHONL)
        modes.c_iflag |= tcflag_t(ICRNL)
        try systemCall("cannot set the modes of \(path)") { tcsetattr(descriptor.number, TCSANOW, &modes) }
        // What came before the question is no answer to it.
        tcflush(descriptor.number, TCIFLUSH)
    }

    deinit {
        // Half a passphrase must not go to whoever reads next.
        tcflush(descriptor.number, TCIFLUSH)
        tcsetattr(descriptor.number, TCSANOW, &originalModes)
    }

    /// The paths of the kernel's consoles that are no virtual terminal, and no process's controlling terminal.
    package static func freeConsoles(on hardware: any Hardware) -> [String] {
        let names = hardware.text(of: "/sys/class/tty/console/active")?.pieces(separatedBy: " ") ?? []
        return names.filter { name in
            guard name.after("tty").flatMap({ UInt8($0) }) == nil,
                let numbers = hardware.text(of: "/sys/class/tty/\(name)/dev")?.pieces(separatedBy: ":"),
                let major = numbers.first.flatMap({ Int($0) }), let minor = numbers.last.flatMap({ Int($0) })
            else { return false }
            return !hardware.hasSession(onTerminal: major, minor)
        }.map { "/dev/" + $0 }
    }

    package var hasHungUp: Bool { (try? descriptor.wait(for: .hungUp, timeout: 0))?.isEmpty != true }
}

extension Hardware {
    /// Whether the terminal with those device numbers is some process's controlling terminal, as it is for a getty or
    /// a program that asks questions.
    package func hasSession(onTerminal major: Int, _ minor: Int) -> Bool {
        names(in: "/proc").contains { name in
            guard UInt32(name) != nil, let line = text(of: "/proc/\(name)/stat") else { return false }
            return ProcessRecord(line).terminal == major << 8 | minor
        }
    }
}
