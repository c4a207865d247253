import Sheen
import SheenModel

/// Finishes screenshots one after another, a step in each turn of the loop, so that frames and commands come between.
final class Screenshots {
    private struct Job {
        let request: Request.ID
        let screenshot: Screenshot
        let completion: ([UInt8]?) -> Void
    }

    private let loop: EventLoop
    private var queue: [Job] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in proceed() }

    init(loop: EventLoop) { self.loop = loop }

    /// The completion gets the PNG file, or nil if the screenshot is abandoned.
    func add(_ screenshot: Screenshot, for request: Request.ID, completion: @escaping ([UInt8]?) -> Void) {
        queue.append(Job(request: request, screenshot: screenshot, completion: completion))
        timer.fire(after: 0)
    }

    func cancel(_ request: Request.ID) { queue.removeAll { $0.request == request } }

    /// For when the daemon ends, which must not wait for them.
    func abandonAll() {
        while !queue.isEmpty { queue.removeFirst().completion(nil) }
    }

    private func proceed() {
        if let file = queue.first?.screenshot.proceed() { queue.removeFirst().completion(file) }
        timer.deadline = queue.isEmpty ? nil : loop.now
    }
}
