import SheenSystem
import SheenValues

/// How a touchscreen's coordinates map to the picture.
public struct Calibration: Equatable, Sendable {
    /// On coordinates from 0 to 1: x' = ax + by + c, and y' = dx + ey + f.
    private var matrix: [Double] = [1, 0, 0, 0, 1, 0]
    /// How the picture is turned relative to the calibrated sensor. By default it is the display's rotation, unless
    /// the matrix already undoes that.
    public var rotation: Rotation?

    /// A sensor that lies exactly over its panel.
    public init() {}

    /// From six numbers, in the order of libinput's `LIBINPUT_CALIBRATION_MATRIX`.
    public init?(matrix: [Double]) {
        guard matrix.count == 6, abs(matrix[0] * matrix[4] - matrix[1] * matrix[3]) > 1e-9 else { return nil }
        self.matrix = matrix
    }

    /// From the sensor to the upright picture, both from 0 to 1.
    package func apply(to point: Point, on displayRotation: Rotation) -> Point {
        let turn: Rotation = rotation ?? (undoes(displayRotation) ? .upright : displayRotation)
        let upright: Point = turn.inverse.apply(toUnit: calibrated(point))
        return Point(x: upright.x.clamped(to: 0...1), y: upright.y.clamped(to: 0...1))
    }

    private func calibrated(_ point: Point) -> Point {
        Point(
            x: matrix[0] * point.x + matrix[1] * point.y + matrix[2],
            y: matrix[3] * point.x + matrix[4] * point.y + matrix[5])
    }

    /// Whether it sends both axes nearer to where undoing the rotation would than to anywhere else.
    private func undoes(_ rotation: Rotation) -> Bool {
        [Point(x: 1, y: 0), Point(x: 0, y: 1)].allSatisfy { axis in
            let ours: Point = calibrated(axis) - calibrated(.zero)
            let turned: Point = rotation.inverse.apply(toUnit: axis) - rotation.inverse.apply(toUnit: .zero)
            return ours.x * turned.x + ours.y * turned.y > 0.71 * ours.length
        }
    }
}
