import SheenBase
import SheenPictures
import SheenSettings
import SheenSystem
import SheenThemes

/// Loads themes one after another while the loop runs. A helper process verifies large pictures' checksums and does the
/// surveys (``OpeningBudget/Survey``).
final class ThemeLoader {
    /// Gets nil if the daemon ends first.
    typealias Completion = (Result<SplashTheme, SheenError>?) -> Void

    /// The bytes that each survey's finding takes in the helper's shared memory.
    private static var stride: Int { MemoryLayout<OpeningBudget.Finding?>.stride }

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

    private func beginFirst() { openFirst(within: allowsHelpers ? .oneTurn : .unlimited, isVerified: false) }

    /// - Parameter isVerified: Whether a helper has been through the checksums.
    private func openFirst(within allowance: OpeningBudget, isVerified: Bool) {
        guard let choice = queue.first?.choice else { return }
        do {
            let theme = try library.load(choice, within: allowance)
            let isWhole = allowance.hasAllFindings && (isVerified || !allowance.hasSkippedChecksums)
            guard !isWhole else { return finishFirst(.success(theme)) }
            // A theme with surveys is opened again afterwards. This copy is dropped, so that its files are not held
            // twice.
            let kept = allowance.surveys.isEmpty ? theme : nil
            helper = try? makeHelper(for: kept, loadedFrom: choice, surveys: allowance.surveys)
            // Without a helper, it is better to be slow than to refuse.
            if helper == nil { openFirst(within: .unlimited, isVerified: false) }
        } catch {
            finishFirst(.failure(error))
        }
    }

    /// The helper loads the theme again, so its error names the file and the line. It writes the surveys' findings to
    /// shared memory.
    private func makeHelper(for theme: SplashTheme?, loadedFrom choice: String, surveys: [OpeningBudget.Survey])
        throws(SheenError) -> Helper
    {
        var helpersLibrary = library
        helpersLibrary.beforeEachPicture = {}
        let helper = try Helper(
            bytes: max(1, surveys.count * Self.stride), reading: [], on: loop,
            work: { _, memory throws(SheenError) in
                let allowance = OpeningBudget.unlimited
                _ = try helpersLibrary.load(choice, within: allowance)
                for index in surveys.indices {
                    let finding = allowance.finding(of: surveys[index], at: index)
                    memory.storeBytes(
                        of: finding, toByteOffset: index * Self.stride, as: OpeningBudget.Finding?.self)
                }
            },
            onReport: { [unowned(unsafe) self] report in
                if let failure = report.failure { return finishFirst(.failure(failure)) }
                if let theme { finishFirst(.success(theme)) } else { reopenFirst(withFindingsOf: surveys) }
            })
        helper.request(0)
        return helper
    }

    private func reopenFirst(withFindingsOf surveys: [OpeningBudget.Survey]) {
        var made = surveys
        for index in surveys.indices {
            made[index].finding = helper?.memory.bytes.load(
                fromByteOffset: index * Self.stride, as: OpeningBudget.Finding?.self)
        }
        openFirst(within: OpeningBudget(knowing: made), isVerified: true)
    }

    private func finishFirst(_ result: Result<SplashTheme, SheenError>) {
        helper = nil
        let completion = queue.removeFirst().completion
        if !queue.isEmpty { timer.fire(after: 0) }
        completion(result)
    }
}
