// An opaque gradient with 12 cards.
import QtQuick
import "shared.js" as Shared

Rectangle {
    id: page

    property int number
    readonly property int columns: width > height ? 4 : 3

    width: stage.width
    height: stage.height
    gradient: Gradient {
        GradientStop { position: 0; color: page.number ? "#C9703A" : "#3A6EA5" }
        GradientStop { position: 1; color: page.number ? "#4F2036" : "#16283F" }
    }

    Grid {
        columns: page.columns
        padding: 24
        spacing: 24

        Repeater {
            model: 12

            Item {
                width: Math.floor((page.width - 24) / page.columns) - 24
                height: Math.floor((page.height - 24) / (12 / page.columns)) - 24

                BorderImage {
                    x: -18
                    y: -15
                    width: parent.width + 36
                    height: parent.height + 36
                    source: stage.picture("shadow")
                    border { left: 47; top: 47; right: 47; bottom: 47 }
                    // What is stretched is the same all along, so filtering would only cost time.
                    smooth: false
                }

                Rectangle { anchors.fill: parent; radius: 12 }

                Column {
                    padding: 16
                    spacing: 2

                    Image { source: stage.picture("icon-48") }
                    Label { size: 20; font.bold: true; text: `Room ${12 * page.number + index + 1}` }
                    Label { size: 14; color: Shared.faintInk; text: `${17 + 12 * page.number + index} degrees inside` }
                }
            }
        }
    }
}
