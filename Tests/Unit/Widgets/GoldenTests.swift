import Sheen
import SheenModel
import Testing

@testable import SheenTestSupport

struct GoldenTests {
    static let alert =
        #"alert "Update ready" "Version 2.4 is installed. The kiosk needs to restart to use it." --button "Restart now" --button Later --timeout 28"#
    static let log = ["log Checking signature: ok", "log Slot B selected", "log Writing boot partition: 64 MiB"]

    static let steps = [
        "mode update", "title Installing",
        #"steps "Check the package" "Prepare the disk" "Copy the system" "Install the boot loader""#,
        #"step 3 "742 of 1,200 MiB""#, "progress 50",
    ]
    static let disks =
        #"choose "Choose a disk" "Everything on it will be erased." --default 2"#
        + (1...12).map { #" --item "Disk \#($0)\nnvme\#($0 - 1)n1""# }.joined()
    static let erasing =
        #"alert "Erase the disk?" "This cannot be undone." --button Cancel --button Erase --destructive 2"#

    struct Case: CustomTestStringConvertible, Sendable {
        let name: String
        var size = (686, 429)
        var theme = Theme.default
        let lines: [String]

        var testDescription: String { name }
    }

    static let cases: [Case] =
        [(180, 456), (320, 240), (800, 480), (1080, 1920), (3840, 2160)].map {
            Case(name: "splash-\($0.0)x\($0.1)", size: $0, lines: Samples.update)
        } + [
            Case(name: "shimmer", size: (960, 600), lines: Samples.update + ["sleep 5.3"]),
            Case(name: "classic", size: (960, 600), theme: .classic, lines: Samples.update + ["sleep 5.3"]),
            Case(name: "harbour", size: (800, 480), lines: Samples.update + ["theme " + ThemeFolder.example]),
            Case(
                name: "harbour-failure", size: (320, 240),
                lines: Samples.update + ["theme " + ThemeFolder.example, "fail Nothing was changed."]),
            Case(name: "classic-tiny-value", theme: .classic, lines: ["progress 2", "sleep 3"]),
            Case(name: "pulse", lines: ["progress pulse", "message Looking for updates", "sleep 0.8"]),
            Case(
                name: "failure", size: (320, 240),
                lines: Samples.update + ["fail The image's signature is not valid. Nothing was changed."]),
            Case(
                name: "long-text", size: (320, 240),
                lines: Samples.update + [
                    "title Größere Änderungen: Обновление системы и всех приложений киоска", "message " + Samples.long,
                ]),
            Case(name: "alert", size: (960, 600), lines: Samples.update + [alert]),
            Case(name: "alert-entering", lines: Samples.update + ["sync", alert, "sleep 0.12"]),
            Case(name: "alert-leaving", lines: Samples.update + [alert, "sync", "key enter", "sleep 0.25"]),
            Case(
                name: "sheet-close", lines: Samples.update + ["sheet Information \"Locker 4711, door 53\"", "key down"]),
            Case(
                name: "notice", lines: Samples.update + ["notice The update was undone. Version 4.1 is running again."]),
            Case(name: "alert-classic", theme: .classic, lines: Samples.update + [alert, "key down"]),
            Case(
                name: "alert-crowded", size: (320, 240),
                lines: [
                    "alert Licence \"\(Samples.long)\"" + (1...16).map { " --button Choice\($0)" }.joined(), "sync",
                    "key up",
                ]),
            Case(name: "alert-narrow", size: (180, 456), lines: [alert]),
            Case(
                name: "prompt", size: (800, 480),
                lines: ["ask \"Passphrase for the data disk\" --secret", "type secret"]),
            Case(
                name: "prompt-small", size: (320, 240), theme: .classic,
                lines: ["ask \"Name of this kiosk\"", "type Lobby east"]),
            Case(
                name: "prompt-narrow", size: (180, 456),
                lines: ["ask Name", "type A name that is longer than its field"]),
            Case(name: "steps", size: (800, 480), lines: steps),
            Case(name: "steps-failed", size: (320, 240), lines: steps + ["fail The disk did not answer."]),
            Case(name: "steps-tiny", size: (128, 64), lines: steps),
            Case(
                name: "done", size: (800, 480),
                lines: ["mode update", "done Version 2.4 starts after the next restart."]),
            Case(name: "list", size: (800, 480), lines: [disks]),
            Case(name: "list-multiple", size: (320, 240), lines: [disks + " --multiple", "key down", "key space"]),
            Case(name: "alert-destructive", size: (480, 272), lines: [erasing]),
            Case(name: "alert-tiny", size: (128, 64), lines: [erasing]),
            Case(
                name: "prompt-pin", size: (800, 480),
                lines: [#"ask "Enter the service PIN" --digits --secret --error "That PIN was wrong.""#, "type 2468"]),
            Case(
                name: "prompt-german", size: (480, 272),
                lines: ["language de", "ask WLAN-Passwort --secret --retry", "type Grüße", "key tab"]),
            Case(name: "sheet-medium", size: (960, 600), lines: Samples.update + log + ["key escape"]),
            Case(
                name: "sheet-rising", lines: Samples.update + log + ["key escape", "sync", "detent large", "sleep 0.1"]),
            Case(
                name: "sheet-stacked", size: (400, 600),
                lines: Samples.update + [
                    "sheet One", "sheet Two \"\(Samples.long)\" --detent large --colors #305,#036,#063 --angle 135",
                ]),
            Case(name: "sheet-compact", size: (480, 272), lines: Samples.update + ["sheet Playground --playground"]),
            Case(
                name: "sheet-edge-attached", size: (480, 272), theme: .classic,
                lines: Samples.update + ["sheet Attached Text --edge-attached --undimmed --radius 8 --no-grabber"]),
        ]

    @Test func theFontIsTheOneThatTheGoldensWereDrawnWith() throws {
        let sums = try run(
            "sh", "-c", "cd \(Project.fontDirectory) && cat Inter-Regular.otf Inter-Bold.otf | sha256sum"
        ).output
        #expect(sums.hasPrefix("cd84dad270b2765e5e9e44f669964d42"), "the goldens need Debian 12's fonts-inter")
    }

    @Test(arguments: cases)
    func looksAsItShould(_ scene: Case) throws {
        let stage = try Stage(scene.size, theme: SplashTheme(scene.theme)) { $0.showsKeyboard = true }
        try stage.play(scene.lines)
        try expectGolden(stage.picture(), scene.name)
    }
}
