import CSystem
import Sheen

/// One of the displays that every scene is played on.
struct DisplayKind {
    /// The size of the upright picture, as text.
    let name: String
    let bufferSize: PixelSize
    var format: PixelFormat = .xrgb8888
    var rotation: Rotation = .upright

    static var all: [DisplayKind] {
        [
            DisplayKind(name: "800x480", bufferSize: PixelSize(width: 800, height: 480), format: .rgb565),
            DisplayKind(name: "1280x800", bufferSize: PixelSize(width: 1280, height: 800)),
            DisplayKind(name: "1080x1920", bufferSize: PixelSize(width: 1920, height: 1080), rotation: .clockwise),
        ]
    }

    static func named(_ name: String) throws(SheenError) -> DisplayKind {
        guard let kind = all.first(where: { $0.name == name }) else { throw SheenError("there is no display \(name)") }
        return kind
    }

    func makeDisplay() throws(SheenError) -> MemoryDisplay {
        try MemoryDisplay(
            width: bufferSize.width, height: bufferSize.height, format: format, rotation: rotation, bufferCount: 2)
    }

    /// The processor time of a `memcpy` of one frame into each of two buffers in turn, as frames are drawn.
    func millisecondsToCopyAFrame() throws(SheenError) -> Double {
        let source = try Surface(size: bufferSize, format: format)
        let buffers = try [Surface(size: bufferSize, format: format), Surface(size: bufferSize, format: format)]
        // Pages that were never written would all be the kernel's one page of zeros.
        source.withUnsafeMutableBytes { _ = $0.initializeMemory(as: UInt8.self, repeating: 0x55) }
        func copy(times: Int) {
            for index in 0..<times {
                source.withUnsafeMutableBytes { bytes in
                    buffers[index % 2].withUnsafeMutableBytes { $0.copyMemory(from: UnsafeRawBufferPointer(bytes)) }
                }
            }
        }
        copy(times: 10)
        let stopwatch = Stopwatch()
        copy(times: 300)
        return stopwatch.milliseconds(over: 300).cpu
    }
}
