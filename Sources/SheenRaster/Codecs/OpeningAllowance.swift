import SheenSystem

/// How much slow work may be done as pictures are opened: verifying checksums, and parsing drawings for their sizes.
package final class OpeningAllowance {
    /// An SVG. Parsing one may take any time.
    package struct Drawing {
        let path: String
        /// Nil if it has not been parsed.
        package var size: PixelSize?
    }

    package static var unlimited: OpeningAllowance { OpeningAllowance(bytes: nil) }
    /// About ten million instructions.
    package static var oneTurn: OpeningAllowance { OpeningAllowance(bytes: 2 << 20) }

    /// For the first picture, which is worth waiting for. Each drawing takes a process, and clients are waiting too.
    package static var atStart: OpeningAllowance { OpeningAllowance(bytes: nil, drawingLimit: 8) }

    package private(set) var hasSkippedChecksums: Bool = false
    /// In the order of their opening.
    package private(set) var drawings: [Drawing] = []

    private var bytes: Int?
    private let known: [Drawing]
    private let drawingLimit: Int

    /// One that allows no slow work.
    /// - Parameter drawings: What was found when the same pictures were opened before.
    package convenience init(knowing drawings: [Drawing] = []) { self.init(bytes: 0, known: drawings) }

    private init(bytes: Int?, known: [Drawing] = [], drawingLimit: Int = .max) {
        self.drawingLimit = drawingLimit
        self.bytes = bytes
        self.known = known
    }

    /// If not, some pictures have been given a size that is not theirs.
    package var hasAllSizes: Bool { drawings.allSatisfy { $0.size != nil } }

    /// Nil unless the drawing that was opened in that place is the same file.
    package func size(of drawing: Drawing, at index: Int) -> PixelSize? { drawings.size(of: drawing.path, at: index) }

    /// False if too little is left.
    func spend(checksummedBytes count: Int) -> Bool {
        guard let left = bytes else { return true }
        guard count <= left else {
            hasSkippedChecksums = true
            return false
        }
        bytes = left - count
        return true
    }

    /// Nil if it is neither known nor allowed to be found out.
    func size(ofDrawing file: KeptFile) throws(SheenError) -> PixelSize? {
        let mayParse = bytes == nil && drawings.count < drawingLimit
        let size = mayParse ? try file.decoder().size : known.size(of: file.path, at: drawings.count)
        drawings.append(Drawing(path: file.path, size: size))
        return size
    }
}

extension [OpeningAllowance.Drawing] {
    fileprivate func size(of path: String, at index: Int) -> PixelSize? {
        index < count && self[index].path == path ? self[index].size : nil
    }
}
