import SheenBase
import SheenLayers
import SheenRaster
import SheenSystem
import SheenValues
import SheenWidgets

// Works a screen by its labels, as a person does. On a manual clock, each of these first lets all motion end.

extension Screen {
    /// The most seconds of a manual clock that motion is given to end.
    private static var patience: Double { 10 }
    /// The most elements that an error lists.
    private static var listed: Int { 40 }

    /// All that a person can reach, from back to front: the front dialog or modal sheet, or else the page.
    ///
    /// It includes what is scrolled out of sight, but of a list only the rows that have been made.
    public var elements: [ScreenElement] {
        settle()
        return presenter.foreground.flatMap { $0.elements() }
    }

    /// The element with that label. A control is preferred to a text that says the same.
    /// - Parameters:
    ///   - label: All of it, as it is written.
    ///   - container: The label of an element that it lies within, such as a stepper or a dialog's wheel.
    /// - Throws: A ``SheenError`` that lists what there is, if there is none, or more than one control.
    @discardableResult
    public func find(_ label: String, in container: String? = nil) throws(SheenError) -> ScreenElement {
        var all = elements
        if let container {
            let outer = try find(container).layer
            all = all.filter { outer.contains($0.layer) && $0.layer !== outer }
        }
        let matches = all.filter { $0.label == label }
        let controls = matches.filter { $0.isControl }
        guard controls.count <= 1, let found = controls.first ?? matches.first else {
            let others = (matches.isEmpty ? all : controls).prefix(Self.listed).map { $0.description }
            let problem = matches.isEmpty ? "nothing is labelled" : "\(controls.count) controls are labelled"
            throw SheenError("\(problem) \(label.excerpt); there is: \(others.joined(separator: ", "))")
        }
        return found
    }

    /// Scrolls to the element that ``find(_:in:)`` gives, and taps its middle.
    /// - Throws: A ``SheenError`` if there is no such element, or it is disabled, covered or off the screen.
    public func tap(_ label: String, in container: String? = nil) throws(SheenError) {
        let element = try find(label, in: container)
        guard element.isEnabled else { throw SheenError("\(element) is disabled") }
        for scrollView in presenter.scrollViews(around: element.layer) {
            scrollView.reveal(element.layer)
            settle()
        }
        guard let point = pixelFrame(of: element.layer)?.center, PixelRect(size: scene.size).rect.contains(point),
            !presenter.isCovered(element.layer)
        else { throw SheenError("\(element) is covered, or is off the screen") }
        touch(.began, at: point)
        touch(.ended, at: point)
        settle()
    }

    /// Types a text, at a person's pace, into the field that has the focus.
    public func type(_ text: String) {
        for scalar in text.unicodeScalars {
            press(.character(scalar))
            if loop.clock == .manual { loop.run(for: 0.2) }
        }
    }

    /// Compares the picture with a PNG file, pixel for pixel.
    ///
    /// If they differ, or there is no such file yet, the picture is saved beside it, with `.new.png` for `.png`. Look at
    /// that, and rename it to accept it. With `SHEEN_ACCEPT_PICTURES` in the environment, it replaces the file at once.
    /// - Throws: A ``SheenError`` that says where they differ.
    public func expectPicture(_ path: String) throws(SheenError) {
        settle()
        let actual = try picture()
        if ThisProcess.environment("SHEEN_ACCEPT_PICTURES") != nil {
            return try Storage.save(bytes: actual.png(), to: path)
        }
        var problem = "does not exist yet"
        if try Storage.bytes(at: path) != nil {
            guard let difference = try Image(file: path).describeDifference(from: actual) else { return }
            problem = difference
        }
        let newPath = (path.hasSuffix(".png") ? String(path.dropLast(4)) : path) + ".new.png"
        try Storage.save(bytes: actual.png(), to: newPath)
        throw SheenError("\(path) \(problem); the screen's picture is in \(newPath)")
    }

    /// On a manual clock, runs the loop until nothing moves but repeating animations.
    private func settle() {
        setNeedsFrame()
        let end = loop.now + Self.patience
        while loop.clock == .manual && !isSettled && loop.now < end { loop.run(for: 0.05) }
        refresh()
    }
}

extension Layer {
    /// From the innermost outwards.
    fileprivate func scrollViews(around layer: Layer) -> [ScrollView] {
        let inner = sublayers.first { $0.contains(layer) }?.scrollViews(around: layer) ?? []
        return inner + [self as? ScrollView].compactMap { $0 }
    }
}

extension Image {
    /// Nil if both are the same.
    fileprivate func describeDifference(from other: Image) -> String? {
        guard size == other.size else {
            return "is \(size.width)×\(size.height), and the screen \(other.size.width)×\(other.size.height)"
        }
        var (count, area) = (0, PixelRect.empty)
        for y in 0..<size.height {
            for x in 0..<size.width where self[x, y] != other[x, y] {
                count += 1
                area = area.union(PixelRect(minX: x, minY: y, maxX: x + 1, maxY: y + 1))
            }
        }
        return count == 0
            ? nil : "differs in \(count) pixels, from \(area.minX), \(area.minY) to \(area.maxX - 1), \(area.maxY - 1)"
    }
}
