import SheenBase
import SheenLayers
import SheenValues

/// Finds the roomiest layout in which a card's contents fit, and caches the card's size until something changes.
package struct CardFitter {
    package struct Attempt {
        let size: Size
        /// Whether no text and no button has to be scrolled to.
        let showsAll: Bool
        /// Whether the title, the start of the message and some choices are in sight.
        let showsEssentials: Bool

        package init(size: Size, showsAll: Bool, showsEssentials: Bool) {
            self.size = size
            self.showsAll = showsAll
            self.showsEssentials = showsEssentials
        }
    }

    /// Text shrinks to at most this fraction of its size in order to show whole. If that is not enough, it scrolls.
    private static var smallestWholeText: Double { 0.6 }

    private var last: (room: Size, textVersion: Int, size: Size)?

    mutating func reset() { last = nil }

    /// The card's size, if nothing has changed since it was fitted into that room.
    func size(within room: Size, in context: LayoutContext) -> Size? {
        last?.room == room && last?.textVersion == context.textVersion ? last?.size : nil
    }

    /// Searches for the density to use. The last call to `arrange` is with the chosen density.
    static func fitting(_ room: Size, largestText: Double, in context: LayoutContext, by arrange: (Density) -> Attempt)
        -> CardFitter
    {
        let size = search(largestText: largestText, in: context, arrange).size
        return CardFitter(last: (room, context.textVersion, size))
    }

    private static func search(largestText: Double, in context: LayoutContext, _ arrange: (Density) -> Attempt)
        -> Attempt
    {
        let usual = arrange(.usual)
        if usual.showsAll { return usual }
        let shrinking = Density.shrinking(largestText: largestText, in: context)
        // A long text takes long to lay out, so the tightest case says whether the others are worth trying.
        let readable = shrinking.filter { $0.text >= smallestWholeText }
        let canShowAll = readable.last.map { arrange($0).showsAll } == true
        func isEnough(_ attempt: Attempt) -> Bool { canShowAll ? attempt.showsAll : attempt.showsEssentials }
        for density in Density.roomy {
            let attempt = arrange(density)
            if isEnough(attempt) { return attempt }
        }
        return arrange(
            (canShowAll ? readable : shrinking).firstFromWhichAll { isEnough(arrange($0)) } ?? .tightest(in: context))
    }
}
