import SheenSystem

/// A PNG file, which is decoded anew for each size that it is wanted at.
package struct PictureFile: Equatable, Sendable {
    private static var limit: Int { 256 << 20 }

    package let file: KeptFile
    package let size: PixelSize

    package init(_ path: String) throws(SheenError) {
        file = try KeptFile(path)
        let contents: Mapping = try file.contents(limit: Self.limit)
        defer { withExtendedLifetime(contents) {} }
        size = try PNGDecoder(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), name: path).size
    }

    package func image(of part: Rect? = nil, at target: PixelSize) throws(SheenError) -> Image {
        try Image.check(target)
        let contents: Mapping = try file.contents(limit: Self.limit)
        defer { withExtendedLifetime(contents) {} }
        return try PNGDecoder(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), name: file.path).image(
            of: part, at: target)
    }
}

extension Image {
    /// Decodes a PNG file at its full size.
    /// - Throws: A ``SheenError`` that names the file and the cause: it is missing, is no PNG, is damaged or is too large.
    public convenience init(file path: String) throws(SheenError) {
        let file = try PictureFile(path)
        try self.init(file.image(at: file.size), croppedTo: PixelRect(size: file.size))
    }
}
