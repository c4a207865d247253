import SheenBase
import SheenRaster
import SheenValues

// Each icon is a property of its own, so that a program holds only those that it uses.
extension Icon {
    /// Every built-in icon.
    public static var all: [Icon] {
        [
            back, forward, up, down, check, close, plus, minus, menu, search, home, sliders, gear, user, lock, eye,
            backspace, info, warning, help, bell, clock, calendar, chart, bolt, plug, battery, power, refresh, download,
            trash, play, pause, sun, moon, globe, card, parcel, wifi(0), wifi(1), wifi(2), wifi(3),
        ]
    }

    /// Points to where a line of text starts.
    public static var back: Icon { Icon("back", isDirectional: true) { Path(lines: [3, -6, -3, 0, 3, 6]) } }
    /// Points to where a line of text ends.
    public static var forward: Icon { Icon("forward", isDirectional: true) { Path(lines: [-3, -6, 3, 0, -3, 6]) } }
    /// Points up.
    public static var up: Icon { Icon("up") { Path(lines: [-6, 3, 0, -3, 6, 3]) } }
    /// Points down.
    public static var down: Icon { Icon("down") { Path(lines: [-6, -3, 0, 3, 6, -3]) } }
    /// A tick.
    public static var check: Icon { Icon("check") { Path(lines: [-7, 0.5, -2, 5.5, 7, -5.5]) } }
    /// A cross.
    public static var close: Icon { Icon("close") { Path(lines: [-6, -6, 6, 6], [6, -6, -6, 6]) } }
    /// A plus sign.
    public static var plus: Icon { Icon("plus") { Path(lines: [-6, 0, 6, 0], [0, -6, 0, 6]) } }
    /// A minus sign.
    public static var minus: Icon { Icon("minus") { Path(lines: [-6, 0, 6, 0]) } }
    /// Three lines.
    public static var menu: Icon { Icon("menu") { Path(lines: [-7, -5, 7, -5], [-7, 0, 7, 0], [-7, 5, 7, 5]) } }
    /// A magnifying glass.
    public static var search: Icon { Icon("search") { Path(lines: [2.5, 2.5, 8, 8]).circle(-2, -2, radius: 6) } }
    /// A house.
    public static var home: Icon {
        Icon("home") {
            Path(lines: [-7, -1.5, 0, -8, 7, -1.5, 7, 8, 2.2, 8, 2.2, 2.5, -2.2, 2.5, -2.2, 8, -7, 8, -7, -1.5])
        }
    }
    /// Two sliders, for settings.
    public static var sliders: Icon {
        Icon("sliders") {
            Path(lines: [-8, -4, -5.5, -4], [-0.5, -4, 8, -4], [-8, 4, 0.5, 4], [5.5, 4, 8, 4]).circle(
                -3, -4, radius: 2.5
            ).circle(3, 4, radius: 2.5)
        }
    }
    /// A cogwheel.
    public static var gear: Icon {
        Icon("gear") {
            let corners = (0..<32).map { Point(heading: 11.25 * (Double($0) - 0.5)) * ($0 % 4 < 2 ? 8.6 : 6.4) }
            return Path(through: corners, isClosed: true).circle(0, 0, radius: 2.8)
        }
    }
    /// A head and shoulders.
    public static var user: Icon {
        Icon("user") { Path().circle(0, -4, radius: 3.8).bow(0, 10, radius: 7.5, from: -76, to: 76) }
    }
    /// A padlock.
    public static var lock: Icon {
        Icon("lock") {
            Path(lines: [-3.8, -4.2, -3.8, -1.5], [3.8, -4.2, 3.8, -1.5]).box(-6.5, -1.5, 13, 9.5).bow(
                0, -4.2, radius: 3.8, from: -90, to: 90)
        }
    }
    /// An i in a circle.
    public static var info: Icon {
        Icon("info") { Path(lines: [0, -4.2, 0, -4], [0, -0.8, 0, 4.4]).circle(0, 0, radius: 8.5) }
    }
    /// An exclamation mark in a triangle.
    public static var warning: Icon {
        Icon("warning") { Path(lines: [0, -8, 9, 7.5, -9, 7.5, 0, -8], [0, -2.4, 0, 1.8], [0, 4.6, 0, 4.8]) }
    }
    /// A question mark in a circle.
    public static var help: Icon {
        Icon("help") {
            Path(lines: [1.3, 0, 0, 0.8, 0, 1.8], [0, 4.6, 0, 4.8]).bow(0, -2.2, radius: 2.6, from: -90, to: 150)
                .circle(0, 0, radius: 8.5)
        }
    }
    /// A bell.
    public static var bell: Icon {
        Icon("bell") {
            Path(lines: [-5, -3, -5, 2, -7, 5, 7, 5, 5, 2, 5, -3], [-1.5, 8, 1.5, 8]).bow(
                0, -3, radius: 5, from: -90, to: 90)
        }
    }
    /// A clock's face.
    public static var clock: Icon {
        Icon("clock") { Path(lines: [0, -4.8, 0, 0, 3.6, 2.2]).circle(0, 0, radius: 8.5) }
    }
    /// A calendar's page.
    public static var calendar: Icon {
        Icon("calendar") {
            Path(lines: [-7.5, -1.5, 7.5, -1.5], [-3.5, -8.5, -3.5, -5], [3.5, -8.5, 3.5, -5]).box(-7.5, -6.5, 15, 14.5)
        }
    }
    /// Bars on an axis.
    public static var chart: Icon {
        Icon("chart") {
            Path(lines: [-8, -8, -8, 8, 8, 8], [-3.5, 4.5, -3.5, 0], [1, 4.5, 1, -6], [5.5, 4.5, 5.5, -3])
        }
    }
    /// A flash of lightning.
    public static var bolt: Icon {
        Icon("bolt") { Path(lines: [2, -9, -6, 1.5, -0.8, 1.5, -2, 9, 6, -1.5, 0.8, -1.5, 2, -9]) }
    }
    /// A mains plug.
    public static var plug: Icon {
        Icon("plug") {
            Path(
                lines: [-5.5, -1, -5.5, -4, 5.5, -4, 5.5, -1], [-2.5, -8.5, -2.5, -4], [2.5, -8.5, 2.5, -4],
                [0, 4.5, 0, 9]
            ).bow(0, -1, radius: 5.5, from: 90, to: 270)
        }
    }
    /// A battery.
    public static var battery: Icon {
        Icon("battery") {
            Path(lines: [9, -1.5, 9, 1.5], [-5.5, -2, -5.5, 2], [-2.2, -2, -2.2, 2]).box(-9, -5, 15.5, 10)
        }
    }
    /// The sign of a power switch.
    public static var power: Icon {
        Icon("power") { Path(lines: [0, -8.5, 0, -0.5]).bow(0, 1, radius: 7.5, from: 40, to: 320) }
    }
    /// An arrow in a circle.
    public static var refresh: Icon {
        Icon("refresh") { Path(lines: [7, -8, 7, -3, 2, -3]).bow(0, 0, radius: 7.5, from: 105, to: 425) }
    }
    /// An arrow into a tray.
    public static var download: Icon {
        Icon("download") {
            Path(lines: [0, -8, 0, 3], [-4.5, -1.5, 0, 3, 4.5, -1.5], [-7.5, 4, -7.5, 8, 7.5, 8, 7.5, 4])
        }
    }
    /// A bin.
    public static var trash: Icon {
        Icon("trash") {
            Path(
                lines: [-7.5, -5, 7.5, -5], [-2.5, -5, -2.5, -8, 2.5, -8, 2.5, -5],
                [-5.5, -5, -4.5, 8, 4.5, 8, 5.5, -5])
        }
    }
    /// A triangle.
    public static var play: Icon { Icon("play") { Path(lines: [-5, -7.5, 7.5, 0, -5, 7.5, -5, -7.5]) } }
    /// Two bars.
    public static var pause: Icon { Icon("pause") { Path().box(-6, -7, 4, 14).box(2, -7, 4, 14) } }
    /// The sun, for brightness or a light theme.
    public static var sun: Icon {
        Icon("sun") {
            let rays = (0..<8).map { Point(heading: 45 * Double($0)) }
            return rays.reduce(Path(circleAt: .zero, radius: 3.6)) { $0.adding(Path(through: [$1 * 6.6, $1 * 8.6])) }
        }
    }
    /// A crescent, for a dark theme.
    public static var moon: Icon {
        Icon("moon") { Path().bow(0, 0, radius: 8, from: 98, to: 352).bow(4.6, -4.6, radius: 6.6, from: 150, to: 300) }
    }
    /// A globe, for languages.
    public static var globe: Icon {
        Icon("globe") {
            Path(lines: [-8.5, 0, 8.5, 0]).circle(0, 0, radius: 8.5).bow(-7.7, 0, radius: 11.5, from: 42, to: 138).bow(
                7.7, 0, radius: 11.5, from: 222, to: 318)
        }
    }
    /// A payment card.
    public static var card: Icon {
        Icon("card") { Path(lines: [-9, -2, 9, -2], [-5.5, 2.8, -2, 2.8]).box(-9, -6.5, 18, 13) }
    }
    /// A cardboard box.
    public static var parcel: Icon {
        Icon("parcel") {
            Path(
                lines: [0, -8.5, 7.5, -4.5, 7.5, 4.5, 0, 8.5, -7.5, 4.5, -7.5, -4.5, 0, -8.5],
                [-7.5, -4.5, 0, -0.5, 7.5, -4.5], [0, -0.5, 0, 8.5])
        }
    }

    /// A wireless signal of a strength from 0 to 3.
    public static func wifi(_ strength: Int) -> Icon {
        let arcs = strength.clamped(to: 0...3)
        return Icon("wifi-\(arcs)") {
            (0..<arcs).reduce(Path().circle(0, 6.2, radius: 0.5)) {
                $0.bow(0, 7, radius: 4.6 + 4.2 * Double($1), from: -44, to: 44)
            }
        }
    }
}

extension Path {
    fileprivate func circle(_ x: Double, _ y: Double, radius: Double) -> Path {
        adding(Path(circleAt: Point(x: x, y: y), radius: radius))
    }

    fileprivate func box(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> Path {
        adding(Path(Rect(x: x, y: y, width: width, height: height), cornerRadius: 1.8))
    }

    /// Adds an arc as a contour of its own.
    fileprivate func bow(_ x: Double, _ y: Double, radius: Double, from start: Double, to end: Double) -> Path {
        var bow = Path()
        bow.arc(center: Point(x: x, y: y), radius: radius, from: start, to: end)
        return adding(bow)
    }
}
