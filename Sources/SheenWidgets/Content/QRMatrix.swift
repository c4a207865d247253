import SheenLayers

/// The modules of a QR code, from libqrencode, which is loaded when one is first needed.
package struct QRMatrix {
    /// As libqrencode gives it.
    private struct Symbol {
        let version: Int32
        let side: Int32
        let modules: UnsafePointer<UInt8>
    }

    package static var libraryName: String { "libqrencode.so.4" }

    let side: Int
    let isDark: [Bool]

    package init(_ text: String) throws(SheenError) {
        let library = try DynamicLibrary(Self.libraryName)
        let encode: @convention(c) (UnsafePointer<CChar>, Int32, Int32) -> UnsafeRawPointer? =
            try library.unsafeFunction("QRcode_encodeString8bit")
        let release: @convention(c) (UnsafeRawPointer) -> Void = try library.unsafeFunction("QRcode_free")
        let anySize: Int32 = 0
        let mediumCorrection: Int32 = 1
        guard let result = encode(text, anySize, mediumCorrection) else {
            throw SheenError("\(text.excerpt) cannot be made a QR code")
        }
        defer { release(result) }
        let symbol: Symbol = result.load(as: Symbol.self)
        side = Int(symbol.side)
        isDark = (0..<side * side).map { symbol.modules[$0] & 1 != 0 }
    }
}
