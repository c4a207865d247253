import SheenModel
import SheenProtocol
import SheenSystem
import Testing

@testable import SheenTestSupport

extension Seeded {
    /// The longest soon fills the details, which then drop lines.
    private static let logCommands = [1, 30, 1500].map { count in
        "log " + Word.quoted((0..<count).map { "line \($0)" }.joined(separator: "\n"))
    }

    /// Who sends a command: mostly root, and sometimes one of two members of the group.
    mutating func user() -> UInt32 { chance(0.85) ? 0 : pick([1001, 1002]) }

    /// Any verb, with any of its options. Ids are few, so that they meet.
    mutating func commandLine() -> String {
        let long = "\"\(Samples.long)\""
        let id = option("--id " + pick(["a", "b", "details"]))
        let timeout = option("--timeout \(real(0...20))", 0.2)
        let buttons = (0..<pick([0, 1, 2, 9, 9])).map { " --button B\($0)" }.joined()
        let key = pick([
            "enter", "escape", "space", "tab", "tab", "backtab", "up", "down", "left", "right", "pageup", "pagedown",
            "home", "end", "backspace", "clear", "x",
        ])
        let sheetOptions = [
            "--log", "--playground", "--detent large", "--radius \(real(0...60))", "--colors #305,#00336699",
            "--colors #eee",
            "--angle \(real(0...360))", "--no-grabber", "--undimmed", "--edge-attached", "--qr code",
        ].map { option($0, 0.25) }.joined()
        let items = (0..<pick([1, 3, 40])).map { #" --item "B\#($0)\ndetail""# }.joined()
        let labels =
            option("--ok-button Go", 0.2) + option(pick(["--cancel-button Back", "--no-cancel"]), 0.2)
            + option("--extra-button Help", 0.2)
        let escape = option("--escape", 0.2)
        let bytes = option("--bytes 1:e9", 0.2)
        let promptOptions = [
            "--secret", "--digits", "--message Text", "--initial 12", "--placeholder Hint", "--error Wrong", "--retry",
            "--idle \(real(0...20))",
        ].map { option($0, 0.25) }.joined()
        let groups: [[String]] = [
            [
                "progress \(int(0...7))/7", "progress \(real(0...100)) --duration \(pick([0, 0.5])) --curve ease-in",
                "transfer" + option("--bytes \(int(0...900))e5" + option("--total 9e7")) + option("--speed 1200"),
                "progress pulse", "progress \(int(0...100)) --boot",
                "phase 10 \(int(20...100))" + option("--seconds 40"),
                "title " + pick(["", "Title"]), "message " + pick(["", long]), "note " + pick(["", "Note"]),
                "mode " + pick(["boot", "update", "update", "reboot"]), "fail " + pick(["", "Cause"]),
                "watch \(ThisProcess.id)", "unwatch \(ThisProcess.id)" + option("--last"),
                "job --id " + pick(["a", "b"]) + option("--caller \(ThisProcess.id)"), "notice" + option("Undone"),
            ],
            [
                "steps A B C" + option("--weights 1,2,0"), "steps A B C D E F G H I J K L", "steps",
                "step \(int(1...4))" + option("Detail"), "step \(int(1...3))", "done" + option("Text"),
                "progress none", "language " + pick(["en", "de", "ru", "ar"]), "events",
                "set " + pick(["serial", "site"]) + option("4711"),
            ],
            [pick(Self.logCommands)],
            [
                "alert A \(pick(["Text", long]))" + buttons
                    + option(pick(["--default 1", "--cancel 1", "--destructive 1", "--focus 1"]), 0.7)
                    + timeout + option("--qr code", 0.2) + escape + option("--detach") + bytes + id,
                "ask Q" + promptOptions + labels + escape + timeout + id,
                "choose L \(pick(["Text", long]))" + items + option(pick(["--multiple", "--multiple --focus 1"]))
                    + option("--default 1") + labels
                    + escape
                    + timeout + option("--detach") + bytes + id,
            ],
            ["sheet S \(pick(["Text", long]))" + sheetOptions + id],
            [
                "detent " + pick(["medium", "large"]) + id, "dismiss" + id, "dismiss", "dismiss --all",
                "answer a" + option("--no-wait"),
            ],
            ["key " + key], ["key " + key], ["key " + key, "type aé"],
            ["tap \(int(0...319)) \(int(0...239))"],
            ["drag \(int(60...260)) \(int(0...239)) \(int(60...260)) \(int(0...239)) --seconds \(pick([0.05, 0.4]))"],
            [
                "theme default", "theme classic", "sync", "status", "screenshot", "release", "hide", "resume", "resume",
                "resume", "resume --take", "wait", "wait --hidden",
            ],
        ]
        return pick(pick(groups))
    }

    mutating func endingLine() -> String {
        pick(["quit --if-booting", "quit --if-booting", "quit --keep --timeout 9", "quit"])
    }

    private mutating func option(_ text: String, _ odds: Double = 0.5) -> String { chance(odds) ? " " + text : "" }
}

struct RandomCommandTests {
    /// A verb or an option that is added must be added here too, or the properties would not cover it.
    @Test func everyVerbAndEveryOptionOfAnOverlayComesUp() throws {
        var random = Seeded(1)
        let lines = (0..<6000).map { $0 % 50 == 0 ? random.endingLine() : random.commandLine() }
        for verb in Verb.all {
            let uses = lines.filter { $0 == verb.name || $0.hasPrefix(verb.name + " ") }
            #expect(!uses.isEmpty, "\(verb.name)")
            guard case .open? = try uses.first.map(Command.init(line:)) else { continue }
            for option in verb.syntax.usage.matches(of: /--[a-z-]+/).map(\.output) {
                #expect(uses.contains { $0.contains(option) }, "\(verb.name) \(option)")
            }
        }
    }
}
