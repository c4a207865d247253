// The look of Sheen's ring gauge.
import QtQuick
import QtQuick.Shapes
import "shared.js" as Shared

Item {
    id: gauge

    property int percent

    width: 124
    height: 124

    Arc { width: 124; lineWidth: 11.16; color: Qt.rgba(0.55, 0.55, 0.55, 0.28) }

    Arc {
        width: 124
        lineWidth: 11.16
        color: Shared.accent
        capStyle: ShapePath.RoundCap
        fraction: gauge.percent / 100
    }

    Label {
        anchors.fill: parent
        horizontalAlignment: Text.AlignHCenter
        size: 26
        font.bold: true
        text: `${gauge.percent}%`
    }
}
