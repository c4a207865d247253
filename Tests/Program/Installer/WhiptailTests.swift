import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Sheen as `whiptail` and as `dialog`, beside the real programs on a pseudo-terminal.
struct WhiptailTests {
    static let fruit = #"a Apple on 'b c' Pear off 'q"$*' Plum ON d Date yes"#
    /// The arguments, and the keys that a person presses in both.
    static let common: [(String, String)] = [
        ("--title T --msgbox Marker 10 40", "enter"), ("--msgbox Marker 10 40", "escape"),
        ("--infobox Marker 10 40", ""),
        ("--yesno Marker 10 40", "enter"), ("--yesno Marker 10 40", "tab enter"), ("--yesno Marker 10 40", "escape"),
        ("--defaultno --yes-button Ja --no-button Nein --yesno Marker 10 40", "enter"),
        ("--menu Marker 15 40 5 a Apple 'b c' Pear", "down enter"), ("--menu Marker 15 40 5 a Apple", "escape"),
        ("--default-item b --notags --menu Marker 15 40 5 a Apple b Pear", "enter"),
        ("--nocancel --menu Marker 15 40 5 a Apple", "escape"),
        ("--noitem --menu Marker 15 40 5 a b c d", "down enter"),
        ("--output-fd 3 --menu Marker 15 40 5 -- -a Apple", "enter"),
        ("--checklist Marker 15 40 5 " + fruit, "down space enter"),
        ("--separate-output --checklist Marker 15 40 5 " + fruit, "space enter"),
        ("--checklist Marker 15 40 5 a Apple on", "space enter"),
        ("--noitem --checklist Marker 15 40 5 a on b off", "down space enter"),
        ("--radiolist Marker 15 40 5 a Apple off 'b c' Pear off", "down space enter"),
        ("--radiolist Marker 15 40 5 a Apple on b Pear on", "enter"),
        ("--inputbox Marker 10 40 Grüß", "e enter"), ("--inputbox Marker 10 40", "escape"),
        ("--nocancel --inputbox Marker 10 40", "escape"), ("--passwordbox Marker 10 40", "p w enter"),
        ("--textbox text 10 40", "tab enter"), ("--textbox absent 10 40", ""), ("--gauge Marker 8 40 0 <text", ""),
        ("--bogus --msgbox Marker 10 40", ""), ("--msgbox Marker", ""), ("--menu Marker 15 40 5 a", ""),
    ]
    static let cases: [(String, String, String)] =
        ["whiptail", "dialog"].flatMap { name in common.map { (name, $0.0, $0.1) } } + [
            ("whiptail", "--menu Marker 15 40 5 a Apple b Pear --default-item b --title=T", "enter"),
            ("whiptail", "--checklist Marker 15 40 5", "escape"),
            ("whiptail", "--menu Marker 15 40 5 a A", "tab tab enter"),
            ("dialog", "--max-input 2 --inputbox Marker 10 40", "a b c enter"),
            ("dialog", "--menu Marker 15 40 5 a Apple ----- ----- --output-fd 3", "down enter"),
            ("dialog", "--quoted --menu Marker 15 40 5 'a b' Apple", "enter"),
            ("dialog", "--stdout --quoted --checklist Marker 15 40 5 " + fruit, "down space enter"),
            ("dialog", "--single-quoted --checklist Marker 15 40 5 " + fruit, "down space enter"),
            ("dialog", "--separator , --checklist Marker 15 40 5 " + fruit, "down space enter"),
            ("dialog", "--item-help --colors --begin 1 1 --menu Marker 15 40 5 a Apple Help b Pear Help", "down enter"),
            ("dialog", "--extra-button --yesno Marker 10 40", "tab enter"),
            ("dialog", "--defaultno --pause Marker 10 40 20", "enter"),
            ("dialog", "--defaultno --pause Marker 10 40 1", ""),
            ("dialog", "--default-item b --checklist Marker 15 40 5 a A off b B off", "space enter"),
            (
                "whiptail",
                #"--default-item "$(printf '\351')" --menu Marker 15 40 5 "$(printf '\350')" A "$(printf '\351')" B b C"#,
                "down enter"
            ),
            ("dialog", "--rangebox Marker 10 40 1 10 abc", ""),
            ("dialog", "--max-input 3 --inputbox Marker 10 40 abcde", "enter"),
            ("dialog", "--timeout 1 --yesno Marker 10 40", ""), ("dialog", "--pause Marker 10 40 1", ""),
            ("dialog", "--pause Marker 10 40 20", "enter"), ("dialog", "--pause Marker 10 40 20", "tab enter"),
            ("dialog", "--rangebox Marker 10 40 5 90 42", "enter"),
            ("dialog", "--rangebox Marker 10 40 5 90 500", "enter"),
            ("dialog", "--rangebox Marker 10 40 5 90", "escape"),
            ("whiptail", #"--inputbox Marker 10 40 "$(printf 'caf\303\251  ')""#, "e enter"),
            ("dialog", "--infobox Marker 10 40 --and-widget --inputbox Marker 10 40 x", "enter"),
        ]

    /// The arguments, the keys that reach a button in the real program, and that button.
    static let buttonCases: [(String, String, String)] = [
        ("--help-button --menu Marker 15 60 5 a Apple 'b c' Pear", "tab tab", "Help"),
        ("--help-button --item-help --menu Marker 15 60 5 a Apple 'An apple'", "tab tab", "Help"),
        ("--help-button --item-help --help-tags --menu Marker 15 60 5 a Apple 'An apple'", "tab tab", "Help"),
        ("--extra-button --extra-label Edit --menu Marker 15 60 5 a Apple", "tab", "Edit"),
        ("--extra-button --help-button --checklist Marker 15 60 5 " + fruit, "tab", "Extra"),
        ("--help-button --checklist Marker 15 60 5 " + fruit, "tab tab", "Help"),
        ("--help-button --help-status --checklist Marker 15 60 5 " + fruit, "tab tab", "Help"),
        ("--help-button --help-status --separate-output --checklist Marker 15 60 5 " + fruit, "tab tab", "Help"),
        ("--help-button --help-status --radiolist Marker 15 60 5 a A on b B off", "tab tab", "Help"),
        ("--extra-button --radiolist Marker 15 60 5 a A off b B on", "tab", "Extra"),
        ("--extra-button --inputbox Marker 10 60 kiosk", "tab tab", "Extra"),
        ("--help-button --inputbox Marker 10 60 kiosk", "tab tab tab", "Help"),
        ("--help-button --msgbox Marker 10 60", "tab", "Help"),
        ("--extra-button --pause Marker 10 60 20", "tab", "Extra"),
        ("--extra-button --rangebox Marker 10 60 1 9 4", "tab", "Extra"),
        ("--help-button --rangebox Marker 10 60 1 9 4", "tab tab", "Help"),
    ]

    let bench: Workbench

    init() throws {
        bench = try Workbench()
        try bench.run(
            "mkdir links; for name in whiptail dialog; do ln -s $(which sheen) links/$name; done; echo Marker >text")
    }

    /// The exit status, and what was printed unless that is a complaint.
    func outcome(of call: String, on terminal: FileDescriptor?, answering: () throws -> Void) throws -> String {
        let output = call.contains("--stdout") ? ">printed" : call.contains("--output-fd") ? "3>printed" : "2>printed"
        let script =
            "cd \(bench.path); export TERM=vt100 LC_ALL=C.UTF-8 ESCDELAY=50 SHEEN_SOCKET=sheen.sock; \(call) \(output)"
        let words =
            (terminal == nil ? [] : ["setsid", "--ctty", "--wait"]) + [
                "timeout", "--foreground", "30", "sh", "-c", script,
            ]
        let program = try ChildProcess(words: words.map { Array($0.utf8) }, streams: [terminal, terminal, nil])
        try answering()
        let status = try program.wait()
        return "\(status) " + ([0, 2, 3].contains(status) ? String(utf8: try bench.read("printed")) : "")
    }

    func realOutcome(of name: String, _ arguments: String, pressing keys: [String]) throws -> String {
        let (screen, terminal) = try FileDescriptor.pseudoTerminal()
        return try outcome(of: "/usr/bin/\(name) \(arguments)", on: terminal) {
            var drawn = ""
            while !keys.isEmpty && !drawn.contains("Marker") {
                try #require(try !screen.wait(for: .readable, timeout: 30).isEmpty)
                drawn += String(utf8: try screen.read(upTo: 65_536) ?? [])
            }
            let codes = ["enter": "\r", "escape": "\u{1B}", "tab": "\t", "down": "\u{1B}OB", "space": " "]
            for key in keys { try screen.write(Array((codes[key] ?? key).utf8)) }
        }
    }

    @Test(arguments: buttonCases)
    func helpAndExtraPrintWhatDialogsDo(arguments: String, keys: String, button: String) throws {
        let real = try realOutcome(of: "dialog", arguments, pressing: keys.pieces(separatedBy: " ") + ["enter"])
        #expect(real.hasPrefix(button == "Help" ? "2 " : "3 "))
        #expect(try outcome(of: "links/dialog " + arguments, on: nil) { try bench.daemon.tap(button) } == real)
    }

    @Test func aRangeBoxAsksAgainForANumberThatIsOutOfRange() throws {
        let call = try bench.start("sheen dialog --stdout --rangebox Volume 9 40 1 50 7")
        try bench.daemon.awaitOverlays(1)
        for key in ["7", "enter"] { try bench.daemon.sheen("key", key) }
        try bench.daemon.awaitOverlays(1)
        for key in ["4", "2", "enter"] { try bench.daemon.sheen("key", key) }
        #expect(try call.finish().output == "42")
    }

    @Test func aFirstTextComesBackByteForByteAsFarAsItWasLeftAlone() throws {
        let call = try bench.start(#"sheen dialog --stdout --inputbox Name 9 40 "$(printf ' caf\351\tau\377 x')""#)
        try bench.daemon.awaitOverlays(1)
        for key in ["backspace", "y", "enter"] { try bench.daemon.sheen("key", key) }
        #expect(try call.finish().bytes == Array(" caf".utf8) + [0xE9] + Array("\tau".utf8) + [0xFF] + Array(" y".utf8))
    }

    @Test(arguments: [#"\n"#, "\n"])
    func aScriptsLinesStayApartHoweverLongTheyAre(lineBreak: String) throws {
        let lines = ["Read from: /dev/sda (Acme Portable 500 GB)", "Overwrite: /dev/sdb (Acme Internal 250 GB)"]
        func picture(joinedBy joint: String) throws -> [UInt8] {
            let call = try bench.start("sheen dialog --title Copy --msgbox '\(lines.joined(separator: joint))' 20 70")
            try bench.daemon.awaitOverlays(1)
            try bench.run("sheen sync && sheen screenshot box.png && sheen dismiss && sheen sync")
            try call.finish()
            return try bench.read("box.png")
        }
        #expect(try picture(joinedBy: lineBreak) != picture(joinedBy: " "))
    }

    @Test(arguments: cases)
    func outputAndStatusAreTheRealProgramsOwn(name: String, arguments: String, keys: String) throws {
        let keys = keys.split(separator: " ").map(String.init)
        let real = try realOutcome(of: name, arguments, pressing: keys)
        let ours = try outcome(of: "links/\(name) \(arguments)", on: nil) {
            if !keys.isEmpty { try bench.daemon.awaitOverlays(1) }
            for key in keys { try bench.daemon.sheen("key", key) }
        }
        #expect(ours == real)
    }

    @Test func cancelHasItsOwnStatusAndButtonsSpeakTheLanguage() throws {
        try bench.daemon.sheen("language", "fr")
        for (box, button) in [
            ("--yesno Q 9 9", "Non"), ("--menu Q 9 9 1 a A", "Annuler"), ("--inputbox Q 9 9", "Annuler"),
        ] {
            let call = try bench.start("sheen dialog " + box)
            try bench.daemon.tap(button)
            #expect(try call.finish().status == 1)
        }
    }

    @Test func aGaugeAndAnInfoBoxShowOnTheSplashItself() throws {
        try bench.run(#"printf '10\nXXX\n42\nCopying\nXXX\n' | sheen dialog --title Setup --gauge Wait 8 40 0"#)
        var status = try bench.daemon.status()
        #expect(
            [status["title"], status["message"], status["progress"]] == [JSON("Setup"), JSON("Copying"), JSON(42)])
        try bench.run(#"sheen dialog --infobox 'One\nTwo' 8 40"#)
        status = try bench.daemon.status()
        #expect([status["message"], status["progress"]] == [JSON("One\nTwo"), .null])
    }

    @Test func aTextThatIsTooLongForOneBoxComesInSeveral() throws {
        let call = try bench.start("seq 12000 >long; sheen dialog --title Long --textbox long 10 40")
        for button in ["Continue", "Continue", "OK"] { try bench.daemon.tap(button) }
        #expect(try call.finish().status == 0)
    }

    @Test func withNoSplashALinkRunsTheRealProgram() throws {
        try bench.daemon.sheen("quit")
        let call = "PATH=$PWD/links:$PATH TERM=vt100 whiptail --infobox Marker 8 40"
        #expect(try bench.run(call).contains("Marker"))
        let alone = try bench.attempt("sheen dialog --msgbox Marker 8 40")
        #expect(alone.status == 255 && alone.errors.contains("no daemon"))
    }

    /// On copies of /etc and of debconf's database, which only this process sees.
    @Test func debconfSetsTheTimeZoneByTapsAlone() throws {
        let reconfigure = try bench.start(
            """
            cp -a /etc etc 2>/dev/null || true; cp -a /var/cache/debconf db 2>/dev/null || true
            mount --bind etc /etc; mount --bind db /var/cache/debconf
            PATH=$PWD/links:$PATH:/sbin:/bin TERM=vt100 DEBIAN_FRONTEND=dialog dpkg-reconfigure tzdata
            readlink /etc/localtime
            """, prefix: ["unshare", "-rm"])
        for row in ["Europe", "Berlin"] {
            try bench.daemon.tap(row)
            try bench.daemon.tap("OK")
        }
        let result = try reconfigure.finish()
        #expect(result.output.hasSuffix("/Europe/Berlin\n"), "\(result.errors)")
    }

    @Test(arguments: [
        ("Please select the geographic area in which you live. Subsequent\nconfiguration follows.\n\nArea:", 2),
        ("These packages have to be removed before the others go on:\n * one\n * two", 2), ("Name: a\nSize: b", 1),
    ])
    func onlyBreaksThatWereMadeForATerminalAreTakenOut(text: String, breaks: Int) {
        #expect(text.unwrapped.count { $0 == "\n" } == breaks)
    }
}
