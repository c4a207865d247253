import Sheen

/// Goes into the background as a classic daemon does: the first process exits once the second is ready.
struct Backgrounding {
    private let inheritance: Inheritance = Inheritance()
    private let ready: FileDescriptor

    /// It returns in the second process. If that ends before ``finish()``, the first one ends with its status.
    init() throws(SheenError) {
        let signals = try Signals(catching: [Signals.childEnded])
        let (reader, writer) = try FileDescriptor.pipe()
        ready = writer
        guard let child = try ChildProcess.fork() else { return }
        let loop = try EventLoop()
        let watches: [EventLoop.Watch] = [
            try EventLoop.Watch(reader, on: loop) { _ in ThisProcess.exit(0) },
            try EventLoop.Watch(signals.descriptor, on: loop) { _ in loop.stop() },
        ]
        withExtendedLifetime(watches) { loop.run() }
        ThisProcess.exit(try child.wait())
    }

    func finish() {
        ThisProcess.detach()
        inheritance.closeDescriptors()
        // The first process may have been killed.
        try? ready.write([0])
    }
}
