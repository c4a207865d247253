import SheenCommandLine
import SheenSystem

/// The program under the name `psplash-write`.
package enum PsplashWrite {
    static var fifoPath: String { (ThisProcess.environment("PSPLASH_FIFO_DIR") ?? "/run") + "/psplash_fifo" }

    package static func run(_ arguments: [String]) throws(Exit) {
        guard arguments.count == 1 else {
            throw Exit(status: 255, message: "usage: psplash-write 'MSG TEXT'|'PROGRESS N'|QUIT")
        }
        ThisProcess.ignoreBrokenPipes()
        // Scripts call it whether or not a splash is running, so it fails in silence.
        guard let fifo = try? FileDescriptor.open(fifoPath, for: .writeWithoutWaiting),
            (try? fifo.write(Array(arguments[0].utf8) + [0], timeout: 0.15)) != nil
        else { ThisProcess.exit(255) }
    }
}
