import Sheen

extension Picture {
    /// The bytes of its PNG file.
    func png() throws(SheenError) -> [UInt8] {
        guard isOpaque else { return pngWithAlpha }
        return try Image(size: size) { color(Double($0) + 0.5, Double($1) + 0.5) }.png()
    }

    /// `Image.png()` leaves the alpha out. This file has it, and is not compressed.
    private var pngWithAlpha: [UInt8] {
        let (bitsInASample, colorWithAlpha): (UInt8, UInt8) = (8, 6)
        let header = bigEndian(UInt32(size.width)) + bigEndian(UInt32(size.height)) + [bitsInASample, colorWithAlpha]
        var file: [UInt8] = [0x89] + Array("PNG\r\n\u{1A}\n".utf8)
        file += chunk("IHDR", header + [0, 0, 0])
        file += chunk("IDAT", zlibStream(storing: (0..<size.height).map(row)))
        return file + chunk("IEND", [])
    }

    /// A row's samples, after the byte that says that they are not filtered.
    private func row(_ y: Int) -> [UInt8] {
        var bytes: [UInt8] = [0]
        for x in 0..<size.width {
            let pixel = color(Double(x) + 0.5, Double(y) + 0.5)
            bytes += [pixel.red, pixel.green, pixel.blue, pixel.alpha].map { UInt8(clamping: Int($0 * 255 + 0.5)) }
        }
        return bytes
    }
}

/// Each block must be under 64 KiB.
private func zlibStream(storing blocks: [[UInt8]]) -> [UInt8] {
    var stream: [UInt8] = [0x78, 0x01]
    var adler: (low: UInt32, high: UInt32) = (1, 0)
    for (index, block) in blocks.enumerated() {
        let (low, high) = (UInt8(block.count & 255), UInt8(block.count >> 8))
        stream += [index == blocks.count - 1 ? 1 : 0, low, high, ~low, ~high]
        stream += block
        for byte in block {
            adler.low = (adler.low + UInt32(byte)) % 65_521
            adler.high = (adler.high + adler.low) % 65_521
        }
    }
    return stream + bigEndian(adler.high << 16 | adler.low)
}

private func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(name.utf8) + data
    var crc = UInt32.max
    for byte in body {
        crc ^= UInt32(byte)
        for _ in 0..<8 { crc = crc >> 1 ^ (crc & 1 == 1 ? 0xEDB8_8320 : 0) }
    }
    return bigEndian(UInt32(data.count)) + body + bigEndian(~crc)
}

private func bigEndian(_ value: UInt32) -> [UInt8] { withUnsafeBytes(of: value.bigEndian) { Array($0) } }
