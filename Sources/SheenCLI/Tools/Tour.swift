import Sheen

/// The gallery: a script that shows everything, in scenes that each end in a picture worth keeping.
enum Tour {
    static func scenes(for size: PixelSize) -> [(name: String, lines: [String])] {
        func drag(from: Double, to: Double, seconds: Double) -> String {
            let x: Int = size.width / 2
            return
                "drag \(x) \(Int(from * Double(size.height))) \(x) \(Int(to * Double(size.height))) --seconds \(seconds.decimalText)"
        }
        func keys(_ names: String...) -> [String] { names.flatMap { ["key " + $0, "sleep 0.15"] } }
        let steps: [String] = [
            "Checking signature: ok", "Slot B selected", "Writing boot partition: 64 MiB",
            "Verifying boot partition: ok",
        ]
        return [
            ("pulse", ["mode update", "message Looking for updates", "progress pulse", "sleep 1.4"]),
            (
                "progress",
                steps.map { "log " + $0 } + [
                    "message Writing root filesystem (2 of 3)", "note Do not switch off. About 2 minutes left.",
                    "progress 62 --duration 0.6", "sleep 0.8",
                ]
            ),
            (
                "details",
                [
                    "sleep 0.8", drag(from: 0.85, to: 0.6, seconds: 0.2), "sync",
                    "log Writing root filesystem: 742 of 1,200 MiB", "sleep 0.7",
                ]
            ),
            ("large-sheet", [drag(from: 0.53, to: 0.12, seconds: 0.5), "sync", "sleep 0.4"]),
            (
                "alert",
                [
                    drag(from: 0.11, to: 0.5, seconds: 0.15), "sync", "message Done", "progress 100", "sleep 0.9",
                    "alert \"Update ready\" \"Version 2.4 is installed. The kiosk needs to restart to use it.\""
                        + " --button \"Restart now\" --button Later --timeout 30 --detach", "sleep 1.6",
                ]
            ),
            (
                "prompt",
                keys("down") + [
                    "sleep 0.4", "key enter", "sleep 1.9", "ask \"Passphrase for the data disk\" --secret", "sync",
                ] + keys("s", "h", "e", "e", "n")
            ),
            (
                "playground",
                [
                    "key enter", "sleep 1.7", "sheet \"Sheet playground\" --playground --detent large --edge-attached",
                    "sync",
                ]
                    + keys("tab", "right", "right", "right", "right", "right", "tab", "space") + ["sync"]
            ),
            ("stacked-sheets", keys("tab", "tab", "tab", "enter") + ["sync", "sleep 0.6"]),
            (
                "failure",
                [
                    "dismiss --all", "sync", "mode update", "progress 38", "sync",
                    "fail The image's signature is not valid. Nothing was changed.", "sleep 1.5",
                ]
            ),
        ]
    }
}
