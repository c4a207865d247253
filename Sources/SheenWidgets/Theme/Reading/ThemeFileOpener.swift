import SheenLayers

/// Opens the pictures of a theme and of its bases.
package final class ThemeFileOpener {
    /// Many systems let a process have 1,024, and the daemon needs some for its clients and for a second theme.
    private static var mostHeld: Int { 256 }

    var mentions: [String] = []
    private let allowance: OpeningAllowance
    private let beforeEachFile: () -> Void
    private var held: Int = 0

    package init(within allowance: OpeningAllowance = .unlimited, beforeEachFile: @escaping () -> Void = {}) {
        self.allowance = allowance
        self.beforeEachFile = beforeEachFile
    }

    func picture(at path: String) throws(SheenError) -> PictureFile { try PictureFile(open(path), within: allowance) }

    func sequence(at paths: [String]) throws(SheenError) -> PictureSequence {
        var files: [KeptFile] = []
        for path in paths { files.append(try open(path)) }
        return try PictureSequence(files, within: allowance)
    }

    /// Black, until the allowance lets it be found out.
    func backdrop(for picture: PictureSequence) throws(SheenError) -> Color {
        try allowance.backdrop(for: picture) ?? .black
    }

    private func open(_ path: String) throws(SheenError) -> KeptFile {
        beforeEachFile()
        held += 1
        return held <= Self.mostHeld ? try KeptFile(path) : KeptFile(unopened: path)
    }
}
