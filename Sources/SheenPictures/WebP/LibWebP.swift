internal import COnDemand
import SheenBase
import SheenSystem
import SheenValues

/// A file's parts as libwebpdemux finds them. That library is loaded when a picture first needs it, and loads libwebp.
final class LibWebP {
    struct Frame {
        let placement: AnimationCanvas.Placement
        let seconds: Double
        fileprivate let data: sheen_webp_data
    }

    /// A limit on frames, since the library goes through all earlier frames to find one.
    private static var mostFrames: Int { 5000 }

    private let contents: Mapping
    private let name: String
    private let handle: OpaquePointer
    private let library: sheen_webp

    init(_ contents: Mapping, name: String) throws(SheenError) {
        library = try PictureLibrary.webP.load().functions(sheen_bind_webp)
        self.contents = contents
        self.name = name

        var file = sheen_webp_data(
            bytes: contents.bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), count: contents.bytes.count)
        guard let handle = library.WebPDemuxInternal(&file, 0, nil, SHEEN_WEBP_DEMUX_ABI_VERSION) else {
            let promised = ByteReader(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), isLittleEndian: true)
            throw SheenError(name + (promised.number(at: 4) + 8 > file.count ? " is cut short" : " is damaged"))
        }
        self.handle = handle
    }

    deinit { library.WebPDemuxDelete(handle) }

    var size: PixelSize {
        PixelSize(
            width: Int(clamping: library.WebPDemuxGetI(handle, SHEEN_WEBP_FF_CANVAS_WIDTH)),
            height: Int(clamping: library.WebPDemuxGetI(handle, SHEEN_WEBP_FF_CANVAS_HEIGHT)))
    }

    var profile: [UInt8]? {
        var chunk = sheen_webp_chunk()
        guard library.WebPDemuxGetChunk(handle, "ICCP", 1, &chunk) != 0 else { return nil }
        return Array(UnsafeBufferPointer(start: chunk.data.bytes, count: min(chunk.data.count, ICCProfile.mostBytes)))
    }

    /// The file's frames. A still picture has one.
    func frames() throws(SheenError) -> [Frame] {
        var frames: [Frame] = []
        var found = sheen_webp_frame()
        while library.WebPDemuxGetFrame(handle, Int32(frames.count + 1), &found) != 0 {
            guard found.count <= Self.mostFrames else {
                throw SheenError("\(name) has \(Int(found.count)) frames, and the limit is \(Self.mostFrames)")
            }
            let placement = AnimationCanvas.Placement(
                area: PixelRect(x: Int(found.x), y: Int(found.y), width: Int(found.width), height: Int(found.height)),
                disposal: found.disposal == SHEEN_WEBP_MUX_DISPOSE_BACKGROUND ? .clear : .keep,
                replaces: found.blending == SHEEN_WEBP_MUX_NO_BLEND)
            frames.append(Frame(placement: placement, seconds: Double(found.milliseconds) / 1000, data: found.data))
        }
        return frames
    }

    /// Decodes a frame into pixels with straight alpha.
    func pixels(of frame: Frame) throws(SheenError) -> Mapping {
        let area = frame.placement.area
        let memory = try Mapping(zeroedBytes: 4 * area.width * area.height)
        let result = withExtendedLifetime(contents) {
            library.WebPDecodeBGRAInto(
                frame.data.bytes, frame.data.count, memory.bytes.baseAddress, memory.bytes.count, Int32(4 * area.width))
        }
        guard result != nil else { throw SheenError("\(name) is damaged: its pixels do not decode") }
        return memory
    }
}
