// A column of paragraphs.
import QtQuick
import "shared.js" as Shared

Scroller {
    pixelsAFrame: 14

    Column {
        padding: 16
        spacing: 16

        Repeater {
            model: {
                const lines = Shared.prose(stage.width - 32, 22)
                return Array.from({length: 24}, () => lines(6))
            }

            Label { size: 22; lines: 6; text: modelData }
        }
    }
}
