import CSystem

nonisolated(unsafe) private(set) var allocationCount: Int = 0

/// Embedded Swift allocates through posix_memalign alone, and the linker sends those calls here.
@c(__wrap_posix_memalign) @used
public func countAllocation(_ result: UnsafeMutablePointer<UnsafeMutableRawPointer?>, _ alignment: Int, _ size: Int)
    -> Int32
{
    allocationCount += 1
    result.pointee = aligned_alloc(alignment, size)
    return result.pointee == nil ? ENOMEM : 0
}
