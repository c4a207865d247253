internal import COnDemand
import SheenBase
import SheenSystem
import SheenValues

/// Goes through a GIF's frames with giflib, which is loaded when a picture first needs it.
final class GIFStream {
    /// What is known of a frame before its pixels.
    struct Frame {
        var area: PixelRect = .empty
        var seconds: Double = 0
        var disposal: AnimationCanvas.Disposal = .keep
        var clearIndex: UInt8?
    }

    private let contents: Mapping
    private let name: String
    /// The bytes that giflib has not read yet. They are behind a pointer because giflib keeps the address.
    private let rest: UnsafeMutablePointer<UnsafeRawBufferPointer>
    private let handle: UnsafeMutablePointer<sheen_gif>
    private let giflib: sheen_giflib

    init(_ contents: Mapping, name: String) throws(SheenError) {
        giflib = try PictureLibrary.giflib.load().functions(sheen_bind_giflib)
        self.contents = contents
        self.name = name

        rest = .allocate(capacity: 1)
        rest.initialize(to: UnsafeRawBufferPointer(contents.bytes))
        let read: sheen_gif_reader = { handle, buffer, wanted in
            guard let rest = handle?.pointee.user_data?.assumingMemoryBound(to: UnsafeRawBufferPointer.self) else {
                return 0
            }
            let part = UnsafeRawBufferPointer(rebasing: rest.pointee.prefix(Int(wanted)))
            UnsafeMutableRawBufferPointer(start: buffer, count: part.count).copyMemory(from: part)
            rest.pointee = UnsafeRawBufferPointer(rebasing: rest.pointee.dropFirst(part.count))
            return Int32(part.count)
        }
        guard let handle = giflib.DGifOpen(rest, read, nil) else {
            rest.deallocate()
            throw SheenError("\(name) is cut short")
        }
        self.handle = handle
    }

    deinit {
        _ = giflib.DGifCloseFile(handle, nil)
        rest.deallocate()
    }

    var size: PixelSize { PixelSize(width: Int(handle.pointee.width), height: Int(handle.pointee.height)) }

    /// The next frame, or nil after the last. The caller must draw or skip a frame's pixels before asking for another.
    func nextFrame() throws(SheenError) -> Frame? {
        var frame = Frame()
        while true {
            var record: Int32 = 0
            try check(giflib.DGifGetRecordType(handle, &record))
            if record == SHEEN_IMAGE_DESC_RECORD_TYPE { break }
            guard record == SHEEN_EXTENSION_RECORD_TYPE else { return nil }
            try readExtension(into: &frame)
        }
        try check(giflib.DGifGetImageDesc(handle))
        let found = handle.pointee.frame
        frame.area = PixelRect(x: Int(found.x), y: Int(found.y), width: Int(found.width), height: Int(found.height))
        try frame.area.size.checkAsPicture("a frame of " + name)
        return frame
    }

    func skipPixels() throws(SheenError) {
        var codeSize: Int32 = 0
        var block: UnsafePointer<UInt8>?
        try check(giflib.DGifGetCode(handle, &codeSize, &block))
        while block != nil { try check(giflib.DGifGetCodeNext(handle, &block)) }
    }

    func draw(_ frame: Frame, on canvas: AnimationCanvas) throws(SheenError) {
        let colors = palette(clearAt: frame.clearIndex)
        let passes: [(first: Int, step: Int)] =
            handle.pointee.frame.is_interlaced ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
        var row = [UInt8](repeating: 0, count: frame.area.width)
        canvas.beginFrame(in: frame.area, disposal: frame.disposal)
        for pass in passes {
            for y in stride(from: frame.area.minY + pass.first, to: frame.area.maxY, by: pass.step) {
                try check(giflib.DGifGetLine(handle, &row, Int32(frame.area.width)))
                for x in row.indices { canvas.draw(colors[Int(row[x])], x: frame.area.minX + x, y: y) }
            }
        }
    }

    private func palette(clearAt clearIndex: UInt8?) -> [UInt32] {
        var colors = [UInt32](repeating: 0xFF00_0000, count: 256)
        if let palette = (handle.pointee.frame.palette ?? handle.pointee.palette)?.pointee {
            let entries = ByteReader(
                unsafeBytes: UnsafeRawBufferPointer(start: palette.colors, count: 3 * Int(palette.count)))
            for index in colors.indices { colors[index] |= UInt32(entries.number(at: 3 * index, bytes: 3)) }
        }
        if let clearIndex { colors[Int(clearIndex)] = 0 }
        return colors
    }

    private func readExtension(into frame: inout Frame) throws(SheenError) {
        var kind: Int32 = 0
        var block: UnsafePointer<UInt8>?
        try check(giflib.DGifGetExtension(handle, &kind, &block))
        // A block starts with its length. This one then has flags, the delay in hundredths of a second, and the
        // transparent colour's index.
        if kind == SHEEN_GRAPHICS_EXT_FUNC_CODE, let block, block[0] >= 4 {
            let disposal = block[1] >> 2 & 7
            frame.disposal = disposal == 2 ? .clear : disposal == 3 ? .restore : .keep
            frame.seconds = Double(Int(block[2]) | Int(block[3]) << 8) / 100
            frame.clearIndex = block[1] & 1 == 0 ? nil : block[4]
        }
        while block != nil { try check(giflib.DGifGetExtensionNext(handle, &block)) }
    }

    private func check(_ result: Int32) throws(SheenError) {
        guard result == 0 else { return }
        let cause = giflib.GifErrorString(handle.pointee.error).map { String(cString: $0) } ?? "giflib gives no reason"
        throw SheenError(rest.pointee.isEmpty ? "\(name) is cut short" : "\(name) is damaged: \(cause)")
    }
}
