import SheenLayers

/// Opens the pictures of a theme and of its bases.
final class ThemeFileOpener {
    /// Many systems let a process have 1,024, and the daemon needs some for its clients and for a second theme.
    private static var mostHeld: Int { 256 }

    var mentions: [String] = []
    private let beforeEachFile: () -> Void
    private var held: Int = 0

    init(beforeEachFile: @escaping () -> Void = {}) { self.beforeEachFile = beforeEachFile }

    func open(_ path: String) throws(SheenError) -> KeptFile {
        beforeEachFile()
        held += 1
        return held <= Self.mostHeld ? try KeptFile(path) : KeptFile(unopened: path)
    }
}
