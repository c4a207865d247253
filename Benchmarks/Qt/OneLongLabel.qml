// One label that is higher than the screen.
import QtQuick
import "shared.js" as Shared

Scroller {
    pixelsAFrame: 2

    Column {
        padding: 16

        Label {
            size: stage.isSmall ? 20 : 26
            lines: Math.floor((stage.height + 240) / pitch) + 1
            text: Shared.prose(stage.width - 32, size)(lines)
        }
    }
}
