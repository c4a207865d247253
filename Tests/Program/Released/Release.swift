import Foundation

@testable import SheenTestSupport

/// Version 0.1.0, and what was recorded from it.
enum Release {
    static let commit = "41ad18a36f8c419d518acdecc58b571ea1014b76"

    static func path(_ name: String) -> String { "\(Project.root)/Tests/Released/0.1.0/\(name)" }

    static func bytes(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(filePath: path(name)))) }

    /// Without the empty ones.
    static func lines(_ name: String) throws -> [String] {
        String(decoding: try bytes(name), as: UTF8.self).split(separator: "\n").map { String($0) }
    }
}
