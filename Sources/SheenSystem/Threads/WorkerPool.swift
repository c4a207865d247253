internal import CSystem

/// Threads that help the calling one through a list of tasks. Each is started when it is first wanted, sleeps between
/// jobs, and ends with the pool.
///
/// The caller takes tasks too, and never waits for a helper that has not begun one. So a helper that finds no free core
/// delays nothing.
package final class WorkerPool {
    /// Gets the number of a task, and that of the thread: 0 for the caller, and from 1 on for the helpers.
    package typealias Work = (_ task: Int, _ thread: Int) -> Void

    /// What the threads share. All of it is guarded by the lock.
    private final class Job {
        let lock: Lock = Lock()
        var work: Work?
        var waiting: Range<Int> = 0..<0
        var unfinished: Int = 0
        var helpers: Int = 0
        var seconds: Double = 0
        var isOver: Bool = false

        /// Does tasks until none is waiting.
        func takePart(as thread: Int) {
            while let (task, work) = lock.holding({ takeTask(for: thread) }) {
                let start = monotonicTime()
                work(task, thread)
                let spent = monotonicTime() - start
                lock.holding {
                    (seconds, unfinished) = (seconds + spent, unfinished - 1)
                    if unfinished == 0 && thread > 0 { lock.wakeAll() }
                }
            }
        }

        /// A helper's whole life.
        func serve(as thread: Int) {
            func waitForTask() -> Bool {
                lock.wait { isOver || hasTask(for: thread) }
                return !isOver
            }
            while lock.holding(waitForTask) { takePart(as: thread) }
        }

        private func hasTask(for thread: Int) -> Bool { !waiting.isEmpty && thread <= helpers }

        /// The caller works from the front and the helpers from the back. So from job to job a task mostly stays on the
        /// core whose cache holds its memory, which matters where cores share no cache.
        private func takeTask(for thread: Int) -> (Int, Work)? {
            guard hasTask(for: thread), let work else { return nil }
            return (thread == 0 ? waiting.removeFirst() : waiting.removeLast(), work)
        }
    }

    /// For so many seconds the caller stays awake while the last tasks end, since being woken would take as long.
    private static var patience: Double { 0.0003 }

    /// A daemon that locks its memory would otherwise lock 8 MB of stack for each thread.
    private static var stackBytes: Int { 256 * 1024 }

    /// How many threads have been started.
    package private(set) var count: Int = 0

    private let job: Job = Job()

    package init() {}

    deinit {
        job.lock.holding { job.isOver = true }
        job.lock.wakeAll()
    }

    /// Does all tasks, with at most so many helpers, and gives the seconds that they took together.
    package func share(tasks: Int, helpers: Int, _ work: @escaping Work) -> Double {
        // Without a thread, the caller does its tasks.
        while count < helpers && startThread(count + 1) { count += 1 }
        job.lock.holding {
            (job.work, job.waiting, job.unfinished, job.helpers, job.seconds) = (work, 0..<tasks, tasks, helpers, 0)
        }
        if helpers > 0 { job.lock.wakeAll() }
        job.takePart(as: 0)
        let end = monotonicTime() + Self.patience
        while job.lock.holding({ job.unfinished > 0 }) && monotonicTime() < end { sched_yield() }
        return job.lock.holding {
            job.lock.wait { job.unfinished == 0 }
            job.work = nil
            return job.seconds
        }
    }

    private func startThread(_ number: Int) -> Bool {
        (try? Threads.startInBackground(stackBytes: Self.stackBytes) { [job] in job.serve(as: number) }) != nil
    }
}
