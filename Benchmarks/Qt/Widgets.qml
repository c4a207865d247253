// A page of gauges, charts and controls, which scrolls while their values change.
import QtQuick
import "shared.js" as Shared

Scroller {
    id: scene

    readonly property int percent: 20 + Shared.swing(stage.frame, 60)

    pixelsAFrame: 2

    Grid {
        id: grid

        columns: Math.floor((stage.width - 16) / 256)
        rows: Math.floor(stage.height / 216) + 3
        padding: 16
        spacing: 16

        Repeater {
            model: grid.columns * grid.rows

            Rectangle {
                id: panel

                readonly property int number: index
                readonly property int kind: (index + Math.floor(index / grid.columns)) % 3

                width: 240
                height: 200
                radius: 8
                border { width: 2; color: Shared.outline }

                Label { x: 16; y: 16; size: 20; font.bold: true; text: ["Load", "Visitors", "Settings"][panel.kind] }
                Loader { x: 16; y: 54; sourceComponent: [gauge, chart, controls][panel.kind] }
                Component { id: gauge; Gauge { percent: scene.percent } }
                Component { id: chart; Chart { number: panel.number } }
                Component { id: controls; Controls { percent: scene.percent } }
            }
        }
    }
}
