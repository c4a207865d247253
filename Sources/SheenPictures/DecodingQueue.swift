import SheenBase
import SheenRaster
import SheenSystem

/// Decodes pictures on a thread, in the order in which they were asked for. Several at once could take all memory.
final class DecodingQueue {
    /// A picture that has been asked for. One that is released before its turn is not decoded.
    final class Request {
        /// It is set on the loop's thread.
        fileprivate(set) var image: Result<Image, SheenError>?
        fileprivate let givesWay: Bool
        fileprivate let decode: () -> Result<Image, SheenError>

        /// - Parameter givesWay: Whether it may be slowed for the loop's sake. One with a time limit must not be.
        init(givesWay: Bool, decode: @escaping () -> Result<Image, SheenError>) {
            self.givesWay = givesWay
            self.decode = decode
        }
    }

    private let loop: EventLoop
    private let onArrival: () -> Void
    private var waiting: [Request] = []
    private var errand: Errand<Result<Image, SheenError>>?

    init(on loop: EventLoop, onArrival: @escaping () -> Void) {
        self.loop = loop
        self.onArrival = onArrival
    }

    /// The caller must hold the request for as long as it wants the picture.
    func add(_ request: Request) {
        waiting.append(request)
        startNext()
    }

    private func startNext() {
        while errand == nil && !waiting.isEmpty {
            var next = waiting.removeFirst()
            guard !isKnownUniquelyReferenced(&next) else { continue }
            let request = next
            errand = try? Errand(on: loop, givesWay: request.givesWay, work: request.decode) { [unowned(unsafe) self] in
                (request.image, errand) = ($0, nil)
                startNext()
                onArrival()
            }
            // Where no thread can be started, a late frame is better than no picture.
            if errand == nil { request.image = request.decode() }
        }
    }
}
