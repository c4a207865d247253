// Cards fall and rise.
import QtQuick
import "shared.js" as Shared

Item {
    id: scene

    property real cardOpacity: 1
    // Without a layer, an item's opacity applies to each of its parts.
    property bool areGroups: false
    property bool hasOverlay: false
    readonly property var grid: stage.gridAtPitch(350, 170, 80)

    anchors.fill: parent

    Repeater {
        model: scene.grid.count

        ContactCard {
            readonly property int home: scene.grid.y(index, height)
            readonly property int frames: [10, 15, 30][index % 3]

            x: scene.grid.x(index, width)
            y: home + 30 / frames * Shared.swing(stage.frame, frames)
            number: index
            opacity: scene.cardOpacity
            layer.enabled: scene.areGroups
        }
    }

    Rectangle {
        anchors.fill: parent
        visible: scene.hasOverlay
        color: visible ? Shared.changingColor(stage.frame, 0, 0.5) : "transparent"
    }
}
