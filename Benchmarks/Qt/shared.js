// The colours, motions, grids and text of SheenScreens, which its Swift files explain.
.pragma library

const paper = "#E4E8EE"
const ink = "#14161B"
const faintInk = "#5C6676"
const outline = "#B8C0CC"
const accent = "#007AFF"

function changingColor(frame, item, alpha = 1) {
    const hex = (7 * frame + 13 * item + 1) * 0x9E3779 % 0x1000000
    return Qt.rgba((hex >> 16) / 255, (hex >> 8 & 255) / 255, (hex & 255) / 255, alpha)
}

function swing(frame, length) {
    return length - Math.abs(frame % (2 * length) - length)
}

function grid(columns, rows, width, height) {
    const cellWidth = Math.floor(width / columns)
    const cellHeight = Math.floor(height / rows)
    return {
        columns, rows, cellWidth, cellHeight,
        count: columns * rows,
        x: (index, itemWidth) => index % columns * cellWidth + Math.floor((cellWidth - itemWidth) / 2),
        y: (index, itemHeight) => Math.floor(index / columns) * cellHeight + Math.floor((cellHeight - itemHeight) / 2)
    }
}

// Returns a function that gives the next so many lines.
function prose(width, size) {
    const words = [
        "the", "kiosk", "prints", "a", "ticket", "for", "every", "journey", "and", "shows", "which", "platform",
        "Monday", "trains", "leave", "from", "before", "noon,", "with", "24", "quiet", "carriages.", "Please"
    ]
    const charactersInALine = Math.floor(width * 100 / (size * 53))
    let seed = 1

    function word() {
        seed = (seed * 75 + 74) % 65537
        return words[seed % words.length]
    }

    function line() {
        let text = word()
        for (let next = word(); text.length + 1 + next.length <= charactersInALine; next = word())
            text += " " + next
        return text
    }

    return count => Array.from({length: count}, line).join("\n")
}
