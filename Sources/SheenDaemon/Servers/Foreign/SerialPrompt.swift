import SheenBase
import SheenSystem

/// Asks for a passphrase on a serial console, beside the prompt on the screen, for as long as this lives.
///
/// A sign with a panel and no input device can be unlocked in no other way.
final class SerialPrompt {
    private let line: SerialLine
    private let typed: WipedBytes = WipedBytes()
    private var watch: EventLoop.Watch?

    /// A prompt for each of the kernel's serial consoles that has no login session or login prompt.
    static func all(asking title: String, on loop: EventLoop, onAnswer: @escaping (WipedBytes) -> Void)
        -> [SerialPrompt]
    {
        // A console that cannot be used is skipped. The screen still asks, and is all that most machines have.
        SerialLine.freeConsoles(on: RealHardware()).compactMap {
            try? SerialPrompt(on: SerialLine($0), asking: title, loop: loop, onAnswer: onAnswer)
        }
    }

    private init(on line: SerialLine, asking title: String, loop: EventLoop, onAnswer: @escaping (WipedBytes) -> Void)
        throws(SheenError)
    {
        self.line = line
        try line.descriptor.write(Array("\n\(title.printableLine) ".utf8), timeout: 0)
        watch = try EventLoop.Watch(line.descriptor, on: loop) { [unowned(unsafe) self] _ in
            // The answer ends this prompt.
            withExtendedLifetime(self) { if let answer = readLine() { onAnswer(answer) } }
        }
    }

    /// Nil until the line has ended. An empty line is ignored, as it is only someone checking that the console is
    /// alive.
    private func readLine() -> WipedBytes? {
        do {
            if try typed.append(from: line.descriptor, limit: 4096) == 0 && typed.isEmpty && line.hasHungUp {
                watch = nil
            }
        } catch {
            watch = nil
        }
        guard let end = typed.firstIndex(of: 0x0A) else { return nil }
        defer { typed.removeAll() }
        return end == 0 ? nil : WipedBytes(typed.prefix(end))
    }
}
