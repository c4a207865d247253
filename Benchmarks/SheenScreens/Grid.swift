import Sheen

/// Equal cells on whole pixels.
struct Grid {
    let columns: Int
    let rows: Int
    let cellWidth: Int
    let cellHeight: Int

    var count: Int { columns * rows }

    /// A frame in the middle of a cell. Cells count along each row in turn.
    func frame(_ index: Int, width: Int, height: Int) -> Rect {
        Rect(
            index % columns * cellWidth + (cellWidth - width) / 2,
            index / columns * cellHeight + (cellHeight - height) / 2, width, height)
    }

    /// Rows of stacks, each with a layer for every column.
    func stack(spacing: Double = 0, padding: Insets = .zero, of layers: [Layer]) -> Stack {
        let lines: [Layer] = (0..<rows).map { row in
            Stack(.horizontal, spacing: spacing, Array(layers[row * columns..<(row + 1) * columns]))
        }
        return Stack(.vertical, spacing: spacing, padding: padding, lines)
    }
}

extension Stage {
    /// A grid over the screen, less some room at the bottom.
    func grid(columns: Int, rows: Int, roomBelow: Int = 0) -> Grid {
        Grid(columns: columns, rows: rows, cellWidth: width / columns, cellHeight: (height - roomBelow) / rows)
    }

    /// As many cells as LVGL's benchmark has at that pitch, which leaves out its margins and a header.
    func grid(pitchAcross across: Int, down: Int, roomBelow: Int = 0) -> Grid {
        grid(columns: (width - 16) / across, rows: (height - 56 - roomBelow) / down, roomBelow: roomBelow)
    }
}

extension Rect {
    init(_ x: Int, _ y: Int, _ width: Int, _ height: Int) {
        self.init(x: Double(x), y: Double(y), width: Double(width), height: Double(height))
    }
}
