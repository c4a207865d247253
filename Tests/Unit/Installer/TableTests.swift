import Sheen
import SheenProtocol
import Testing

@testable import SheenLayers
@testable import SheenTestSupport
@testable import SheenText

/// Texts that were laid out for a terminal keep their lines and their columns.
struct TableTests {
    static let table = "NAME       SIZE  STATE\nlittle     1.1G  ✔ ill\nWAREHOUSE  800M  ✘ WWW\n倉庫         5K  ✅ ok"

    func stage(_ size: (Int, Int), _ lines: String...) throws -> Stage {
        let fonts = try FontFamily.system()
        var theme = Theme.default
        theme.reducesMotion = true
        let stage = try Stage(size, theme: SplashTheme(theme)) { $0.fonts = fonts }
        try stage.play(lines)
        return stage
    }

    func box(_ dialect: DialogBox.Dialect, _ words: String...) throws -> DialogBox {
        try DialogBox.parse(words, as: dialect)[0]
    }

    @Test(
        arguments: [(800, 480), (480, 800), (320, 240)],
        ["alert Disks", "ask Disks --message", "choose Disks --item A --", "message", "sheet Disks"])
    func aTableKeepsItsRowsWholeAndItsColumnsInLine(size: (Int, Int), command: String) throws {
        let rule = "\n" + String(repeating: "─", count: 44)
        let stage = try stage(size, "progress none", command + " " + Word.quoted(Self.table + rule))
        let label = try #require(Parts(of: stage.screen).all.last { $0.label?.string.hasPrefix("NAME") == true }?.label)
        #expect(label.text?.block.lineCount == 5)
        let widths = Self.table.split(separator: "\n").map {
            Paragraph(
                Array($0.unicodeScalars), weight: .regular, isFixedPitch: label.style.isFixedPitch,
                fonts: stage.screen.scene.fonts!
            ).width
        }
        #expect(widths.allSatisfy { abs($0 - widths[0]) < 1e-6 })
    }

    @Test func aBoxIsWideEnoughForTheLinesOfItsText() throws {
        let lines =
            "Read from: /dev/sda (Acme Portable 500 GB)\nLeave as it is: /dev/sdc (Acme Archive 2 TB, on the shelf)"
        let stage = try stage((800, 480), "alert Copy? " + Word.quoted(lines))
        let parts = Parts(of: stage.screen).all
        #expect(parts.first { $0.label?.string == lines }?.layer.text?.block.lineCount == 2)
    }

