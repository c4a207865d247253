// One page pushes another aside. Like Sheen, Qt gets no hint: with layer.enabled it would keep each page as a picture.
import QtQuick
import "shared.js" as Shared

Row {
    readonly property int frames: stage.width % 32 === 0 ? 32 : 30

    x: -stage.width / frames * Shared.swing(stage.frame, frames)

    Page { number: 0 }
    Page { number: 1 }
}
