internal import COnDemand
import SheenBase
import SheenSystem
import SheenValues

/// A decompressor of libjpeg-turbo's, which is loaded when a picture first needs it.
final class TurboJPEG {
    private let contents: Mapping
    private let name: String
    private let handle: OpaquePointer?
    private let library: sheen_turbojpeg

    init(_ contents: Mapping, name: String) throws(SheenError) {
        library = try PictureLibrary.turboJPEG.load().functions(sheen_bind_turbojpeg)
        self.contents = contents
        self.name = name
        handle = library.tjInitDecompress()
    }

    deinit { _ = library.tjDestroy(handle) }

    func size() throws(SheenError) -> PixelSize {
        var width: Int32 = 0
        var height: Int32 = 0
        var sampling: Int32 = 0
        var space: Int32 = 0
        try check(
            library.tjDecompressHeader3(
                handle, contents.bytes.baseAddress, UInt(contents.bytes.count), &width, &height, &sampling, &space))
        guard width > 0 else { throw SheenError("\(name) is cut short") }
        return PixelSize(width: Int(width), height: Int(height))
    }

    /// - Parameter size: The picture's, or a half, a quarter or an eighth of it, rounded up.
    func pixels(at size: PixelSize, hasInks: Bool) throws(SheenError) -> Mapping {
        // Thousands of scans would take minutes.
        let flags = SHEEN_TJFLAG_LIMITSCANS
        let memory = try Mapping(zeroedBytes: 4 * size.width * size.height)
        try check(
            library.tjDecompress2(
                handle, contents.bytes.baseAddress, UInt(contents.bytes.count), memory.bytes.baseAddress,
                Int32(size.width), 0,
                Int32(size.height), hasInks ? SHEEN_TJPF_CMYK : SHEEN_TJPF_BGRA, flags))
        return memory
    }

    /// Throws for a fatal error or lost pixels. Other warnings pass, since cameras write whole files that cause them.
    private func check(_ result: Int32) throws(SheenError) {
        guard result != 0 else { return }
        let cause = library.tjGetErrorStr2(handle).map { String(cString: $0) } ?? ""
        if cause.includes("Premature end") { throw SheenError("\(name) is cut short") }
        let losesPixels = cause.hasPrefix("Corrupt") && !cause.includes("extraneous")
        if library.tjGetErrorCode(handle) == SHEEN_TJERR_FATAL || losesPixels {
            throw SheenError("\(name) is damaged: \(cause)")
        }
    }
}
