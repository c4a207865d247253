// Text with the line height and the baseline of Sheen's labels, in the middle of its box.
import QtQuick
import "shared.js" as Shared

Text {
    property int size
    property int lines: 1
    readonly property int pitch: Math.round(1.3 * size)
    // Inter's ascent less its descent, and its ascent, as fractions of the size.
    readonly property real rise: 2048 / 2816
    readonly property real ascent: 2728 / 2816

    height: lines * pitch
    topPadding: Math.round((height - lines * pitch) / 2) + Math.round((pitch + rise * size) / 2)
                - Math.round(ascent * size)
    color: Shared.ink
    font.family: "Inter"
    font.pixelSize: size
    font.hintingPreference: Font.PreferNoHinting
    lineHeight: pitch
    lineHeightMode: Text.FixedHeight
    textFormat: Text.PlainText
}
