import SheenBase
import SheenValues

/// How a touchscreen's coordinates map to the picture.
public struct Calibration: Equatable, Sendable {
    /// On coordinates from 0 to 1: x' = ax + by + c, and y' = dx + ey + f.
    private var matrix: [Double]?
    /// How the picture is turned relative to the calibrated sensor. By default it is the display's rotation, unless
    /// the matrix or the kernel already undoes that.
    public var rotation: Rotation?

    /// The matrix that udev has for the touchscreen. Without one, the sensor lies exactly over its panel.
    public init() {}

    /// From six numbers, in the order of libinput's `LIBINPUT_CALIBRATION_MATRIX`.
    public init?(matrix: [Double]) {
        guard matrix.count == 6, abs(matrix[0] * matrix[4] - matrix[1] * matrix[3]) > 1e-9 else { return nil }
        self.matrix = matrix
    }

    /// Parses a matrix's six numbers. Commas separate them only if blanks do not, since they may be decimal commas.
    package init?(_ text: String) {
        let words = text.utf8.split { $0.isBlank }.map {
            String(utf8: $0.last == UInt8(ascii: ",") ? $0.dropLast() : $0)
        }
        let numbers = (words.count == 1 ? words[0].pieces(separatedBy: ",") : words).map { Double(decimal: $0) }
        guard !numbers.contains(nil) else { return nil }
        self.init(matrix: numbers.compactMap { $0 })
    }

    /// Maps a point on the sensor to the panel, with the rotation undone. Both run from 0 to 1.
    package func apply(to point: Point, from sensor: Touchscreen, over panel: PixelSize, turned turn: Rotation) -> Point
    {
        let chosen = matrix == nil ? sensor.calibration ?? self : self
        let left = rotation ?? (chosen.leavesUpright(sensor, over: panel, turned: turn) ? .upright : turn)
        let upright = left.inverse.apply(toUnit: chosen.calibrated(point))
        return Point(x: upright.x.clamped(to: 0...1), y: upright.y.clamped(to: 0...1))
    }

    /// Whether the kernel and the matrix, between them, have already turned touch with the picture.
    private func leavesUpright(_ sensor: Touchscreen, over panel: PixelSize, turned turn: Rotation) -> Bool {
        guard turn.isSideways && sensor.countsCrosswise(panel) else { return undoes(turn) }
        // A matrix that swaps the axes once more brings them back to the panel's.
        let across = direction(of: Point(x: 1, y: 0))
        return abs(across.x) >= abs(across.y)
    }

    private func calibrated(_ point: Point) -> Point {
        guard let matrix else { return point }
        return Point(
            x: matrix[0] * point.x + matrix[1] * point.y + matrix[2],
            y: matrix[3] * point.x + matrix[4] * point.y + matrix[5])
    }

    private func direction(of axis: Point) -> Point { calibrated(axis) - calibrated(.zero) }

    /// Whether the matrix undoes the rotation: it sends both axes within 45° of where the inverse rotation would.
    private func undoes(_ rotation: Rotation) -> Bool {
        [Point(x: 1, y: 0), Point(x: 0, y: 1)].allSatisfy { axis in
            let ours = direction(of: axis)
            let turned = rotation.inverse.apply(toUnit: axis) - rotation.inverse.apply(toUnit: .zero)
            return ours.x * turned.x + ours.y * turned.y > 0.71 * ours.length
        }
    }
}
