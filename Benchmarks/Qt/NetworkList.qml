// A list of rows of two lines.
import QtQuick
import "shared.js" as Shared

Rectangle {
    anchors.fill: parent

    ListView {
        id: list

        anchors.fill: parent
        contentY: 14 * Shared.swing(stage.frame, 120)
        model: 1000
        reuseItems: true
        delegate: Item {
            width: list.width
            height: 64

            Label { x: 12; y: 7; size: 22; text: `Network number ${index + 1}` }
            Label { x: 12; y: 36; size: 16; color: Shared.faintInk; text: `Protected, on channel ${index % 13 + 1}` }
            Rectangle { x: 12; y: 63; width: list.width - 12; height: 1; color: Qt.rgba(0.5, 0.5, 0.5, 0.2) }
        }
    }

    ScrollBar { view: list }
}
