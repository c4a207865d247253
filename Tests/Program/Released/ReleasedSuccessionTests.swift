import Testing

@testable import SheenTestSupport

/// The initramfs and the root hold different versions after an upgrade or a downgrade, until it is rebuilt.
struct ReleasedSuccessionTests {
    @Test(arguments: StoredState.allCases)
    func theCurrentDaemonReplacesTheReleasedOne(state: StoredState) throws {
        try expectSuccession(from: .released, to: .current, keeping: state)
    }

    @Test(arguments: StoredState.allCases)
    func theReleasedDaemonReplacesTheCurrentOne(state: StoredState) throws {
        try expectSuccession(from: .current, to: .released, keeping: state)
    }

    private func expectSuccession(from first: Version, to second: Version, keeping state: StoredState) throws {
        let sandbox = try Sandbox(client: second)
        try state.leave(in: sandbox)
        let predecessor = try sandbox.startDaemon(first, StoredState.daemonFlag)
        try sandbox.awaitDaemon()
        // With a folder in the file's place, the state can come only from the running daemon.
        try sandbox.perform("until mkdir sheen.sock.state; do rm sheen.sock.state; done")

        let successor = try sandbox.startDaemon(second, StoredState.daemonFlag, "--replace")
        #expect(try predecessor.finish().status == 0)
        try sandbox.awaitDaemon()
        try state.expectWhole(in: sandbox)

        try sandbox.perform("sheen quit")
        #expect(try successor.finish().status == 0)
    }
}
