// One of 300 labels changes.
import QtQuick

Grid {
    id: table

    function reading(number) { return ((1000 + number % 9000 * 1237 % 9000) / 10).toFixed(1) }

    columns: 15

    Repeater {
        model: 300

        Label {
            width: Math.round((index % 15 + 1) * stage.width / 15) - Math.round(index % 15 * stage.width / 15)
            height: stage.height / 20
            size: stage.isSmall ? 14 : 20
            text: table.reading(index === 157 ? stage.frame : index)
        }
    }
}
