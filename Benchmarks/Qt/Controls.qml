// The look of Sheen's slider, progress bar, toggle and button. The knobs have a rim in place of a shadow.
import QtQuick
import "shared.js" as Shared

Column {
    id: controls

    property int percent

    component Knob: Rectangle {
        height: width
        radius: width / 2
        color: "#F2F2F2"
        border { width: 1; color: "#D0D0D0" }
    }

    spacing: 12

    Item {
        width: 208
        height: 30

        Rectangle { y: 13; width: 208; height: 4; radius: 2; color: Qt.rgba(0.55, 0.55, 0.55, 0.45) }
        Rectangle { y: 13; width: knob.x + 11; height: 4; radius: 2; color: Shared.accent }
        Knob { id: knob; x: 1.86 * controls.percent; y: 4; width: 22 }
    }

    Rectangle {
        width: 208
        height: 16
        radius: 8
        color: Shared.outline

        Rectangle { width: 2.08 * controls.percent; height: 16; radius: 8; color: Shared.accent }
    }

    Row {
        spacing: 16

        Rectangle {
            y: 6
            width: 44
            height: 26
            radius: 13
            color: Shared.accent

            Knob { x: 20; y: 2; width: 22 }
        }

        PushButton { title: "Apply" }
    }
}
