#if !hasFeature(Embedded)
    import SheenBase
    import SheenProtocol
    import SheenSystem

    extension SplashClient {
        /// Shows an alert, and suspends until a person or the timeout has chosen. Cancelling the task withdraws it.
        /// - Throws: A ``ClientError``, or `CancellationError`.
        public func alert(
            _ title: String, message: String = "", buttons: [String] = [], defaultButton: Int? = nil,
            timeout: Double? = nil
        ) async throws -> Choice {
            let request = AlertRequest(
                title, message: message, buttons: buttons, defaultButton: defaultButton, timeout: timeout)
            // One thread reads from the connection. The other only shuts the socket down, which the kernel makes safe.
            nonisolated(unsafe) let connection: DaemonConnection = try DaemonConnection(to: socketPath)
            let result: Result<JSON?, ClientError> = try await withTaskCancellationHandler {
                try await withCheckedThrowingContinuation { continuation in
                    // A person may take hours, which is too long to hold one of the few threads that tasks share.
                    do throws(SheenError) {
                        try EventLoop.startThread {
                            continuation.resume(
                                returning: Result { () throws(ClientError) in
                                    try connection.perform(.open(.alert(request)))
                                })
                        }
                    } catch {
                        continuation.resume(throwing: error)
                    }
                }
            } onCancel: {
                connection.socket.hangUp()
            }
            if case .failure = result { try Task.checkCancellation() }
            return Choice(try result.get())
        }
    }
#endif
