internal import COnDemand
import SheenBase
import SheenSystem

/// The modules of a QR code, from libqrencode, which is loaded when one is first needed.
package struct QRMatrix {
    package static var libraryName: String { "libqrencode.so.4" }

    let side: Int
    let isDark: [Bool]

    package init(_ text: String) throws(SheenError) {
        let library = try DynamicLibrary(Self.libraryName).functions(sheen_bind_qrencode)
        let anySize: Int32 = 0
        guard let result = library.QRcode_encodeString8bit(text, anySize, SHEEN_QR_ECLEVEL_M) else {
            throw SheenError("\(text.excerpt) cannot be made a QR code")
        }
        defer { library.QRcode_free(result) }
        let symbol = result.pointee
        side = Int(symbol.side)
        isDark = (0..<side * side).map { symbol.modules[$0] & 1 != 0 }
    }
}
