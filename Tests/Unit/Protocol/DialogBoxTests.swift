import SheenProtocol
import Testing

/// The expected outputs are those of Debian 12's dialog.
struct DialogBoxTests {
    func list(_ options: String, tags: [String]) throws -> DialogBox {
        let words = options.split(separator: " ").map(String.init) + ["Text", "9", "9", "4"]
        return try DialogBox.parse(words + tags.flatMap { [$0, "Item", "on"] }, as: .dialog)[0]
    }

    @Test(arguments: [
        ("--help-status --radiolist", #"HELP "b c" d e"#), ("--help-status --checklist", #"HELP "b c" "d e""#),
        ("--help-status --quoted --radiolist", #"HELP "b c" "d e""#), ("--quoted --radiolist", #"HELP "b c""#),
        ("--help-status --separator , --radiolist", #"HELP "b c",d e"#), ("--checklist", "HELP b c"),
    ])
    func helpQuotesItsTags(options: String, expected: String) throws {
        #expect(try list(options, tags: ["b c", "d e"]).helpOutput(for: 1, ticked: [2]) == expected)
    }

    @Test(arguments: [
        ("--checklist", #""3.5\"" a'b "" "a\$""#), ("--single-quoted --checklist", #"3.5" 'a\'b' '' 'a$'"#),
    ])
    func onlyTheQuoteInUseNeedsQuoting(options: String, expected: String) throws {
        #expect(try list(options, tags: ["3.5\"", "a'b", "", "a$"]).output(for: [1, 2, 3, 4]) == expected)
    }

    @Test(arguments: [
        ("--rangebox Volume 9 40 0 1.5 1", "1.5"), ("--pause Wait 9 40 soon", "soon"),
        ("--timeout abc --msgbox Text 9 40", "abc"), ("--max-input 2.5 --inputbox Text 9 40", "2.5"),
        ("--output-fd x --inputbox Text 9 40", "x"),
    ])
    func aWordThatIsNoNumberIsQuoted(call: String, word: String) {
        let error = #expect(throws: DialogError.self) {
            try DialogBox.parse(call.split(separator: " ").map(String.init), as: .dialog)
        }
        switch error {
        case .badBox(let problem), .badOption(let problem): #expect(problem.contains("\"\(word)\""))
        case nil: break
        }
    }

    @Test(arguments: ["", "-1", "0.5"])
    func aTimeoutMayBeEmptyNegativeOrAFraction(seconds: String) throws {
        let boxes = try DialogBox.parse(["--timeout", seconds, "--msgbox", "Text", "9", "40"], as: .dialog)
        #expect(boxes[0].options["timeout"] == seconds)
    }
}
