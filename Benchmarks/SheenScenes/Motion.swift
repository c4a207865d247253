import Sheen

/// Some moving frames of the splash, and the commands that lead up to them.
package struct Motion {
    package static var alertText: String { "Version 2.4 is installed. The kiosk needs to restart to use it." }
    package static var updating: [String] {
        ["dismiss --all", "mode update", "message Writing root filesystem (2 of 3)"]
    }

    package let setUp: [String]
    package let commands: [String]
    package let seconds: Double

    /// One swing, there and back.
    package static var pulse: Motion {
        Motion(setUp: updating + ["progress pulse", "sleep 3"], commands: [], seconds: 3)
    }

    /// From a tenth to full, in step with one sweep of the shimmer.
    package static var bar: Motion {
        Motion(
            setUp: updating + ["sleep 3", "progress 10 --duration 0", "sleep 0.05"],
            commands: ["progress 100 --duration 1.4 --curve linear"], seconds: 1.4)
    }

    package static var alert: Motion {
        Motion(
            setUp: still, commands: ["alert Update \"\(alertText)\" --button Restart --button Later"], seconds: 0.5)
    }

    package static var sheet: Motion { Motion(setUp: details, commands: ["detent large"], seconds: 0.3) }

    package static var stackedSheets: Motion {
        Motion(setUp: details + ["sheet Second --playground", "sync"], commands: ["detent large"], seconds: 0.3)
    }

    private static var still: [String] { updating + ["progress 62", "sync"] }

    private static var details: [String] {
        still + (1...20).map { "log Line \($0) of the details" } + ["sheet Details --log", "sync"]
    }
}
