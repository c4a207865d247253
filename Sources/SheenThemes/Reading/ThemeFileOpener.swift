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

    /// The most picture files to hold open. Many systems let a process have 1,024 descriptors, and the daemon needs
    /// some for its clients and for a second theme.
    private static var mostHeld: Int { 256 }

    var mentions: [String] = []
    private(set) var omissions: [Omission] = []
    /// The indices of the slides that have been left out, whose captions must go too.
    var omittedSlides: [Int] = []
    private let needsDecoders: Bool
    private let allowance: OpeningBudget
    private let beforeEachFile: () -> Void
    private var held: Int = 0

    /// - Parameter needsDecoders: If false, a picture whose decoder is missing is no mistake, and is left out.
    package init(
        within allowance: OpeningBudget = .unlimited, needsDecoders: Bool = true,
        beforeEachFile: @escaping () -> Void = {}
    ) {
        self.needsDecoders = needsDecoders
        self.allowance = allowance
        self.beforeEachFile = beforeEachFile
    }

    /// Nil if the picture is left out for lack of a decoder.
    func picture(at path: String) throws(SheenError) -> PictureFile? {
        do { return try PictureFile(open(path), within: allowance) } catch { try omit([path], for: error) }
        return nil
    }

    /// Nil if the picture is left out for lack of a decoder.
    func sequence(at paths: [String]) throws(SheenError) -> PictureSequence? {
        var files: [KeptFile] = []
        for path in paths { files.append(try open(path)) }
        do { return try PictureSequence(files, within: allowance) } catch { try omit(paths, for: error) }
        return nil
    }

    /// The background colour that suits a picture. It is black while the allowance does not permit working that out.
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
