// A tiled picture moves.
import QtQuick
import "shared.js" as Shared

Image {
    y: -2 * Shared.swing(stage.frame, 80)
    width: 1.5 * stage.width
    height: 1.5 * stage.height
    source: stage.picture("photograph-100x100-0")
    fillMode: Image.Tile
    horizontalAlignment: Image.AlignLeft
    verticalAlignment: Image.AlignTop
}
