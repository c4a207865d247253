import Sheen
import SheenModel

/// Finishes screenshots one after another, a step in each turn of the loop, so that frames and commands come between.
final class Screenshots {
    /// Gets the PNG file.
    typealias Completion = (Result<[UInt8], SheenError>) -> Void

    private struct Job {
        let request: Request.ID
        let screen: Screen
        let completion: Completion
        /// Nil while the screen is still waiting for a long text or a large picture.
        var screenshot: Screenshot?
        /// When the screenshot is taken even if the screen is incomplete.
        let deadline: Double
    }

    private static var longestWait: Double { 10 }
    private static var pollInterval: Double { 0.02 }

    private let loop: EventLoop
    private var queue: [Job] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in proceed() }

    init(loop: EventLoop) { self.loop = loop }

    /// The screenshot shows this moment, or else the first moment at which the screen is complete.
    func add(of screen: Screen, for request: Request.ID, completion: @escaping Completion) {
        var job = Job(request: request, screen: screen, completion: completion, deadline: loop.now + Self.longestWait)
        do { job.screenshot = try take(job) } catch { return completion(.failure(error)) }
        queue.append(job)
        timer.fire(after: 0)
    }

    func cancel(_ request: Request.ID) { queue.removeAll { $0.request == request } }

    func abandonAll() {
        while !queue.isEmpty { queue.removeFirst().completion(.failure(SheenError("the daemon is ending"))) }
    }

    private func take(_ job: Job) throws(SheenError) -> Screenshot? {
        job.screen.refresh()
        return job.screen.scene.isWhole || loop.now >= job.deadline ? try job.screen.scene.screenshot() : nil
    }

    private func proceed() {
        guard let job = queue.first else { return }
        do {
            if job.screenshot == nil { queue[0].screenshot = try take(job) }
            guard let screenshot = queue[0].screenshot else { return timer.fire(after: Self.pollInterval) }
            if let file = screenshot.proceed() { queue.removeFirst().completion(.success(file)) }
        } catch {
            queue.removeFirst().completion(.failure(error))
        }
        timer.deadline = queue.isEmpty ? nil : loop.now
    }
}
