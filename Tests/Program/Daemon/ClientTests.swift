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
        #expect(try daemon.status()["progress"].number == 75)
        #expect(try daemon.status()["message"].string == "a \"b\"\nquit")
        let choice = try client.alert("T", buttons: ["A", "--b"], defaultButton: 2, timeout: 0)
        #expect(choice.index == 2)
        #expect(choice.title == "--b")
        #expect(choice.timedOut)
        try client.quit()
        #expect(throws: ClientError.noDaemon("no daemon is running at \(daemon.socket)")) { try client.sync() }
    }

    @Test func overlaysAreOpenedAnsweredAndDismissed() throws {
        let client = SplashClient(socketPath: daemon.socket)
        var sheet = SheetRequest("Sheet")
        sheet.id = "sheet"
        sheet.colors = [SplashClient.Color(hex: 0x330055)]
        try client.sheet(sheet)
        try client.detent(.large)
        #expect(try daemon.status()["overlays"].elements[0]["detent"].string == "large")

        var alert = AlertRequest("Alert")
        alert.buttons = ["A", "B"]
        let id = try client.detachedAlert(alert)
        try client.sync()
        #expect(try client.status().overlayIDs == ["sheet", id])
        try client.tap(daemon.status().button("B"))
        #expect(try client.answer(id: id).title == "B")

        try client.sync()
        try client.drag(from: SplashClient.Point(x: 240, y: 10), to: SplashClient.Point(x: 240, y: 299), seconds: 0.05)
        #expect(try client.status().overlayIDs == [])
        for dismiss in [{ try client.dismiss(id: "sheet") }, { try client.dismissAll() }] {
            try client.sheet(sheet)
            try dismiss()
            #expect(try client.status().overlayIDs == [])
        }
    }

    @Test func anInstallationIsShownAndItsListsAreAnswered() throws {
        let client = SplashClient(socketPath: daemon.socket)
        try client.language("de")
        try client.steps(["--A", "B"], weights: [1, 3])
        try client.step(2, detail: "x")
        #expect(try client.status().steps.map { "\($0.title) \($0.state)" } == ["--A done", "B running"])
        #expect(try client.status().progress == 25)
        try client.hideProgress()
        try client.done()
        let status = try client.status()
        #expect(status.isDone && status.progress == nil && status.language == "de" && status.title == "Fertig")

        var list = ListRequest("Disks", items: ["A\nsda", "B\nsdb"])
        let id = try client.detachedList(list, allowsSeveral: true)
        for key in [SplashClient.Key.down, .character(" "), .enter] { try client.key(key) }
        #expect(try client.answers(id: id).titles == ["B"])
        list.timeout = 0
        let error = try #require(throws: ClientError.self) { try client.choose(list) }
        guard case .refused(let refusal) = error else { throw error }
        #expect(refusal.isTimeout)
        list.defaults = [2]
        #expect(try client.choose(list).title == "B")
        #expect(try client.chooseSeveral(list).indices == [2])
    }

    @Test func aPromptIsTypedInto() async throws {
        let client = SplashClient(socketPath: daemon.socket)
        let asker = Task.detached { try client.ask(PromptRequest("Name")) }
        try daemon.awaitOverlays(1)
        try client.type("lobbx")
        try client.key(.backspace)
        try client.type("y\n")
        #expect(try await asker.value == "lobby")
    }

    @Test func stepsThemesAndDisplays() throws {
        let client = SplashClient(socketPath: daemon.socket)
        try client.watch(ThisProcess.id)
        #expect(try client.status().mode == .update)
        #expect(try client.status().progress == nil)
        try client.unwatch(ThisProcess.id)
        try client.mode(.boot)
        try client.theme(ThemeFolder.example)
        #expect(try client.status().title == "Welcome aboard")
        #expect(try Image(decoding: client.screenshot()).size == PixelSize(width: 480, height: 300))
        for giveUp in [client.release, client.hide] {
            try giveUp()
            try client.wait(untilHidden: true)
            #expect(throws: ClientError.self) { try client.screenshot() }
            try client.resume()
            #expect(try daemon.status()["displays"].elements.count == 1)
        }
    }

    @Test func anyCommandCanBeSentAsOnTheCommandLine() throws {
        let client = SplashClient(socketPath: daemon.socket)
        #expect(try client.send(["progress", "3/8", "--curve", "linear"]) == nil)
        #expect(try client.send(["status"])?.contains(#""progress":37.5"#) == true)
        let error = #expect(throws: ClientError.self) { try client.send(["progres", "1"]) }
        #expect(error?.description.contains("did you mean progress?") == true)
    }

    @Test func cancellingATaskWithdrawsItsAlert() async throws {
        let client = SplashClient(socketPath: daemon.socket)
        let task = Task.detached { try await client.alert("Q") }
        try daemon.awaitOverlays(1)
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        try daemon.awaitOverlays(0)
    }
}
