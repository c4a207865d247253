/// A view of rows of elements. It owns nothing, so it is valid only as long as the storage that it came from.
///
/// Kernels work on whole vectors, so ``slack`` elements past the end of every row must be readable and writable.
/// What they hold is preserved.
@usableFromInline package struct Plane<Element: FixedWidthInteger & BitwiseCopyable> {
    @inlinable package static var slack: Int { 8 }

    @usableFromInline let base: UnsafeMutablePointer<Element>
    /// The distance between rows, in elements. With 0, one row stands for all.
    @usableFromInline package let stride: Int
    @usableFromInline package let width: Int
    @usableFromInline package let height: Int

    @inlinable
    package init(unsafeBase base: UnsafeMutablePointer<Element>, stride: Int, width: Int, height: Int) {
        self.base = base
        self.stride = stride
        self.width = width
        self.height = height
    }

    @inlinable
    package subscript(x: Int, y: Int) -> Element {
        get { row(y)[checked(x)] }
        nonmutating set { row(y)[checked(x)] = newValue }
    }

    @inlinable @inline(__always)
    package func row(_ y: Int) -> UnsafeMutableBufferPointer<Element> {
        precondition(y >= 0 && y < height)
        return UnsafeMutableBufferPointer(start: unsafeRow(y), count: width)
    }

    @inlinable @inline(__always)
    package func part(x: Int, y: Int, width: Int, height: Int) -> Plane {
        precondition(x >= 0 && width >= 0 && x + width <= self.width)
        precondition(y >= 0 && height >= 0 && y + height <= self.height)
        return Plane(unsafeBase: unsafeRow(y) + x, stride: stride, width: width, height: height)
    }

    /// Row `y`, `count` times over.
    @inlinable @inline(__always)
    package func repeating(row y: Int, count: Int) -> Plane {
        precondition(y >= 0 && y < height)
        return Plane(unsafeBase: unsafeRow(y), stride: 0, width: width, height: count)
    }

    /// Replaces row `y`. Embedded Swift's own `update(from:)` makes a call for each element.
    @inlinable
    package func setRow(_ y: Int, to elements: UnsafeMutableBufferPointer<Element>) {
        precondition(elements.count == width)
        UnsafeMutableRawBufferPointer(row(y)).copyMemory(from: UnsafeRawBufferPointer(elements))
    }

    @inlinable @inline(__always)
    func unsafeRow(_ y: Int) -> UnsafeMutablePointer<Element> { base + y &* stride }

    @inlinable @inline(__always)
    func checked(_ x: Int) -> Int {
        precondition(x >= 0 && x < width)
        return x
    }
}

/// Owns the memory behind planes, and reuses it when they change shape.
package final class PlaneStorage<Element: FixedWidthInteger & BitwiseCopyable> {
    private var memory: UnsafeMutableRawPointer
    package private(set) var capacity: Int

    package init(capacity: Int = 0) {
        self.capacity = capacity
        self.memory = Self.allocate(capacity)
    }

    deinit { memory.deallocate() }

    /// A plane of undefined contents. If it outgrows the storage, planes handed out earlier become invalid.
    package func plane(width: Int, height: Int) -> Plane<Element> {
        precondition(width >= 0 && height >= 0)
        if width * height > capacity {
            memory.deallocate()
            capacity = max(width * height, capacity + capacity / 2)
            memory = Self.allocate(capacity)
        }
        return Plane(
            unsafeBase: memory.assumingMemoryBound(to: Element.self), stride: width, width: width, height: height)
    }

    package func zeroedPlane(width: Int, height: Int) -> Plane<Element> {
        let result: Plane<Element> = plane(width: width, height: height)
        result.base.update(repeating: 0, count: width * height)
        return result
    }

    private static func allocate(_ capacity: Int) -> UnsafeMutableRawPointer {
        let count: Int = capacity + Plane<Element>.slack
        let memory: UnsafeMutableRawPointer = .allocate(byteCount: count * MemoryLayout<Element>.stride, alignment: 64)
        memory.bindMemory(to: Element.self, capacity: count)
        return memory
    }
}

extension Plane where Element == UInt8 {
    /// The same memory as words. Nil if its rows do not start at multiples of four.
    package var words: Plane<UInt32>? {
        guard (Int(bitPattern: base) | stride) & 3 == 0 else { return nil }
        return Plane<UInt32>(
            unsafeBase: UnsafeMutableRawPointer(base).assumingMemoryBound(to: UInt32.self), stride: stride / 4,
            width: width / 4, height: height)
    }
}

extension Plane where Element == UInt32 {
    /// The same memory as bytes.
    var bytes: Plane<UInt8> {
        Plane<UInt8>(
            unsafeBase: UnsafeMutableRawPointer(base).assumingMemoryBound(to: UInt8.self), stride: 4 * stride,
            width: 4 * width, height: height)
    }
}