    @Test(arguments: [(800, 480), (320, 240)])
    func theRowsOfAListWithColumnsAllHaveOnePitch(size: (Int, Int)) throws {
        let rows = [
            "Office          -40   11 WPA2 2.4GHz", "little hill     -40   11 WPA2 2.4GHz",
            "WAREHOUSE WWW   -40   11 WPA2 2.4GHz",
        ]
        let stage = try stage(
            size, "choose Networks --default 2 " + rows.map { "--item " + Word.quoted($0) }.joined(separator: " "))
        let blocks = Parts(of: stage.screen).all.filter { rows.contains($0.label?.string ?? "") }.compactMap {
            $0.layer.text?.block
        }
        #expect(blocks.count == 3)
        #expect(
            blocks.allSatisfy { $0.lineCount == 1 && !$0.isCut && abs($0.size.width - blocks[0].size.width) < 0.01 })
    }

    @Test(arguments: [
        ("One sentence.  Another one.\nA third.", false), ("1  Apple\n10  Pear", false),
        ("Steps:\n  * one\n  * two", false),
        ("sda  500G\nsdb1 1T", true), ("Name:   a\nSize:   b", true), ("┌─┐\n└─┘", true), ("One   line", false),
        ("WARNING!!!   All data will be erased.\n\nContinue?", false),
        ("It is free software:  you can\nchange it as you like.", false),
        ("+-----+\n| sda |\n+-----+", true), ("Hostname: pi\n    User: admin", true),
        ("User:  pi\nHost:  raspberry", true),
        ("100G  Samsung\n  8G  Kingston", true), ("sda    8G\nnvme 500G\nsdb   64G", true), ("倉庫  5K\nDepot 8K", true),
        (" _  _\n| \\/ |\n|_||_|", true), ("Done.\n* * *\nNext.", false),
        ("Hostname ..... kiosk\nIP ........... 10.0.0.1", true), ("Wait... what\nOkay... go", false),
    ])
    func onlyTablesAndDrawingsNeedAFixedPitch(text: String, isTable: Bool) {
        #expect(text.pieces(separatedBy: "\n").needFixedPitch == isTable)
    }

    @Test(arguments: ["alert Key", "alert"])
    func aCardIsWideEnoughForAKeyInASentence(command: String) throws {
        let key = "123456-789012-345678-901234-567890-123456-789012-345678"
        let stage = try stage((800, 480), command + " " + Word.quoted("Write \(key) down."))
        let block = try #require(Parts(of: stage.screen).all.first { $0.name.hasPrefix("Write") }?.layer.text?.block)
        #expect(block.wholeInk().lines.contains { $0.glyphs.count >= key.count })
    }

    @Test(arguments: ["alert Disks", "choose Disks --item"])
    func aTableIsNoSmallerAtALargerScale(command: String) throws {
        let rows = [
            "Filesystem      Size  Used Avail Use% Mounted on", "/dev/mmcblk0p2   29G  4.1G   24G  15% /srv/kiosk",
        ]
        let line =
            command + " "
            + (command.hasPrefix("alert")
                ? Word.quoted(rows.joined(separator: "\n")) : rows.map(Word.quoted).joined(separator: " --item "))
        let sizes = try [1.25, 1.5, 2].map { scale in
            let stage = try Stage((480, 320)) { ($0.scale, $0.fonts) = (scale, try? FontFamily.system()) }
            try stage.play(line)
            return try #require(Parts(of: stage.screen).all.first { $0.name.hasPrefix("Filesystem") }?.fontSize)
        }
        #expect(zip(sizes, sizes.dropFirst()).allSatisfy { $1 > $0 - 0.1 }, "\(sizes)")
    }

    @Test func whiptailKeepsLinesBlanksAndTabStops() throws {
        let text = "\n  Name:\tkiosk\\n  Address:\t10.0.0.1\n    (by DHCP)\n\n"
        #expect(
            try box(.whiptail, "--msgbox", text, "9", "9").message == "Name: kiosk\nAddress:      10.0.0.1\n  (by DHCP)"
        )
    }

    @Test(arguments: [
        ([String](), "a   b\n   c", "a b\nc"), (["--no-collapse"], "a   b\n   c", "a   b\n   c"),
        ([], "a\nb   c\\n\nd", "a b   c\nd"),
        (["--cr-wrap"], "a\nb\\nc", "a\nb\nc"), (["--trim"], "a  b\n c", "a b c"),
        (["--no-nl-expand"], "C:\\new", "C:\\new"),
    ])
    func dialogTidiesATextByItsOptions(options: [String], text: String, shown: String) throws {
        #expect(try DialogBox.parse(options + ["--msgbox", text, "9", "9"], as: .dialog)[0].message == shown)
    }

    @Test func tagsBecomeATablesFirstColumn() throws {
        #expect(
            try box(.whiptail, "--menu", "", "9", "9", "2", "1", ": Size", "LED", ": [On]").rows == [
                "1    : Size", "LED  : [On]",
            ])
        #expect(
            try box(.whiptail, "--menu", "", "9", "9", "2", "sda", "  8G   Card", "nvme0", "500G   Disk").rows == [
                "sda      8G   Card", "nvme0  500G   Disk",
            ])
        #expect(
            try box(
                .dialog, "--no-tags", "--column-separator", "|", "--menu", "", "9", "9", "2", "a", "x|1", "b", "yyy|2"
            ).rows == ["x     1", "yyy   2"])
        #expect(
            try box(.whiptail, "--menu", "", "9", "9", "2", "1 System   ", "Set it up ", "2", "Display").rows == [
                "1 System\nSet it up", "2  Display",
            ])
    }

    @Test(arguments: [(1080, 1920), (800, 480), (320, 480)])
    func aLongLineOfTheLogWrapsAndLosesNothing(size: (Int, Int)) throws {
        let line =
            "Jan 02 14:53 locker-4711 app[812]: ERROR door 53 controller timeout on /dev/ttyS1 WWWWWWWWWWWWWWWWWWWW Шлюз недоступен ШИРОКИЙ ШЛЮЗ ЖДЁТ ЩИТ ШИРОКИЙ ШЛЮЗ "
            + String(repeating: "I0I", count: 40) + String(repeating: " oui ?", count: 30)
        let stage = try stage(size, "log first", "log " + Word.quoted(line), "sheet Log --log --detent large")
        let rows = Parts(of: stage.screen).all.filter { $0.owner == "Rows" }.sorted { $0.frame.y < $1.frame.y }
        #expect(rows.map { $0.label?.string ?? "" }.joined() == "first" + line)
        #expect(!rows.contains { $0.label?.string.hasPrefix("?") == true } && Set(rows.map(\.fontSize)).count == 1)
        #expect(rows.count > 2 && rows.allSatisfy { $0.label?.isCut == false })
    }
}
