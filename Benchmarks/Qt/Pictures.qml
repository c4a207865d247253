// Pictures fall and rise.
import QtQuick
import "shared.js" as Shared

Item {
    id: scene

    property string name
    property bool areTurned: false
    readonly property int pitch: areTurned ? 240 : 160
    readonly property var grid: stage.gridAtPitch(pitch, pitch, 80)

    Repeater {
        model: scene.grid.count

        Image {
            readonly property int home: scene.grid.y(index, 100)
            readonly property int frames: [20, 40, 80][index % 3]

            x: scene.grid.x(index, 100)
            y: home + 80 / frames * Shared.swing(stage.frame, frames)
            source: stage.picture(scene.name)
            smooth: true
            rotation: scene.areTurned ? 10 + index * 47 % 340 : 0
        }
    }
}
