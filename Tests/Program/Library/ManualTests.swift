import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// That the Swift in the manual compiles, against the public API alone.
struct ManualTests {
    func code(in page: String) throws -> [String] {
        let text = try String(contentsOfFile: "\(Project.root)/docs/\(page)", encoding: .utf8)
        return text.components(separatedBy: "```swift\n").dropFirst().map { $0.components(separatedBy: "```")[0] }
    }

    func check(_ source: String) throws {
        let folder = try TemporaryDirectory()
        try folder.write(source.utf8, to: "main.swift")
        try typeCheck(files: "main.swift", in: folder.path)
    }

    @Test func thePrograms() throws {
        let programs = try code(in: "library.md").filter { $0.hasPrefix("import Sheen") }
        #expect(programs.count == 2)
        for program in programs { try check(program) }
    }

    @Test func theNodes() throws {
        let parts = try code(in: "nodes.md")
        #expect(parts.count == 3)
        try check("import Sheen\n" + parts.joined())
    }

    @Test func theRecipes() throws {
        let recipes = try code(in: "recipes.md")
        try check("import Sheen\n" + recipes.joined())
        try check("import SheenDisplay\n" + recipes.suffix(2).joined())
    }
}
