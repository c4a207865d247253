import SheenBase

/// The gallery: a script that shows everything, in scenes that each end in a picture worth keeping.
///
/// It tells the story of Examples/installer.sh, and then shows the sheets.
enum Tour {
    typealias Scene = (name: String, lines: [String])

    static var scenes: [Scene] { questions + installation + sheets }

    private static var questions: [Scene] {
        let disks = (1...12).map { " --item \"Disk \($0)\\nnvme\($0 - 1)n1 · \($0 * 64) GB\"" }.joined()
        let erasing = "alert \"Erase Disk 3?\" \"This cannot be undone.\" --button Back --button Erase"
        return [
            (
                "language",
                [
                    "title", "progress none",
                    "choose Language --item English --item Deutsch --item Français --default 1 --no-cancel --detach",
                    "sync", "sleep 0.5",
                ]
            ),
            (
                "list",
                [
                    "key enter", "choose \"Choose a disk\" --cancel-button Back --ok-button Continue --detach" + disks,
                    "sync",
                ]
                    + keys("down", "down")
            ),
            (
                "alert",
                ["key enter", erasing + " --cancel 1 --destructive 2 --detach", "sync", "sleep 0.4"] + keys("right")
            ),
            (
                "pin",
                ["key enter", "ask \"Enter the service PIN\" --digits --secret", "sync"] + keys("2", "4", "6", "8")
            ),
            (
                "prompt",
                ["key enter", "ask \"Wi-Fi password\" --secret", "sync"] + keys("G", "r", "ü", "ß", "e", "tab") + [
                    "sleep 0.4"
                ]
            ),
        ]
    }

    private static var installation: [Scene] {
        let steps = "\"Check the package\" \"Prepare the disk\" \"Copy the system\" \"Install the boot loader\""
        return [
            (
                "steps",
                [
                    "key enter", "mode update", "title Installing", "steps --weights 1,1,6,2 " + steps, "step 1",
                    "log Checking signature: ok", "sleep 1.4", "step 2", "log Slot B selected", "sleep 0.6",
                    "step 3 \"600 / 1200 MiB\"", "progress 50", "sleep 1.2",
                ]
            ),
            (
                "failure",
                ["log Write error at 600 MiB", "fail The disk did not answer. Support code E-31", "sleep 1.5"]
            ),
            (
                "done",
                [
                    "step 3 \"1200 / 1200 MiB\"", "progress 100", "sleep 1", "step 4", "sleep 0.7",
                    "title Installation complete", "done You can switch off now.", "sleep 1.6",
                ]
            ),
        ]
    }

    private static var sheets: [Scene] {
        let playground = "sheet \"Sheet playground\" --playground --detent large --edge-attached"
        return [
            ("details", ["sheet Details --log", "sync", "sleep 0.7"]),
            (
                "playground",
                ["dismiss --all", playground, "sync"] + keys("tab", "right", "right", "right", "tab", "space") + [
                    "sync"
                ]
            ),
            ("stacked-sheets", keys("tab", "tab", "tab", "enter") + ["sync", "sleep 0.6"]),
        ]
    }

    private static func keys(_ names: String...) -> [String] { names.flatMap { ["key " + $0, "sleep 0.15"] } }
}
