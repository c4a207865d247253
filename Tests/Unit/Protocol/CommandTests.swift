import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

struct CommandTests {
    func parse(_ line: String) throws(Refusal) -> Command? { try Command.parse(line: Array(line.utf8)) }

    @Test(arguments: [
        ("42", 42), ("42.5", 42.5), ("42,5", 42.5), ("42%", 42), ("3/8", 37.5), ("-1", 0), ("1e99", 100), ("\"7\"", 7),
        (".5", 0.5), ("1,5/3", 50), ("0,500/1", 50), ("1,250/2,500", 50), ("0,6/1,200", 50), ("600/1200,000", 50),
        ("1.200/2.4", 50), ("12,500", 12.5),
    ])
    func amounts(text: String, percent: Double) throws { #expect(try parse("PROGRESS\t\(text)") == .progress(percent)) }

    @Test(arguments: [
        ("progress NaN", "\"NaN\" is not an amount"), ("progress 1/0", "not an amount"),
        ("progress", "an argument is missing"), ("progress 1e999", "not an amount"),
        ("progress 742/1,200", "ambiguous; write 1200 or 1.200"), ("phase 1,024/4096 50", "ambiguous"),
        ("progress 742/+1,200", "ambiguous"),
        ("progress 1 2", "\"2\" is one argument too many"), ("progress 1 --duraton 2", "did you mean --duration?"),
        ("progress 1 --duration", "needs a value"),
        ("progress 1 --duration -1", "--duration must be a number"),
        ("progress 1 --curve wobbly", "ease-in-out or default"), ("phase 60 10", "is past TO"),
        ("mode party", "boot, update, shutdown or reboot"), ("alert \"open", "not closed"),
        ("alert T --button A --default 2", "from 1 to 1"),
        ("sheet T --radius 61", "from 0 to 60"), ("sheet T --colors red", "not a colour"),
        ("key shift", "not one character"), ("progres 1", "did you mean progress?"),
        ("alert T" + String(repeating: " --button B", count: 17), "at most 16 buttons"),
        ("quit --timeout 1", "goes with --keep"), ("sync now", "too many"),
    ])
    func mistakesAreNamed(line: String, cause: String) {
        #expect(#expect(throws: Refusal.self) { try parse(line) }?.description.contains(cause) == true)
    }

    @Test(arguments: [
        ("message  it's --fine  ", "it's --fine"), (#"message "a \"b\"\\\n\t""#, "a \"b\"\\\n\\t"),
        (#"message "a" and "b""#, #""a" and "b""#),
        (#"message "open"#, #""open"#), ("message", ""), ("message a\u{1B}[2J\u{9B}\tb", "a b"),
    ])
    func textIsTheRestOfTheLine(line: String, text: String) throws { #expect(try parse(line) == .message(text)) }

    @Test func commentsInvalidBytesAndOptionsEnd() throws {
        #expect(try parse("  # note") == nil)
        #expect(try parse(" ") == nil)
        #expect(try Command.parse(line: Array("title a".utf8) + [0xFF]) == .title("a\u{FFFD}"))
        #expect(try parse("alert -- --detach") == .open(.alert(AlertRequest("--detach"))))
        #expect(try parse("alert \"--detach\"") == .open(.alert(AlertRequest("--detach"))))
    }

    @Test(arguments: [
        (#"["progress", "3/8", "--curve", "linear"]"#, "progress 37.5 --curve linear"),
        (#" ["MESSAGE", "a  \"b\"", "--c\n\u00fc\ud83d\ude00"] "#, #"message "a  \"b\" --c\nü😀""#),
        (#"["alert", "--button", "--x", "--", "--detach"]"#, #"alert "--detach" --button "--x""#),
        (#"["title"]"#, "title"),
    ])
    func anArrayIsReadAsTheProgramsArguments(array: String, line: String) throws {
        #expect(try parse(array) == parse(line))
    }

    @Test(arguments: [
        ("[]", "has no command"), (#"["progress", 42]"#, "element 2 of the array is not a string"),
        (#"["title", "a""#, "one JSON array"), (#"["sync"] ["sync"]"#, "one JSON array"),
        (#"["alert", "A", "--bogus"]"#, "no option"), (#"["nonsense"]"#, "no command"),
        ("steps A B --weights 1", "2 steps but 1 weights"), ("steps A --weights 0", "all 0"),
        ("steps" + String(repeating: " A", count: 33), "at most 32 steps"), ("step 0", "from 1 to 32"),
        ("choose A", "at least one item"), ("choose A --item a --default 2", "from 1 to 1"),
        ("choose A --item a --item b --default 1,2", "need --multiple"),
        ("choose A" + String(repeating: " --item a", count: 2001), "at most 2000 items"),
        ("alert A --button B --destructive 1 --default 1", "destructive, so it cannot be --default"),
        ("ask A --digits --initial 1a", "only the digits"), ("language Deutsch", "not a language's code"),
    ])
    func aMistakeInAnInstallersCommandIsNamed(line: String, cause: String) throws {
        let refusal = try #require(throws: Refusal.self) { try parse(line) }
        #expect(refusal.description.contains(cause))
    }

    @Test(arguments: [
        ("progress 5 --boot --duration 7 --curve nonsense", "--boot and --duration exclude each other"),
        ("progress 5 --boot --curve linear", "--boot and --curve exclude each other"),
        ("progress pulse --duration 1", "--duration goes with an amount, not with pulse"),
        ("progress none --curve linear", "--curve goes with an amount, not with none"),
        ("progress pulse --boot", "--boot goes with an amount"),
        ("transfer --total 5", "--total goes with --bytes"), ("transfer --bytes 6 --total 5", "no less than"),
        ("transfer --speed -1", "--speed must be a number"),
    ])
    func anOptionThatWouldDoNothingIsRefused(line: String, cause: String) throws {
        let refusal = try #require(throws: Refusal.self) { try parse(line) }
        #expect(refusal.description.contains(cause))
    }

    @Test(arguments: [("choose", 1_048_576), (#"["choose""#, 1_048_576), ("message", 65_536)])
    func onlyAListMayHaveALongLine(start: String, limit: Int) {
        let line = (start + " ").padded(to: limit)
        #expect(!LineSplitter.isTooLong(line.utf8))
        #expect(LineSplitter.isTooLong((line + "x").utf8))
    }

    @Test func everyCommandSurvivesBeingSent() throws {
        let text = Word.quoted("--x \"y\" \\n\nquit\n# é'")
        let lines = [
            "progress 1.5 --duration 2 --curve ease-in", "progress 1/3", "key clear", "progress pulse",
            "progress 3 --boot", "transfer", "transfer --bytes 5e11 --total 1e12 --speed 7", "wait", "wait --hidden",
            "phase 1 2 --seconds 3", "mode update --watch 9", "detent large --id \(text)", "dismiss --all",
            "alert \(text) \(text) --button \(text) --button B --default 2 --timeout 1 --detach --qr \(text) --id a",
            "ask \(text) --secret --timeout 2 --id b", "answer \(text)",
            "sheet \(text) T --log --playground --detent large --radius 3 --colors #123,#45678990 --angle 9 --no-grabber --undimmed --edge-attached --qr q --id c",
            "key space", "key \"\\\"\"", "key pageup", "tap 1 2", "drag 1 2 3 4 --seconds 5", "quit --keep --timeout 4",
            "quit --if-booting", "watch 5", "theme \(text)", "unwatch 5", "unwatch 5 --last",
            "job --id \(text) --caller 7", "answer a --no-wait", "choose L --item A --item B --bytes 2:e9 --bytes 1:",
            "resume", "resume --take",
            "progress none", "steps", "steps \(text) B --weights 0.1,3", "step 2 \(text)", "language pt_BR.UTF-8",
            "set serial \(text)", "set serial", "alert A --button A --button B --cancel 1 --destructive 2 --escape",
            "ask A --message \(text) --digits --initial 12 --placeholder P --error \(text) --retry --idle 3 --no-cancel",
            "choose \(text) M --item \(text) --item B --multiple --default 2,1 --ok-button O --cancel-button C --detach",
        ]
        let bare = Verb.all.filter { $0.syntax.takesText || $0.syntax.parts.isEmpty }.map {
            $0.name + ($0.syntax.takesText ? " " + text : "")
        }
        #expect(Set((lines + bare).map { $0.prefix { $0 != " " } }).count == Verb.all.count)
        for line in lines + bare {
            let command = try #require(try parse(line))
            #expect(try parse(command.line) == command, "\(line)")
            #expect(!command.line.contains("\n"), "\(line)")
        }
    }

    @Test func quotingLeavesOutControlCharacters() {
        #expect(Word.quoted("\u{1B}[31m\"a\"\tb\u{85}\n") == #""\"a\" b\n""#)
        #expect(Word.quoted("© 5 °C") == #""© 5 °C""#)
    }

    @Test func numbersReadBackExactly() {
        var random = Seeded(21)
        for _ in 0..<2000 {
            let number = random.real(-1...1) * random.pick([1e-300, 1e-7, 1, 100, 1e6, 1e11])
            #expect(Double(decimal: number.exactText) == number)
        }
        #expect([42, 0.25, -3.5].map(\.exactText) == ["42", "0.25", "-3.5"])
    }

    @Test(arguments: [1, 7, 100_000])
    func linesAreTheSameHoweverTheyArrive(chunk: Int) {
        let longest = String(repeating: "x", count: Limit.lineBytes)
        let stream = Array("a\nb\r\n\nc\0\(longest)\r\n\(longest)y\nd".utf8)
        var splitter = LineSplitter()
        var lines = [String]()
        for start in stride(from: 0, through: stream.count + chunk, by: chunk) {
            splitter.buffer.append(contentsOf: stream.dropFirst(start).prefix(chunk))
            while let line = splitter.next(atEnd: start >= stream.count) {
                if case .text(let range) = line {
                    lines.append(String(utf8: splitter.buffer[range]))
                } else {
                    lines.append("too long")
                }
            }
        }
        #expect(lines == ["a", "b", "", "c", longest, "too long", "d"])
    }

    @Test func jsonReadsWhatItAndOthersWrite() {
        let value = JSON(["text": JSON("\"\\\n\u{1}é😀"), "list": .array([.null, .bool(true), JSON(-1.25), JSON([:])])])
        #expect(JSON(parsing: value.text.utf8) == value)
        #expect(JSON(parsing: #" [ "\ud83d\ude00\/" , 1E2 ] "#.utf8) == .array([JSON("😀/"), JSON(100)]))
        #expect(
            ["[1,]", "{\"a\" 1}", "\"open", "1 2", String(repeating: "[", count: 9999)].allSatisfy {
                JSON(parsing: $0.utf8) == nil
            })
    }
}
