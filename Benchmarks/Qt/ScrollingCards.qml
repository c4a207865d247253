// Rows of cards scroll.
import QtQuick

Scroller {
    pixelsAFrame: 2

    Grid {
        id: grid

        x: (stage.width - width) / 2
        columns: Math.floor((stage.width - 16) / 400)
        rows: Math.max(20, 2 * Math.floor((stage.height - 56) / 152))
        padding: 16
        spacing: 32

        Repeater {
            model: grid.columns * grid.rows

            ContactCard { number: index }
        }
    }
}
