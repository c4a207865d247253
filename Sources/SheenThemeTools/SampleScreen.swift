import SheenBase
import SheenSystem

/// One of the screens that a theme is checked and previewed on.
package struct SampleScreen {
    package let name: String
    package let hasOverlay: Bool
    /// Its commands, which work whatever showed before.
    package let lines: [String]

    package static var all: [SampleScreen] {
        let update = "mode update;message Writing the system (2 of 3);progress 62"
        return [
            SampleScreen("boot", "mode boot;message Starting the network;progress 40"),
            SampleScreen("update", update),
            SampleScreen("steps", "mode update;steps Download Install Verify;step 2 2.4;progress 50"),
            SampleScreen("success", "mode update;done Version 2.4 is ready."),
            SampleScreen("failure", update + ";fail The disk is full."),
            SampleScreen("boot failure", "mode boot;fail The network did not start."),
            SampleScreen("shutdown", "mode shutdown"),
            SampleScreen("reboot", "mode reboot"),
            SampleScreen(
                "alert", update,
                overlay:
                    #"alert Restart? "An update is ready." --button Now --button Later --button Erase --destructive 3"#),
            SampleScreen(
                "list", update, overlay: #"choose Network --item "Office\nSecured" --item Guests --default 1"#),
            SampleScreen(
                "prompt", update, overlay: #"ask "Device name" --placeholder kiosk --error "That name is taken.""#),
            SampleScreen("sheet", update, overlay: #"sheet Notes "This version starts faster.""#),
        ]
    }

    var isUpdate: Bool { lines.contains("mode update") }
    var hasFailed: Bool { lines.contains { $0.hasPrefix("fail ") } }
    /// Whether it shows a failure, a checklist or a success.
    var hasNews: Bool { hasFailed || lines.contains { $0.hasPrefix("steps ") || $0.hasPrefix("done ") } }

    /// - Parameter page: Commands separated by semicolons.
    private init(_ name: String, _ page: String, overlay: String? = nil) {
        self.name = name
        hasOverlay = overlay != nil
        lines = ["dismiss --all"] + page.pieces(separatedBy: ";") + (overlay.map { [$0] } ?? [])
    }
}
