#if !canImport(SheenKernelsNEON)
    /// Eight pixels in the form that this CPU blends best: here, as they are in memory.
    @usableFromInline typealias Colors = Pixels

    /// A number of 255ths for each of eight pixels.
    @usableFromInline typealias Amounts = Channels

    extension Channels {
        @inlinable @_transparent init(level: UInt8) { self.init(all: UInt16(level)) }
        @inlinable @_transparent init(loading source: UnsafeRawPointer) { self = Pixels(widening: source).paired }

        @inlinable @_transparent
        func scaled(by factor: Channels) -> Channels { (self * factor).over255 }

        @inlinable @_transparent func masked(by mask: Channels) -> Channels { (pixels & mask.pixels).channels }
    }
#endif
