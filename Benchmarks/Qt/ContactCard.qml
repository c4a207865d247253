// A picture, two labels and a button.
import QtQuick
import "shared.js" as Shared

Rectangle {
    id: card

    property int number

    width: 270
    height: 120
    radius: 8
    border { width: 2; color: Shared.outline }

    Image { x: 12; y: 20; source: stage.picture("icon-80") }

    Column {
        x: 104
        y: 12
        spacing: 4

        Label { height: 32; size: 24; text: `Guest ${card.number + 1}` }
        Label { size: 14; color: Shared.faintInk; text: "Waiting at the desk" }
        PushButton { title: "Call" }
    }
}
