// Labels change their colour.
import QtQuick
import "shared.js" as Shared

Grid {
    id: scene

    readonly property int size: stage.isSmall ? 20 : 26
    readonly property var grid: stage.gridAtPitch(9 * size, Math.floor(10 * size / 3))

    columns: grid.columns

    Repeater {
        model: scene.grid.count

        Label {
            width: scene.grid.cellWidth
            height: scene.grid.cellHeight
            size: scene.size
            text: "Good morning"
            color: Shared.changingColor(stage.frame, index)
        }
    }
}
