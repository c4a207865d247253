import Foundation

@testable import SheenTestSupport

/// A released version, and what was recorded from it in its folder of `Tests/Released`.
enum Release: String, CaseIterable {
    case first = "0.1.0"
    case second = "0.2.0"

    static let folder = Project.root + "/Tests/Released"

    func path(_ name: String) -> String { "\(Self.folder)/\(rawValue)/\(name)" }

    func bytes(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(filePath: path(name)))) }
}

/// The lines of a file, without the empty ones.
func lines(ofFile path: String) throws -> [String] {
    try String(contentsOfFile: path, encoding: .utf8).split(separator: "\n").map { String($0) }
}
