/// A buffer for bytes that are not secret, but may grow to megabytes. Embedded Swift would copy an array of them a byte
/// at a time, whereas ``WipedBytes`` calls `memcpy`.
package typealias ByteBuffer = WipedBytes
