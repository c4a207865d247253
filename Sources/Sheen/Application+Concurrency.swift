#if !hasFeature(Embedded)
    extension Application {
        /// Runs until ``stop()``, for a program whose `main` is `async`.
        ///
        /// ``run()`` lets the main actor's tasks run, but it cannot if it is itself called from such a task, as it is
        /// after any `await`. This method yields to them sixty times a second, and so does not sleep on a still screen.
        @MainActor
        public func runWithTasks() async {
            let signals = catchTermination()
            repeat {
                await Task.yield()
                host.setNeedsFrames()
            } while !Task.isCancelled && !loop.isStopped(within: 1.0 / 60)
            signals?.finish()
        }
    }
#endif
