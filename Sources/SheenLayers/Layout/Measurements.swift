import SheenValues

/// What a layer has answered when it was measured.
///
/// The answers serve twice. As a cache, they keep nested stacks from measuring their layers again and again. And after
/// a change the layer is asked the same questions anew: if it answers alike, the layers around it need no layout.
struct Measurements {
    enum Question {
        case size
        /// The height alone, so that a column does not depend on the widths of its labels.
        case height
        case leastHeight
        /// Its answer has a width of 1 if there is one, and the baseline as its height.
        case baseline
    }

    struct Entry {
        let question: Question
        let width: Double
        let answer: Size
    }

    /// The most answers that are kept.
    fileprivate static var capacity: Int { 64 }
    /// The most questions that are asked anew. More than that are mostly left over from earlier widths.
    fileprivate static var mostRepeated: Int { 4 }

    fileprivate var entries: [Entry] = []
    fileprivate var metrics: LayoutContext.Metrics?
    /// The `MeasuringRound` in which they were last checked.
    fileprivate var round: Int?
}

/// A stretch of time in which no layout of a polled layer has run, and so no size has changed unnoticed.
final class MeasuringRound {
    private(set) var number: Int = 0
    /// How many layers are in the middle of answering.
    fileprivate var depth: Int = 0

    func beginNext() { number &+= 1 }

    /// For a question that may come from a polled layer's layout, and not from another question.
    /// - Returns: Whether a round has begun.
    @discardableResult
    func beginNextUnlessMeasuring() -> Bool {
        if depth == 0 { beginNext() }
        return depth == 0
    }
}

extension Layer {
    /// Whether its size can change unnoticed, as of the last `checkMeasurements`.
    final var isVolatile: Bool { !reportsChanges || !tracker.volatile.isEmpty }

    /// Answers a question, from the cache if it can.
    @_optimize(speed)
    final func answer(_ question: Measurements.Question, width: Double, in context: LayoutContext) -> Size {
        checkMeasurements(in: context)
        for entry in measurements.entries where entry.width == width && entry.question == question {
            return entry.answer
        }
        let answer = ask(question, width: width, in: context)
        if measurements.entries.count == Measurements.capacity { measurements.entries.removeFirst() }
        measurements.entries.append(Measurements.Entry(question: question, width: width, answer: answer))
        return answer
    }

    /// Prepares for a question from a subclass's code, which may just have set any property of any layer.
    final func prepareForOutsideQuestion(in context: LayoutContext) {
        // Within another question a new round would have all layers around this one measured again, level by level.
        if !context.round.beginNextUnlessMeasuring() { doubtVolatileSizes() }
        if !reportsChanges { forgetMeasurements() }
    }

    /// Drops the answers if they no longer hold, and then has the superlayer measured and laid out again.
    @_optimize(speed)
    final func checkMeasurements(in context: LayoutContext) {
        let hasNewMetrics = measurements.metrics != context.metrics
        guard
            hasNewMetrics || !tracker.pending.isDisjoint(with: [.size, .sizeWithin])
                || (isVolatile && measurements.round != context.round.number)
        else { return }
        (measurements.metrics, measurements.round) = (context.metrics, context.round.number)
        if reportsChanges { checkSublayers(in: context) }
        let isInDoubt = !reportsChanges || tracker.pending.contains(.size)
        tracker.pending.subtract([.size, .sizeWithin])
        if hasNewMetrics || (isInDoubt && !answersAlike(in: context)) { forgetMeasurements() }
    }

    private func doubtVolatileSizes() {
        guard isVolatile else { return }
        measurements.round = nil
        var start = 0
        while let slot = tracker.volatile.first(from: start), slot < sublayers.count {
            sublayers[slot].doubtVolatileSizes()
            start = slot + 1
        }
    }

    private func checkSublayers(in context: LayoutContext) {
        var start = 0
        while true {
            let slot = min(tracker.active.first(from: start) ?? .max, tracker.volatile.first(from: start) ?? .max)
            guard slot < sublayers.count else { return }
            let sublayer = sublayers[slot]
            if !sublayer.isHidden { sublayer.checkMeasurements(in: context) }
            let isVolatile = !sublayer.isHidden && sublayer.isVolatile
            if isVolatile != tracker.volatile[slot] {
                tracker.volatile[slot] = isVolatile
                setNeedsLayout()
            }
            start = slot + 1
        }
    }

    private func answersAlike(in context: LayoutContext) -> Bool {
        measurements.entries.count <= Measurements.mostRepeated
            && measurements.entries.allSatisfy { ask($0.question, width: $0.width, in: context) == $0.answer }
    }

    private func forgetMeasurements() {
        guard !measurements.entries.isEmpty else { return }
        measurements.entries.removeAll(keepingCapacity: true)
        tracker.noteInSuperlayers([.size, .layout])
    }

    private func ask(_ question: Measurements.Question, width: Double, in context: LayoutContext) -> Size {
        context.round.depth += 1
        defer { context.round.depth -= 1 }
        return switch question {
        case .size: sizeThatFits(width: width, in: context)
        case .height: Size(width: 0, height: heightThatFits(width: width, in: context))
        case .baseline: firstBaseline(width: width, in: context).map { Size(width: 1, height: $0) } ?? .zero
        case .leastHeight: Size(width: 0, height: leastHeight(width: width, in: context))
        }
    }
}
