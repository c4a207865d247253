import Sheen

/// Loads themes one after another while the loop runs. A helper verifies large pictures' checksums.
final class ThemeLoader {
    /// Gets nil if the daemon ends first.
    typealias Completion = (Result<Theme, SheenError>?) -> Void

    private let library: ThemeLibrary
    private let loop: EventLoop
    private let allowsHelpers: Bool
    private var queue: [(choice: String, completion: Completion)] = []
    private var helper: Helper?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in beginFirst() }

    init(_ library: ThemeLibrary, loop: EventLoop, allowsHelpers: Bool) {
        self.library = library
        self.loop = loop
        self.allowsHelpers = allowsHelpers
    }

    var isBusy: Bool { !queue.isEmpty }

    /// Most themes are loaded before this returns.
    func load(_ choice: String, completion: @escaping Completion) {
        queue.append((choice, completion))
        if queue.count == 1 { beginFirst() }
    }

    func abandonAll() {
        helper = nil
        while !queue.isEmpty { queue.removeFirst().completion(nil) }
    }

    private func beginFirst() {
        guard let choice = queue.first?.choice else { return }
        do {
            let theme = try library.load(choice, checksums: allowsHelpers ? .oneTurn : .unlimited)
            guard !theme.origin.isVerified else { return finishFirst(.success(theme)) }
            helper = try? verify(theme, loadedFrom: choice)
            // Without a helper, it is better to be slow than to refuse.
            if helper == nil { finishFirst(.success(try library.load(choice))) }
        } catch {
            finishFirst(.failure(error))
        }
    }

    /// The helper loads the theme again, so its error names the file and the line.
    private func verify(_ theme: Theme, loadedFrom choice: String) throws(SheenError) -> Helper {
        var helpersLibrary = library
        helpersLibrary.beforeEachPicture = {}
        let helper = try Helper(
            bytes: 1, reading: [], on: loop,
            work: { _, _ throws(SheenError) in _ = try helpersLibrary.load(choice) },
            onReport: { [unowned(unsafe) self] report in
                finishFirst(report.failure.map { .failure($0) } ?? .success(theme))
            })
        helper.request(0)
        return helper
    }

    private func finishFirst(_ result: Result<Theme, SheenError>) {
        helper = nil
        let completion = queue.removeFirst().completion
        if !queue.isEmpty { timer.fire(after: 0) }
        completion(result)
    }
}
