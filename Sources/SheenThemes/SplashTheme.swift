import SheenBase
import SheenPictures
import SheenText
import SheenValues
import SheenWidgets

/// All that a theme file says: the look of the widgets, and the splash's pictures, labels and places.
package struct SplashTheme: Equatable, Sendable {
    @Indirect package var widgets: Theme
    @Indirect package var backdrop: Backdrop = Backdrop()
    @Indirect package var logo: Logo = Logo()
    package var images: [Picture] = []
    package var labels: [Text] = []
    @Indirect package var spinner: Spinner?
    @Indirect package var slides: Slides = Slides()
    @Indirect package var steps: Steps = Steps()
    @Indirect package var places: Places = Places()
    /// The size of the tick that shows on success, in points.
    package var successSize: Double = 68
    /// What the QR code of a failure says. If it is empty, there is no code.
    package var failureAddress: String = ""
    @Indirect package var origin: Origin = Origin()

    /// A splash with no pictures or labels, whose parts are where the layout puts them.
    package init(_ widgets: Theme = .default) { self.widgets = widgets }
}

extension SplashTheme {
    /// A picture over the background's colours.
    package struct Backdrop: Equatable, Sendable {
        package var image: PictureFile?
        package var fit: ImageView.Fit = .cover
        /// Colours that are laid over the picture and the slides.
        package var scrim: [Color] = []
    }

    package struct Logo: Equatable, Sendable {
        static var usualBox: Size { Size(width: 280, height: 110) }

        package var picture: Picture = Picture(section: "logo")
        package var prefersFirmware: Bool = false
        /// The firmware's logo, which shows in place of the picture. It is read only on real hardware.
        package var firmware: FirmwareLogo?

        /// A logo with an anchor is a picture like any other, which the layout makes no room for.
        package var isInColumn: Bool { picture.placement.anchor == nil || firmware != nil }

        package func size(on screen: Size, scale: Double) -> PixelSize? {
            // A logo that the layout places must leave room for the title and the bar.
            let share = picture.placement.hasHeight ? 1 : 0.3
            var boxed = picture
            boxed.width = picture.width ?? Self.usualBox.width
            boxed.height = picture.height ?? Self.usualBox.height
            return boxed.size(within: Size(width: 0.9 * screen.width, height: share * screen.height), scale: scale)
        }
    }

    /// When and where the bar or one of the splash's own texts shows.
    package struct Place: Equatable, Sendable {
        package var visibility: Visibility = Visibility()
        package var placement: Placement = Placement()
        /// The alignment and the width apply only to texts. Nil leaves them to the layout.
        package var alignment: TextAlignment?
        package var width: Double?
    }

    package struct Places: Equatable, Sendable {
        package var title: Place = Place()
        package var bar: Place = Place()
        package var message: Place = Place()
        package var percentage: Place = Place()
        package var note: Place = Place()
    }

    /// The look of a checklist. A nil value is derived from the style of the message, the title or the note.
    package struct Steps: Equatable, Sendable {
        package var textSize: Double?
        package var doneColor: Color?
        package var runningColor: Color?
        package var waitingColor: Color?
    }
}
