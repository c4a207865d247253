/// Where the splash puts its parts, as far as the theme does not say. Lengths are points.
enum SplashMetrics {
    /// The margin around everything is this fraction of the shorter side, and at least so many points.
    static var marginFraction: Double { 0.05 }
    static var leastMargin: Double { 10 }
    /// Keeps text from touching the logo, the note or the screen's edge.
    static var clearance: Double { 4 }

    /// The height of the bar's middle, as fractions of the screen's.
    static var barPosition: Double { 0.545 }
    static var barPositionsUnderLogo: ClosedRange<Double> { 0.68...0.84 }
    /// The same for the middle of a column that has a checklist or a tick in it.
    static var columnPosition: Double { 0.47 }
    static var thinnestBar: Double { 7 }
    /// As a fraction of the screen's height.
    static var tallestCode: Double { 0.6 }
    /// The top of a spinner that the theme has not placed, as a fraction of the screen's height. If it can, it leaves
    /// so much room under the bar's middle, and it keeps the gap from the texts above it.
    static var spinnerPosition: Double { 0.68 }
    static var roomForCaptions: Double { 44 }
    static var spinnerGap: Double { 14 }
    /// The gaps under the tick of a success, and above a checklist.
    static var badgeGap: Double { 20 }
    static var checklistGap: Double { 18 }
    /// From the logo to the bar's middle, in title sizes: what is wanted, and below what the logo fades.
    static var roomUnderLogo: Double { 3.3 }
    static var leastRoomUnderLogo: Double { 2.8 }
    /// How far the bar rises while the logo fades.
    static var logoFadeDistance: Double { 12 }

    /// The title and the note are so many times as wide as the bar, and at least so wide if the screen is.
    static var textWidthInBars: Double { 1.6 }
    static var leastTextWidth: Double { 400 }
    /// Between the title and the bar, in title sizes, but at most these fractions of the room above the bar.
    static var titleGap: Double { 1.1 }
    static var widestTitleGap: (alone: Double, underLogo: Double) { (0.25, 0.12) }
    /// On a narrow screen the title shrinks to have a line of so many ems, down to this fraction of its size.
    static var titleEms: Double { 12 }
    static var smallestTitle: Double { 0.7 }

    /// Between the bar and the message, in message sizes.
    static var captionGap: Double { 0.85 }
    /// Under a shorter bar, the message and the percentage still get this width.
    static var leastCaptionWidth: Double { 200 }
    /// In ems. It has room for 100, so that the message does not wrap anew as the number grows.
    static var percentageWidth: Double { 3.6 }
    /// Enough for a character of a longer wording. Ideographs are square.
    static func ems(of character: Unicode.Scalar) -> Double { character.value < 0x2E80 ? 0.62 : 1 }
    /// Under the note, as a fraction of the screen's height.
    static var noteMargin: Double { 0.1 }

    /// Of the buttons that stand in for keys.
    static var keyButtonGap: Double { 6 }
    static var narrowestKeyButton: Double { 56 }

    /// Themes are made for screens of at least this height.
    static var lowestForeseenScreen: Double { 240 }
    /// In bytes. A longer text takes all the room that there is, so it is not tried at other widths and sizes.
    static var longestMeasuredText: Int { 1000 }
    /// A swipe must be longer than this to open the details.
    static var shortestSwipe: Double { 40 }
}
