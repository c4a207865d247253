import SheenSystem

/// A decompressor of libjpeg-turbo's, which is loaded when a picture first needs it.
final class TurboJPEG {
    private typealias Handle = OpaquePointer?
    private typealias Output = UnsafeMutablePointer<Int32>

    private let contents: Mapping
    private let name: String
    private let handle: Handle
    private let destroy: @convention(c) (Handle) -> Int32
    private let readHeader: @convention(c) (Handle, UnsafeRawPointer?, UInt, Output, Output, Output, Output) -> Int32
    private let decompress:
        @convention(c) (Handle, UnsafeRawPointer?, UInt, UnsafeMutableRawPointer?, Int32, Int32, Int32, Int32, Int32) ->
            Int32
    private let errorIsFatal: @convention(c) (Handle) -> Int32
    private let errorText: @convention(c) (Handle) -> UnsafePointer<CChar>

    init(_ contents: Mapping, name: String) throws(SheenError) {
        let library = try PictureLibrary.turboJPEG.load()
        let make: @convention(c) () -> Handle = try library.unsafeFunction("tjInitDecompress")
        destroy = try library.unsafeFunction("tjDestroy")
        readHeader = try library.unsafeFunction("tjDecompressHeader3")
        decompress = try library.unsafeFunction("tjDecompress2")
        errorIsFatal = try library.unsafeFunction("tjGetErrorCode")
        errorText = try library.unsafeFunction("tjGetErrorStr2")
        self.contents = contents
        self.name = name
        handle = make()
    }

    deinit { _ = destroy(handle) }

    func size() throws(SheenError) -> PixelSize {
        var width: Int32 = 0
        var height: Int32 = 0
        var sampling: Int32 = 0
        var space: Int32 = 0
        try check(
            readHeader(
                handle, contents.bytes.baseAddress, UInt(contents.bytes.count), &width, &height, &sampling, &space))
        guard width > 0 else { throw SheenError("\(name) is cut short") }
        return PixelSize(width: Int(width), height: Int(height))
    }

    /// - Parameter size: The picture's, or a half, a quarter or an eighth of it, rounded up.
    func pixels(at size: PixelSize, hasInks: Bool) throws(SheenError) -> Mapping {
        let bgra: Int32 = 8
        let cmyk: Int32 = 11
        // Thousands of scans would take minutes.
        let limitScans: Int32 = 32_768
        let memory = try Mapping(zeroedBytes: 4 * size.width * size.height)
        try check(
            decompress(
                handle, contents.bytes.baseAddress, UInt(contents.bytes.count), memory.bytes.baseAddress,
                Int32(size.width), 0,
                Int32(size.height), hasInks ? cmyk : bgra, limitScans))
        return memory
    }

    /// Cameras write files that draw a warning and are whole all the same.
    private func check(_ result: Int32) throws(SheenError) {
        guard result != 0 else { return }
        let cause = String(cString: errorText(handle))
        if cause.includes("Premature end") { throw SheenError("\(name) is cut short") }
        let losesPixels = cause.hasPrefix("Corrupt") && !cause.includes("extraneous")
        if errorIsFatal(handle) != 0 || losesPixels { throw SheenError("\(name) is damaged: \(cause)") }
    }
}
