import SheenBase
import SheenPictures
import SheenSystem
import SheenValues

/// Opens the pictures of a theme and of its bases.
package final class ThemeFileOpener {
    /// A picture that has been left out, since this machine has no decoder for it.
    package struct Omission: Equatable, Sendable {
        package let cause: SheenError
        let paths: [String]
    }

    /// Many systems let a process have 1,024, and the daemon needs some for its clients and for a second theme.
    private static var mostHeld: Int { 256 }

    var mentions: [String] = []
    private(set) var omissions: [Omission] = []
    /// The places of the slides that have been left out, whose captions must go too.
    var omittedSlides: [Int] = []
    private let needsDecoders: Bool
    private let allowance: OpeningAllowance
    private let beforeEachFile: () -> Void
    private var held: Int = 0

    /// - Parameter needsDecoders: If false, a picture whose decoder is missing is no mistake, and is left out.
    package init(
        within allowance: OpeningAllowance = .unlimited, needsDecoders: Bool = true,
        beforeEachFile: @escaping () -> Void = {}
    ) {
        self.needsDecoders = needsDecoders
        self.allowance = allowance
        self.beforeEachFile = beforeEachFile
    }

    /// Nil if it is left out.
    func picture(at path: String) throws(SheenError) -> PictureFile? {
        do { return try PictureFile(open(path), within: allowance) } catch { try omit([path], for: error) }
        return nil
    }

    /// Nil if it is left out.
    func sequence(at paths: [String]) throws(SheenError) -> PictureSequence? {
        var files: [KeptFile] = []
        for path in paths { files.append(try open(path)) }
        do { return try PictureSequence(files, within: allowance) } catch { try omit(paths, for: error) }
        return nil
    }

    /// Black, until the allowance lets it be found out.
    func backdrop(for picture: PictureSequence) throws(SheenError) -> Color {
        try allowance.backdrop(for: picture) ?? .black
    }

    private func omit(_ paths: [String], for error: SheenError) throws(SheenError) {
        guard !needsDecoders, error.isLackOfDecoder else { throw error }
        omissions.append(Omission(cause: error, paths: paths))
    }

    private func open(_ path: String) throws(SheenError) -> KeptFile {
        beforeEachFile()
        held += 1
        return held <= Self.mostHeld ? try KeptFile(path) : KeptFile(unopened: path)
    }
}
