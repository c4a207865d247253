/// Watches displays that have been released for the picture of the program that comes next.
final class HandOver {
    enum Finding: Equatable {
        /// Nothing has changed that matters.
        case nothingNew
        /// A successor has put a plane over ours. Some cards turn the output off if ours is then taken away.
        case covered
        case taken(by: Console.Successor)
        /// No successor has drawn, and there is no more time, or no more picture to hold.
        case abandoned
        /// The program that had taken a card has let go of it without drawing, as one that only probes does.
        case withdrawn
    }

    /// Seconds to wait after a successor first draws, since it lights its outputs one by one and may not want them all.
    private static var grace: Double { 1 }

    /// Seconds for which the cards are left alone after a program has opened one. Many open a card to probe it, close it,
    /// and then open it for good. Even asking whether it is free could get in the way of that.
    private static var probingTime: Double { 0.5 }

    var deadline: Double
    /// Whether the hand-over began only because another program has taken a card, and so may be withdrawn.
    var isTentative: Bool = false
    /// Whether a look has found ``Finding/covered``. The hand-over then lasts for as long as that successor does.
    private(set) var isCovered: Bool = false

    private let devices: DisplayDevices
    private var emulated: [FramebufferWatch] = []
    private var firstSeen: Double?
    /// When the cards were last asked whether they are free.
    private var lastProbe: Double?

    init(of devices: DisplayDevices, deadline: Double) {
        self.devices = devices
        self.deadline = deadline
    }

    /// Also looks for a program that only draws in /dev/fb0, which the kernel does not put on the screen by itself.
    func watchEmulatedFramebuffers(in environment: DisplayEnvironment) {
        // A device that Sheen cannot map is skipped, as it is of little use to a successor either.
        emulated = devices.emulatedFramebufferPaths.compactMap {
            try? FramebufferWatch(clearing: $0, on: environment.hardware)
        }
    }

    func look(at now: Double) -> Finding {
        let seen: [KMSDevice.Visibility] = devices.cards.map { $0.visibility }
        let showsOurs: Bool = seen.contains { $0.ours }
        let showsTheirs: Bool = seen.contains { $0.theirs }
        if isCovered {
            // Between two videos the successor has no plane, and still needs the output on.
            if showsOurs { return showsTheirs || devices.cardHeldByAnother != nil ? .nothingNew : .abandoned }
            return showsTheirs ? .taken(by: .other) : .abandoned
        }
        let isLate: Bool = now >= deadline
        if showsTheirs {
            firstSeen = firstSeen ?? now
            guard !showsOurs || now >= (firstSeen ?? now) + Self.grace else { return .nothingNew }
            isCovered = seen.contains { $0.theirsIsOverOurs }
            return isCovered ? .covered : .taken(by: devices.cardHeldByAnother == nil ? .other : .drmMaster)
        }
        if devices.framebuffers.contains(where: { $0.watch?.hasChanged(thoroughly: isLate) == true })
            || emulated.contains(where: { $0.hasChanged(thoroughly: isLate) && $0.show() })
        {
            return .taken(by: .other)
        }
        if isTentative && haveCardsBeenLeft(at: now) { return .withdrawn }
        // A successor may turn an output off before it lights it, so only a card that is gone counts as a lost picture.
        let hasDevice: Bool = devices.cards.contains { $0.isPresent } || devices.framebuffers.contains { $0.isPresent }
        return isLate || !hasDevice ? .abandoned : .nothingNew
    }

    private func haveCardsBeenLeft(at now: Double) -> Bool {
        lastProbe = lastProbe ?? now
        let lastSign = devices.cards.reduce(lastProbe ?? now) { max($0, $1.mastership.lastOpen) }
        guard now >= lastSign + Self.probingTime else { return false }
        lastProbe = now
        return devices.cardHeldByAnother == nil
    }
}
