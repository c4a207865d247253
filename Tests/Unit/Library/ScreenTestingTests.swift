import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// The means with which users test their own screens.
struct ScreenTestingTests {
    func problem(_ body: () throws -> Void) -> String {
        #expect(throws: SheenError.self, performing: body)?.description ?? ""
    }

    @Test func plainLayersAreFoundInDialogsToo() throws {
        var answer = ""
        let application = try Application(inMemory: 480, 320)
        application.onScreen = { screen in
            let ask = Button("Ask") { screen.present(Alert("Sure?", buttons: ["No", "Yes"]) { answer = $1 }) }
            let toggle = Toggle(isOn: true)
            toggle.accessibilityLabel = "Sound"
            screen.page = Stack(
                .vertical,
                [ask, toggle, Slider(value: 0.5), TextField("Ann", placeholder: "Name"), ListView([.init("Row")])])
        }
        let screen = try application.firstScreen()
        #expect(
            screen.elements.map(\.description) == [
                "button \"Ask\"", "toggle \"Sound\": on", "slider \"\": 0.5", "field \"Name\": Ann", "list \"\"",
                "option \"Row\"",
            ])
        try screen.tap("Ask")
        #expect(problem { try screen.tap("Ask") }.contains("there is: text \"Sure?\", button \"No\", button \"Yes\""))
        try screen.tap("Yes")
        #expect(answer == "Yes")
    }

    @Test(arguments: [false, true]) func aPromptsSecretIsInNoElementEvenWhenItIsRevealed(isSecret: Bool) throws {
        let kiosk = try Kiosk.showing {}
        kiosk.screen.present(Prompt("Code", isSecret: isSecret))
        kiosk.settle()
        kiosk.screen.type("4711")
        if isSecret { try kiosk.screen.tap("Show") }
        #expect(kiosk.screen.elements.count { $0.description.contains("4711") } == (isSecret ? 0 : 1))
    }

    @Test func aTapThatAPersonCouldNotMakeIsRefused() throws {
        let kiosk = try Kiosk.showing {
            for _ in 0..<2 { Action("Twin") {} }
            Action("Off") {}.disabled()
            Overlaid {
                Action("Under") {}
                Gap().background(.black)
            }
        }
        #expect(problem { try kiosk.screen.tap("Twin") }.hasPrefix("2 controls are labelled \"Twin\""))
        #expect(problem { try kiosk.screen.tap("Off") } == "button \"Off\" is disabled")
        #expect(problem { try kiosk.screen.tap("Under") }.contains("is covered"))
    }

    @Test func aPictureMustBeAcceptedBeforeItMatches() throws {
        var text = "One"
        let (folder, kiosk) = (try TemporaryDirectory(), try Kiosk.showing { Text(text) })
        let (path, newPath) = (folder.path + "/page.png", folder.path + "/page.new.png")
        #expect(problem { try kiosk.screen.expectPicture(path) }.contains("does not exist yet"))
        try FileManager.default.moveItem(atPath: newPath, toPath: path)
        try kiosk.screen.expectPicture(path)
        text = "Two"
        #expect(problem { try kiosk.screen.expectPicture(path) }.contains("differs in"))
        #expect(try Image(file: newPath) == kiosk.picture())
    }
}
