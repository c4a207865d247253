import Foundation
import Testing

@testable import SheenTestSupport

/// Other packages' units refer to these names.
struct ReleasedNameTests {
    @Test(arguments: Set(try Release.allCases.flatMap { try lines(ofFile: $0.path("units.txt")) }))
    func theUnitStillExists(unit: String) {
        let paths = ["systemd", "Packaging/plymouth"].map { "\(Project.root)/\($0)/\(unit)" }
        #expect(paths.contains { FileManager.default.fileExists(atPath: $0) })
    }
}
