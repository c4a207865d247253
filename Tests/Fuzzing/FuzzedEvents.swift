import Sheen
import SheenModel
import SheenProtocol

/// Gives the model alone any events in any order, also those that no view would send at that moment.
struct FuzzedEvents {
    private static let keys: [Key] = [
        .enter, .escape, .tab, .backTab, .up, .down, .left, .right, .pageUp, .pageDown, .home, .end, .backspace, .clear,
        .character(" "), .character("a"), .character("1"),
    ]

    private static let users: [UInt32] = [0, 0, 1001]

    private var choices: Choices
    private var model = Model()
    private var now = 0.0
    private var lastRequest: Request.ID = 0
    private var answered: Set<Request.ID> = []

    static func run(_ bytes: [UInt8]) {
        var events = FuzzedEvents(choices: Choices(bytes))
        while !events.choices.isAtEnd && !events.model.hasExited { events.step() }
    }

    private mutating func step() {
        for effect in model.handle(nextEvent(), now: now) {
            switch effect {
            case .reply(_, let request), .replyOnceSaved(_, let request), .answer(_, let request):
                precondition(answered.insert(request).inserted, "a request has got two replies")
            default: break
            }
        }
        precondition(model.overlays.sheets.count <= Limit.sheets)
        for user in Self.users {
            let own = model.overlays.all.filter { $0.owner == user }
            precondition(own.count { !$0.isSheet } <= Limit.openQuestions)
            precondition(Set(own.map { Array($0.id.utf8) }).count == own.count)
        }
        guard choices.isAtEnd, !model.hasExited else { return }
        precondition((try? Model(saved: model.saved).saved) == model.saved)
    }

    private mutating func nextEvent() -> Event {
        switch choices.byte() % 16 {
        case 0...4:
            lastRequest += 1
            let request = Request(id: lastRequest, user: choices.pick(Self.users))
            return .command((try? Command.parse(line: choices.line())) ?? .status, from: request)
        case 5, 6: return .key(choices.pick(Self.keys), isFromDevice: choices.flag())
        case 7...9: return .gesture(nextGesture(), on: Int64(choices.byte() % 4))
        case 10:
            now += choices.pick([0, 0.1, 5, 100, 1e6])
            return .timeout
        case 11: return .withdrawn(lastRequest - Int64(choices.byte() % 4))
        case 12:
            var displays = DisplayState()
            displays.hasScreen = choices.flag()
            displays.isShowing = choices.flag()
            displays.isGivenUp = choices.flag()
            displays.isStandingBy = choices.flag()
            return .displaysChanged(displays)
        case 13: return .processEnded(Int32(choices.byte() % 3), choices.pick([.seen, .failed, .missed]))
        default:
            return choices.pick([
                .activity, .settled, .detailsRequested, .consoleRequested, .replaced, .handedOver,
                .restarted(continuesHandOver: true), .restarted(continuesHandOver: false),
            ])
        }
    }

    private mutating func nextGesture() -> Gesture {
        let number = Double(choices.byte())
        let caps: [KeyCap] = [.shift, .symbols, .more, .layout, .reveal] + Self.keys.map { .key($0) }
        let area = choices.pick(ScrollArea.allCases)
        let gestures: [Gesture] = [
            .choose(index: Int(number) % 5 - 1, title: choices.pick(["A", "B", "OK"])), .press(choices.pick(caps)),
            .pressButton(choices.pick([.ok, .cancel, .extra(1), .extra(9)])),
            .placeCaret(charactersAfter: Int(number) - 2), .scroll(area, to: ScrollPosition(offset: number)),
            .moveSheet(to: .medium),
            .moveSheet(to: .large),
            .dismissSheet, .activate(choices.pick(PlaygroundControl.allCases)), .setRadius(number / 5),
        ]
        return choices.pick(gestures)
    }
}
