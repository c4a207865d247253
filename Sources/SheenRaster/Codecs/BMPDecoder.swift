import SheenKernels

extension Image {
    /// An uncompressed bitmap of 24 or 32 bits, as firmware keeps its logo.
    package convenience init?(bmp file: [UInt8]) {
        func number(at offset: Int, bytes: Int = 4) -> Int {
            Int(Int32(bitPattern: file.dropFirst(offset).prefix(bytes).reversed().reduce(0) { $0 << 8 | UInt32($1) }))
        }
        let start = number(at: 10)
        let rows = number(at: 22)
        let depth = number(at: 28, bytes: 2) / 8
        let size = PixelSize(width: number(at: 18), height: Int(clamping: rows.magnitude))
        guard file.starts(with: "BM".utf8), size.isWithinLimits, depth == 3 || depth == 4, number(at: 30) == 0 else {
            return nil
        }
        let pitch: Int = (size.width * depth + 3) & ~3
        guard start >= 0, start <= file.count - pitch * size.height else { return nil }
        self.init(validSize: size) { plane in
            for y in 0..<size.height {
                // Rows are stored from the bottom up, unless their count is negative.
                let row: Int = start + pitch * (rows < 0 ? y : size.height - 1 - y)
                for x in 0..<size.width {
                    let blue = row + x * depth
                    plane[x, y] =
                        0xFF00_0000 | UInt32(file[blue + 2]) << 16 | UInt32(file[blue + 1]) << 8 | UInt32(file[blue])
                }
            }
        }
    }
}
