// Rectangles change their colour.
import QtQuick
import "shared.js" as Shared

Item {
    id: scene

    property int inARow
    property int percent
    readonly property var grid: stage.grid(inARow, inARow)

    Repeater {
        model: scene.grid.count

        Rectangle {
            x: scene.grid.x(index, width)
            y: scene.grid.y(index, height)
            width: Math.floor(stage.width * scene.percent / 100)
            height: Math.floor(stage.height * scene.percent / 100)
            color: Shared.changingColor(stage.frame, index)
        }
    }
}
