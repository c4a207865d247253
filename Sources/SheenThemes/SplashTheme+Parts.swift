import SheenPictures
import SheenText
import SheenValues
import SheenWidgets

// What a theme can add to the splash, any number of times.
extension SplashTheme {
    /// When a part shows.
    package struct Visibility: Equatable, Sendable {
        package static var allModes: [String] { ["boot", "update", "shutdown", "reboot"] }

        package var isShown: Bool = true
        package var modes: [String] = allModes

        package func includes(_ mode: String) -> Bool { isShown && modes.contains(mode) }
    }

    /// Where a part goes, on a screen of any shape.
    package struct Placement: Equatable, Sendable {
        package static var usualMargin: Double { 16 }
        package static var automatic: Placement { Placement() }

        /// The point of the part that lies on the same point of the screen, from (0, 0) to (1, 1). Nil is the centre.
        package var anchor: Point?
        package var marginX: Double = usualMargin
        package var marginY: Double = usualMargin
        /// The point of the screen that the anchor lies on instead, as fractions of the screen's width and height.
        package var x: Double?
        package var y: Double?
        /// How far the part is then moved, rightwards and downwards.
        package var offset: Point = .zero

        package var isGiven: Bool { anchor != nil || x != nil || y != nil }
        package var hasHeight: Bool { anchor != nil || y != nil }
        /// The text alignment that the anchor implies. Nil if there is no anchor.
        package var alignment: TextAlignment? { anchor.map { $0.x == 0 ? .left : $0.x == 1 ? .right : .center } }

        package func frame(of size: Size, on screen: Size) -> Rect {
            func start(_ anchor: Double, _ fraction: Double?, length: Double, room: Double, margin: Double) -> Double {
                let point = fraction.map { $0 * room } ?? margin + anchor * (room - 2 * margin)
                return point - anchor * length
            }
            let anchor = anchor ?? Point(x: 0.5, y: 0.5)
            return Rect(
                x: start(anchor.x, x, length: size.width, room: screen.width, margin: marginX),
                y: start(anchor.y, y, length: size.height, room: screen.height, margin: marginY),
                width: size.width, height: size.height
            ).offset(by: offset)
        }
    }

    /// A picture, still or animated.
    package struct Picture: Equatable, Sendable {
        package static var usualFrameRate: Double { 24 }

        /// The name of its section.
        package var section: String
        package var frames: PictureSequence?
        /// Nil for the times that a GIF or an APNG gives.
        package var frameRate: Double?
        package var followsProgress: Bool = false
        /// The box that it is fitted into. With neither, a pixel of the picture counts as a point.
        package var width: Double?
        package var height: Double?
        package var opacity: Double = 1
        /// Whether it makes room for a failure, a checklist or a success. The logo moves up, and any other picture is
        /// hidden.
        package var givesWay: Bool = false
        package var placement: Placement = Placement()
        package var visibility: Visibility = Visibility()

        /// The size at which the picture shows, in pixels. It is never larger than `room`. Nil if there is no picture.
        package func size(within room: Size, scale: Double) -> PixelSize? {
            guard let frames else { return nil }
            let source = PixelRect(size: frames.size).rect.size
            let across = min(width ?? (height == nil ? source.width : .infinity), room.width) / source.width
            let down = min(height ?? .infinity, room.height) / source.height
            return PixelSize(source, scale: min(across, down) * scale)
        }
    }

    /// The pixels that one of its pictures takes on a screen.
    package func size(of picture: Picture, on screen: Size, scale: Double) -> PixelSize? {
        picture.section == logo.picture.section
            ? logo.size(on: screen, scale: scale) : picture.size(within: screen, scale: scale)
    }

    /// A ring, or the picture's frames if it has any.
    package struct Spinner: Equatable, Sendable {
        package static var usualSide: Double { 36 }

        package var picture: Picture = Picture(section: "spinner")
        /// The ring's colour. Nil gives it the progress bar's colour.
        package var color: Color?
        package var trackColor: Color?
        package var lineWidth: Double?
    }

    /// A text of the theme's own.
    package struct Text: Equatable, Sendable {
        package var section: String
        /// The label's text, which may contain `{NAME}` placeholders.
        package var text: String = ""
        /// Nil gives the text the colour of the splash's message.
        package var color: Color?
        package var size: Double = 12
        package var isBold: Bool = false
        /// Nil to follow the anchor.
        package var alignment: TextAlignment?
        package var width: Double?
        package var placement: Placement = Placement()
        package var visibility: Visibility = Visibility()
    }

    /// Pictures that take turns.
    package struct Slides: Equatable, Sendable {
        package var pictures: [PictureFile] = []
        package var captions: [String] = []
        package var caption: Text = Text(
            section: "caption", size: 20, isBold: true, placement: Placement(anchor: Point(x: 0.5, y: 0), marginY: 32))
        package var seconds: Double = 6
        package var fadeSeconds: Double = 0.8
        package var fit: ImageView.Fit = .cover
        /// The size of the slides. Nil gives the screen's width or height.
        package var width: Double?
        package var height: Double?
        package var placement: Placement = Placement()
        package var visibility: Visibility = Visibility()

        package var fillsScreen: Bool { width == nil && height == nil }

        package func frame(on screen: Size) -> Rect {
            let size = Size(
                width: min(width ?? .infinity, screen.width), height: min(height ?? .infinity, screen.height))
            var placement = placement
            if width == nil { placement.marginX = 0 }
            if height == nil { placement.marginY = 0 }
            return placement.frame(of: size, on: screen)
        }
    }
}
