import SheenBase
import SheenSystem
import SheenValues

/// The facts that tell which display a touchscreen or a tablet covers, and how it is calibrated.
package struct Touchscreen: Equatable {
    /// How many positions it tells apart along each axis. Many controllers count their panel's pixels.
    let steps: Size
    /// The size of its sensor, if it says.
    let millimetres: Size?
    /// Whether it is on USB or Bluetooth.
    package var isExternal: Bool = false
    /// The connector that udev gives it to, in `WL_OUTPUT`.
    package private(set) var output: String?
    /// The calibration in udev's `LIBINPUT_CALIBRATION_MATRIX`.
    private(set) var calibration: Calibration?

    init(steps: Size, millimetres: Size?) {
        self.steps = steps
        self.millimetres = millimetres
    }

    /// Whether it is as large as a display, either way round, in pixels or in millimetres.
    package func hasSize(of pixels: PixelSize, millimetres glass: Size?) -> Bool {
        if counts(pixels) || countsCrosswise(pixels) { return true }
        guard let millimetres, let glass else { return false }
        // A sensor reaches a little beyond the picture, and monitors round their size.
        return millimetres.isNear(glass, within: 0.08) || millimetres.isNear(glass.swapped, within: 0.08)
    }

    /// Whether its x counts a panel's rows and its y the columns, as when the kernel has swapped its axes.
    func countsCrosswise(_ panel: PixelSize) -> Bool {
        counts(Rotation.clockwise.apply(to: panel)) && !counts(panel)
    }

    /// Takes what udev's rules say of the device at a path. While udev has no record of it, all stays as it is.
    mutating func followUdev(for path: String, on hardware: any Hardware) {
        guard let name = path.after("/dev/input/"), let number = hardware.text(of: "/sys/class/input/\(name)/dev"),
            let record = hardware.text(of: "/run/udev/data/c" + number)?.pieces(separatedBy: "\n")
        else { return }
        func property(_ name: String) -> String? { record.compactMap { $0.after("E:\(name)=") }.last }
        output = property("WL_OUTPUT")
        calibration = property("LIBINPUT_CALIBRATION_MATRIX").flatMap { Calibration($0) }
    }

    private func counts(_ pixels: PixelSize) -> Bool { steps.isNear(PixelRect(size: pixels).rect.size, within: 0.02) }
}

extension Size {
    fileprivate var swapped: Size { Size(width: height, height: width) }

    fileprivate func isNear(_ other: Size, within fraction: Double) -> Bool {
        abs(width - other.width) <= fraction * other.width && abs(height - other.height) <= fraction * other.height
    }
}
