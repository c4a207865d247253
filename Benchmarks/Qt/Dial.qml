// A picture turns.
import QtQuick

Image {
    anchors.centerIn: parent
    source: stage.picture(`dial-${Math.min(500, stage.height)}`)
    smooth: true
    rotation: 2 * stage.frame % 360
}
