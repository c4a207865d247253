import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A picture's file, which is decoded anew for each size that it is wanted at.
package struct PictureFile: Equatable, Sendable {
    package let file: KeptFile
    package let size: PixelSize
    /// The seconds that each frame lasts.
    package let durations: [Double]
    package let cost: DecodingCost
    /// Whether it is an SVG, which is sharp at any size.
    package let isDrawing: Bool
    /// A warning, if the picture shows in the wrong colours for lack of a library.
    package let libraryProblem: String?

    package init(_ path: String) throws(SheenError) { try self.init(KeptFile(path), within: .unlimited) }

    /// Opens a file between two frames. Of a long one it reads only the head, so only decoding finds damage further on.
    package init(quickly path: String) throws(SheenError) {
        let file = try KeptFile(path)
        let format = try PictureFormat(of: file)
        if let decoder = format.decoder(ofHeadOf: file) {
            self.init(file, describedBy: decoder)
        } else {
            try self.init(file, in: format, within: .unlimited)
        }
    }

    package init(_ file: KeptFile, within allowance: OpeningBudget) throws(SheenError) {
        try self.init(file, in: PictureFormat(of: file), within: allowance)
    }

    private init(_ file: KeptFile, in format: PictureFormat, within allowance: OpeningBudget) throws(SheenError) {
        guard format.name != PictureFormat.svg else {
            self.init(drawing: file, size: try allowance.size(ofDrawing: file) ?? PixelSize(width: 1, height: 1))
            return
        }
        let decoder = try format.decoder(of: file)
        if allowance.spend(checksummedBytes: decoder.checksummedBytes) { try decoder.verifyChecksums() }
        self.init(file, describedBy: decoder)
    }

    private init(drawing file: KeptFile, size: PixelSize) {
        (self.file, self.size, durations) = (file, size, [0])
        (cost, isDrawing, libraryProblem) = (.unknown, true, nil)
    }

    private init(_ file: KeptFile, describedBy decoder: any PictureDecoder) {
        (self.file, size, durations) = (file, decoder.size, decoder.durations)
        (cost, isDrawing, libraryProblem) = (decoder.cost, false, decoder.colors?.libraryProblem)
    }

    /// Decodes the picture, or an animation's first frame.
    package func image(_ cutout: Cutout) throws(SheenError) -> Image {
        try Image.check(cutout.area.size)
        return try file.decoder().image(ofFrame: 0, cutout)
    }
}

extension KeptFile {
    /// Whether it is an SVG, which is sharp at any size.
    package var isDrawing: Bool { (try? PictureFormat(of: self))?.name == PictureFormat.svg }

    package func decoder() throws(SheenError) -> any PictureDecoder { try PictureFormat(of: self).decoder(of: self) }
}

extension Image {
    /// Decodes a PNG, BMP, JPEG, GIF, WebP or SVG file at its full size, in sRGB. The last four need their libraries to
    /// be installed, and a colour profile is ignored unless Little CMS is.
    /// - Throws: A ``SheenError`` that names the file and the cause: it is missing, no picture, damaged or too large.
    public convenience init(file path: String) throws(SheenError) {
        try self.init(firstFrameOf: KeptFile(path).decoder())
    }

    /// Decodes the bytes of a file in any format that ``init(file:)`` takes.
    /// - Throws: A ``SheenError`` that names the cause: they are no picture, are damaged or are too large.
    public convenience init(decoding bytes: [UInt8]) throws(SheenError) {
        let name = "the picture"
        let format = try bytes.withUnsafeBufferPointer { buffer throws(SheenError) in
            try PictureFormat(of: ByteReader(unsafeBytes: UnsafeRawBufferPointer(buffer)), name: name)
        }
        try self.init(firstFrameOf: format.decoder(of: Mapping(copying: bytes), name: name))
    }

    private convenience init(firstFrameOf decoder: any PictureDecoder) throws(SheenError) {
        try self.init(decoder.image(ofFrame: 0, Cutout(decoder.size)), croppedTo: PixelRect(size: decoder.size))
    }
}
