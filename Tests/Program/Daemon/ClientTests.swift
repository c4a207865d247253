import Sheen
import SheenClient
import Testing

@testable import SheenTestSupport

/// The Swift client, against the built daemon.
struct ClientTests {
    let daemon: RunningDaemon

    init() throws { daemon = try RunningDaemon() }

    @Test func theSwiftClientReportsAndAsks() throws {
        let client = SplashClient(socketPath: daemon.socket)
        try client.mode(.update)
        try client.phase(from: 50, to: 100)
        try client.progress(50)
        try client.message("a \"b\"\nquit")
        #expect(try daemon.status()["progress"].number == 75 && daemon.status()["message"].string == "a \"b\"\nquit")
        let choice = try client.alert("T", buttons: ["A", "--b"], defaultButton: 2, timeout: 0)
        #expect(choice.index == 2 && choice.title == "--b" && choice.timedOut)
        try client.quit()
        #expect(throws: ClientError.noDaemon("no daemon is running at \(daemon.socket)")) { try client.sync() }
    }

    @Test func cancellingATaskWithdrawsItsAlert() async throws {
        let client = SplashClient(socketPath: daemon.socket)
        let task = Task.detached { try await client.alert("Q") }
        while try daemon.status()["overlays"].elements.isEmpty { try await Task.sleep(for: .milliseconds(20)) }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        try daemon.awaitOverlays(0)
    }
}
