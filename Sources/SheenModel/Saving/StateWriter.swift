import SheenBase
import SheenProtocol

/// Turns a model into its saved bytes, in steps that are short even where its texts come to megabytes.
package struct StateWriter {
    private static var bytesInAStep: Int { 256 * 1024 }

    private let model: Model
    /// Each is saved as the command that would open it, and those take long to put together.
    private var overlays: [JSON] = []
    private var writer: JSONWriter?

    package init(_ model: Model) { self.model = model }

    /// Does the next step, and gives the bytes if that was the last.
    package mutating func proceed() -> [UInt8]? {
        var room = Self.bytesInAStep
        for overlay in model.overlays.lasting.dropFirst(overlays.count) {
            overlays.append(overlay.saved)
            room -= ([overlay.traits.title, overlay.traits.text] + (overlay.traits.choices ?? [])).byteCount
            guard room > 0 else { return nil }
        }
        if writer == nil { writer = JSONWriter(model.json(withOverlays: overlays), isExact: true) }
        return writer?.proceed(bytes: room)
    }
}
