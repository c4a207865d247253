internal import CPictures
import SheenSystem

/// A file's parts as libwebpdemux finds them. It is loaded when a picture first needs it, and brings libwebp along.
final class LibWebP {
    struct Frame {
        let placement: AnimationCanvas.Placement
        let seconds: Double
        fileprivate let data: sheen_webp_data
    }

    private typealias Handle = OpaquePointer?

    /// The library goes through all earlier frames to find one.
    private static var mostFrames: Int { 5000 }

    private let contents: Mapping
    private let name: String
    private let handle: Handle
    private let delete: @convention(c) (Handle) -> Void
    private let number: @convention(c) (Handle, Int32) -> UInt32
    private let findFrame: @convention(c) (Handle, Int32, UnsafeMutablePointer<sheen_webp_frame>) -> Int32
    private let findChunk:
        @convention(c) (Handle, UnsafePointer<CChar>, Int32, UnsafeMutablePointer<sheen_webp_chunk>) -> Int32
    private let decode:
        @convention(c) (UnsafeRawPointer?, Int, UnsafeMutableRawPointer?, Int, Int32) -> UnsafeMutableRawPointer?

    init(_ contents: Mapping, name: String) throws(SheenError) {
        let library = try PictureLibrary.webP.load()
        let open: @convention(c) (UnsafePointer<sheen_webp_data>, Int32, Handle, Int32) -> Handle =
            try library.unsafeFunction("WebPDemuxInternal")
        delete = try library.unsafeFunction("WebPDemuxDelete")
        number = try library.unsafeFunction("WebPDemuxGetI")
        findFrame = try library.unsafeFunction("WebPDemuxGetFrame")
        findChunk = try library.unsafeFunction("WebPDemuxGetChunk")
        decode = try library.unsafeFunction("WebPDecodeBGRAInto")
        self.contents = contents
        self.name = name

        let interfaceVersion: Int32 = 0x0107
        var file = sheen_webp_data(
            bytes: contents.bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), count: contents.bytes.count)
        guard let handle = open(&file, 0, nil, interfaceVersion) else {
            let promised = ByteReader(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), isLittleEndian: true)
            throw SheenError(name + (promised.number(at: 4) + 8 > file.count ? " is cut short" : " is damaged"))
        }
        self.handle = handle
    }

    deinit { delete(handle) }

    var size: PixelSize {
        let (width, height): (Int32, Int32) = (1, 2)
        return PixelSize(width: Int(clamping: number(handle, width)), height: Int(clamping: number(handle, height)))
    }

    var profile: [UInt8]? {
        var chunk = sheen_webp_chunk()
        guard findChunk(handle, "ICCP", 1, &chunk) != 0 else { return nil }
        return Array(UnsafeBufferPointer(start: chunk.data.bytes, count: min(chunk.data.count, ICCProfile.mostBytes)))
    }

    /// A still picture has one.
    func frames() throws(SheenError) -> [Frame] {
        var frames: [Frame] = []
        var found = sheen_webp_frame()
        while findFrame(handle, Int32(frames.count + 1), &found) != 0 {
            guard found.count <= Self.mostFrames else {
                throw SheenError("\(name) has \(Int(found.count)) frames, and the limit is \(Self.mostFrames)")
            }
            let placement = AnimationCanvas.Placement(
                area: PixelRect(x: Int(found.x), y: Int(found.y), width: Int(found.width), height: Int(found.height)),
                disposal: found.is_cleared_afterwards == 0 ? .keep : .clear, replaces: found.replaces != 0)
            frames.append(Frame(placement: placement, seconds: Double(found.milliseconds) / 1000, data: found.data))
        }
        return frames
    }

    /// With straight alpha.
    func pixels(of frame: Frame) throws(SheenError) -> Mapping {
        let area = frame.placement.area
        let memory = try Mapping(zeroedBytes: 4 * area.width * area.height)
        let result = withExtendedLifetime(contents) {
            decode(
                frame.data.bytes, frame.data.count, memory.bytes.baseAddress, memory.bytes.count, Int32(4 * area.width))
        }
        guard result != nil else { throw SheenError("\(name) is damaged: its pixels do not decode") }
        return memory
    }
}
