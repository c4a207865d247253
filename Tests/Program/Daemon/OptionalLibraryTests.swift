import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// The libraries that the built daemon loads on demand.
struct OptionalLibraryTests {
    @Test func librariesAreLoadedOnlyWhenATextNeedsThem() throws {
        let daemon = try RunningDaemon()
        func loaded(after text: String) throws -> [String] {
            try Workbench(daemon).run("sheen message '\(text)'; sheen sync")
            let maps = String(utf8: try Files.read("/proc/\(daemon.process.id)/maps", limit: 1 << 20))
            return ["harfbuzz", "fribidi"].filter { maps.contains($0) }
        }
        #expect(try loaded(after: "Größe Обновление 更新 설치") == [])
        #expect(try loaded(after: "ปิด") == ["harfbuzz"])
        #expect(try loaded(after: "עדכון") == ["harfbuzz", "fribidi"])
    }

    @Test func withoutThoseLibrariesTheRestStillShowsAndTheLogSaysWhy() throws {
        let directory = try TemporaryDirectory()
        for name in ["libharfbuzz.so.0", "libfribidi.so.0"] { try directory.write([], to: name) }
        let daemon = try RunningDaemon(environment: ["LD_LIBRARY_PATH": directory.path])
        #expect(try daemon.attempt("alert", "עדכון", "--qr", "x", "--detach").status == 0)
        #expect(try daemon.attempt("sync").status == 0)
        #expect(
            ["harfbuzz", "fribidi"].allSatisfy { daemon.process.errors.split(separator: $0).count == 2 })
    }

    @Test(arguments: [("Voulez-vous continuer ? ", false), ("更新しています。", true)])
    func withoutLibunibreakLinesStillBreakAndTheLogSaysWhereThatMatters(text: String, isLogged: Bool) throws {
        let directory = try TemporaryDirectory()
        try directory.write([], to: "libunibreak.so.1")
        let result = try Program(
            [Project.binary(), "render", "--size", "320x240", "--output", "-", "-"],
            input: "message " + String(repeating: text, count: 8), environment: ["LD_LIBRARY_PATH": directory.path]
        ).finish()
        #expect(result.status == 0 && result.errors.contains("cannot load libunibreak") == isLogged)
    }
}
