// The bar at the side of a Flickable.
import QtQuick

Rectangle {
    required property Flickable view

    x: view.width - 6
    y: Math.round((view.height - height) * view.contentY / (view.contentHeight - view.height))
    width: 3
    height: Math.round(Math.max(12, view.height * view.height / view.contentHeight))
    radius: 1.5
    color: Qt.rgba(0.55, 0.55, 0.55, 0.7)
}
