import Foundation

@testable import SheenTestSupport

/// One of the two programs that must get along.
enum Version: CaseIterable {
    case released
    case current

    func binary() throws -> String {
        guard self == .released else { return try Project.binary() }
        let path = "\(Project.root)/.build/released/\(Release.commit)/sheen"
        guard FileManager.default.fileExists(atPath: path) else {
            throw Failure("\(path) is missing; run Scripts/build-release \(Release.commit)")
        }
        return path
    }
}
