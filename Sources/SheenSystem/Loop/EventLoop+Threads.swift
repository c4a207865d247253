import SheenBase

extension EventLoop {
    /// Carries values from any thread to a handler on the loop's thread, in the order in which they were posted.
    ///
    /// The handler stays on the loop, so it may use layers, which no other thread may touch.
    ///
    /// ```swift
    /// let progress = try application.loop.mailbox(of: Double.self) { gauge.setValue($0) }
    /// try EventLoop.startThread {
    ///     for step in 1...100 { copyBlock(step); progress.post(Double(step) / 100) }
    /// }
    /// ```
    public final class Mailbox<Value: Sendable>: @unchecked Sendable {
        fileprivate let bell: Bell
        private let lock: Lock = Lock()
        private var values: [Value] = []
        private var isOpen: Bool = true

        fileprivate init() throws(SheenError) { bell = try Bell() }

        /// Hands a value over, and never waits for the loop. Values wait in memory until the loop takes them.
        /// - Returns: False if the mailbox is closed or the loop has gone, which tells a worker to stop.
        @discardableResult
        public func post(_ value: Value) -> Bool {
            lock.holding {
                guard isOpen else { return false }
                if values.isEmpty { bell.ring() }
                values.append(value)
                return true
            }
        }

        /// Refuses further values. Those that were posted before still arrive, and then the handler is let go.
        public func close() {
            lock.holding { isOpen = false }
            bell.ring()
        }

        fileprivate func takeAll() -> (values: [Value], isOpen: Bool) {
            bell.silence()
            return lock.holding {
                defer { values = [] }
                return (values, isOpen)
            }
        }
    }

    /// Makes a mailbox whose values go to a handler on this loop. Call this on the loop's thread.
    /// - Throws: A ``SheenError`` if the process is out of descriptors.
    public func mailbox<Value: Sendable>(of type: Value.Type = Value.self, _ handler: @escaping (Value) -> Void)
        throws(SheenError) -> Mailbox<Value>
    {
        let mailbox = try Mailbox<Value>()
        let closer = Closer { mailbox.close() }
        _ = try watch(mailbox.bell.descriptor) { _, subscription in
            let (values, isOpen) = withExtendedLifetime(closer) { mailbox.takeAll() }
            if !isOpen { subscription.cancel() }
            for value in values { handler(value) }
        }
        return mailbox
    }

    /// Runs something that blocks or takes long on a thread of its own, with no need of Foundation or Dispatch.
    /// - Throws: A ``SheenError`` if the system refuses another thread.
    public static func startThread(_ work: @escaping @Sendable () -> Void) throws(SheenError) {
        try Threads.start(work)
    }
}

/// Runs an action when the last reference to it is released.
private final class Closer {
    private let action: () -> Void

    init(_ action: @escaping () -> Void) { self.action = action }

    deinit { action() }
}
