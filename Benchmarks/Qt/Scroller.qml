// Scrolls its content down for two seconds, and then back.
import QtQuick
import "shared.js" as Shared

Flickable {
    id: scroller

    property int pixelsAFrame

    anchors.fill: parent
    contentHeight: contentItem.childrenRect.height
    contentY: pixelsAFrame * Shared.swing(stage.frame, 120)

    ScrollBar { parent: scroller; view: scroller }
}
