import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenText

/// Passwords, codes and addresses can be copied by eye.
struct CodeTests {
    static let fontFiles = [
        Project.fontDirectory + "/Inter-Regular.otf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    ]

    /// A theme's font, with Inter where the system has it.
    func family(_ file: String) throws -> FontFamily {
        var choice = FontChoice()
        choice.regular = try FontFile(file)
        return try FontFamily(choice, systemFontsUnder: Project.fontDirectory)
    }

    /// Whether each character has another glyph than it has in prose.
    func distinct(in text: String, _ fonts: FontFamily) -> [Bool] {
        let main = fonts.typeface(.regular)
        return zip(Paragraph(Array(text.unicodeScalars), weight: .regular, fonts: fonts).glyphs, text.unicodeScalars)
            .map {
                $0.typeface !== main || $0.index != main.index(of: $1)
            }
    }

    @Test(arguments: fontFiles)
    func swappingAnIForAnLAlwaysShows(file: String) throws {
        let fonts = try family(file)
        var random = Seeded(1)
        for _ in 0..<2000 {
            let alphabet = Array(random.pick(["abcdeilyIl", "ABEXIl", "aeklXYZ01-.", "Il"]))
            let head = String((0..<random.int(0...3)).map { _ in random.pick(alphabet) })
            let tail = String((0..<random.int(0...3)).map { _ in random.pick(alphabet) })
            let shows = ["I", "l"].contains { distinct(in: head + $0 + tail, fonts)[head.count] }
            #expect(shows, "\(head)[Il]\(tail)")
        }
    }

    @Test(arguments: ["Iqlwe", "Ixklmp", "lqIwe"])
    func aWordThatBeginsAsNoWordOfProseDoesIsACode(word: String) throws {
        #expect(distinct(in: word, try family(Self.fontFiles[0])) == word.map { "Il".contains($0) })
    }

    @Test func aZeroIsSlashedWhereverItsWordHasALetter() throws {
        #expect(distinct(in: "BO-01", try family(Self.fontFiles[0])) == [false, false, false, true, false])
    }

    @Test(arguments: fontFiles)
    func inACodeEachLookAlikeHasItsOwnForm(file: String) throws {
        #expect(
            distinct(in: "Il x0OlI1", try family(file)) == [true, true, false, false, true, false, true, true, false])
    }

    @Test(arguments: [
        "Installing all 100 files", "It’s a log. I'm in Italy", "Müll, l'eau, llave, INITIAL", "10.0.0.1", "500GB",
    ])
    func proseKeepsTheFontsUsualLetters(text: String) throws {
        #expect(!distinct(in: text, try family(Self.fontFiles[0])).contains(true))
    }
}
