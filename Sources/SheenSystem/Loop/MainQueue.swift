import SheenBase

#if !hasFeature(Embedded)
    internal import CSystem

    /// Runs Dispatch's main queue, and with it the main actor, on a loop for as long as this lives.
    ///
    /// Dispatch has a descriptor and a callback for this, through which Foundation's run loop does the same.
    package final class MainQueue {
        private let descriptor: Int32
        private let subscription: EventLoop.Subscription

        /// Nil off the main thread, and in a program without Dispatch.
        package init?(on loop: EventLoop) throws(SheenError) {
            guard sheen_is_main_thread() else { return nil }
            let descriptor = sheen_main_queue_descriptor()
            guard descriptor >= 0 else { return nil }
            self.descriptor = descriptor
            subscription = try loop.watch(descriptor) { _ in
                var count: eventfd_t = 0
                eventfd_read(descriptor, &count)
                sheen_run_main_queue()
            }
            // Work that was queued before the descriptor was made has not signalled it.
            eventfd_write(descriptor, 1)
        }

        deinit {
            subscription.cancel()
            // If the loop was run from within the main queue, this object has consumed wake-ups that were meant for the
            // queue's outer runner.
            eventfd_write(descriptor, 1)
        }
    }
#endif
