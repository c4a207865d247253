// A part of a ring, from its top.
import QtQuick
import QtQuick.Shapes

Shape {
    id: arc

    property alias color: path.strokeColor
    property alias lineWidth: path.strokeWidth
    property alias capStyle: path.capStyle
    property real fraction: 1

    height: width
    antialiasing: true

    ShapePath {
        id: path

        fillColor: "transparent"
        capStyle: ShapePath.FlatCap

        PathAngleArc {
            centerX: arc.width / 2
            centerY: centerX
            radiusX: (arc.width - arc.lineWidth) / 2
            radiusY: radiusX
            startAngle: -90
            sweepAngle: 360 * arc.fraction
        }
    }
}
