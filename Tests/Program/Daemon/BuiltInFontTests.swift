import Sheen
import Testing

@testable import SheenTestSupport

/// The cut-down Inter that the program carries.
struct BuiltInFontTests {
    let bench: Workbench

    init() throws { bench = try Workbench() }

    func picture(of text: String, fonts directory: String) throws -> [UInt8] {
        try bench.run(
            """
            printf 'title "%s"\\nmessage "%s"\\nsync\\n' '\(text)' '\(text)' |
                sheen render --size 800x480 --font-directory \(directory) --output picture.png -
            """)
        return try bench.read("picture.png")
    }

    @Test(arguments: [
        "AVATAR: To “Update” – 62 %…", "Größe, łącze, ğüç, știre", "Đang cập nhật", "Ενημέρωση συστήματος",
        "Обновление, ґанок, әлем", "✓ 20 °C → 5 €", "cafe\u{301}", "Yǎ, ŵẃ, ɛɔɓɗƙ, ṣẹ ≥ 2", "x0OlI1",
    ])
    func withNoFontInstalledItDrawsAsTheWholeInterDoes(text: String) throws {
        let builtIn = try picture(of: text, fonts: "/nonexistent")
        #expect(try builtIn == picture(of: text, fonts: Project.fontDirectory))
        #expect(try builtIn != picture(of: "", fonts: "/nonexistent"))
    }

    @Test func withNoFontInstalledItHasAllThatScriptsDrawWith() throws {
        let frames = String(String.UnicodeScalarView((0x2500...0x25FF).compactMap(Unicode.Scalar.init)))
        try bench.run(
            """
            sheen daemon --display memory:800x480 --socket bare.sock --font-directory /nonexistent &
            export SHEEN_SOCKET=bare.sock; until sheen status >/dev/null 2>&1; do sleep 0.05; done
            sheen message '\(frames) ←↑→↓↔⇒ ☐☑☒ ✓✔✗✘ ★☆ ⚠⚙ •·… ❯➜ ✅❌❗ ①❾⎯⣿⣀'; sheen status >status; sheen quit; wait
            """)
        #expect(try JSON(parsing: bench.read("status"))?["missing"] == .array([]))
    }

    @Test func theSystemsInterHasWhatWasCutAway() throws {
        let whole = try picture(of: "★", fonts: Project.fontDirectory)
        #expect(try picture(of: "★", fonts: "/nonexistent") != whole)
        #expect(try picture(of: "★", fonts: "/usr/share/fonts") == whole)
    }

    @Test func aDirectoryThatIsNamedComesFirst() throws {
        let named = try picture(of: "Update", fonts: "/usr/share/fonts/truetype/dejavu")
        #expect(try named != picture(of: "Update", fonts: "/nonexistent"))
    }

    @Test func theFontFoldersAreSearchedOnlyForALetterThatItLacks() throws {
        func searches(for text: String) throws -> Bool {
            try bench.run(
                """
                printf 'mode update\\ntitle \(text)\\nprogress 40\\nask Passphrase --secret\\n' |
                    strace -f -e trace=%file -o trace sheen render --keyboard yes --output picture.png -
                cat trace
                """
            ).contains("/usr/share/fonts")
        }
        #expect(try !searches(for: "Обновление"))
        #expect(try searches(for: "更新"))
    }

    @Test func anInitramfsNeedsNoFontFile() throws {
        try bench.run("echo font-directory = /usr/share/fonts/ >usual.conf")
        #expect(try bench.run("sheen assets --lean --config usual.conf").trimmed == "usual.conf")
        #expect(try bench.run("sheen assets --config usual.conf").contains("Inter-Bold.otf"))
    }
}
