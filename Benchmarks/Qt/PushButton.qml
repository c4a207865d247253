// The look of Sheen's button.
import QtQuick

Rectangle {
    property alias title: label.text

    width: 96
    height: 38
    radius: 8.5
    color: "#DCDFE5"

    Label { id: label; anchors.fill: parent; horizontalAlignment: Text.AlignHCenter; size: 13; color: "#1C1F26" }
}
