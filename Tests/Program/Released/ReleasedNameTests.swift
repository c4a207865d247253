import Foundation
import Testing

@testable import SheenTestSupport

/// Others' units and build recipes refer to these names.
struct ReleasedNameTests {
    @Test(arguments: Set(try Release.lines("units.txt") + Release.lines(SecondReleaseTests.folder + "units.txt")))
    func theUnitStillExists(unit: String) {
        let paths = ["systemd", "Packaging/plymouth"].map { "\(Project.root)/\($0)/\(unit)" }
        #expect(paths.contains { FileManager.default.fileExists(atPath: $0) })
    }

    @Test(arguments: try Release.lines("make-targets.txt"))
    func theMakeTargetStillExists(target: String) throws {
        let makefile = try String(contentsOfFile: Project.root + "/Makefile", encoding: .utf8)
        let rules = makefile.split(separator: "\n").compactMap { $0.prefixMatch(of: /([a-z][a-z -]*):/) }
        let targets = rules.flatMap { $0.1.split(separator: " ") }
        #expect(targets.contains(target[...]))
    }
}
