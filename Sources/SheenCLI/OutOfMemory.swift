#if hasFeature(Embedded)
    internal import CSystem

    /// Embedded Swift allocates through posix_memalign alone, and would go on with no memory and crash.
    /// The linker sends those calls here.
    @c(__wrap_posix_memalign) @used
    public func allocateOrExit(_ result: UnsafeMutablePointer<UnsafeMutableRawPointer?>, _ alignment: Int, _ size: Int)
        -> Int32
    {
        result.pointee = aligned_alloc(alignment, size)
        guard result.pointee == nil else { return 0 }
        let message: StaticString = "sheen: out of memory\n"
        write(STDERR_FILENO, message.utf8Start, message.utf8CodeUnitCount)
        // Aborts, so that whoever supervises the daemon sees a crash.
        abort()
    }
#endif
