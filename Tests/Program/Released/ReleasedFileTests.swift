import Sheen
import SheenDaemon
import Testing

@testable import SheenTestSupport

/// The configs, states and timings that releases stored mean what they did.
struct ReleasedFileTests {
    @Test(arguments: Release.allCases)
    func theConfigHasTheSameEffect(release: Release) throws {
        let sandbox = try Sandbox()
        let daemon = try sandbox.startDaemon(["--config", release.path("stored/config/sheen.conf")])
        try sandbox.awaitDaemon()
        try sandbox.perform(#"test -p fifo && printf 'PROGRESS 30\0MSG From the FIFO\0' >fifo && showing FIFO"#)
        // Escape must do nothing, as the config turns the details off.
        try sandbox.perform("sheen key escape")
        try sandbox.expectShowing(release.path("stored/config"))
        #expect(!daemon.errors.contains("sheen.conf"))
    }

    @Test(arguments: Release.allCases, StoredState.allCases)
    func aSavedStateOpensWhole(release: Release, state: StoredState) throws {
        let sandbox = try Sandbox()
        try state.leave(in: sandbox, from: release)
        try sandbox.startDaemon([StoredState.daemonFlag])
        try sandbox.awaitDaemon()
        try state.expectWhole(in: sandbox, from: release)
    }

    /// After an upgrade, an old initramfs hands its state to the new daemon in the root.
    @Test(arguments: Release.allCases, StoredState.allCases)
    func aRunningDaemonsStateOpensWhole(release: Release, state: StoredState) throws {
        let sandbox = try Sandbox()
        try state.leave(in: sandbox, from: release)
        try sandbox.perform(
            """
            mv sheen.sock.state handed-over
            socat -u OPEN:handed-over UNIX-LISTEN:sheen.sock.replace >/dev/null 2>&1 &
            until [ -S sheen.sock.replace ]; do sleep 0.02; done
            """)
        try sandbox.startDaemon([StoredState.daemonFlag, "--replace"])
        try sandbox.awaitDaemon()
        try state.expectWhole(in: sandbox, from: release)
    }

    @Test(arguments: Release.allCases)
    func theBootTimingIsRead(release: Release) throws {
        var estimate = BootEstimate()
        estimate.load(try release.bytes("stored/boot-timing"))
        #expect(estimate.expectedSeconds == 12.5)
    }
}
