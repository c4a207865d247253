/// Runs work in copies of this process that have no terminal and none of its streams, and so outlive a start-up script.
///
/// Make it before anything is opened. What is opened afterwards stays open in the copies.
package final class Background {
    /// Keeps the parent waiting, until every process that has a copy has let go of it or ended.
    package final class Hold {
        private var pipe: FileDescriptor?

        fileprivate init(_ pipe: FileDescriptor) { self.pipe = pipe }

        package func release() { pipe = nil }
    }

    /// Nil in a copy, which has let go of it.
    private var inheritance: Inheritance? = Inheritance()
    /// What a copy holds up its own parent with. Its copies in turn must not.
    private var ownHold: Hold?

    package init() {}

    /// Returns when the work has ended or released its hold, or else after so many seconds. The work goes on regardless.
    package func run(waitingUpTo seconds: Double, _ work: (Hold) -> Void) throws(SheenError) {
        let (reader, hold) = try Self.makeHold()
        guard try ChildProcess.fork() != nil else {
            ThisProcess.detach()
            ThisProcess.leaveDirectory()
            inheritance?.closeDescriptors()
            inheritance = nil
            ownHold?.release()
            ownHold = hold
            work(hold)
            ThisProcess.exit(0)
        }
        hold.release()
        _ = try reader.wait(for: .readable, timeout: seconds)
    }

    private static func makeHold() throws(SheenError) -> (FileDescriptor, Hold) {
        let (reader, writer) = try FileDescriptor.pipe()
        return (reader, Hold(writer))
    }
}
