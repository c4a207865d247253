import SheenBase
import SheenSystem

/// Where a tool writes its picture: a file, or for `-` standard output.
struct PictureOutput {
    enum Kind: String, CaseIterable {
        case png = "PNG"
        case bmp = "BMP"
        case tga = "TGA"

        /// The kind that a file's name ends in, else PNG.
        init(of path: String) {
            self = Self.allCases.first { path.asciiLowercased.hasSuffix("." + $0.rawValue.asciiLowercased) } ?? .png
        }

        /// How many of its first bytes are the same in every such file.
        fileprivate var signatureBytes: Int { self == .png ? 8 : self == .bmp ? 2 : 3 }
    }

    let path: String
    var kind: Kind = .png

    /// Replaces an existing picture of the same kind, but refuses any other existing file. That is most likely a slip,
    /// such as two names in the wrong order.
    /// - Parameter inputs: The files that the picture is made from.
    func write(_ picture: [UInt8], sparing inputs: [String] = []) throws(SheenError) {
        guard path != "-" else { return try FileDescriptor.standardOutput.write(picture) }
        if let existing = Files.identity(of: path), existing.isRegularFile {
            guard !inputs.contains(where: { Files.identity(of: $0) == existing }) else {
                throw SheenError("\(path) is one of the files that the picture is made from; give another name")
            }
            let start = (try? KeptFile(path).bytes(kind.signatureBytes)) ?? []
            guard picture.starts(with: start) || existing == FileDescriptor.standardOutput.identity else {
                throw SheenError("\(path) exists and is not a \(kind.rawValue); remove it, or give another name")
            }
        }
        try Files.writeOutput(picture, to: path)
    }
}
