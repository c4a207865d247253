/// Bytes that are no secret, but may grow to megabytes. Embedded Swift would copy an array of them a byte at a time, and
/// this calls `memcpy`.
package typealias ByteBuffer = WipedBytes
