// A photograph grows and shrinks.
import QtQuick
import "shared.js" as Shared

Image {
    source: stage.picture(`photograph-${stage.width}x${stage.height}-0`)
    smooth: true
    scale: 1 + 0.2 * Shared.swing(stage.frame, 60) / 60
}
