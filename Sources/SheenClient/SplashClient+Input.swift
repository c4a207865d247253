import SheenBase
import SheenValues

// Input, as if from a device. Only root and the daemon's own user may send it.
extension SplashClient {
    /// Presses a key.
    public func key(_ key: Key) throws(ClientError) { try perform(.key(key)) }

    /// Types each character in turn. A line feed is Enter. More than 2,048 bytes are refused.
    public func type(_ text: String) throws(ClientError) { try perform(.type(WipedBytes(text.utf8))) }

    /// Taps the first display. Call ``sync()`` first, so that the overlay has arrived.
    public func tap(_ point: Point) throws(ClientError) { try perform(.tap(point)) }

    /// Drags a finger over the first display, and blocks until it lifts.
    ///
    /// The points are pixels. It takes up to 60 `seconds`, and by default 0.3.
    public func drag(from: Point, to: Point, seconds: Double? = nil) throws(ClientError) {
        try perform(.drag(from: from, to: to, seconds: seconds))
    }
}
