import SheenValues

/// Tells the keys that a person means from those of a barcode scanner, and from a press that was meant for what
/// showed a moment ago.
package struct KeyGuard: Equatable, Sendable {
    package enum Verdict {
        case meant
        /// The key is part of a burst. It is text, and must not move the focus or press anything.
        case scanned
        /// The key would answer something that nobody has had the time to read.
        case early
    }

    /// For this many seconds after a new target has appeared, no key press can be meant for it.
    package static var readingTime: Double { 0.5 }
    /// This many characters make a burst, if each comes within ``typingGap`` of the one before.
    private static var burstLength: Int { 3 }
    private static var typingGap: Double { 0.1 }
    /// A scanner may pause before the Enter or Tab that ends its code.
    private static var suffixGap: Double { 0.3 }
    /// No person types two keys within this many seconds, so a shorter gap reveals even the shortest scanned code.
    private static var machineGap: Double { 0.05 }

    package private(set) var lastKeyTime: Double = -.infinity
    private var readyTime: Double = -.infinity
    /// How many characters have come in quick succession, not counting spaces.
    private var characters: Int = 0

    package init() {}

    /// Records that keys have a new target from this moment, such as the next question.
    package mutating func noteNewTarget(at now: Double) {
        readyTime = now + Self.readingTime
        characters = 0
    }

    /// - Parameters:
    ///   - isFromDevice: False for a program's key, which may rightly come at any speed.
    ///   - isTyping: Whether a text field has the focus, in which case a scanned code is wanted input.
    package mutating func judge(_ key: Key, at now: Double, isFromDevice: Bool, isTyping: Bool) -> Verdict {
        let gap = now - lastKeyTime
        lastKeyTime = now
        if isTyping, case .character = key { readyTime = -.infinity }
        if !isTyping && isInBurst(key, after: gap, isFromDevice: isFromDevice) { return .scanned }
        guard isFromDevice, now < readyTime, key.activates || key == .escape else { return .meant }
        // Someone who hammers on a key has not read anything yet.
        readyTime = now + Self.readingTime
        return .early
    }

    private mutating func isInBurst(_ key: Key, after gap: Double, isFromDevice: Bool) -> Bool {
        if gap > (characters >= Self.burstLength ? Self.suffixGap : Self.typingGap) { characters = 0 }
        let isScanned = characters >= Self.burstLength || (isFromDevice && characters > 0 && gap < Self.machineGap)
        switch key {
        case .character(" "): if !isScanned { characters = 0 }
        case .character: characters = min(characters + 1, Self.burstLength)
        default:
            // A scanner's suffix may be several keys. A program imitates a scanner with a text and a single Enter.
            if isFromDevice && isScanned { return true }
            characters = 0
            return isScanned && key == .enter
        }
        return isScanned
    }
}
