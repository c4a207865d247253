// Arcs grow and shrink.
import QtQuick
import "shared.js" as Shared

Item {
    id: scene

    readonly property var grid: stage.gridAtPitch(160, 160)

    Repeater {
        model: scene.grid.count

        Arc {
            readonly property int frames: [60, 120, 180][index % 3]

            x: scene.grid.x(index, 100)
            y: scene.grid.y(index, 100)
            width: 100
            lineWidth: 10
            color: Shared.changingColor(0, index)
            fraction: Shared.swing(stage.frame, frames) / frames
        }
    }
}
