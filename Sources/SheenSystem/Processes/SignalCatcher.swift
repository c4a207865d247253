internal import CSystem
import SheenBase

/// Turns signals into calls on a loop, for as long as this lives.
///
/// Unlike ``Signals`` it blocks nothing, so it works in a program with its own threads and children. A signal that
/// the program already handles or ignores is left to it.
package final class SignalCatcher {
    /// For each signal below 32, the pipe that its handler writes to.
    nonisolated(unsafe) private static var writers: SIMD32<Int32> = SIMD32(repeating: -1)

    private let numbers: [Int32]
    private let pipe: (reader: FileDescriptor, writer: FileDescriptor)
    private let handler: (Int32) -> Void
    private let systemHandler: @convention(c) (Int32) -> Void = { number in
        var byte = UInt8(truncatingIfNeeded: number)
        _ = write(SignalCatcher.writers[Int(number)], &byte, 1)
    }
    private var watch: EventLoop.Watch?

    /// - Parameter once: Lets a second signal have its default action, so that a loop which hangs can still be ended.
    package init(_ wanted: [Int32], once: Bool, on loop: EventLoop, handler: @escaping (Int32) -> Void)
        throws(SheenError)
    {
        pipe = try FileDescriptor.pipe()
        numbers = wanted.filter { sheen_is_signal_handled_by($0, nil) }
        self.handler = handler
        for end in [pipe.reader, pipe.writer] { sheen_fcntl(end.number, F_SETFL, O_NONBLOCK) }
        watch = try EventLoop.Watch(pipe.reader, on: loop) { [unowned(unsafe) self] _ in deliver() }
        for number in numbers {
            Self.writers[Int(number)] = pipe.writer.number
            sheen_catch_signal(number, once, systemHandler)
        }
    }

    deinit { restore() }

    /// Stops catching, and delivers what has been caught so far.
    package func finish() {
        restore()
        deliver()
    }

    private func restore() {
        for number in numbers where Self.writers[Int(number)] == pipe.writer.number {
            // The program may have taken the signal for itself meanwhile.
            if sheen_is_signal_handled_by(number, systemHandler) { signal(number, nil) }
            Self.writers[Int(number)] = -1
        }
    }

    private func deliver() {
        // A pipe of our own, with its writer open, has no way to fail.
        for number in (try? pipe.reader.read(upTo: 64)) ?? [] { handler(Int32(number)) }
    }
}
