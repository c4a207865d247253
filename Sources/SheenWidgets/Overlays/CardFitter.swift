import SheenLayers

/// Finds the roomiest layout in which a card shows what it has to, and keeps it until something changes.
struct CardFitter {
    struct Attempt {
        let size: Size
        /// Whether no text and no button has to be scrolled to.
        let showsAll: Bool
        /// Whether the title, the start of the message and some choices are in sight.
        let showsEssentials: Bool
    }

    /// Text that would have to be a smaller fraction of its size is better scrolled.
    private static var smallestWholeText: Double { 0.6 }

    private var last: (room: Size, textVersion: Int, size: Size)?

    mutating func reset() { last = nil }

    /// The card's size, if nothing has changed since it was fitted into that room.
    func size(within room: Size, in context: LayoutContext) -> Size? {
        last?.room == room && last?.textVersion == context.textVersion ? last?.size : nil
    }

    /// The last call to `arrange` is with the fit that it has chosen.
    static func fitting(_ room: Size, in context: LayoutContext, by arrange: (Fit) -> Attempt) -> CardFitter {
        let size = search(arrange).size
        return CardFitter(last: (room, context.textVersion, size))
    }

    private static func search(_ arrange: (Fit) -> Attempt) -> Attempt {
        var attempt = arrange(.usual)
        if attempt.showsAll { return attempt }
        let fits = Fit.all.dropFirst()
        // A long text takes long to lay out, so the tightest case says whether the others are worth trying.
        let readable = fits.filter { $0.text >= smallestWholeText }
        let canShowAll = readable.last.map { arrange($0).showsAll } == true
        for fit in fits {
            attempt = arrange(fit)
            if canShowAll ? attempt.showsAll : attempt.showsEssentials { break }
        }
        return attempt
    }
}
