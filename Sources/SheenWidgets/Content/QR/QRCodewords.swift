/// A text as the codewords of a QR code, by ISO/IEC 18004: in byte mode, at error correction level M.
struct QRCodewords {
    /// For each version, how many blocks the data is split into, and how many codewords of correction each block gets.
    private static let blockCounts: [UInt8] = [
        1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10, 10, 11, 13, 14, 16,
        17, 17, 18, 20, 21, 23, 25, 26, 28, 29, 31, 33, 35, 37, 38, 40, 43, 45, 47, 49,
    ]
    private static let correctionLengths: [UInt8] = [
        10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26,
        26, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28,
    ]

    /// The smallest version that holds the text.
    let version: QRVersion
    /// The data and its correction, in the order in which they are placed.
    let bytes: [UInt8]

    /// Nil if no version holds the text.
    init?(_ text: [UInt8]) {
        // The mode and the terminator take half a byte each.
        let fitting = QRVersion.all.first { 1 + $0.lengthBytes + text.count <= Self.capacity(of: $0) }
        guard let fitting else { return nil }
        version = fitting
        let blocks = Self.split(Self.padded(text, for: fitting), into: Int(Self.blockCounts[fitting.number - 1]))
        let generator = Self.generator(ofDegree: Int(Self.correctionLengths[fitting.number - 1]))
        bytes = Self.interleaved(blocks) + Self.interleaved(blocks.map { Self.remainder(of: $0, by: generator) })
    }

    /// How many of a version's codewords are data.
    private static func capacity(of version: QRVersion) -> Int {
        version.codewordCount - Int(blockCounts[version.number - 1]) * Int(correctionLengths[version.number - 1])
    }

    private static func padded(_ text: [UInt8], for version: QRVersion) -> [UInt8] {
        let byteMode: UInt8 = 0b0100
        let length = [UInt8(text.count >> 8), UInt8(text.count & 0xFF)].suffix(version.lengthBytes)
        // The mode has four bits, so every later byte straddles two codewords.
        let unshifted = [byteMode] + length + text + [0]
        let data = (1..<unshifted.count).map { unshifted[$0 - 1] << 4 | unshifted[$0] >> 4 }
        return data + (0..<capacity(of: version) - data.count).map { $0 % 2 == 0 ? 0xEC : 0x11 }
    }

    /// Where the data does not divide evenly, the last blocks are longer by one.
    private static func split(_ data: [UInt8], into count: Int) -> [[UInt8]] {
        let shortBlocks = count - data.count % count
        func start(of block: Int) -> Int { block * (data.count / count) + max(0, block - shortBlocks) }
        return (0..<count).map { Array(data[start(of: $0)..<start(of: $0 + 1)]) }
    }

    private static func interleaved(_ blocks: [[UInt8]]) -> [UInt8] {
        var bytes: [UInt8] = []
        for index in blocks[blocks.count - 1].indices {
            for block in blocks where index < block.count { bytes.append(block[index]) }
        }
        return bytes
    }

    /// The Reed-Solomon polynomial (x - 2⁰)(x - 2¹)…, with its highest term first.
    private static func generator(ofDegree degree: Int) -> [UInt8] {
        var terms: [UInt8] = [1]
        var root: UInt8 = 1
        for _ in 0..<degree {
            terms.append(0)
            for index in (1..<terms.count).reversed() { terms[index] ^= product(terms[index - 1], root) }
            root = product(root, 2)
        }
        return terms
    }

    private static func remainder(of block: [UInt8], by generator: [UInt8]) -> [UInt8] {
        var terms = block + [UInt8](repeating: 0, count: generator.count - 1)
        for start in block.indices {
            let factor = terms[start]
            for index in generator.indices { terms[start + index] ^= product(generator[index], factor) }
        }
        return Array(terms[block.count...])
    }

    /// Multiplies in GF(256), modulo x⁸ + x⁴ + x³ + x² + 1.
    private static func product(_ left: UInt8, _ right: UInt8) -> UInt8 {
        var result: UInt8 = 0
        for bit in (0..<8).reversed() { result = result << 1 ^ (result >> 7) * 0x1D ^ (right >> bit & 1) * left }
        return result
    }
}
