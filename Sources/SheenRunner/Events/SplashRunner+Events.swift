extension SplashRunner {
    /// Tells a user of all that happens from now on.
    /// - Parameters:
    ///   - hasRoom: While it gives false, nothing is sent.
    ///   - send: Gets whole lines.
    package func subscribe(_ user: UInt32, hasRoom: @escaping () -> Bool, send: @escaping ([UInt8]) -> Void)
        -> EventStream
    {
        let stream = EventStream(for: user, from: subscribers.snapshot(of: self), hasRoom: hasRoom, send: send)
        subscribers.add(stream)
        return stream
    }

    package func unsubscribe(_ stream: EventStream) { subscribers.remove(stream) }

    /// Sends each subscriber that has room what it has not heard yet.
    package func updateSubscribers() { subscribers.catchUp(with: self) }
}
