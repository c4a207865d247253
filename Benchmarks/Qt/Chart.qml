// A line through 12 points.
import QtQuick
import QtQuick.Shapes
import "shared.js" as Shared

Shape {
    id: chart

    property int number

    width: 208
    height: 124
    antialiasing: true

    ShapePath {
        strokeColor: Shared.accent
        strokeWidth: 3
        fillColor: "transparent"
        capStyle: ShapePath.RoundCap
        joinStyle: ShapePath.RoundJoin

        PathPolyline {
            path: Array.from({length: 12}, (_, i) => Qt.point(4 + 18 * i, 10 + (i * i * 31 + chart.number * 17) % 100))
        }
    }
}
