#if !hasFeature(Embedded)
    internal import CSystem

    /// Runs something that blocks, on a thread of its own.
    package func runOnNewThread(_ work: @escaping @Sendable () -> Void) throws(SheenError) {
        final class Box {
            let work: () -> Void

            init(_ work: @escaping () -> Void) { self.work = work }
        }
        let box: Unmanaged<Box> = .passRetained(Box(work))
        var thread: pthread_t = pthread_t()
        let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { argument in
            if let argument { Unmanaged<Box>.fromOpaque(argument).takeRetainedValue().work() }
            return nil
        }
        let result: Int32 = pthread_create(&thread, nil, start, box.toOpaque())
        guard result == 0 else {
            box.release()
            throw SheenError("cannot start a thread", Errno(result))
        }
        pthread_detach(thread)
    }
#endif
