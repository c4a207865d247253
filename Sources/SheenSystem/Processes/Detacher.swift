import SheenBase

/// Runs work in forked children that have no terminal and none of this process's streams, and so outlive a start-up
/// script.
///
/// Create it before anything is opened. What is opened afterwards stays open in the children.
package final class Detacher {
    /// Keeps the parent waiting, until every process that has inherited the hold has released it or ended.
    package final class Hold {
        fileprivate var pipe: FileDescriptor?
        fileprivate var beforeRelease: (() -> Void)?

        fileprivate init(_ pipe: FileDescriptor) { self.pipe = pipe }

        package func release() {
            beforeRelease.take()?()
            pipe = nil
        }
    }

    /// The descriptors that this process was started with. Nil in a child that has detached, and so has closed them.
    private var inheritance: Inheritance? = Inheritance()
    /// In a child, the hold that keeps its parent waiting. The child's own children must release it.
    private var ownHold: Hold?

    package init() {}

    /// Returns when the work has ended or released its hold, or else after `seconds`. The work goes on regardless.
    package func run(waitingUpTo seconds: Double, _ work: (Hold) -> Void) throws(SheenError) {
        let (_, reader) = try fork { hold in
            detach()
            ThisProcess.leaveDirectory()
            work(hold)
        }
        _ = try reader.wait(for: .readable, timeout: seconds)
    }

    /// Starts like a classic daemon: the work keeps the terminal and streams for errors until it releases its hold.
    /// - Returns: 0 once the hold is released, or else the status that the child has ended with.
    package func runUntilReady(_ work: (Hold) -> Void) throws(SheenError) -> Int32 {
        // If SIGCHLD were ignored, the child would leave no status behind.
        Signals.stopIgnoring(Signals.childEnded)
        let (child, reader) = try fork { hold in
            hold.beforeRelease = { [self] in
                detach()
                // The parent may have been killed.
                try? hold.pipe?.write([0])
            }
            work(hold)
        }
        _ = try reader.wait(for: .readable, timeout: nil)
        return try reader.read(upTo: 1)?.isEmpty == false ? 0 : child.wait()
    }

    /// Forks a child that runs `work`. Returns the child, and the reading end of its hold's pipe.
    private func fork(_ work: (Hold) -> Void) throws(SheenError) -> (ChildProcess, FileDescriptor) {
        let (reader, hold) = try Self.makeHold()
        guard let child = try ChildProcess.fork() else {
            ownHold?.release()
            ownHold = hold
            work(hold)
            ThisProcess.exit(0)
        }
        hold.release()
        return (child, reader)
    }

    private func detach() {
        ThisProcess.detach()
        inheritance.take()?.closeDescriptors()
    }

    private static func makeHold() throws(SheenError) -> (FileDescriptor, Hold) {
        let (reader, writer) = try FileDescriptor.pipe()
        return (reader, Hold(writer))
    }
}
