/// Where the splash puts its parts, as far as the theme does not say. Lengths are points.
enum SplashMetrics {
    /// The outer margin is `marginFraction` of the screen's shorter side, and at least `leastMargin` points.
    static var marginFraction: Double { 0.05 }
    static var leastMargin: Double { 10 }
    /// Keeps text from touching the logo, the note or the screen's edge.
    static var clearance: Double { 4 }

    /// The vertical position of the bar's centre, as a fraction of the screen's height: without a logo, and under one.
    static var barPosition: Double { 0.545 }
    static var barPositionsUnderLogo: ClosedRange<Double> { 0.68...0.84 }
    /// The same for the middle of a column that has a checklist or a tick in it.
    static var columnPosition: Double { 0.47 }
    static var thinnestBar: Double { 7 }
    /// The greatest height of a QR code, as a fraction of the screen's height.
    static var tallestCode: Double { 0.6 }
    /// The top of a spinner that the theme has not placed, as a fraction of the screen's height. If it can, the spinner
    /// leaves `roomForCaptions` under the bar's centre, and it keeps `spinnerGap` from the texts above it.
    static var spinnerPosition: Double { 0.68 }
    static var roomForCaptions: Double { 44 }
    static var spinnerGap: Double { 14 }
    /// The gaps under the tick of a success, and above a checklist.
    static var badgeGap: Double { 20 }
    static var checklistGap: Double { 18 }
    /// The distance from the logo to the bar's centre, in title sizes: the preferred one, and the one below which the
    /// logo fades.
    static var roomUnderLogo: Double { 3.3 }
    static var leastRoomUnderLogo: Double { 2.8 }
    /// How far the bar rises while the logo fades.
    static var logoFadeDistance: Double { 12 }

    /// The title and the note are `textWidthInBars` times as wide as the bar, and at least `leastTextWidth` if the
    /// screen allows.
    static var textWidthInBars: Double { 1.6 }
    static var leastTextWidth: Double { 400 }
    /// The gap between the title and the bar, in title sizes. `widestTitleGap` limits it to a fraction of the room
    /// above the bar.
    static var titleGap: Double { 1.1 }
    static var widestTitleGap: (alone: Double, underLogo: Double) { (0.25, 0.12) }
    /// On a narrow screen the title shrinks until a line holds `titleEms` ems, down to `smallestTitle` of its size.
    static var titleEms: Double { 12 }
    static var smallestTitle: Double { 0.7 }

    /// Between the bar and the message, in message sizes.
    static var captionGap: Double { 0.85 }
    /// Under a shorter bar, the message and the percentage still get this width.
    static var leastCaptionWidth: Double { 200 }
    /// The percentage's width in ems. It has room for 100, so that the message does not rewrap as the number grows.
    static var percentageWidth: Double { 3.6 }
    /// The width in ems to allow for each character, where a language's percentage is longer. Ideographs are square.
    static func ems(of character: Unicode.Scalar) -> Double { character.value < 0x2E80 ? 0.62 : 1 }
    /// The margin under the note, as a fraction of the screen's height.
    static var noteMargin: Double { 0.1 }

    /// The gap between the buttons that stand in for keys, and their minimum width.
    static var keyButtonGap: Double { 6 }
    static var narrowestKeyButton: Double { 56 }

    /// Themes are made for screens of at least this height.
    static var lowestForeseenScreen: Double { 240 }
    /// In bytes. A longer text takes all the room that there is, so it is not tried at other widths and sizes.
    static var longestMeasuredText: Int { 1000 }
    /// A swipe must be longer than this to open the details.
    static var shortestSwipe: Double { 40 }
}
