import SheenBase
import SheenProtocol

/// The steps of an installation, and which of them is under way.
package struct Checklist: Equatable {
    package enum State: String {
        case waiting, running, done, failed
    }

    package struct Row: Equatable {
        package let title: String
        package let detail: String
        package let state: State
    }

    var steps: [ChecklistStep] = []
    /// The current step, from 1. It is 0 before the first step, and one past the last once all are done.
    var current: Int = 0
    var detail: String = ""

    /// The step that is under way, from 1. It is 0 if none is.
    var running: Int { steps.indices.contains(current - 1) ? current : 0 }

    /// The part of the bar that the running step has, from 0 to 1. Nil if none is running.
    var phase: ClosedRange<Double>? {
        guard running > 0 else { return nil }
        func weight(ofFirst count: Int) -> Double { steps.prefix(count).reduce(0) { $0 + $1.weight } }
        let total = weight(ofFirst: steps.count)
        return weight(ofFirst: current - 1) / total...weight(ofFirst: current) / total
    }

    func rows(with setbacks: UnretriedFailures) -> [Row] {
        steps.indices.map { index in
            let number = index + 1
            let state: State =
                setbacks.includes(step: number)
                ? .failed : number == current ? .running : number < current ? .done : .waiting
            return Row(title: steps[index].title, detail: number == current ? detail : "", state: state)
        }
    }
}

extension Splash {
    package var checklistRows: [Checklist.Row] { checklist.rows(with: setbacks) }

    mutating func setChecklist(_ steps: [ChecklistStep]) {
        if progress.phase == checklist.phase && progress.creep == nil { progress.phase = 0...1 }
        checklist = Checklist(steps: steps)
        setbacks.forgetSteps()
    }

    mutating func run(step number: Int, detail: String, now: Double) throws(Refusal) -> [Effect] {
        let count = checklist.steps.count
        guard count > 0 else { throw Refusal(.unavailable, "there is no checklist; `steps` makes one") }
        guard number <= count else { throw Refusal(.badArgument, "there is no step \(number); the last is \(count)") }
        let isUnderWay = number == checklist.current && isOpen && !isUnattended && !setbacks.includes(step: number)
        setbacks.retry(step: number, job: nil)
        checklist.current = number
        checklist.detail = detail
        progress.isHidden = false
        lastReport = now
        guard !isUnderWay, let phase = checklist.phase else { return [] }
        forgetResult()
        return beginPhase(phase, seconds: nil, now: now)
    }
}
