// One page fades in over another. Only as a layer does it fade as one picture.
import QtQuick
import "shared.js" as Shared

Item {
    Page { number: 0 }
    Page { number: 1; layer.enabled: true; opacity: Shared.swing(stage.frame, 32) / 32 }
}
