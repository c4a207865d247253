import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// Gives a view the frames of one picture at one size, as its screen's schedule allows.
package final class PictureSupply {
    package typealias Decode = (_ frame: Int) throws(SheenError) -> Image
    package typealias Delivery = (frame: Int, image: Result<Image, SheenError>)

    private enum State {
        case idle
        case decoding(frame: Int, DecodingSchedule.Need)
        case decodingOnThread(frame: Int, DecodingQueue.Request)
        case ready(frame: Int, pixels: Result<Mapping, SheenError>)
    }

    package let schedule: DecodingSchedule?

    private let size: PixelSize
    private var instructions: Int64
    private let files: [KeptFile]
    private let isDrawing: Bool
    private let decode: Decode
    private var helper: Helper?
    /// Whether the helper's copy of this process's memory may have a secret in it. It then ends after one frame.
    private var helperMayHoldSecret: Bool = false
    private var state: State = .idle

    /// - Parameters:
    ///   - size: That of the images that `decode` gives.
    ///   - isDrawing: Whether it is an SVG, whose time limit a thread of low priority could miss.
    ///   - schedule: With none, every frame is decoded at once.
    package init(
        size: PixelSize, instructions: Int64, from files: [KeptFile], isDrawing: Bool = false,
        on schedule: DecodingSchedule?, decode: @escaping Decode
    ) {
        self.size = size
        self.instructions = instructions
        self.files = files
        self.isDrawing = isDrawing
        self.schedule = schedule
        self.decode = decode
    }

    deinit { rest() }

    /// Whether a helper decodes its frames.
    package var isSlow: Bool { schedule != nil && instructions > DecodingSchedule.instructionsInTheLoop }

    /// Whether a picture has been left to a thread. That cannot be stopped, so its picture may as well be shown.
    package var isOnThread: Bool { if case .decodingOnThread = state { true } else { false } }

    /// Raises the estimate for a frame that may cost more than those before it. Later frames are taken to cost as much.
    package func expect(instructions count: Int64) { instructions = max(instructions, count) }

    /// The frame asked for, or one asked for earlier that has just come. With nil, ask again in the next update.
    package func image(ofFrame frame: Int, need: DecodingSchedule.Need) -> Delivery? {
        // A process is for files. A picture that is in memory has no decoder to keep apart.
        guard let schedule, schedule.queue != nil || !files.isEmpty else { return decodeNow(frame) }
        if !isSlow && schedule.admit(instructions: instructions) { return decodeNow(frame) }
        switch state {
        case .ready(let frame, let pixels):
            state = .idle
            return (frame, pixels.map { Scaler.image(Cutout(size), of: $0, size: size) })
        case .decoding(let frame, let earlierNeed): if need > earlierNeed { wait(for: frame, need: need) }
        case .decodingOnThread(let frame, let request):
            guard let image = request.image else { break }
            state = .idle
            return (frame, image)
        case .idle where isSlow && schedule.queue != nil:
            let request = DecodingQueue.Request(givesWay: !isDrawing) { [decode] in
                Result { () throws(SheenError) in try decode(frame) }
            }
            state = .decodingOnThread(frame: frame, request)
            schedule.queue?.add(request)
            if request.image != nil { return image(ofFrame: frame, need: need) }
        case .idle:
            guard isSlow, need == .passing || !schedule.isHelperAtWork else { break }
            // Where no process can be started, a late frame is better than no picture.
            guard let helper = helper ?? (try? makeHelper(for: schedule)) else { return decodeNow(frame) }
            self.helper = helper
            helper.request(frame)
            wait(for: frame, need: need)
        }
        schedule.doWithout(need)
        return nil
    }

    /// Ends the helper process. The next request for a frame starts another.
    package func rest() {
        if case .decoding(_, let need) = state, need > .passing { schedule?.helperDidFinish() }
        state = .idle
        helper = nil
    }

    private func wait(for frame: Int, need: DecodingSchedule.Need) {
        state = .decoding(frame: frame, need)
        if need > .passing { schedule?.isHelperAtWork = true }
    }

    private func decodeNow(_ frame: Int) -> Delivery {
        (frame, Result { () throws(SheenError) in try decode(frame) })
    }

    private func makeHelper(for schedule: DecodingSchedule) throws(SheenError) -> Helper {
        try Image.check(size)
        helperMayHoldSecret = schedule.mayHoldSecret
        return try Helper(
            bytes: 4 * size.width * size.height, reading: files, on: schedule.loop,
            work: { frame, memory throws(SheenError) in try decode(frame).copy(toUnsafeBytes: memory) },
            onReport: { [unowned(unsafe) self] in take($0) })
    }

    private func take(_ report: HelperProcess.Report) {
        schedule?.helperSeconds += report.seconds
        // The helper has died between two requests, and the next request will start another.
        guard case .decoding(let frame, let need) = state, let memory = helper?.memory else { return rest() }
        let path = files[min(frame, files.count - 1)].path
        let failure = report.failure.map {
            $0.description.includes(path) ? $0 : SheenError("\(path): \($0.description)")
        }
        state = .ready(frame: frame, pixels: failure.map { .failure($0) } ?? .success(memory))
        if failure != nil || helperMayHoldSecret { helper = nil }
        if need > .passing { schedule?.helperDidFinish() }
    }
}
