import Foundation
import Sheen

/// The checkout, and what has been built in it.
enum Project {
    static let root = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized.path
    static let fontDirectory = "/usr/share/fonts/opentype/inter"

    #if arch(arm64)
        static let architecture = "arm64"
        static let multiarch = "aarch64-linux-gnu"
    #else
        static let architecture = "x86_64"
        static let multiarch = "x86_64-linux-gnu"
    #endif

    /// The device build, which is what ships.
    static func binary(_ name: String = "sheen", for architecture: String = architecture) throws -> String {
        let path = "\(root)/dist/\(architecture)/\(name)"
        try checkBuilt(path)
        return path
    }

    /// For a file that holds the product. One that is older than the source would test old code.
    static func checkBuilt(_ path: String) throws {
        guard let built = modificationDate(of: path) else { throw Failure("\(path) is missing; run the tests by make") }
        guard built >= lastSourceChange else {
            throw Failure("\(path) is older than the source; run the tests by make")
        }
    }

    static func fonts() throws -> FontFamily { try FontFamily.system(under: fontDirectory) }

    private static let lastSourceChange: Date = {
        let sources = FileManager.default.subpaths(atPath: root + "/Sources")!.map { "\(root)/Sources/\($0)" }
        return (sources + [root + "/Package.swift"]).compactMap(modificationDate).max()!
    }()

    private static func modificationDate(of path: String) -> Date? {
        (try? FileManager.default.attributesOfItem(atPath: path))?[.modificationDate] as? Date
    }
}
